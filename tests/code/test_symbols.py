import pytest

from explainer.corpus.document import Document
from explainer.index import parsing
from explainer.index.languages import language_of
from explainer.index.symbols import Symbol, symbols
from tests.growth import assert_linear

# A dot marks a symbol that is not top-level.
CASES = {
    "a.py": (
        "MAX = 1\nclass A:\n def m(self):\n  def inner(): x = 1\nasync def f(): pass",
        "constant MAX, class A, method .m, function .inner, function f",
    ),
    "a.js": (
        "const fs = require('fs'), n = 1\nclass A { m() {} p = () => 1 }\n"
        "export const f = () => { const x = 1 }\nexports.g = function () {}",
        "variable n, class A, method .m, method .p, function f, function g",
    ),
    "a.ts": (
        "interface I { m(): void }\ntype T = 1\nenum E {}\nexport class A {}\n"
        "namespace N { export function f<X>(x: X) { return <X>x } }",
        "interface I, method .m, type T, enum E, class A, module N, function f",
    ),
    "a.tsx": ("const Page = () => <p>hi</p>\nfunction g() {}", "function Page, function g"),
    "a.go": (
        "package a\nconst X, Y = 1, 2\ntype S struct{}\ntype N int\nfunc (S) M() {}\nfunc F() {}",
        "constant X, constant Y, struct S, type N, method .M, function F",
    ),
    "a.rs": (
        "struct S;\nimpl S { fn m() {} }\ntrait T { fn t(); }\nmod inner { fn f() {} }",
        "struct S, method .m, trait T, method .t, module inner, function f",
    ),
    "A.java": (
        "class A { void m() {} enum E {} }\nrecord R() {}",
        "class A, method .m, enum .E, class R",
    ),
    "a.c": (
        "#define N 1\ntypedef struct { int x; } P;\nchar *f(void) { return 0; }",
        "macro N, type P, function f",
    ),
    "a.cpp": (
        "namespace n {\nclass A { void m(); };\nvoid A::m() {}\nint f() {}\n}",
        "module n, class A, method .m, method .m, function f",
    ),
    "a.cs": (
        "namespace N { class A { int P { get; } void M() {} } }",
        "module N, class A, property .P, method .M",
    ),
    "a.rb": (
        "module M\n class A\n  def m; end\n end\n def n; end\nend\ndef f; end",
        "module M, class A, method .m, method .n, function f",
    ),
    "a.php": (
        "<?php\nclass A { function m() {} }\nfunction f() {}",
        "class A, method .m, function f",
    ),
    "a.kt": (
        "const val N = 1\nclass A {\n fun m() {}\n}\ninterface I\nobject O\nfun A.f() {}",
        "constant N, class A, method .m, interface I, class O, function f",
    ),
    "a.vue": ("<p>f</p>\n<script>\nfunction f() {}\n</script>", "function f"),
    "a.swift": ("func f() {}", ""),
    "a.md": ("def f(): pass", ""),
}


@pytest.mark.parametrize("path", CASES)
def test_definitions(path):
    text, expected = CASES[path]
    found = symbols(Document(path, text))
    assert ", ".join(f"{s.kind} {'' if s.top_level else '.'}{s.name}" for s in found) == expected


@pytest.mark.parametrize(
    ("path", "text", "container"),
    [
        ("a.go", "package kiln\nfunc (o *Oven[T]) fire() {}", ("kiln", "Oven")),
        ("a.rs", "impl<T> Hot for &mut Oven<T> { fn fire() {} }", ("Oven",)),
        ("a.cpp", "namespace kiln { void Oven<T>::fire() {} }", ("kiln", "Oven")),
        ("a.js", "Oven.prototype.fire = function () {}", ("Oven",)),
        ("a.js", "const Oven = { fire() {} }", ("Oven",)),
        ("A.java", "package a.b; class Oven { void fire() {} }", ("a", "b", "Oven")),
    ],
)
def test_a_method_knows_its_class_wherever_it_is_written(path, text, container):
    method = symbols(Document(path, text))[-1]
    assert (method.qualified, method.container) == ("Oven.fire", container)


def test_lines_run_from_the_name_to_the_end_of_the_body():
    text = "/* é */\nstatic char *\nf(void)\n{\n}\n#define N 1\n"
    assert symbols(Document("a.c", text)) == [
        Symbol("f", "function", 3, 5, True),
        Symbol("N", "macro", 6, 6, True),
    ]


def test_names_in_other_scripts_survive_being_read_in_pieces():
    names = [f"計算する関数{n}" for n in range(500)]
    found = symbols(Document("a.py", "".join(f"def {name}(): pass\n" for name in names)))
    assert [symbol.name for symbol in found] == names


def test_a_syntax_error_leaves_the_other_definitions():
    found = symbols(Document("a.py", "def a(): pass\nx = = 1\ndef b(): pass"))
    assert {"a", "b"} <= {symbol.name for symbol in found}


@pytest.mark.parametrize("piece", ["(", "a<", "/* */", "function f(){"])
def test_a_pathological_file_is_cut_short(piece, monkeypatch):
    monkeypatch.setattr(parsing, "_MOST_SECONDS", 0.1)
    assert_linear(lambda count: symbols(Document("a.ts", piece * count)), 600_000)


@pytest.mark.parametrize(
    ("path", "text", "language"),
    [
        ("src/A.KT", "", "Kotlin"),
        ("a.d.ts", "", "TypeScript"),
        ("bin/run", "#!/usr/bin/env -S python3.12 -u\n", "Python"),
        ("bin/run", "#!/bin/sh\n", "Shell"),
        ("README", "# Title", None),
        ("a.json", "", None),
    ],
)
def test_language(path, text, language):
    assert language_of(Document(path, text)) == language
