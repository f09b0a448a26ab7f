"""Tells the lines that give a meeting's date from those that only mention a date."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from explainer.corpus.document import Document
from explainer.runtime.resources import table
from explainer.tasks.decisions.dates import LONGEST_MEETING, Month, Written, find_date, find_months
from explainer.tasks.decisions.tables import read_tables

_WORDS = table("dates")
_MEETING = tuple(_WORDS["meeting_words"])
_ELSEWHEN = frozenset(_WORDS["other_time_words"] + _WORDS["mention_words"])
_BESIDE_DATE = frozenset(_WORDS["fillers"] + _WORDS["minutes_words"])
_BOLD_LINE = re.compile(r"\*\*.*\*\*:*")
_LISTED = re.compile(r"[-*+•:] |\d+\\?[.)] (?!\w+ \d{4})|\|")
_ITEM_HEAD = re.compile(r"[-*+•] (.{6,60}?)(?:: |:\*\* | [-–—] |$)")
_FIELD = re.compile(r"([\w -]{1,20}?) *[:=] *(.*)")
_ASIDE = re.compile(r"\([^()]{15,80}\)")  # "Draft (until approved at the next meeting)"
_LINK_TARGET = re.compile(r"(?<=\])\([^()\s]*\)")
_TIMESTAMP = re.compile(r"date ?[:=] ?\W?\d{4}-\d\d-\d\d[T ]\d\d:(\d\d(?::\d\d)?)")
_LONGEST = 160  # characters; a longer line is prose
_OPENING = 8  # lines of text, which may hold a title in any form
_PLAIN = 7  # the level of a heading that has no marks


class _Line(NamedTuple):
    number: int
    text: str
    level: int
    """It is 0 for a line that is no heading."""
    stands_alone: bool
    indent: int = 0


def front(document: Document) -> tuple[int, str, Written | None]:
    """Returns the front matter's last line, the title, and the date of the document as a whole."""
    end = next((r.end for r in document.outline.regions[:1] if r.kind == "front_matter"), 0)
    lines = (_FIELD.match(line[:_LONGEST]) for line in document.lines[: end or 2 * _OPENING])
    fields = {" ".join(_words(re.sub("(?=Date)", " ", x[1]))): x[2] for x in lines if x}
    headings = (x.title for x in document.outline.headings[:1] if x.line <= end + _OPENING)
    title = (end and fields.get("title")) or next(headings, "")
    # A post is named for the day it was published: 2016-06-06-meeting-of-9-may-2016.md.
    in_slug = re.sub(r"^\d{4}-\d\d-\d\d|^.*", "", document.name, count=1)
    day = fields.get("date", "") if end else ""
    # A site writes the moment of publication or of the last edit, which the file's name outranks.
    filed = [document.name, day] if re.search(r"\d:\d\d", day) else [day, document.name]
    stated = [fields.get("meeting date", ""), fields.get("title", ""), in_slug, *filed]
    stated += [fields.get(key, "") for key in _WORDS["created_labels"]]
    return end, title[:_LONGEST], next(filter(None, map(find_date, stated)), None)


def timestamp(document: Document) -> tuple[Written | None, bool]:
    """Returns the day of the front matter's `date` if it has a time, and whether that is round."""
    match = next(filter(None, map(_TIMESTAMP.match, document.lines[: 2 * _OPENING])), None)
    return (find_date(match[0]), match[1] in ("00:00", "30:00")) if match else (None, False)


def is_digest(title: str) -> bool:
    is_minutes = not set(_words(title)).isdisjoint(_WORDS["minutes_words"]) or find_date(title)
    return not is_minutes and (names_digest(title) or len(months_of(title)) > 1)


def names_digest(text: str) -> bool:
    return not set(_words(text)).isdisjoint(_WORDS["digest_words"])


def months_of(title: str) -> list[Month]:
    """Returns the months that a title says its document is of."""
    if find_date(title, 2000) or not _ELSEWHEN.isdisjoint(_words(title)):
        return []
    months = find_months(title)
    # Without a year, "May" and "April" may be a verb and a name.
    is_record = _names_meeting(_words(title)) or names_digest(title)
    return months if is_record or any(month.year for month in months) else []


def month_headings(document: Document) -> Iterator[tuple[int, Month]]:
    """Yields the headings that say no more than "October recap" or "Meeting, March 2026"."""
    for line, _, title in document.outline.headings:
        months = find_months(title[:_LONGEST])
        if len(months) == 1 and not find_date(title[:_LONGEST], 2000):
            rest = _words(title.replace(months[0].text, " "))
            if all(
                x in _WORDS["digest_words"] or x in ("of", "for") or x in _MEETING for x in rest
            ):
                yield line, months[0]


def register_rows(document: Document) -> Iterator[tuple[int, Written | None]]:
    """Yields each row of a register of decisions with its date, and then the line after it."""
    for (_, header), *rows in read_tables(document):
        names = [" ".join(_words(cell)) for cell in header]
        column = next((at for at, name in enumerate(names) if name in _WORDS["labels"]), None)
        if column is not None and rows and not set(names).isdisjoint(_WORDS["register_columns"]):
            for line, cells in rows:
                yield line, find_date("".join(cells[column : column + 1])[:_LONGEST])
            yield rows[-1][0] + 1, None


def dated_items(document: Document) -> Iterator[tuple[int, Written | None]]:
    """Yields each list item whose notes a date heads, and then the first line that is not in it."""
    inside: int | None = None  # the indent of the dated item that is being read
    is_record = True  # Under any other heading, such a list may be a calendar of events.
    for line, after in pairwise([*_lines(document), None]):
        if not line or (inside is not None and line.indent > inside):
            continue
        is_record = _heads_record(_words(line.text)) if line.level else is_record
        head = _ITEM_HEAD.match(line.text) if is_record else None
        has_notes = head and (head.end() < len(line.text) or (after and after.indent > line.indent))
        if written := _only_date(head[1]) if head and has_notes else None:
            inside = line.indent
            yield line.number, written
        elif inside is not None:
            inside = None
            yield line.number, None


def _heads_record(words: list[str]) -> bool:
    """Says whether a heading is a bare year, or names past meetings or their decisions."""
    is_log = any(word.removesuffix("s") in _WORDS["register_columns"] for word in words)
    is_elsewhen = not set(words).isdisjoint(_WORDS["other_time_words"])
    return (not words or is_log or _names_meeting(words)) and not is_elsewhen


def _only_date(text: str) -> Written | None:
    written = find_date(text)
    is_alone = written and _BESIDE_DATE.issuperset(_words(text.replace(written.text, "")))
    return written if is_alone else None


def meeting_lines(
    document: Document, year: int | None, named: Written | None
) -> Iterator[tuple[int, Written]]:
    """Yields each line that starts a meeting, with its date. `named` is in the file's name."""
    rank: int | None = None  # the level of the headings that start meetings
    heading = _Line(0, "", 0, True)
    only: Written | None = None  # the date of a document whose name and title agree on one
    last: Written | None = None  # the date of the latest meeting
    elsewhen_until = 0
    lines = list(_lines(document))
    for seen, line in enumerate(lines):
        is_opening = rank is None and seen < _OPENING
        if len(line.text) > _LONGEST and not is_opening:
            continue
        text = line.text[: 2 * _LONGEST]
        written = find_date(text, year if line.level else None)
        if not (written or line.level) and text.count(" ") > 2:
            continue
        before, _, after = text.partition(written.text if written else "\n")
        around = before if len(line.text) > _LONGEST else f"{before} {after}"
        words = _words(_ASIDE.sub("", around))
        is_elsewhen = not _ELSEWHEN.isdisjoint(words) or _leads_to_date(before)
        if line.level:
            heading, elsewhen_until = line, len(lines) * is_elsewhen
        elif not written and not set(words).isdisjoint(_WORDS["other_time_words"]):
            elsewhen_until = max(elsewhen_until, seen + 4)  # "Next meeting", and its details
        if not written:
            continue
        is_field = (
            " ".join(_words(before.lstrip(": ").split(":")[0])) in _WORDS["labels"]
            and not line.level
        )
        is_mail = is_field and any(
            x.text.lstrip("-* ").startswith("From:") for x in lines[max(0, seen - 4) : seen + 4]
        )
        rest = [word for word in words if word not in _WORDS["fillers"]]
        names_meeting, is_listed = _names_meeting(rest), _LISTED.match(text)
        level = line.level or (heading.level if is_field else 0) or _PLAIN
        outranks = rank is None or level <= rank
        if is_mail or (
            is_opening and (_opens(before) or " ".join(rest) in _WORDS["opening_items"])
        ):
            starts = True
        elif is_elsewhen or (seen < elsewhen_until and not line.level):
            starts = False
        elif line.level and last and not set(words).isdisjoint(_WORDS["session_words"]):
            is_close = abs((written.days[0] - last.days[0]).days) <= LONGEST_MEETING
            starts = is_close or (names_meeting and outranks and not only)
        elif only and not 0 <= (written.days[0] - only.days[0]).days <= LONGEST_MEETING:
            starts = level == 1 and names_meeting
        elif is_field:
            is_titled = line.number - heading.number <= 4 and _names_meeting(_words(heading.text))
            starts = is_titled or (outranks and (not is_listed or seen < 3 * _OPENING))
        elif line.level:
            # Below a meeting's own heading, "Minutes of 4 March" is an item on its agenda.
            leads = not _words(before) and (level == rank or (rank is None and not named))
            starts = (
                not rest
                or leads
                or (names_meeting and outranks)
                or (is_opening and seen < 2 and not named)
            )
        elif is_opening:
            # The sentence that names the meeting may have begun on the line before.
            is_begun = seen < 2 or _is_unfinished_title(lines[seen - 1].text)
            is_own = named.days == written.days if named else is_begun
            starts = not rest or (not is_listed and (names_meeting or is_own))
        else:
            is_title = names_meeting and len(rest) <= 8 and not text.endswith(".")
            # A PDF has no blank line around a title, but the call to order comes soon after it.
            opens = line.stands_alone or any(_opens(x.text) for x in lines[seen + 1 : seen + 6])
            starts = opens and not is_listed and (is_title or not rest) and outranks
        if starts:
            only = written if is_opening and named and named.days == written.days else only
            rank, last = line.level or rank or level, written
            yield line.number, written


def calls_to_order(document: Document) -> list[int]:
    return [line.number for line in _lines(document) if _opens(line.text)]


def _opens(text: str) -> bool:
    return any(phrase in text.lower() for phrase in _WORDS["opening_phrases"])


def _is_unfinished_title(text: str) -> bool:
    return _names_meeting(_words(text)) and text.rpartition(" ")[2] in ("on", "held")


def _lines(document: Document) -> Iterator[_Line]:
    levels = {heading.line: heading.level for heading in document.outline.headings}
    prose = document.outline.prose if document.kind != "table" else []
    for number, line in enumerate(prose, 1):
        if text := " ".join(_LINK_TARGET.sub("", line[: 4 * _LONGEST]).split()):
            level = levels.get(number) or (_PLAIN if _BOLD_LINE.fullmatch(text) else 0)
            stands_alone = number == 1 or not prose[number - 2].strip()
            yield _Line(number, text, level, stands_alone, len(line) - len(line.lstrip()))


def _leads_to_date(before: str) -> bool:
    return before.rstrip().rpartition(" ")[2].lower() in _WORDS["mention_prepositions"]


def _names_meeting(words: list[str]) -> bool:
    return any(word.endswith(_MEETING) for word in words)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())
