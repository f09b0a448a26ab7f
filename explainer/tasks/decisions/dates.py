"""Reads a date as people write it, and gives every day that it could mean."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal, NamedTuple

from explainer.runtime.resources import table

Order = Literal["dmy", "mdy"]

_MONTHS = {name: n for n, names in enumerate(table("dates")["months"], 1) for name in names}
_NAME = rf"(?<![^\W\d_])(?P<name>{'|'.join(sorted(_MONTHS, key=len, reverse=True))})(?![^\W\d_])\.?"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_DAY = r"(?P<day>\d\d?)(?: ?(?:st|nd|rd|th)(?: day)?|er|[.º°])?"
_GAP = r"(?:[ ,_/-]{0,3}| (?:del?|of) )"
_RANGE_START = re.compile(
    r"(?:(?<![\d:.#])(?P<day>0?[1-9]|[12]\d|30)(?:st|nd|rd|th)?\\?[-–]|week[ -]of[ -])$",
    re.IGNORECASE,
)
LONGEST_MEETING = 6  # days


def _patterns(*patterns: str) -> list[re.Pattern[str]]:
    return [re.compile(rf"(?<!\d)(?:{pattern})(?!\d)", re.IGNORECASE) for pattern in patterns]


_FULL = _patterns(
    rf"{_YEAR} ?[-/._년年] ?(?P<month>\d\d?) ?[-/._월月] ?(?P<day>\d\d?)[일日]?",
    rf"{_YEAR} (?P<month>\d\d) (?P<day>\d\d)(?![:.]\d)",
    rf"{_DAY}{_GAP}{_NAME}{_GAP}{_YEAR}",
    rf"{_NAME}{_GAP}{_DAY}{_GAP}{_YEAR}",
    rf"{_YEAR}{_GAP}{_NAME}{_GAP}{_DAY}",
    rf"(?P<a>\d\d?)(?P<gap>[-/_ ]|\. ?)(?P<b>\d\d?)(?P=gap){_YEAR}",
    rf"{_YEAR}[-/_]?(?P<month>\d\d)(?P<day>\d\d)",
    rf"(?P<a>\d\d)(?P<b>\d\d){_YEAR}",
    r"(?<![.v])(?P<a>\d\d?)(?P<gap>/|\.(?=\d\d\.))(?P<b>\d\d?)(?P=gap)(?P<year>\d\d)(?!\.\d)",
)
_YEARLESS = _patterns(
    rf"{_DAY}{_GAP}{_NAME}", rf"{_NAME}{_GAP}{_DAY}", r"(?P<month>\d\d?)월 ?(?P<day>\d\d?)일"
)
_MONTH = _patterns(
    rf"{_NAME}(?:{_GAP}{_YEAR})?",
    rf"{_YEAR}{_GAP}{_NAME}",
    rf"{_YEAR}(?:[-/_](?=\d\d)|년 ?)(?P<month>\d\d?)월?(?![-/_.,]\d)",
)


class Month(NamedTuple):
    text: str
    year: int | None
    number: int


@dataclass(frozen=True)
class Written:
    text: str
    days: tuple[date, ...]
    """There are two when day and month could be either way round: day first, then month first."""
    shows: Order | None = None
    """The order that its own numbers prove."""
    goes_on: bool = False
    """Its day is the first of several, as in "11-13 April" and "the week of 4 May"."""

    def is_in(self, month: Month) -> bool:
        return any(x.month == month.number and month.year in (None, x.year) for x in self.days)

    def read_as(self, order: Order | None) -> "Written":
        if order is None or len(self.days) == 1:
            return self
        return replace(self, days=(self.days[order == "mdy"],))


def find_date(text: str, year: int | None = None) -> Written | None:
    """Returns the first date in `text`. Given a `year`, it also takes one that names none."""
    if not re.search(r"\d" if year else r"\d\d", text):
        return None
    text = " ".join(text.split())
    for patterns in (_FULL, _YEARLESS if year else []):
        matches = (match for pattern in patterns for match in pattern.finditer(text))
        for match in sorted(matches, key=lambda match: match.start()):
            if written := _read(match, year):
                return _with_earlier_days(written, match)
    return None


def find_months(text: str) -> list[Month]:
    """Returns the months that `text` names, each once, those with a year first."""
    found: dict[int, Month] = {}
    for match in (match for pattern in _MONTH for match in pattern.finditer(text)):
        parts = match.groupdict()
        year = int(parts["year"]) if parts["year"] else None
        number = int(parts.get("month") or _MONTHS.get(parts["name"].lower(), 0))
        is_two_years = year and "month" in parts and number == year % 100 + 1  # 2011-12
        # Short names such as "des" and "ago" are other words too.
        is_word = not year and len(parts["name"]) == 3 and number != 5
        if 1 <= number <= 12 and not (is_two_years or is_word) and (year or number not in found):
            found[number] = Month(match[0], year, number)
    return sorted(found.values(), key=lambda month: not month.year)


def _with_earlier_days(written: Written, match: re.Match[str]) -> Written:
    """Extends "13 April" to "11-13 April", and "4 May" to "week of 4 May"."""
    before = match.string[max(0, match.start() - 20) : match.start()]
    if not (start := _RANGE_START.search(before)) or len(written.days) > 1:
        return written
    day = written.days[0]
    if start["day"]:
        is_day_first = "name" in match.groupdict() and match.start("day") == match.start()
        if not (is_day_first and 0 < day.day - int(start["day"]) <= LONGEST_MEETING):
            return written
        day = day.replace(day=int(start["day"]))
    return Written(start[0] + written.text, (day,), written.shows, goes_on=True)


def _read(match: re.Match[str], default_year: int | None) -> Written | None:
    parts = match.groupdict()
    year = int(parts.get("year") or default_year or 0)
    year += 0 if year >= 100 else 2000 if year < 70 else 1900
    orders: dict[Order | None, tuple[int, int]]
    if "a" in parts:
        orders = {"dmy": (int(parts["b"]), int(parts["a"]))}
        if not parts.get("gap", "").startswith("."):  # nobody writes month.day.year
            orders["mdy"] = (int(parts["a"]), int(parts["b"]))
    else:
        month = _MONTHS.get(parts["name"].lower(), 0) if "name" in parts else int(parts["month"])
        orders = {None: (month, int(parts["day"]))}
    valid: dict[Order | None, date] = {}
    for order, (month, day) in orders.items():
        with suppress(ValueError):
            valid[order] = date(year, month, day)
    if not valid:
        return None
    shows = next(iter(valid)) if len(valid) == 1 else None
    return Written(match[0], tuple(dict.fromkeys(valid.values())), shows)
