"""The log as its user sees it, offline."""

import csv
import io

import pytest

from tests.harness import FIXTURES

MINUTES = FIXTURES / "minutes"


def test_the_fixtures(machine):
    report = machine.json("decisions", MINUTES).report
    assert [(c["date"], c["outcome"], bool(c["superseded_by"])) for c in report["claims"]] == [
        ("2026-03-04", "adopted", False),
        ("2026-03-04", "adopted", True),
        ("2026-03-04", "rejected", False),
        ("2026-04-15", "adopted", False),
        ("2026-05-06", "adopted", False),
        ("2026-05-06", "deferred", False),
    ]
    assert (len(report["actions"]), len(report["open_questions"])) == (1, 1)


@pytest.mark.parametrize(
    ("options", "count"),
    [
        (["--since", "2026-04"], 3),
        (["--until", "2026-04"], 4),
        (["--outcome", "rejected,deferred"], 2),
    ],
)
def test_filters(machine, options, count):
    assert len(machine.json("decisions", MINUTES, *options).texts) == count


def test_both_quotes_are_shown_even_when_the_later_is_filtered_out(machine):
    out = machine.run("decisions", MINUTES, "--until", "2026-03-31").out
    assert "│ Decision: Releases go out on Thursdays." in out
    assert "│ Decision: Releases go out on Tuesdays instead of Thursdays." in out


@pytest.mark.parametrize(
    "options",
    [["--since", "03/04/2026"], ["--outcome", "won"], ["--jobs", "0"], ["--update", "none.json"]],
)
def test_bad_options(machine, options):
    result = machine.run("decisions", MINUTES, *options)
    assert result.code == 2
    assert options[1] in result.err


def test_an_ambiguous_date_and_an_unknown_language_are_said(machine):
    finnish = (
        "Kokouksessa päätettiin ostaa uusi nosturi satamaan ja korjata vanha laituri kesällä.\n"
    )
    folder = machine.folder(
        {"a.md": "# Meeting 03/04/2026\nDecision: buy a crane.\n", "b.md": finnish * 8}
    )
    result = machine.json("decisions", folder, "--since", "2026-04")
    assert result.report["claims"][0]["date"] is None
    assert "ambiguous in a.md" in result.notes
    assert "can read them: b.md" in result.notes


def test_csv_is_safe_in_a_spreadsheet(machine):
    folder = machine.folder({"=a.md": 'Decision: =SUM(1), "café" for all staff\n'})
    assert machine.run("decisions", folder, "-o", "log.csv").code == 0
    data = (machine.base / "log.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    [row] = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert row["sources"] == "'=a.md:1"
    assert '"café"' in row["quotes"]
    assert not any(cell.startswith("=") for cell in row.values())


def test_a_file_that_the_rules_pass_over_is_not_called_read(machine):
    folder = machine.folder({"a.md": "Decision: buy a crane.", "b.yaml": "decision: buy some rope"})
    assert machine.json("decisions", folder).states == {"a.md": "read", "b.yaml": "skipped"}


def test_the_unclear_outcomes_can_be_listed(machine):
    tied = "Motion to buy a crane. The vote was 3 for and 3 against.\n"
    folder = machine.folder({"a.md": tied, "b.md": "Decision: Sell the van.\n"})
    claims = machine.json("decisions", folder, "--outcome", "unclear").report["claims"]
    assert [(c["outcome"], c["sources"][0]["path"]) for c in claims] == [(None, "a.md")]
