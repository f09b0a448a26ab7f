"""Each project is invented. A line that ends in a mark uses the target: `!` certainly and `?`
possibly. No other line does. The mark is taken off before the file is read."""

from pathlib import Path

import pytest

from explainer.corpus.document import Corpus, Document
from explainer.index.references import CodeIndex, stages, uses
from explainer.runtime.context import RunContext
from tests.growth import assert_linear

PROJECTS = Path(__file__).parent / "references"


def index_of(files):
    corpus = Corpus(
        Path("/kiln-works"), {path: Document(path, text) for path, text in files.items()}
    )
    return CodeIndex(corpus, RunContext())


def cases():
    """A case is `=== title: TARGET`, and then each file after `--- path`."""
    for file in sorted(PROJECTS.glob("*.txt")):
        for case in ("\n" + file.read_text()).split("\n=== ")[1:]:
            head, *files = case.split("\n--- ")
            title, _, target = head.rpartition(": ")
            yield pytest.param(
                target, dict(f.split("\n", 1) for f in files), id=f"{file.stem}: {title}"
            )


@pytest.mark.parametrize("at_once", [False, True], ids=["bodies put off", "read at once"])
@pytest.mark.parametrize(("target", "marked"), list(cases()))
def test_uses(target, marked, at_once, monkeypatch):
    monkeypatch.setattr(stages, "_SHORT_BODY", 10_000 * at_once)
    if at_once:
        monkeypatch.setattr(stages, "outermost_functions", lambda source: [])
    files, expected = {}, {}
    for path, text in marked.items():
        lines = text.split("\n")
        for number, line in enumerate(lines, 1):
            if line.endswith(("  !", "  ?")):
                expected[path, number], lines[number - 1] = line[-1], line[:-3]
        files[path] = "\n".join(lines)
    index = index_of(files)
    [group] = index.grouped(index.definitions(target))
    found = [use for use in index.uses(group[0]) if use.kind != "import"]
    assert expected
    assert {(use.path, use.line): "!" if use.certain else "?" for use in found} == expected


KILN = {
    "kiln/oven.py": "import os\nclass Oven:\n  def __init__(self): pass\n  def fire(self):\n    self.heat()\n  def heat(self): pass\ndef cool(): pass",
    "kiln/day.py": "from kiln.oven import Oven, cool as rest\ndef morning(thing):\n  Oven().fire()\n  thing.heat()\n  thing.other(len([]))\n  rest()",
}


def test_what_a_definition_calls():
    index = index_of(KILN)
    calls = index.calls(index.definitions("morning")[0])
    assert [(c.name, c.line, c.definition and c.definition.name) for c in calls] == [
        ("Oven", 3, "Oven"),
        ("fire", 3, "Oven.fire"),
        ("heat", 4, None),
        ("rest", 6, "cool"),
    ]


@pytest.mark.parametrize(
    ("user", "used", "certain"),
    [
        ("morning", "fire", [True]),
        ("morning", "cool", [True]),
        ("morning", "Oven.__init__", [True]),
        ("morning", "heat", [False]),
        ("fire", "cool", []),
    ],
)
def test_whether_one_definition_uses_another(user, used, certain):
    index = index_of(KILN)
    found = index.uses_within(index.definitions(user)[0], index.definitions(used)[0])
    assert [use.certain for use in found] == certain


def test_only_files_that_hold_the_name_are_parsed_and_none_twice(monkeypatch):
    documents = {p: Document(p, t) for p, t in (KILN | {"other.py": "def glaze(): pass"}).items()}
    first, second = (CodeIndex(Corpus(Path("/k"), documents), RunContext()) for _ in range(2))
    found = first.uses(first.definitions("cool")[0])
    assert first.parsed().keys() == KILN.keys()
    monkeypatch.setattr(stages, "Reader", None)
    assert second.uses(second.definitions("cool")[0]) == found


@pytest.mark.parametrize(
    ("path", "text", "signature", "doc"),
    [
        ("a.py", '@cache\ndef f(\n  a,\n  b,\n) -> int:\n  # why\n  """Fires.\n\n  Slowly."""', "def f(a, b) -> int", "Fires.\n\nSlowly."),
        ("a.py", "x = 1  # not its own\ndef f(): pass", "def f()", None),
        ("a.py", "# How hot.\nf = 3", "f = 3", "How hot."),
        ("a.ts", "/**\n * Fires.\n */\n// eslint-disable-next-line\nexport const f = (a: A): B => {\n}", "export const f = (a: A): B =>", "Fires."),
        ("a.go", "package a\n// Far above.\n\nfunc f() {}", "func f()", None),
        ("a.go", "package a\n// f is hot.\n// Very.\ntype f struct {\n}", "type f struct", "f is hot.\nVery."),
        ("a.rs", "/// Fires.\n#[inline]\npub fn f(a: u8) {}", "pub fn f(a: u8)", "Fires."),
        ("A.java", "class A {\n  /** Fires. */\n  @Override\n  public void f() {}\n}", "public void f()", "Fires."),
        ("a.cs", "class A {\n  /// <summary>\n  /// Fires.\n  /// </summary>\n  [Hot]\n  void f() {}\n}", "void f()", "Fires."),
        ("a.c", "/* Copyright Kiln */\nstatic char *\nf(void)\n{\n}", "static char * f(void)", None),
        ("a.rb", "class A\n  # Fires.\n  def f(a)\n  end\nend", "def f(a)", "Fires."),
        ("a.kt", "/** Fires. */\nfun f(a: Int): Int {\n  return a\n}", "fun f(a: Int): Int", "Fires."),
        ("a.php", "<?php\n/** Fires. */\nfunction f($a) {}", "function f($a)", "Fires."),
    ],
)  # fmt: skip
def test_signature_and_doc_comment(path, text, signature, doc):
    [found] = index_of({path: text}).definitions("f")
    assert (found.signature.text, found.doc and found.doc.text) == (signature, doc)


@pytest.mark.parametrize(
    "code",
    [
        "class A(B): pass\nclass B(A): pass\nA().fire()",
        "from a import x\nx.fire()",
        "from a import *\nx.fire()",
        "x = y\ny = x\nx.fire()",
        "x" + ".next()" * 600 + ".fire()",
        "x = make()\n" + "(" * 200 + "x.fire()" + ")" * 200,
    ],
    ids=["bases", "import", "star", "assignments", "long chain", "deep"],
)
def test_code_that_goes_in_circles_or_very_deep_gives_a_possible_use(code):
    index = index_of({"a.py": "class Oven:\n  def fire(self): pass\n" + code})
    assert [use.certain for use in index.uses(index.definitions("fire")[0])] == [False]


def test_time_grows_in_step_with_the_uses():
    def search(count):
        callers = "".join(f"def f{n}():\n  fire()\n" for n in range(count))
        index = index_of({"a.py": "def fire(): pass\n" + callers})
        assert len(index.uses(index.definitions("fire")[0])) == count

    assert_linear(search, 1200)


def test_python_functions_that_lack_the_name_are_not_read():
    text = "def fire(): pass\ndef a():\n  fire()\ndef b():\n  cool()  # not fire\n"
    index = index_of({"a.py": text})
    [fire] = index.definitions("fire")
    assert [use.line for use in index.uses(fire)] == [3]
    assert "cool" not in fire.binding.scope.file.names


def test_the_first_assignment_defines_a_field_whatever_was_asked_before():
    text = "class A:\n  def a(self):\n    self.heat = 1\n  def b(self):\n    self.heat = fire()\n"
    index = index_of({"a.py": text + "def fire(): pass"})
    index.uses(index.definitions("fire")[0])
    assert [found.symbol.line for found in index.definitions("A.heat")] == [3]


def test_a_search_that_workers_share_gives_the_same(monkeypatch):
    files = KILN | {f"more/{n}.py": KILN["kiln/day.py"] + "\n  ) cool" * (n % 2) for n in range(30)}
    results = []
    for least in (10**9, 0):
        monkeypatch.setattr(uses, "_WORTH_SHARING", least)
        index = index_of(files)
        found = index.uses(index.definitions("cool")[0])
        results.append((found, index.parsed(), index.unparsed("cool")))
    assert results[0] == results[1]
    assert all(results[0])
