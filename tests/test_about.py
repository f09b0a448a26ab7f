import json

import pytest

import explainer
from explainer import About, ExplainerError, Settings
from explainer.index import parsing
from explainer.tasks.about import reach
from tests.harness import write_files
from tests.scripted import answer, claim

KILN = {
    "kiln/oven.py": 'def heat():\n    return 1\n\n\nclass Oven:\n    @timed\n    def fire(self, pot):\n        """Fires one pot."""\n        return heat()\n',
    "kiln/day.py": "from kiln.oven import Oven\n\n\ndef morning():\n    return Oven().fire(1)\n\n\ndef noon(thing):\n    thing.fire(2)\n",
    "kiln/gun.py": "def fire():\n    pass\n",
    "tests/test_day.py": "from kiln.day import morning\n\n\ndef test_morning():\n    assert morning() == 1\n",
    "tools/Fire.swift": "oven.fire()\n",
    "notes/oven.py": "",
    "README.md": "# Kiln\n\n## Firing\n",
    ".env": "KEY=1\n",
}


@pytest.fixture
def about(tmp_path):
    def run(target, files=KILN):
        folder = write_files(tmp_path / "works", files)
        return explainer.explain(folder, About(target), Settings(engine="offline"))

    return run


def rows(report, section, *keys):
    return [tuple(row[key] for key in keys) for row in report.details[section]]


def test_a_symbol(about):
    report = about("Oven.fire")
    assert report.details["definitions"] == [
        {"name": "Oven.fire", "kind": "method", "path": "kiln/oven.py", "start": 7, "end": 9}
        | {"signature": "def fire(self, pot)", "doc": "Fires one pot."}
    ]
    assert rows(report, "references", "path", "line", "within", "certain") == [
        ("kiln/day.py", 5, "morning", True),
        ("kiln/day.py", 9, "noon", False),
    ]
    assert rows(report, "calls", "name", "line") == [("heat", 9)]
    assert rows(report, "tests", "within", "distance", "via") == [("test_morning", 2, "morning")]
    assert rows(report, "affected", "path", "distance", "role") == [
        ("kiln/day.py", 1, "source"),
        ("tests/test_day.py", 2, "tests"),
    ]
    claims = {claim.text: claim.sources[0].quote for claim in report.claims}
    assert claims["morning calls Oven.fire."] == "return Oven().fire(1)"
    assert claims["noon may call Oven.fire."] == "thing.fire(2)"
    assert any("could not be parsed" in note and "Fire.swift" in note for note in report.notes)


@pytest.mark.parametrize(
    "target",
    ["Oven::fire", "Oven#fire()", "kiln.oven.Oven.fire", "kiln/oven.py:fire"]
    + [f"./kiln/oven.py:{line}" for line in (6, 7, 9, "7:8")],
)
def test_ways_to_name_a_method(about, target):
    assert about(target).details["subject"] == {"kind": "symbol", "name": "Oven.fire"}


def test_an_ambiguous_name_lists_the_candidates_and_no_uses(about):
    report = about("fire")
    assert rows(report, "definitions", "name", "path") == [
        ("fire", "kiln/gun.py"),
        ("Oven.fire", "kiln/oven.py"),
    ]
    assert report.details["references"] == []
    assert "such as kiln/gun.py:1" in report.notes[0]
    assert rows(about("oven.py"), "definitions", "path") == [("kiln/oven.py",), ("notes/oven.py",)]


def test_a_file(about, tmp_path):
    report = about(str(tmp_path / "works/kiln/oven.py"))
    assert rows(report, "definitions", "name") == [("heat",), ("Oven",), ("Oven.fire",)]
    assert rows(report, "affected", "path", "distance", "role") == [
        ("kiln/day.py", 1, "source"),
        ("tests/test_day.py", 2, "tests"),
    ]
    assert rows(about("day.py"), "imports", "target", "line") == [("kiln/oven.py", 1)]
    readme = about("README.md")
    assert rows(readme, "definitions", "name") == [("Kiln",), ("Firing",)]
    assert "not known" in readme.notes[0]


def test_a_go_file_is_needed_by_the_files_beside_it_that_use_it(about):
    files = {
        "a.go": "package k\nfunc Fire() {}",
        "b.go": "package k\nfunc b() { Fire() }",
        "c.go": "package k\nfunc c(Fire int) {}",
    }
    assert rows(about("a.go", files), "affected", "path", "line") == [("b.go", 2)]


@pytest.mark.parametrize(
    ("target", "message"),
    [
        (" ", "TARGET is empty"),
        ("mornign", "Did you mean morning?"),
        ("Stove.heat", "Did you mean heat?"),
        ("(*", "use `explainer terms`"),
        ("kiln/dya.py", "Did you mean kiln/day.py"),
        ("kiln/day.py:2", "on or around line 2"),
        ("kiln/day.py:99", "which has 9 lines"),
        ("kiln/day.py:heat", "No definition of heat was found in kiln/day.py"),
        ("kiln/", "is a folder"),
        (".env", "was not read (withheld"),
    ],
)
def test_a_bad_target_says_what_to_give_instead(about, target, message):
    with pytest.raises(ExplainerError) as error:
        about(target)
    assert message in str(error.value)


def test_a_search_that_is_cut_short_says_so(about, monkeypatch):
    monkeypatch.setattr(reach, "_MOST_CHARACTERS", 0)
    report = about("Oven.fire")
    assert report.details["tests"] == []
    assert "stopped at 1 caller (morning)" in report.notes[0]
    monkeypatch.setattr(parsing, "_MOST_BYTES", 100)
    report = about("glaze", {"big.py": "def glaze(): pass\n" + "glaze()\n" * 50})
    assert any("Too large" in note and "big.py" in note for note in report.notes)


@pytest.mark.parametrize("target", ["Oven.fire", "fire", "kiln/oven.py"])
def test_a_saved_report_is_shown_as_it_was(about, tmp_path, target):
    report = about(target)
    (tmp_path / "saved.json").write_text(explainer.format_report(report, "json"))
    again = explainer.load_report(tmp_path / "saved.json")
    for form in ("terminal", "markdown", "html", "csv", "github"):
        shown = explainer.format_report(again, form)
        assert shown == explainer.format_report(report, form)
        assert "kiln/oven.py" in shown


def test_the_agent_starts_from_the_facts_and_adds_to_them(machine):
    needs = claim(
        "A test expects 1.", "tests/test_day.py", "assert morning() == 1", kind="constraint"
    )
    result = machine.agent([[answer(needs)]], "about", machine.folder(KILN), "Oven.fire")
    [request] = result.model.requests
    assert "noon may call Oven.fire." in request.prompt
    shown = {(path, text.strip()) for path, _, text in request.shown}
    assert {("kiln/oven.py", "return heat()"), ("kiln/day.py", "return Oven().fire(1)")} <= shown
    assert "kiln/gun.py" not in dict(shown)
    assert result.report["references"][0]["within"] == "morning"
    (machine.base / "saved.json").write_text(json.dumps(result.report))
    text = explainer.format_report(explainer.load_report(machine.base / "saved.json"))
    assert "What a change must respect A test expects 1. [1" in " ".join(text.split())


def test_an_ambiguous_name_costs_nothing(tmp_path):
    report = explainer.explain(write_files(tmp_path, KILN), About("fire"), Settings(dry_run=True))
    assert report.details["dry_run"]["prompts"] == []


def test_imports_that_were_cut_short_are_named(about, tmp_path, monkeypatch):
    monkeypatch.setattr(parsing, "_MOST_BYTES", 100)
    files = {"big.js": "import './a.js'\n" * 20 + "import './b.js'", "a.js": "a()", "b.js": "b()"}
    note = "Too large to parse whole, so imports may be missing: big.js."
    assert note in about("b.js", files).notes
    write_files(tmp_path / "web", files)
    offline = Settings(engine="offline")
    assert note in explainer.explain(tmp_path / "web", explainer.Structure(), offline).notes


def test_a_prototype_declares_and_a_test_macro_keeps_its_arguments(about):
    files = {
        "lid.h": "int shut();\n",
        "lid.cc": '#include "lid.h"\nint shut() { return 1; }\n',
        "test/lid.cc": '#include "../lid.h"\nTEST(Lid, Shuts) { shut(); }\n',
    }
    report = about("shut", files)
    assert [claim.text for claim in report.claims[:2]] == [
        "lid.cc defines the function shut.",
        "lid.h declares the function shut.",
    ]
    assert [test["within"] for test in report.details["tests"]] == ["TEST(Lid, Shuts)"]


@pytest.mark.parametrize(
    ("files", "tests", "helpers"),
    [
        (
            {
                "a.py": "def fire(): pass",
                "test_a.py": "from a import fire\n\n@pytest.fixture\ndef test_oven():\n  fire()\n\n"
                "def heat():\n  fire()\n\n@slow\ndef test_hot():\n  heat()",
            },
            [("test_hot", 2)],
            ["test_oven", "heat"],
        ),
        (
            {
                "a.js": "export function fire() {}",
                "a.test.js": "import {fire} from './a'\ndescribe('oven', () => {\n"
                "  it('gets hot', () => {\n    fire()\n    fire()\n  })\n  afterEach(() => fire())\n})",
            },
            [("gets hot", 1)],
            [None],
        ),
        (
            {
                "A.java": "class A { static void fire() {} }",
                "test/B.java": "class B {\n  @Test\n  void hot() { A.fire(); }\n"
                "  void heat() { A.fire(); }\n}",
            },
            [("B.hot", 1)],
            ["B.heat"],
        ),
        (
            {"lib.rs": "fn fire() {}\n#[test]\nfn hot() { fire(); }\nfn heat() { fire(); }"},
            [("hot", 1)],
            [],
        ),
    ],
    ids=["Python", "JavaScript", "Java", "Rust"],
)
def test_fixtures_and_helpers_are_followed_but_are_not_tests(about, files, tests, helpers):
    report = about("fire", files)
    assert rows(report, "tests", "within", "distance") == tests
    assert [row["within"] for row in report.details["test_helpers"]] == helpers
