"""Says which meeting each line of a document belongs to, and when that meeting was held."""

import re
from bisect import bisect_right
from calendar import monthrange
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from itertools import groupby

from explainer.corpus.document import Corpus, Document
from explainer.tasks.decisions import date_lines
from explainer.tasks.decisions.dates import Month, Order, Written, find_date, find_months

_TITLE_LINES = 12
_MOST_CALLS = 3  # to order in one meeting, which may break off for a closed session or a hearing


@dataclass(frozen=True)
class Meeting:
    line: int
    days: tuple[date, ...] = ()
    """There is none when the day is not known, and there are two when it is ambiguous."""
    note: str | None = None
    dated_on: int = 1
    """The line that gives the date, or 1 when the path or the front matter does."""
    month: str | None = None
    """It is set, as in "2026-03", when only the month is known."""

    @property
    def span(self) -> tuple[date, date] | None:
        """Returns the first and the last day on which the meeting may have been held."""
        if self.month:
            first = date.fromisoformat(f"{self.month}-01")
            return first, first.replace(day=monthrange(first.year, first.month)[1])
        return (min(self.days), max(self.days)) if self.days else None

    @property
    def date(self) -> str | None:
        return self.days[0].isoformat() if len(self.days) == 1 else None

    def deadline(self, words: str) -> str:
        """Returns the ISO date of a deadline set here, or `words` unless they name one day."""
        # A deadline with no year may be a little overdue, but is more likely to lie ahead.
        start = self.span[0] - timedelta(days=60) if self.span else None
        written = find_date(words, start.year if start else None)
        if written and start and written.days[0] < start:
            written = find_date(words, start.year + 1)
        return written.days[0].isoformat() if written and len(written.days) == 1 else words


class Meetings:
    def __init__(self, document: Document, order: Order | None = None, folder: str = "") -> None:
        """`folder` is the name of PATH, which may hold the year."""
        self._document, self._order, self._folder = document, order, folder
        self._named: Written | None = None  # the date in the file's name
        self._filed: Written | None = None  # the date in its front matter, name or path

    @cached_property
    def all(self) -> list[Meeting]:
        """Reads the document when a date is first asked for."""
        document, path = self._document, f"{self._folder}/{self._document.path}"
        body, title, stamp = date_lines.front(document)
        filed = stamp or find_date(path)
        years = re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", f"{path} {title}")
        year = filed.days[0].year if filed else int(years[-1]) if years else None
        self._named = find_date(document.name)
        found = list(date_lines.meeting_lines(document, year, self._named))
        rows = list(date_lines.register_rows(document))
        items = list(date_lines.dated_items(document))
        # A list's first date may have been taken for the whole document's.
        is_list = {line for line, _ in found} < {line for line, day in items if day}
        if is_list and (found or not (filed or date_lines.months_of(title))):
            found, rows = [], rows + items
        shown = {written.shows for _, written in found + rows if written} - {None}
        self._order = self._order or (shown.pop() if len(shown) == 1 else None)
        self._filed = filed or find_date(document.name, year)
        starts = [self._on_day(line, written) for line, written in found]
        if starts and starts[0].line <= body + _TITLE_LINES:
            starts[0] = replace(starts[0], line=1)  # The title's date is the whole document's.
        else:
            starts.insert(0, self._whole(title, path))
        if len(starts) == 1:
            starts += self._months(title, year, is_dated=bool(found))
        starts = sorted([*starts, *self._undated(starts)], key=lambda meeting: meeting.line)
        in_rows = [
            self._on_day(line, day) if day else replace(starts[_index(starts, line)], line=line)
            for line, day in rows
        ]
        meetings: list[Meeting] = []
        for meeting in sorted(starts + in_rows, key=lambda meeting: meeting.line):
            last = meetings[-1] if meetings else None
            if not last or (meeting.days, meeting.month) != (last.days, last.month):
                meetings.append(meeting)
        return meetings

    def at(self, line: int) -> Meeting:
        return self.all[_index(self.all, line)]

    def during(self, lines: range) -> list[Meeting]:
        return self.all[_index(self.all, lines.start) : _index(self.all, lines.stop - 1) + 1]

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

    def _undated(self, starts: list[Meeting]) -> Iterator[Meeting]:
        """Ends a date that would run on over meetings whose own dates were not found."""
        calls = date_lines.calls_to_order(self._document)
        for _, group in groupby(calls, lambda line: _index(starts, line)):
            if len(lines := list(group)) > _MOST_CALLS:
                yield Meeting(lines[1], note="several meetings follow one date", dated_on=lines[1])

    def _on_day(self, line: int, written: Written) -> Meeting:
        days = written.read_as(self._order).days
        if written.goes_on:
            note = f"the meeting took several days: {written.text}"
            return Meeting(line, (), note, line, f"{days[0]:%Y-%m}")
        if self._filed and len(agreed := set(days) & set(self._filed.days)) == 1:
            days = tuple(agreed)
        named = self._named.days[0] if self._named else None
        if named and len(days) == 1 and named != days[0] and f"{named:%m%d}" == f"{days[0]:%m%d}":
            note = f"the text says {days[0]}, and the file's name {named}"
            return Meeting(line, (days[0], named), note, line)
        return Meeting(line, days, _note(written, days), line)

    def _whole(self, title: str, path: str) -> Meeting:
        """Dates a document that has no date line at its top, by its title and its path."""
        filed, is_digest = self._filed, date_lines.is_digest(title)
        months = date_lines.months_of(title) if is_digest or not self._named else []
        # A site's timestamp tells when "May minutes" were posted, even if that was in May too.
        # A round one may be the hour of a meeting that was moved after its file was named.
        stamp, is_round = date_lines.timestamp(self._document)
        is_posted = stamp and not self._named
        if stamp and is_round and filed and filed == self._named and stamp.days != filed.days:
            note = f"the front matter says {stamp.text}, and the file's name {filed.text}"
            return Meeting(1, (stamp.days[0], filed.days[0]), note)
        if filed and len(months) == 1 and filed.is_in(months[0]) and not is_posted:
            months = []
        if len(months) == 1 and (meeting := self._in_month(1, months[0], None)):
            return meeting
        # "Updates" may head one day's minutes, so the file's name must call it a digest too.
        if filed and (months or (is_digest and date_lines.names_digest(self._document.name))):
            note = f"{filed.text} is when this was published, not when it was decided"
            return Meeting(1, note=note)
        if filed:
            return self._on_day(1, filed)
        named = [month for month in find_months(path) if month.year]
        return (len(named) == 1 and self._in_month(1, named[0], None)) or Meeting(1)

    def _months(self, title: str, year: int | None, is_dated: bool) -> Iterator[Meeting]:
        """Yields the sections that a month heads, unless the document is one day's minutes."""
        if date_lines.is_digest(title) or not (is_dated or self._filed):
            named = next((month.year for month in find_months(title)), None)
            for line, month in date_lines.month_headings(self._document):
                if meeting := self._in_month(line, month, None if self._filed else named or year):
                    yield meeting

    def _in_month(self, line: int, month: Month, year: int | None) -> Meeting | None:
        """Takes a month that names no year as the last of that name before the filing."""
        year = month.year or year
        if not year and self._filed:
            year = self._filed.days[0].year - (month.number > self._filed.days[0].month)
        name = f"{year}-{month.number:02}"
        return Meeting(line, (), f"only the month is known: {name}", line, name) if year else None


class Calendar(dict[str, Meetings]):
    """Works out each document's meetings when they are first asked for."""

    def __init__(self, corpus: Corpus, order: Order | None) -> None:
        self._corpus, self._order = corpus, order

    def __missing__(self, path: str) -> Meetings:
        self[path] = Meetings(self._corpus.documents[path], self._order, self._corpus.root.name)
        return self[path]


def _index(meetings: list[Meeting], line: int) -> int:
    return bisect_right(meetings, line, key=lambda meeting: meeting.line) - 1


def _note(written: Written, days: tuple[date, ...]) -> str | None:
    if len(days) == 2:
        return f"ambiguous: {written.text} is {days[0]} or {days[1]}"
    if not re.search(rf"{days[0]:%y}(?!\d)|{days[0].year}", written.text):
        return f"{written.text} names no year; {days[0].year} is from the file's name or title"
    return None
