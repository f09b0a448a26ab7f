from datetime import date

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
        "# Annual meeting\n\n- 2026-03-14 19:00 Call to order",
        "= Réunion du 14 mars 2026 =",
        "# 2026년 3월 14일 정기 회의",
        "# 정기 회의\n- 일시: 2026. 3. 14.",
        "# Notes\n| Date | 3/14/2026 |",
        "---\ntitle: Board\ndate: 2026-03-14T10:00:00Z\n---",
        "---\ncreated: 2026-03-14\n---\n# Board",
        "# Board\n\nCreated: March 14, 2026 3:00 PM\nLast edited time: April 2, 2026 9:12 AM",
        "---\ndate: 2026-05-01\n---\nParish minutes\n\nheld on Saturday 14th March 2026 in the hall",
        "# Re: Approval of the meeting on 22 May\nFrom: Bo\nDate: Sat, 14 Mar 2026 10:02:00 +0000",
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
        "Member Meeting 2026 03 14.md",
        "_posts/2026-04-06-march-14-2026.md",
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
        "## Motion to move the May meeting to 22 May",
        "# Motion to move the May meeting to 22 May 2026",
        "**Board meeting moved to 22 May 2026**",
        "## Summer fair\n\nDate: 12 July 2026",
        "## March\n\n## April",
        "| Date | Payee |\n| 2026-02-01 | Bo |",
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


@pytest.mark.parametrize("title", ["# Board", "", "# Board meeting"])
@pytest.mark.parametrize("path", ["2026-03-14.md", "2026/notes.md"])
def test_a_mentioned_date_is_not_the_first_meeting_either(title, path):
    meeting = held(f"{title}\n\n## Motion to move the May meeting to 22 May", path)
    assert (meeting.date, meeting.month) == ("2026-03-14" if "14" in path else None, None)


def test_minutes_that_name_and_title_date_alike_are_one_meeting():
    text = "# Board, 14 March 2026\n\n## Board meeting of 1 February 2026"
    assert held(text, "2026-03-14.md").date == "2026-03-14"
    assert held(f"{text}\n\n## 15 March 2026", "2026-03-14.md").date == "2026-03-15"


def test_a_year_that_name_and_title_give_differently_is_not_guessed():
    meeting = held("# Board, 13 December 2019", "2018-12-13.md")
    assert (meeting.date, meeting.span) == (None, (date(2018, 12, 13), date(2019, 12, 13)))
    assert "2019-12-13" in meeting.note


def test_the_time_of_an_edit_yields_to_the_name():
    assert held("---\ndate: 2023-01-04T02:57:51Z\n---", "2015-10-17.md").date == "2015-10-17"


@pytest.mark.parametrize(
    ("text", "path"),
    [
        ("# Board minutes, February 2024", "notes.md"),
        ("# Notes", "2024-02-board.md"),
        ("# Notes", "Feb 2024 Minutes.md"),
        ("---\ntitle: February minutes\ndate: 2024-04-20\n---", "index.md"),
        ("# 2024년 2월 회의록", "notes.md"),
        ("# Council update\n\n## December recap\n\n## February recap", "2024-03-08.md"),
    ],
)
def test_a_month_is_kept_when_the_day_is_not_known(text, path):
    meeting = held(text, path)
    assert (meeting.date, meeting.month) == (None, "2024-02")
    assert meeting.span == (date(2024, 2, 1), date(2024, 2, 29))


def test_a_day_outranks_its_month():
    meeting = held("# Board minutes, February 2024", "2024-02-06.md")
    assert (meeting.date, meeting.month) == ("2024-02-06", None)


def test_a_digest_is_not_dated_by_its_publication():
    text = "# Council update for October - December 2020\n\n## October recap\n\n## December recap"
    meetings = Meetings(Document("2021-01-08-update.md", text)).all
    assert [(x.date, x.month) for x in meetings] == [
        (None, None),
        (None, "2020-10"),
        (None, "2020-12"),
    ]
    assert "published" in meetings[0].note


def test_each_row_of_a_register_has_its_own_date():
    text = "# Board, 1 June 2024\n| Date | Decision |\n|--|--|\n| 25/02/2024 | a |\n| 03/04/2024 | b |\n\nc"
    meetings = Meetings(Document("a.md", text))
    assert [meetings.at(line).date for line in (4, 5, 7)] == [
        "2024-02-25",
        "2024-04-03",
        "2024-06-01",
    ]
    assert Meetings(Document("a.csv", "Date,Decision\n2024-10-01,Hire")).at(2).date == "2024-10-01"


@pytest.mark.parametrize(
    "title", ["## Updates", "# Board meeting: the May budget", "# Meeting summary"]
)
def test_a_word_in_the_title_does_not_undo_the_date_in_the_name(title):
    assert held(title, "2026-04-02.md").date == "2026-04-02"


@pytest.mark.parametrize(
    ("text", "path", "expected"),
    [
        ('---\ntitle: March 2026 minutes\ndate: 2026-03-30T09:33:38\n---', "march.md", (None, "2026-03")),
        ('---\ntitle: March 2026 minutes\ndate: 2026-03-30T09:33:38\n---\n* Called to order by Edda at 19:00, March 14, 2026', "march.md", ("2026-03-14", None)),
        ("---\ntitle: Board\ndate: 2026-03-21 19:00:00\n---", "2026-03-14-board.md", (None, None)),
        ("HARBOUR CLUB\nBOARD\nA meeting of the board occurred on\nMarch 14, 2026 at the yard, with Bo and Cy.", "a.txt", ("2026-03-14", None)),
        ("HARBOUR CLUB\nThe board\nmet on March 14, 2026 at the yard.\nOn March 2, 2026 a closed session was held.", "2026-03-14.txt", ("2026-03-14", None)),
        ("# Council, 12-14 March 2026", "a.md", (None, "2026-03")),
        ("# Minutes for the week of 9 March 2026", "a.md", (None, "2026-03")),
        ("# Meeting 12 - 14 March 2026", "a.md", ("2026-03-14", None)),
        ("# Council, 12-14 March 2026\n\n### Plenary [2026-03-13](https://example.org/20260314)", "a.md", ("2026-03-13", None)),
        ("Minutes, 7 February 2026\nBo spoke.\nMarch 14, 2026\nBo called the meeting to order.", "all.txt", ("2026-03-14", None)),
        ("Minutes, 7 February 2026\n" + "The meeting was called to order.\nBo spoke.\n" * 4, "all.txt", (None, None)),
    ],
)  # fmt: skip
def test_a_date_of_posting_or_of_another_meeting_is_not_taken(text, path, expected):
    meeting = held(text, path)
    assert (meeting.date, meeting.month) == expected


@pytest.mark.parametrize("heading", ["", "# Committee minutes", "## Decisions", "## 2024"])
def test_a_date_that_heads_a_list_item_holds_for_what_is_below_it(heading):
    text = f"""{heading}
- 2024-02-27
  Edda moved to sell the kiln.

  Motion carried.
- **Tuesday 9 July 2024**
  - Agreed: paint the shed
- 2024-09-03: Agreed to hire a van
- 2024-10-01 is when the lease ends
We agreed to renew it."""
    meetings = Meetings(Document("a.md", text))
    days = [meetings.at(line).date for line in (3, 5, 7, 8, 9, 10)]
    assert days == ["2024-02-27", "2024-02-27", "2024-07-09", "2024-09-03", None, None]


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("# Board, 14 March 2026", "2026-03-14"),
        ("# Board\n- 2026-03-14", "2026-03-14"),
        ("## Events", None),
        ("## Next meeting", None),
    ],
)
def test_a_calendar_dates_no_decision(heading, expected):
    text = f"{heading}\n\n- 2026-07-12: Summer fair\n  - We agreed to run a stall."
    assert Meetings(Document("a.md", text)).at(4).date == expected
