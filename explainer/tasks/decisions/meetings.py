"""Where each meeting starts in a document, and on what day it was held."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from explainer.corpus.document import Corpus, Document
from explainer.runtime.resources import table
from explainer.tasks.decisions.dates import Order, Written, find_date

_WORDS = table("dates")
_HEADING = re.compile(r"(#{1,6}|={1,6}(?= \S))(?![#=])")
_UNDERLINE = re.compile(r"([-=~^*])\1{2,}\s*")
_LONGEST = 160  # characters; a longer line is prose
_TITLE_LINES = 6
_PLAIN = 7  # the level of a heading that has no marks


@dataclass(frozen=True)
class Meeting:
    line: int
    days: tuple[date, ...] = ()
    """None when it is not known, two when it is ambiguous."""
    note: str | None = None

    @property
    def date(self) -> str | None:
        return self.days[0].isoformat() if len(self.days) == 1 else None


class Meetings:
    def __init__(self, document: Document, order: Order | None = None, folder: str = "") -> None:
        """`folder` is the name of PATH, which may hold the year."""
        path = f"{folder}/{document.path}"
        body, in_front = _front_matter(document.lines)
        fallback = in_front or find_date(document.name) or find_date(path)
        named_year = re.findall(
            r"(?<!\d)(?:19|20)\d\d(?!\d)", " ".join((path, *document.lines[:1]))
        )
        year = fallback.days[0].year if fallback else int(named_year[-1]) if named_year else None
        found = list(_dated_lines(document.lines, body, year))
        if not (found or fallback) and (opening := find_date(document.text[:300].split("\n\n")[0])):
            found = [(1, opening)]  # "In Madrid, on 17 December 2018, the board met ..."
        shown = {written.shows for _, written in found} - {None}
        order = order or (shown.pop() if len(shown) == 1 else None)
        self.all: list[Meeting] = []
        for line, written in [(1, fallback or find_date(document.name, year)), *found]:
            days = written.read_as(order).days if written else ()
            if fallback and len(days) == 2 and len(agreed := set(days) & set(fallback.days)) == 1:
                days = tuple(agreed)
            if len(self.all) == 1 and line <= body + 2 * _TITLE_LINES and line == found[0][0]:
                self.all, line = [], 1  # the title's date is the whole document's
            if not self.all or days != self.all[-1].days:
                self.all.append(Meeting(line, days, _note(written, days)))

    def at(self, line: int) -> Meeting:
        return self.all[self._index(line)]

    def during(self, lines: range) -> list[Meeting]:
        return self.all[self._index(lines.start) : self._index(lines.stop - 1) + 1]

    def _index(self, line: int) -> int:
        return bisect_right(self.all, line, key=lambda meeting: meeting.line) - 1


class Calendar(dict[str, Meetings]):
    """Each document's meetings, worked out when they are first asked for."""

    def __init__(self, corpus: Corpus, order: Order | None) -> None:
        self._corpus, self._order = corpus, order

    def __missing__(self, path: str) -> Meetings:
        self[path] = Meetings(self._corpus.documents[path], self._order, self._corpus.root.name)
        return self[path]


def is_heading(line: str) -> bool:
    return _HEADING.match(line) is not None


def _note(written: Written | None, days: tuple[date, ...]) -> str | None:
    if written and len(days) == 2:
        return f"ambiguous: {written.text} is {days[0]} or {days[1]}"
    if written and not re.search(rf"{days[0]:%y}(?!\d)|{days[0].year}", written.text):
        return f"{written.text} names no year; {days[0].year} is from the file's name or title"
    return None


def _front_matter(lines: list[str]) -> tuple[int, Written | None]:
    """How many lines it takes, and its date."""
    if not lines or lines[0].strip() not in ("---", "+++"):
        return 0, None
    end = next((n for n in range(1, len(lines)) if lines[n].strip() == lines[0].strip()), 0)
    for key in ("meeting.?date", "date", "title"):
        for line in lines[1:end]:
            if re.match(rf"{key}\s*[:=]", line, re.I) and (written := find_date(line[:_LONGEST])):
                return end + 1, written
    return (end + 1 if end else 0), None


def _dated_lines(lines: list[str], body: int, year: int | None) -> Iterator[tuple[int, Written]]:
    seen, announced_until = 0, -1
    meeting_level: int | None = None
    about_another_time = fenced = False
    for index in range(body, len(lines)):
        line = " ".join(lines[index].split())
        fenced ^= line.startswith("```")
        seen += bool(line)
        if not line or fenced or len(line) > _LONGEST:
            continue
        level = _level(lines, index)
        written = find_date(line, year if level else None)
        if not (written or level) and line.count(" ") > 2:
            continue
        words = re.findall(
            r"[^\W\d_]+", line.replace(written.text if written else "\n", " ").lower()
        )
        other_time = not set(words).isdisjoint(_WORDS["other_time_words"])
        if level:
            about_another_time = other_time
        elif other_time and not written:
            announced_until = index + 4  # an unmarked "Next meeting", and the details below it
        if (
            not written
            or other_time
            or about_another_time
            or (index <= announced_until and not level)
        ):
            continue
        rest = [word for word in words if word not in _WORDS["fillers"]]
        label = " ".join(
            re.findall(r"[^\W\d_]+", line.partition(written.text)[0].split(":")[0].lower())
        )
        names_meeting = any(word.endswith(tuple(_WORDS["meeting_words"])) for word in rest)
        listed = re.match(r"[-*+•] |\d+[.)] (?!\w+ \d{4})|\|", line) is not None
        if level:
            # Below a meeting's own heading, "Minutes of 4 March" is an item on its agenda.
            outranks = meeting_level is None or level <= meeting_level
            same_rank = level == meeting_level and line.lstrip("#*= ").startswith(written.text)
            first = meeting_level is None and seen <= _TITLE_LINES
            starts = not rest or first or same_rank or (names_meeting and outranks)
        elif label in _WORDS["labels"]:
            starts = not listed or seen <= 3 * _TITLE_LINES or _level_above(lines, index)
        else:
            alone = index == 0 or not lines[index - 1].strip()
            is_title = names_meeting and len(rest) <= 8 and not line.endswith(".")
            starts = (
                seen <= _TITLE_LINES and meeting_level is None and (names_meeting or not rest)
            ) or (
                alone and not listed and (not rest or is_title) and meeting_level in (None, _PLAIN)
            )
        if starts:
            meeting_level = level or meeting_level or _PLAIN
            yield index + 1, written


def _level(lines: list[str], index: int) -> int:
    """Of the heading on this line, or 0."""
    line = lines[index].strip()
    if marks := _HEADING.match(line):
        return len(marks[1])
    if index + 1 < len(lines) and (under := _UNDERLINE.fullmatch(lines[index + 1])):
        return 1 if under[1] == "=" else 2
    return _PLAIN if line.startswith("**") and line.rstrip(":").endswith("**") else 0


def _level_above(lines: list[str], index: int) -> bool:
    """Whether a heading that names a meeting stands just above."""
    return any(
        _level(lines, above)
        and any(word in lines[above].lower() for word in _WORDS["meeting_words"])
        for above in range(max(0, index - 4), index)
    )
