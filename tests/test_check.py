import json
import shutil
from contextlib import closing
from ctypes import c_ushort
from zipfile import ZipFile

import pypdfium2
import pytest

from explainer import Check, Decisions, Settings, explain, format_report
from explainer.tasks.check.earlier import folder_of, opened
from tests.corpus.invented_documents import paragraph, zipped
from tests.harness import ROOT, write_files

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


SAMPLES = ROOT / "tests/samples"
# Release 0.1.0 saved this, with a source for every line that it read in samples/documents.
RELEASE_REPORT = SAMPLES / "release-documents.json"


def edit(file, old, new):
    if file.suffix == ".docx":
        with ZipFile(file) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        assert old in members["word/document.xml"]
        members["word/document.xml"] = members["word/document.xml"].replace(old, new)
        file.write_bytes(zipped(members))
    elif file.suffix == ".pdf":
        with closing(pypdfium2.PdfDocument(file.read_bytes())) as document:
            for page in document:
                characters = page.get_textpage()
                for text in page.get_objects(textpage=characters):
                    if old.decode() in (words := text.extract()):
                        edited = (words.replace(old.decode(), new.decode()) + "\0").encode(
                            "utf-16-le"
                        )
                        pypdfium2.raw.FPDFText_SetText(
                            text, (c_ushort * (len(edited) // 2)).from_buffer_copy(edited)
                        )
                page.gen_content()
            document.save(file)
    else:
        assert old in file.read_bytes()
        file.write_bytes(file.read_bytes().replace(old, new))


def test_a_report_of_the_release_holds_though_the_text_is_extracted_otherwise(tmp_path):
    folder = shutil.copytree(SAMPLES / "documents", tmp_path / "documents")
    edit(
        folder / "superscript/minutes.docx",
        b"</w:body>",
        paragraph("Added.").encode() + b"</w:body>",
    )
    edit(folder / "pdf-footer/minutes.pdf", b"nothing", b"but saved again")
    report = explain(folder, Check(RELEASE_REPORT))
    assert report.dropped == []
    assert {
        "Decision: the yearly fee is set at £250^1.",
        "Decision: the hall hire is capped at $400^3 a year.",
        "Page header: Fernhill Allotment Society - Minutes",
        "- Motion 8: Sell the old mower.",
        "| 2 | Sell the old mower | Approved |",
    } <= {source.lines for claim in report.claims for source in claim.sources}
    assert "superscript/print.pdf" in report.notes[0]


def test_an_edit_still_fails_a_report_of_the_release(tmp_path):
    edits = {
        "superscript/minutes.docx": (b"250", b"350"),
        "superscript/web.html": (b"<sup>2", b"<sup>3"),
        "docx-numbering/minutes.docx": (b"Sell the", b"Never Sell the"),
        "docx-vmerge/minutes.docx": (b"Rejected", b"Accepted"),
        "pdf-footer/minutes.pdf": (b"not be", b"now be"),
        "pdf-columns-rowwise/minutes.pdf": (b"rejected", b"accepted"),
        "superscript/print.pdf": (b"400", b"900"),
    }
    folder = shutil.copytree(SAMPLES / "documents", tmp_path / "documents")
    for path, (old, new) in edits.items():
        edit(folder / path, old, new)
    checks = explain(folder, Check(RELEASE_REPORT)).details["checks"]
    assert {check["path"] for check in checks if check["state"] == "changed"} == set(edits)


def test_a_report_of_the_release_knows_its_folder_again(tmp_path):
    folder = tmp_path / "elsewhere"
    shutil.copytree(SAMPLES / "documents/superscript", folder / "superscript")
    saved = json.loads(RELEASE_REPORT.read_text()) | {"root": str(folder)}
    file = write_files(tmp_path / "here", {"r.json": json.dumps(saved)}) / "r.json"
    assert folder_of(opened(Check(file))) == folder


def test_todays_report_fails_when_only_the_formatting_is_edited(tmp_path):
    folder = write_files(tmp_path / "notes", {"a.html": "<p>Decision: the fee is 2501 euros."})
    (tmp_path / "r.json").write_text(format_report(explain(folder, Decisions(), OFFLINE), "json"))
    edit(folder / "a.html", b"2501", b"250<sup>1</sup>")
    assert len(explain(folder, Check(tmp_path / "r.json")).dropped) == 1
