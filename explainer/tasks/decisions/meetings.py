"""Finds where each meeting starts in a document, and on what day it was held."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from explainer.corpus.document import Corpus, Document
from explainer.runtime.resources import table
from explainer.tasks.decisions.dates import Order, Written, find_date

_WORDS = table("dates")
_BOLD_LINE = re.compile(r"\*\*.*\*\*:*")
_LONGEST = 160  # characters; a longer line is prose
_TITLE_LINES = 6
_PLAIN = 7  # the level of a heading that has no marks


@dataclass(frozen=True)
class Meeting:
    line: int
    days: tuple[date, ...] = ()
    """There is none when the date is not known, and there are two when it is ambiguous."""
    note: str | None = None
    dated_on: int = 1
    """The line that gives the date, or 1 when the path or the front matter does."""

    @property
    def date(self) -> str | None:
        return self.days[0].isoformat() if len(self.days) == 1 else None


class Meetings:
    def __init__(self, document: Document, order: Order | None = None, folder: str = "") -> None:
        """`folder` is the name of PATH, which may hold the year."""
        self._document, path = document, f"{folder}/{document.path}"
        body, in_front = _front_matter(document)
        fallback = in_front or find_date(document.name) or find_date(path)
        named_year = re.findall(
            r"(?<!\d)(?:19|20)\d\d(?!\d)", " ".join((path, *document.lines[:1]))
        )
        year = fallback.days[0].year if fallback else int(named_year[-1]) if named_year else None
        found = list(_dated_lines(document, year))
        if not (found or fallback) and (opening := find_date(document.text[:300].split("\n\n")[0])):
            found = [(1, opening)]  # "In Madrid, on 17 December 2018, the board met ..."
        shown = {written.shows for _, written in found} - {None}
        order = order or (shown.pop() if len(shown) == 1 else None)
        self.all: list[Meeting] = []
        for dated_on, written in [(1, fallback or find_date(document.name, year)), *found]:
            line = dated_on
            days = written.read_as(order).days if written else ()
            if fallback and len(days) == 2 and len(agreed := set(days) & set(fallback.days)) == 1:
                days = tuple(agreed)
            if len(self.all) == 1 and line <= body + 2 * _TITLE_LINES and line == found[0][0]:
                self.all, line = [], 1  # the title's date is the whole document's
            if not self.all or days != self.all[-1].days:
                self.all.append(Meeting(line, days, _note(written, days), dated_on))

    def at(self, line: int) -> Meeting:
        return self.all[self._index(line)]

    def during(self, lines: range) -> list[Meeting]:
        return self.all[self._index(lines.start) : self._index(lines.stop - 1) + 1]

    def opens_at(self, line: int) -> bool:
        """Says whether a meeting opens on `line`, or after only headings and rules from there."""
        for number in range(line, len(self._document.lines) + 1):
            if self.at(number).dated_on == number:
                return True
            if self.is_running_text(number):
                break
        return False

    def is_running_text(self, line: int) -> bool:
        return line not in self._headings and any(map(str.isalnum, self._document.lines[line - 1]))

    @cached_property
    def _headings(self) -> set[int]:
        return {heading.line for heading in self._document.outline.headings}

    def _index(self, line: int) -> int:
        return bisect_right(self.all, line, key=lambda meeting: meeting.line) - 1


class Calendar(dict[str, Meetings]):
    """Works out each document's meetings when they are first asked for."""

    def __init__(self, corpus: Corpus, order: Order | None) -> None:
        self._corpus, self._order = corpus, order

    def __missing__(self, path: str) -> Meetings:
        self[path] = Meetings(self._corpus.documents[path], self._order, self._corpus.root.name)
        return self[path]


def _note(written: Written | None, days: tuple[date, ...]) -> str | None:
    if written and len(days) == 2:
        return f"ambiguous: {written.text} is {days[0]} or {days[1]}"
    if written and not re.search(rf"{days[0]:%y}(?!\d)|{days[0].year}", written.text):
        return f"{written.text} names no year; {days[0].year} is from the file's name or title"
    return None


def _front_matter(document: Document) -> tuple[int, Written | None]:
    """Returns how many lines the front matter takes, and its date."""
    end = next((r.end for r in document.outline.regions[:1] if r.kind == "front_matter"), 0)
    for key in ("meeting.?date", "date", "title"):
        for line in document.lines[:end]:
            if re.match(rf"{key}\s*[:=]", line, re.I) and (written := find_date(line[:_LONGEST])):
                return end, written
    return end, None


def _dated_lines(document: Document, year: int | None) -> Iterator[tuple[int, Written]]:
    lines = [" ".join(line.split()) for line in document.outline.prose]
    levels = [_PLAIN if _BOLD_LINE.fullmatch(line) else 0 for line in lines]
    for heading in document.outline.headings:
        levels[heading.line - 1] = heading.level
    seen, announced_until = 0, -1
    meeting_level: int | None = None
    about_another_time = False
    for index, (line, level) in enumerate(zip(lines, levels, strict=True)):
        seen += bool(line)
        if not line or len(line) > _LONGEST:
            continue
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
            titles = " ".join(
                lines[n].lower() for n in range(max(0, index - 4), index) if levels[n]
            )
            below_title = any(word in titles for word in _WORDS["meeting_words"])
            starts = not listed or seen <= 3 * _TITLE_LINES or below_title
        else:
            alone = index == 0 or not lines[index - 1]
            is_title = names_meeting and len(rest) <= 8 and not line.endswith(".")
            starts = (
                seen <= _TITLE_LINES and meeting_level is None and (names_meeting or not rest)
            ) or (
                alone and not listed and (not rest or is_title) and meeting_level in (None, _PLAIN)
            )
        if starts:
            meeting_level = level or meeting_level or _PLAIN
            yield index + 1, written
