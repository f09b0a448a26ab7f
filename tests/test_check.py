import json

import pytest

from explainer import Check, Decisions, Settings, explain, format_report
from tests.harness import write_files

OFFLINE = Settings(engine="offline")
NOTES = "# Yard\n\nAfter some talk the crane was\napproved by the whole board.\n\nMove to buy rope.\nVote passed today.\n\nMove to buy tar.\nVote passed today.\n\nThe end.\n"
CITED = {"crane": (4, 4), "rope": (7, 7)}


def saved_report(tmp_path, **changes):
    from explainer.corpus.document import Document
    from explainer.evidence.quotes import make_claim, source_at

    report = explain(write_files(tmp_path / "notes", {"a.md": NOTES}), Decisions(), OFFLINE)
    sources = {text: source_at(Document("a.md", NOTES), *span) for text, span in CITED.items()}
    report.claims = [make_claim(text, "stated", [s], {"date": None}) for text, s in sources.items()]
    data = json.loads(format_report(report, "json")) | changes
    (tmp_path / "r.json").write_text(json.dumps(data))
    return tmp_path / "r.json"


@pytest.mark.parametrize(
    ("old", "new", "states"),
    [
        ("The end.", "More at the end.", "unchanged unchanged"),
        ("# Yard\n", "# Yard\nA new line\n", "moved moved"),
        ("rope.\n", "rope.\nBo seconds\n", "unchanged moved"),
        ("was\napproved by the", "was approved by\nthe", "moved unchanged"),
        ("\n", "\r\n", "unchanged unchanged"),
        ("approved by", "not approved by", "changed unchanged"),
        ("crane was\n", "crane was not\n", "changed unchanged"),
        ("the crane was\n", "the forklift was\n", "changed unchanged"),
        ("board.", "board. Later withdrawn.", "changed unchanged"),
        ("approved by the whole board.", "~~approved by the whole board.~~", "changed unchanged"),
        ("rope.\nVote passed", "rope.\nVote failed", "unchanged changed"),
    ],
)
def test_edits(tmp_path, old, new, states):
    file = saved_report(tmp_path)
    report = explain(
        write_files(tmp_path / "notes", {"a.md": NOTES.replace(old, new)}), Check(file)
    )
    assert [check["state"] for check in report.details["checks"]] == states.split()
    assert len(report.dropped) == states.split().count("changed")


def test_renamed_new_and_gone(machine):
    saved_report(machine.base)
    (machine.base / "notes/a.md").rename(machine.base / "notes/b.md")
    moved = machine.json("check", "r.json")
    assert (moved.code, moved.report["new_files"]) == (0, ["b.md"])
    assert moved.report["checks"][0]["now"] == {"path": "b.md", "start": 4, "end": 4}

    (machine.base / "notes/b.md").unlink()
    gone = machine.run("check", "r.json", "notes")
    assert gone.code == 1
    assert "crane (a.md:4 is gone)" in gone.out


@pytest.mark.parametrize("path", ["../outside/a.md", "{base}/outside/a.md", "link.md", ".env"])
def test_a_reports_paths_never_lead_outside(machine, path):
    file = saved_report(machine.base)
    machine.folder({"a.md": NOTES}, "outside")
    (machine.base / "notes/a.md").rename(machine.base / "notes/.env")
    (machine.base / "notes/link.md").symlink_to("../outside/a.md")
    file.write_text(file.read_text().replace('"a.md"', json.dumps(path.format(base=machine.base))))
    assert {check["state"] for check in machine.json("check", file, "notes").report["checks"]} == {
        "gone"
    }


def test_a_report_cannot_choose_a_strange_folder(machine):
    private = machine.folder({"diary.md": "mine"}, "private")
    here = machine.folder({}, "here")
    result = machine.run("check", saved_report(here, root=str(private)), cwd=here)
    assert result.code == 2
    assert "diary" not in result.out + result.err
