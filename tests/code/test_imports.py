"""Each case is a small project and every edge that it should have."""

import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer.index.graph import Edge, edges
from explainer.runtime.cancellation import Cancellation, Stopped
from explainer.runtime.context import RunContext
from tests.code.projects import corpus, graph
from tests.growth import assert_linear


def test_edges_are_sorted_unique_and_never_loops():
    files = {"b.py": "import c\nimport a, b\nimport c", "a.py": "import b"}
    assert edges(corpus(files, "c.py"), RunContext()) == [
        Edge("a.py", "b.py", 1),
        Edge("b.py", "a.py", 2),
        Edge("b.py", "c.py", 1, weight=2),
    ]


def test_stops_when_asked():
    stop = threading.Event()
    stop.set()
    with pytest.raises(Stopped):
        edges(corpus({}, "a.py"), RunContext(Cancellation(60, stop)))


def test_python_statements():
    source = '''"""
import shop.no
"""
from . import (  # import shop.no
    a as first,

    VERSION,
)
from .b import thing; import shop.c as c
text = "; import shop.no"
def late():
    if text: from shop \\
        import d
    from.e import*
def broken(:
'''
    empty = " ".join(f"src/shop/{name}.py" for name in ("__init__", "no", *"abcde"))
    assert graph({"src/shop/main.py": source, "tests/t.py": "import shop.a"}, empty) == {
        "src/shop/main.py": "src/shop/__init__.py:4 src/shop/a.py:4 src/shop/b.py:9 "
        "src/shop/c.py:9 src/shop/d.py:12 src/shop/e.py:14",
        "tests/t.py": "src/shop/a.py:1",
    }


def test_python_outside_names_are_not_local_files():
    files = {
        "app/main.py": "import json, celery",
        "tools/run.py": "import random, redis, yaml, helper",
        "demos/flask.py": "import flask",
        "requirements.txt": "redis>=5\nPyYAML",
    }
    empty = "app/__init__.py app/json.py app/celery.py tests/fakes/celery/__init__.py "
    empty += "tools/random.py tools/redis.py tools/yaml.py tools/helper.py"
    assert graph(files, empty) == {"tools/run.py": "tools/helper.py:1"}


def test_python_monorepo_prefers_the_nearest_root():
    files = {f"{top}/api/api/app.py": "from core import db" for top in "xy"}
    empty = " ".join(f"{top}/core/pyproject.toml {top}/core/src/core/db.py" for top in "xy")
    assert graph(files, empty) == {
        "x/api/api/app.py": "x/core/src/core/db.py:1",
        "y/api/api/app.py": "y/core/src/core/db.py:1",
    }


def test_python_path_is_itself_a_package():
    source = "from shop.redis import a\nimport redis, c\nfrom ..redis import b\nfrom .. import c"
    source += "\nfrom . import VERSION"
    empty = "__init__.py a.py b.py c.py"
    assert graph({"main.py": source}, empty, root="/projects/shop/redis") == {
        "main.py": "a.py:1 b.py:3 __init__.py:5"
    }


def test_python_requirement_is_not_the_folder_of_the_same_name():
    files = {"a.py": "import redis", "requirements.txt": "redis"}
    assert graph(files, "setup.py", root="/projects/redis") == {}


def test_script_statements():
    source = """// import "./no"
import type { A,
  B } from './a.js'
export * as b from "./b"
const quote = /["'`]/, c = require(`./c`)
const text = `import "./no" ${ {x: await import("./d")}.x } require("./no")`
const page = <p>Don't</p>
import './e.css?inline'
other.require("./no"); require("./no" + name); /* import "./no" */
import f, * as all from "."
const merged = { ...require("./g") }
"""
    empty = "a.ts a.js b/index.ts c.cjs d.tsx e.css index.ts no.ts g.json"
    assert graph({"m.tsx": source}, empty) == {
        "m.tsx": "a.ts:2 b/index.ts:4 c.cjs:5 d.tsx:6 e.css:8 index.ts:10 g.json:11"
    }


def test_script_aliases():
    files = {
        "config/base.json": """{ // shared
            "extends": "../web/tsconfig.app.json",
            "compilerOptions": {"baseUrl": "../web", /* why */ "paths": {
                "@/*": ["gone/*", "src/*"], "@/ui/*": ["kit/*"],},},}""",
        "web/tsconfig.json": {"references": [{"path": "./tsconfig.app.json"}]},
        "web/tsconfig.app.json": {"extends": "../config/base"},
        "web/m.ts": "import '@/a'\nimport '@/ui/b'\nimport 'src/c'\nimport 'react'",
        "other/m.ts": "import '@/a'",
    }
    empty = "web/src/a.ts web/src/ui/b.ts web/kit/b.ts web/src/c.ts web/src/react.ts"
    assert graph(files, empty) == {"web/m.ts": "web/src/a.ts:1 web/kit/b.ts:2 web/src/c.ts:3"}


def test_script_workspaces():
    exports = {".": {"import": "./dist/esm/main.js"}, "./x/*": "./dist/parts/*.js"}
    files = {
        "package.json": {"workspaces": ["*"]},
        "ui/package.json": {"name": "@co/ui", "exports": exports},
        "db/package.json": {"name": "db", "main": "lib/db.js"},
        "app/package.json": {"imports": {"#own/*": "./src/*.js"}},
        "app/m.js": "import '@co/ui'\nimport '@co/ui/x/a'\nimport 'db'\nimport '#own/b'",
    }
    empty = "ui/src/main.ts ui/dist/esm/main.js ui/src/parts/a.tsx db/lib/db.js app/src/b.ts"
    assert graph(files, empty) == {
        "app/m.js": "ui/src/main.ts:1 ui/src/parts/a.tsx:2 db/lib/db.js:3 app/src/b.ts:4"
    }


def test_script_fixture_does_not_stand_in_for_a_published_package():
    files = {"package.json": {}, "fake/package.json": {"name": "react"}, "m.js": "import 'react'"}
    assert graph(files, "fake/index.js") == {}


def test_a_vendored_bundle_is_not_followed():
    text = "require('./a');" + " " * 100_000
    files = {"vendor/big.js": text, "own/big.js": text}
    assert graph(files, "vendor/a.js own/a.js") == {"own/big.js": "own/a.js:1"}


def test_go_modules():
    source = """package main
import (
    "fmt"
    s "example.org/app/store" // "example.org/app/no"
    _ `example.org/lib/log`
    "example.org/app/tools"
)
var text = `import "example.org/app/no"`
"""
    files = {
        "go.mod": "module example.org/app\nreplace (\n example.org/lib v1.0.0 => ./fork\n)",
        "extra/go.mod": "module example.org/app/tools",
        "store/gen.go": "//go:build ignore\n\npackage main",
        "main.go": source,
    }
    empty = "store/a.go store/b.go store/a_test.go fmt/f.go no/n.go fork/log/l.go extra/t.go"
    assert graph(files, empty) == {
        "main.go": "store/a.go:4 store/b.go:4 fork/log/l.go:5 extra/t.go:6"
    }


def test_go_prefix_is_inferred_in_a_subfolder():
    files = {"a/a.go": 'import "example.org/app/inner/b"\nimport "example.org/pkg/errors"'}
    assert graph(files, "b/b.go errors/e.go", root="/app/inner") == {"a/a.go": "b/b.go:1"}


def test_rust_modules():
    library = """mod net;
#[path = "other/place.rs"] pub mod moved;
mod inline { pub mod deep; }
/* /* nested */ mod no; */ const A: &str = r#"" mod no;"#;
fn f<'a>(x: &'a str) { let c = '"'; }
mod last;
"""
    files = {
        "Cargo.toml": '[package]\nname = "my-app"',
        "src/lib.rs": library,
        "src/net.rs": "mod tcp;\nuse crate::{inline::{deep::X as Y},\nmoved::*};\nuse std::last;",
        "src/net/tcp.rs": "mod tests { use super::*; }\nuse super::super::last;\nuse super::Z;",
        "src/main.rs": "use my_app::net::tcp;\nfn main() { my_app::run() }",
    }
    assert graph(files, "src/other/place.rs src/inline/deep.rs src/no.rs src/last/mod.rs") == {
        "src/lib.rs": "src/net.rs:1 src/other/place.rs:2 src/inline/deep.rs:3 src/last/mod.rs:6",
        "src/net.rs": "src/net/tcp.rs:1 src/inline/deep.rs:2 src/other/place.rs:2",
        "src/net/tcp.rs": "src/last/mod.rs:2 src/net.rs:3",
        "src/main.rs": "src/net/tcp.rs:1 src/lib.rs:2",
    }


def test_rust_workspace():
    files = {
        "Cargo.toml": '[workspace.dependencies]\nbase = { path = "b", package = "co-base" }',
        "a/Cargo.toml": '[package]\nname = "a"\n[dependencies]\nbase.workspace = true\nlog = "1"',
        "b/Cargo.toml": '[package]\nname = "co-base"\n[lib]\npath = "root.rs"',
        "log/Cargo.toml": '[package]\nname = "log"',
        "a/tests/t.rs": "mod common;\nuse ::base::X;\nuse log::info;",
    }
    assert graph(files, "b/root.rs log/src/lib.rs a/tests/common/mod.rs") == {
        "a/tests/t.rs": "a/tests/common/mod.rs:1 b/root.rs:2"
    }


@pytest.mark.parametrize("root", ["/app/src/net", "/app/core/net"])
def test_rust_subfolder(root):
    files = {"mod.rs": "mod a;\nmod b;", "a.rs": "use crate::net::b::X;\nuse crate::other::Y;"}
    assert graph(files, "b.rs", root=root) == {
        "mod.rs": "a.rs:1 b.rs:2",
        "a.rs": "b.rs:1",
    }


def test_rust_test_crates_that_share_a_module():
    files = {f"tests/{name}.rs": "mod common;\nuse crate::common::inner::X;" for name in "ab"}
    found = graph(files | {"tests/common/mod.rs": "pub mod inner;"}, "tests/common/inner.rs")
    assert found["tests/a.rs"] == "tests/common/mod.rs:1 tests/common/inner.rs:2"
    assert found["tests/b.rs"] == found["tests/a.rs"]


def test_java():
    source = """package app;
import lib.One;
import static lib.Statics.max;
import lib.Outer.Inner;
import wild.*;
import java.util.List;
class Main { // Unused
    Used used; List<String> names = of("Unused");
    Peer peer;
    far.Away away; Nested nested;
    Second second;
    class Nested {}
}"""
    types = "lib.One lib.Statics lib.Outer wild.Used wild.Unused app.Unused app.Peer app.List "
    types += "app.Nested wild.Peer far.Away"
    files = {
        f"{name.replace('.', '/')}.java": "package {}; class {} {{}}".format(*name.split("."))
        for name in types.split()
    }
    files["app/Two.java"] = "package app; class Two {} class Second {}"
    assert graph(files | {"app/Main.java": source}) == {
        "app/Main.java": "lib/One.java:2 lib/Statics.java:3 lib/Outer.java:4 wild/Used.java:5 "
        "app/Peer.java:9 far/Away.java:10 app/Two.java:11"
    }


@pytest.mark.parametrize("text", ["", "[", "[1]", '{"name": 1, "extends": [2], "exports": 3}'])
def test_broken_manifests_count_as_absent(text):
    names = ("package.json", "tsconfig.json", "Cargo.toml", "pyproject.toml", "go.mod")
    names += (
        "pom.xml",
        "a.csproj",
        "settings.gradle",
        "build.gradle",
        "composer.json",
        "a.gemspec",
    )
    files = dict.fromkeys(names, text) | {"a.ts": "import 'x'\nimport './b'"}
    assert graph(files, "b.ts c.py d.rs e.go f.cs g.kt") == {"a.ts": "b.ts:2"}


SUFFIXES = ("py", "ts", "go", "rs", "java", "kt", "cs", "c", "rb", "php", "vue", "tf", "gradle")
PIECES = [
    *"\"'`/\\{}()[]#*.,;: \n=<",
    *(
        "/*",
        "${",
        '"""',
        "::",
        "a",
        "a.",
        "A",
        "mod a{",
        "mod a;",
        "use ",
        "using ",
        "m!{",
        "require ",
    ),
    *("import ", "import(", "from ", "package ", "class a", "<?php ", "<script>", "#include ", "é"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_edges_on_lines_that_exist(text):
    project = corpus({f"{name}.{end}": text for name in "ab" for end in SUFFIXES})
    assert all(1 <= edge.line <= text.count("\n") + 1 for edge in edges(project, RunContext()))


@pytest.mark.parametrize(
    ("name", "piece"),
    [
        *(("a.py", piece) for piece in ('"', "'''", "\\", "\n", " ", ".", "from ", "import ")),
        ("a.py", "def f():\n import a\n"),
        ("a.vue", '<script "'),
        ("a.vue", "<!--"),
        ("a.java", "a.B c;"),
        ("a.rs", "a::"),
        ("build.gradle", "{project("),
        ("settings.gradle", "include '"),
    ],
)
def test_repetitive_text_takes_linear_time(name, piece):
    def work(size):
        edges(corpus({name: piece * (size // len(piece)) + " import"}), RunContext())

    assert_linear(work, 60_000)
