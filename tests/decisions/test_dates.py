import pytest

from explainer.corpus.document import Document
from explainer.tasks.decisions.meetings import Meetings


def held(text, path="notes.md", order=None):
    """The meeting of the last line."""
    document = Document(path, text + "\nDecision: go.")
    return Meetings(document, order).at(len(document.lines))


@pytest.mark.parametrize(
    "heading",
    [
        "# Board meeting, March 14th, 2026",
        "## 14\xa0March\xa02026",
        "## Sat 14 Mar 2026",
        "##2026-03-14",
        "# **2026/3/14 sync**",
        "# Rapat Sabtu, 14 Maret 2026",
        "Acta de la reunión del 14 de marzo de 2026",
        "Protokoll vom 14. März 2026\n=====",
        "Datum: 14.03.26",
        "= Réunion du 14 mars 2026 =",
        "# 2026년 3월 14일 정기 회의",
        "# 정기 회의\n- 일시: 2026. 3. 14.",
        "# Notes\n| Date | 3/14/2026 |",
        "---\ntitle: Board\ndate: 2026-03-14T10:00:00Z\n---",
    ],
)
def test_spellings(heading):
    assert held(heading).date == "2026-03-14"


@pytest.mark.parametrize(
    "path",
    [
        "2026-03-14.md",
        "2026/03-14.md",
        "a/m20260314/index.md",
        "Rapat14032026.md",
        "2026/14 March.md",
    ],
)
def test_from_the_file_name(path):
    assert held("# Notes", path).date == "2026-03-14"


def test_the_nearest_meeting_heading_wins_over_the_name():
    assert held("## 1 May 2026\ntext\n\n## 2 April 2026", "2020-01-01.md").date == "2026-04-02"


@pytest.mark.parametrize(
    "other",
    [
        "## Approval of the minutes of 1 February 2026",
        "## Minutes of 1 February 2026",
        "## Next meeting\nDate: 1 April 2026",
        "next agenda\ntopic: cranes\ntime: 1 April 2026",
        "## Launch on 1 June 2026",
        "We met the vendor on 2 March 2026.",
        "## Version 1.10.12",
    ],
)
def test_other_dates_start_no_meeting(other):
    assert held(f"# Board meeting, 14 March 2026\n\n{other}").date == "2026-03-14"


def test_an_ambiguous_date_is_flagged_and_not_guessed():
    meeting = held("# Meeting 03/04/2026")
    assert (meeting.date, meeting.note) == (
        None,
        "ambiguous: 03/04/2026 is 2026-04-03 or 2026-03-04",
    )


def test_evidence_settles_the_order():
    assert held("# Meeting 03/04/2026", order="mdy").date == "2026-03-04"
    assert held("# Meeting 03/04/2026", "2026-04-03.md").date == "2026-04-03"
    assert held("## 25/03/2026\n\n## 03/04/2026").date == "2026-04-03"


def test_a_borrowed_year_is_said():
    meeting = held("## March 4\n\n## April 9", "2019-notes.md")
    assert meeting.date == "2019-04-09"
    assert "names no year" in meeting.note


def test_no_date():
    assert (held("# Notes").date, held("# Meeting 2026-13-45").date) == (None, None)
