"""What an edge says of its import, which imports form a cycle, and how much is parsed."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer.corpus.document import Corpus, Document
from explainer.index.graph import Edge, Import, Importer, cycles, edges
from explainer.index.imports.mentions import is_read
from explainer.runtime.context import RunContext
from tests.code.projects import corpus

CONTEXT = RunContext()


def marks(source, text, empty):
    found = edges(corpus({source: text}, empty), CONTEXT)
    return {e.target.partition(".")[0]: "T" * e.type_only + "D" * e.deferred for e in found}


def loops(files):
    project = corpus(files)
    return [cycle.members for cycle in cycles(project, edges(project, CONTEXT))]


def test_python_marks():
    text = '''if t.TYPE_CHECKING:
    import a

# a comment
    import both
else:
    import b
def late(
    x,
):
    """
text"""
    import c
class K:
    import d
    async def m(self): import e
try:
    import f, both
except ImportError: pass
if not TYPE_CHECKING: import g
if __name__ == "__main__":
    import h
'''
    empty = " ".join(f"{name}.py" for name in (*"abcdefgh", "both"))
    expected = dict.fromkeys([*"bdfg", "both"], "") | dict.fromkeys("ceh", "D") | {"a": "T"}
    assert marks("m.py", text, empty) == expected
    assert marks("m.pyi", "import a", empty) == {"a": "T"}


def test_script_marks():
    text = """import type { A } from './a'
import { type B, type B2, } from './b'
import { type C, c } from './c'
import type from './d'
export type * from './e'
let f: import('./f').F
const g = import('./g')
function late() { return require('./h') }
import i = require('./i')
"""
    expected = dict.fromkeys("abe", "T") | dict.fromkeys("cdi", "") | dict.fromkeys("gh", "D")
    empty = " ".join(f"{name}.ts" for name in "abcdefghi")
    assert marks("m.ts", text, empty) == expected | {"f": "T"}


def test_the_line_is_that_of_the_import_at_load_time():
    project = corpus({"m.py": "def f():\n  import a\nimport a"}, "a.py")
    assert edges(project, CONTEXT) == [Edge("m.py", "a.py", 3, weight=2)]


def test_a_statement_weighs_one():
    files = {
        "go.mod": "module x.org/app",
        "main.go": 'package main\nimport "x.org/app/store"',
        "M.java": "package m;\nimport w.*;\nclass M { A a; B b; Peer p; Peer q; }",
        "Peer.java": "package m; class Peer {}",
    }
    files |= {f"w/{name}.java": f"package w; class {name} {{}}" for name in "ABC"}
    found = edges(corpus(files, "store/a.go store/b.go store/c.go store/d.go"), CONTEXT)
    assert [(edge.target, edge.weight, edge.implicit) for edge in found] == [
        ("Peer.java", 1, True),
        ("w/A.java", 0.5, False),
        ("w/B.java", 0.5, False),
        *((f"store/{name}.go", 0.25, False) for name in "abcd"),
    ]


def test_one_document_is_resolved_without_parsing_the_rest():
    files = {
        "m.py": "from a import b as c",
        "a.py": "import m",
        "M.java": "class M { A a; }",
        "A.java": "class A {}",
        "B.java": "class B { A a; }",
    }
    project = corpus(files)
    importer = Importer(project, CONTEXT)
    assert importer.imports(project.documents["m.py"]) == [Import("a.py", 1, "a", "b")]
    assert importer.imports(project.documents["M.java"]) == [
        Import("A.java", 1, "A", "A", implicit=True)
    ]
    assert [p for p, d in project.documents.items() if not is_read(d)] == ["a.py", "B.java"]


def test_a_kept_document_follows_a_changed_corpus():
    before = corpus({"M.java": "class M { A a; }", "A.java": "class A {}"})
    assert [edge.target for edge in edges(before, CONTEXT)] == ["A.java"]
    moved = {"M.java": before.documents["M.java"], "B.java": Document("B.java", "class A {}")}
    assert [edge.target for edge in edges(Corpus(before.root, moved), CONTEXT)] == ["B.java"]


@pytest.mark.parametrize(
    ("back", "is_cycle"),
    [
        ("import a", True),
        ("def f():\n  import a", False),
        ("if TYPE_CHECKING:\n  import a", False),
    ],
)
def test_python_cycles(back, is_cycle):
    assert loops({"a.py": "import b", "b.py": back}) == [("a.py", "b.py")] * is_cycle


@pytest.mark.parametrize(
    ("back", "is_cycle"),
    [
        ("import { A } from './a'\nclass B extends A {}", True),
        ("import { A as Z } from './a'\nconst b = { Z }", True),
        ("import './a'", True),
        ("export * from './a'", True),
        ("export { A } from './a'", True),
        ("import { A } from './a'\nlet b: A\nlet c: typeof A", False),
        ("import * as a from './a'\nlet b: a.A", False),
        ("export { Shape } from './a'", False),
    ],
)
def test_typescript_erases_imports_of_types(back, is_cycle):
    files = {"a.ts": "import './b'\nexport class A {}\nexport interface Shape {}", "b.ts": back}
    assert loops(files) == [("a.ts", "b.ts")] * is_cycle


def test_a_component_used_only_in_markup_is_loaded():
    text = "<script setup>import X from './{}.vue'</script><template><X/></template>"
    assert loops({"a.vue": text.format("b"), "b.vue": text.format("a")}) == [("a.vue", "b.vue")]


def test_folders_that_import_each_other_are_no_cycle():
    files = {"x/a.js": "import '../y/b'", "y/c.js": "import '../x/d'", "y/b.js": "", "x/d.js": ""}
    assert loops(files) == []


def test_languages_that_have_no_cycles():
    files = {
        "go.mod": "module x.org/m",
        "a/a_test.go": 'package a_test\nimport "x.org/m/b"',
        "a/a.go": "package a",
        "b/b.go": 'package b\nimport "x.org/m/a"',
        "src/lib.rs": "mod x;",
        "src/x.rs": "use crate::Y;",
        "a.h": '#include "b.h"',
        "b.h": '#include "a.h"',
        "pot.rb": "class Pot; include Lid; end",
        "lid.rb": "module Lid; OWNER = Pot; end",
    }
    assert len(edges(corpus(files), CONTEXT)) == 8
    assert loops(files) == []


@pytest.mark.parametrize(
    ("path", "body", "is_cycle"),
    [
        ("b/C.java", "A a;", True),
        ("b/C.java", "/** {@link A} */", False),
        ("test/b/C.java", "A a;", False),
    ],
)
def test_java_packages(path, body, is_cycle):
    files = {
        "a/A.java": "package a; import b.B; class A { B b; }",
        "b/B.java": "package b; class B {}",
    }
    files[path] = f"package b; import a.A; class C {{ {body} }}"
    assert loops(files) == [("a", "b")] * is_cycle


@given(st.sets(st.tuples(st.sampled_from("abcdef"), st.sampled_from("abcdef")), max_size=12))
def test_each_group_that_reaches_itself_gives_one_real_loop(pairs):
    given_edges = [Edge(f"{a}.py", f"{b}.py", 1) for a, b in sorted(pairs) if a != b]
    reach = {(edge.source, edge.target) for edge in given_edges}
    for _ in range(3):
        reach |= {(a, d) for a, b in reach for c, d in reach if b == c}
    groups = {
        frozenset(d for c, d in reach if c == a and (d, a) in reach) for a, b in reach if a == b
    }
    found = cycles(corpus({}, " ".join(f"{name}.py" for name in "abcdef")), given_edges)
    assert [cycle.size for cycle in found] == sorted(map(len, groups), reverse=True)
    for cycle in found:
        assert set(cycle.edges) <= set(given_edges)
        assert tuple(edge.source for edge in cycle.edges) == cycle.members
        assert tuple(edge.target for edge in cycle.edges) == (*cycle.members[1:], cycle.members[0])
