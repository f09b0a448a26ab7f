"""Definitions, undefined terms, mixed spellings and the drafted glossary."""

from functools import partial

import pytest

from explainer import ExplainerError, Settings, Terms, explain, format_report
from explainer.cli.output import Extras
from explainer.tasks.command import Extra
from explainer.tasks.terms.drafting import draft_files
from explainer.tasks.terms.glossary import read_glossary
from tests.harness import write_files
from tests.scripted import answer

PALLET = "Pallet: A flat stand for several crates."


def audit(folder, files, *terms, **more):
    report = explain(write_files(folder, files), Terms(terms, **more), Settings(engine="offline"))
    assert report.dropped == []
    return report


@pytest.mark.parametrize(
    ("name", "text", "cue"),
    [
        ("a.rst", ".. glossary::\n\n    Crate\n\n        A box for a pallet.\n\n    Pallet\n\n        A flat stand for several crates.\n", "glossary"),
        ("a.rst", ".. glossary::\n   :sorted:\n\n   Crate\n      A wooden box.\n   Skid\n   Pallet : noun\n      A flat stand for several\n      :term:`crates <Crate>`. It is wood.", "glossary"),
        ("a.rst", "Stores\n\nPallet\n  A flat stand for several crates.", "definition list"),
        ("a.md", "Crate\n: A wooden box.\n\n**Pallet**\n\n:   A flat stand for several crates.", "definition list"),
        ("a.md", "```{glossary}\nPallet\n  A flat stand for several crates.\n```", "glossary"),
        ("a.adoc", "[[p]]Pallet::\nA flat stand for several crates.\nCrate:: A box.", "definition list"),
        ("a.html", "<dl><dt id='p'>Pallet</dt>\n<dd><p>A flat stand for several crates.</p></dd></dl>", "definition list"),
        ("a.md", "| Term | Since | Meaning |\n|---|---|---|\n| Pallet | 2020 | A flat stand for several crates. |", "glossary"),
        ("a.rst", ".. list-table::\n\n   * - Term\n     - Definition\n   * - Pallet\n     - A flat stand for\n       several crates.", "glossary"),
        ("a.rst", "+--------+-----+\n| Term   | Definition |\n+===+===+\n| Pallet | A flat stand for |\n|        | several crates. |\n+---+---+", "glossary"),
        ("a.rst", "======  ==========\nTerm    Definition\n======  ==========\nPallet  A flat stand for\n        several crates.\n======  ==========", "glossary"),
        ("a.adoc", "|===\n|Term |Definition\n\n|Pallet\n|A flat stand for several crates.\n|===", "glossary"),
        ("a.html", "<table><tr><th>Term</th><th>Meaning</th></tr><tr><td>Pallet</td><td>A flat stand for several crates.</td></tr></table>", "glossary"),
        ("a.csv", 'Term;Definition\n"Pallet";A flat stand for several crates.', "glossary"),
        ("glossary/p.md", "---\ntitle: Pallet\n---\n\nA flat stand for several crates.", "glossary"),
    ],
)  # fmt: skip
def test_entries_are_definitions(tmp_path, name, text, cue):
    [found, _] = audit(tmp_path, {name: text}, "Pallet").claims
    assert (found.text, found.fields["cue"]) == (PALLET, cue)
    assert "Pallet" in found.sources[0].quote
    assert "crates" in found.sources[0].quote


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "| Item | Price |\n|---|---|\n| Pallet | ten euros each |"),
        ("a.md", "```\nPallet\n: A flat stand.\n```"),
        ("a.md", "# Glossary\n\nNone yet.\n\n# Orders\n\n- Pallet: order two of them"),
        ("a.rst", "Pallet\n\n   Quoted words stand here."),
        ("a.rst", ".. glossary::\n\n   Pallet\n      See :term:`Skid`."),
        ("a.md", "Pallets is a firm in town."),
    ],
)
def test_these_define_nothing(tmp_path, name, text):
    assert audit(tmp_path, {name: text}, "Pallet").details["terms"][0]["definition"] is None


def test_a_symbol_is_defined_where_its_parser_says(tmp_path):
    files = {
        "kiln/day.py": "from kiln.oven import fire\n\nfire(1)\n'''\ndef fire(): no\n'''",
        "kiln/oven.py": "class Oven:\n    def fire(self, pot):\n        return pot",
        "kiln/hot.py": "class Fire: ...",
        "tests/test_day.py": "def fire(): ...",
    }
    [found, _] = audit(tmp_path, files, "fire").claims
    assert (found.text, found.fields["cue"]) == ("def fire(self, pot):", "method")
    assert found.sources[0].place == "kiln/oven.py:2"


@pytest.mark.parametrize(
    ("line", "cue"),
    [
        ("glaze = 1", "variable"),
        ("glaze: int = 1", "variable"),
        ("pot = 1; glaze = 2", "variable"),
        ("async def  glaze(): ...", "function"),
        ("class glaze: ...", "class"),
        ("type glaze = int", "type"),
    ],
)
def test_each_way_to_define_a_python_name_is_worth_a_parse(tmp_path, line, cue):
    [found, _] = audit(tmp_path, {"kiln/oven.py": line}, "glaze").claims
    assert (found.text, found.fields["cue"]) == (line, cue)


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("You MUST and they MUST, we must and I must. In reST or reST, the rest and the rest. On PyPI, in PyPI, at PyPi.", [{"PyPI": 2, "PyPi": 1}]),
        ("a website, " * 5 + "one web-site", [{"website": 5, "web-site": 1}]),
        ("a filename, a file name, " * 2 + "the filenames, " * 3 + "two file names", [{"filename": 5, "file name": 3}]),
        ("in JSON, " * 3 + "as json here", [{"JSON": 3, "json": 1}]),
        ("on FastAPI, " * 3 + "on Fast API, a fast API", [{"FastAPI": 3, "fast api": 1}]),
        ("the PriceTable, " * 2 + "a price table, " * 3, []),
        ("with CMake, " * 3 + "the cmake command, bump cmake, [cmake](a), as **cmake** too", []),
        ("by GPG, " * 3 + "ask gpg to, run `gpg -k`; in VS or VS, a vs b", []),
        ("set readOnly, as ReadOnly, " * 2 + "on macOS, in macOS, at MacOS", [{"macOS": 2, "MacOS": 1}]),
        ("on Kubernetes, in Berth, " * 5 + "with kubernetes at a berth", [{"Kubernetes": 5, "kubernetes": 1}]),
        ("in S3, in S3, an s3 bucket", [{"S3": 2, "s3": 1}]),
        ("the app name, " * 3 + "set $APPNAME", []),
        ("a newline, " * 3 + "a new line; we resign, " * 3 + "we re-sign", []),
        ("in GitHub, " * 3 + "\nGithub is, on Github <!-- explainer ignore -->", []),
    ],
)  # fmt: skip
def test_mixed_spellings(tmp_path, text, groups):
    assert [v["forms"] for v in audit(tmp_path, {"a.md": text}).details["variants"]] == groups


def test_imports_are_no_spellings(tmp_path):
    line = "import PriceTable from '@parts/PriceTable.astro';\n\n"
    files = {"a.mdx": line + "See the price table. " * 3, "b.mdx": line + "Hello there."}
    assert audit(tmp_path, files).details["variants"] == []


def test_what_is_used_often_and_never_defined(tmp_path):
    text = (
        "The BOL and the HWG MUST have a URL for the docking slot and a berth plan in the file. "
        * 6
        + "\n\nAsk the Harbour Working Group (HWG) or the QRZ.\n\nA berth plan is a list of ships."
    )
    report = audit(tmp_path, {"a.md": text})
    assert [(u["term"], u["kind"], u["count"]) for u in report.details["undefined"]] == [
        ("BOL", "acronym", 6),
        ("docking slot", "term", 6),
    ]
    assert "no definition found" in format_report(report)


SITE = {
    "glossary.md": "# Glossary\n\nThese are the words that we use here.\n\n**Work Space**: the set of projects, in \"quotes\".\n",
    "a.md": "Open a workspace, the workspace, our workspaces or a workspace, not a work-space.\n\n"
    "A berth is a place for one ship. Each berth has a bill of lading (BOL). Sign the BOL at the berth with the BOL.\n\n"
    "**Note**: the note is a note.\n\n**Crane**: The crane is now a faster crane.\n\nOn GitHub, in GitHub, at Github.",
}  # fmt: skip


@pytest.mark.parametrize("name", ["draft.csv", "draft.toml"])
def test_a_draft_is_ready_to_check_against(tmp_path, name):
    report = audit(tmp_path / "docs", SITE, draft_glossary=True)
    rules = report.details["draft_glossary"]
    assert [(r["preferred"], r["avoid"], r["definition"], r["source"]) for r in rules] == [
        ("workspace", ["work space", "work-space"], 'Work Space: the set of projects, in "quotes".', "glossary.md:5"),
        ("BOL", [], "BOL: bill of lading", "a.md:3"),
        ("berth", [], "A berth is a place for one ship.", "a.md:3"),
        ("GitHub", ["Github"], None, "a.md:9"),
    ]  # fmt: skip
    assert not (tmp_path / name).exists()
    assert Extras(
        [Extra("--draft", tmp_path / name, partial(draft_files, tmp_path / name))], []
    ).deliver(report)
    assert [rule[:2] for rule in read_glossary(tmp_path / name)] == [
        (r["preferred"], r["avoid"]) for r in rules
    ]
    again = audit(tmp_path / "docs", SITE, glossary=tmp_path / name, draft_glossary=True)
    assert [breach["form"] for breach in again.details["breaches"]] == [
        "work-space",
        "Github",
        "Work Space",
    ]
    assert again.details["draft_glossary"] == []


def test_a_draft_of_named_terms_has_no_others(tmp_path):
    rules = audit(tmp_path, SITE, "github", "ferry", draft_glossary=True).details["draft_glossary"]
    assert [(rule["preferred"], rule["avoid"]) for rule in rules] == [("GitHub", ["Github"])]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("mine.csv", "would overwrite"),
        ("link.csv", "would overwrite"),
        ("report.csv", "which this command uses"),
        ("folder", "names the folder"),
        ("gone/a.csv", "folder is missing"),
        ("mine.csv/a.csv", "folder is missing"),
    ],
)
def test_an_extra_file_is_checked_before_any_work(tmp_path, name, message):
    write_files(tmp_path, {"mine.csv": "preferred,avoid", "folder/a": ""})
    (tmp_path / "link.csv").symlink_to("mine.csv")
    with pytest.raises(ExplainerError, match=message):
        Extras([Extra("--draft", tmp_path / name, dict)], [tmp_path / "report.csv"])


def test_a_folder_of_extras_replaces_only_what_explainer_wrote(tmp_path, capsys):
    page, report = tmp_path / "out/a.md", audit(tmp_path / "docs", {"a.md": "Hello."})
    texts = iter(["<!-- explainer report -->", "Edited.", "Third."])
    extras = Extras([Extra("-o", page.parent, lambda _: {page: next(texts)}, is_folder=True)], [])
    assert [extras.deliver(report) for _ in range(3)] == [True, True, False]
    assert page.read_text() == "Edited."
    assert "would overwrite" in capsys.readouterr().err


def test_the_agent_groups_words_for_one_thing_and_must_quote_both(machine):
    machine.folder(
        {
            "a.md": "Open a workspace first.\nName the workspace well.\nThen share the project space."
        },
        "docs",
    )

    def pair(text, term, other, *quotes):
        sources = [{"path": "a.md", "quote": quote} for quote in quotes]
        return {"text": text, "kind": "synonym", "term": term, "other": other, "sources": sources}

    claims = [
        pair(
            "Both name one thing.",
            "project space",
            "workspace",
            "share the project space",
            "Open a workspace",
        ),
        pair("One is not quoted.", "workspace", "team room", "Name the workspace"),
        pair("One is inside the other.", "space", "project space", "share the project space"),
        pair("They are spellings.", "workspace", "work space", "Open a workspace"),
    ]
    result = machine.agent([[answer(*claims)]], "terms", "docs", "--draft-glossary", "g.csv")
    assert (result.code, result.texts) == (0, ["Both name one thing."])
    assert [dropped["reason"] for dropped in result.report["dropped"]] == [
        'none of its quotes has "team room"',
        'none of its quotes has "space"',
        "it does not name two different words",
    ]
    assert [rule[:3] for rule in read_glossary(machine.base / "g.csv")] == [
        ("workspace", ["project space"], "suggestion")
    ]
