"""Reads the numbers and dates in a text, however they are spelt."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from explainer.runtime.resources import table

Value = Decimal | str | tuple[int, int]
"""A number, a version such as `1.2.3`, or a month and a day, either of which may be 0."""

CURRENCY_SIGNS = "$€£¥₩₹"

_DIGITS = r"\d{1,30}(?:[.,'_ \xa0\u202f]\d{3}(?!\d)|[.,]\d{1,30}){0,9}"
_NUMERIC_DATE = re.compile(
    r"(?<!\d)(?:((?:19|20)\d\d)(?:[-/._]|\s?[년年]\s?)?(\d\d?)(?:[-/._]|\s?[월月]\s?)?(\d\d?)?"
    r"|(\d\d?)(?:[-/.]|\s?[월月]\s?)(\d\d?)(?:[-/.](\d{4}|\d\d))?)(?!\d)"
)
_SHORT_YEAR = re.compile(r"(?<!\d)(19|20)\d\d[-–/](\d\d)(?![-–/]?\d)")  # 2025/26
_HUNDREDTHS = ("%", " %", " percent", " per cent", " cents")
_ITEM_NUMBER = re.compile(r"(?m)^[ \t#>*]{0,20}\d{1,3}[.)](?= )")
_NEAR_DATE = 8  # characters, as in "14 and "
_HOUR = re.compile(r"(?<!\d)(\d\d?)(?=[:.h]\d\d|\s?[ap]\.?m\b)")


class Figure(NamedTuple):
    start: int
    end: int
    readings: list[set[Value]]
    """A text bears the figure out if it holds all the values of any one reading."""
    is_spelt: bool = False


def stated_in(claim: str) -> list[Figure]:
    """Returns the figures that a claim commits itself to."""
    text, ordinary = _lowered(claim), table("numbers")["not_in_claims"]
    dates = [
        date
        for date in _named_dates(text)
        if any(map(str.isdigit, text[date.start : date.end])) or _is_month(claim, date)
    ]
    numbers = [
        number
        for number in _numbers(text)
        if text[number.start : number.end] not in (*ordinary, "00")
        and not any(date.start <= number.start < date.end for date in dates)
    ]
    years = {match.start(2): Decimal(match[1] + match[2]) for match in _SHORT_YEAR.finditer(text)}
    for number in (number for number in numbers if number.start in years):
        number.readings.append({years[number.start]})
    for match in re.finditer(r"(?<!\d)\d{4}-(\d\d)-(\d\d)(?!\d)", text):
        numbers = [n for n in numbers if not match.start(1) <= n.start < match.end()]
        dates.append(Figure(*match.span(), _day(int(match[1]), int(match[2]))))
    return sorted(dates + numbers, key=lambda figure: figure.start)


def values_in(text: str) -> set[Value]:
    """Returns every value that a text may be taken to hold."""
    text = _lowered(text)
    values = {
        value for number in _numbers(text) for reading in number.readings for value in reading
    }
    for date in _named_dates(text):
        values |= _days_of(date, text)
    values |= {Decimal(part) for v in values if isinstance(v, tuple) for part in v if part}
    values |= {(0, int(day)) for day in _Words.get().lone_day.findall(text)}
    values |= {Decimal(century + year) for century, year in _SHORT_YEAR.findall(text)}
    for version in [value for value in values if isinstance(value, str)]:
        values |= _digit_readings(".".join(version.split(".")[:2]))[0]
    for listed in re.findall(r"(?<![\d,])\d{1,9}(?:,\d{1,9}){1,20}(?=, \d)", text):
        values.update(map(Decimal, listed.split(",")))  # as in 693,694, 695
    for hour in map(int, _HOUR.findall(text)):
        values |= {Decimal(hour), Decimal((hour + 12) % 24)}
    for match in _NUMERIC_DATE.finditer(text):
        year, month, day, first, second, last = (int(group or 0) for group in match.groups())
        days = [(month, day)] if year else [(first, second), (second, first)]
        year = year or last
        for month, day in ((m, d) for m, d in days if 1 <= m <= 12 and d <= 31):
            values |= {(month, day), (month, 0)}
            if year or "." not in match[0]:  # 5.5 may be a day in May, and is never 5
                values.update(map(Decimal, filter(None, (month, day, year))))
            values |= {Decimal(century + year) for century in (1900, 2000) if 0 < year < 100}
    return values


def respelt(text: str) -> str:
    """Writes in digits what the number words cannot read, such as "half a million"."""
    for pattern, digits in _Words.get().respellings:
        text = pattern.sub(digits, text)
    return text


def amounts_in(text: str) -> set[Value]:
    """Returns the values of a text without its whole dates and the numbers of its list items."""
    spans = [match.span() for match in _NUMERIC_DATE.finditer(text) if match[3] or match[6]]
    spans += [match.span() for match in _ITEM_NUMBER.finditer(text)]
    for date in _named_dates(_lowered(text)):  # "5 may attend" is no date
        spans += [date[:2]] if re.search(r"[A-Z]|[^\W\d]{5}", text[date.start : date.end]) else []
    kept = list(text)
    for start, end in spans:
        kept[start:end] = "|" * (end - start)
    return values_in("".join(kept))


def amounts_among(stated: list[Figure], claim: str) -> list[Figure]:
    """Tells a claim's "$4" and "4 interns" from a year, "item 4" and the days of "3 to 4 June"."""
    words, text = _Words.get(), _lowered(claim)
    dates = [
        m.span()
        for pattern in (_NUMERIC_DATE, _SHORT_YEAR, words.lone_day)
        for m in pattern.finditer(text)
    ]
    dates += [date[:2] for date in _named_dates(text)]
    near_date = {at for start, end in dates for at in range(start - _NEAR_DATE, end + _NEAR_DATE)}

    def is_amount(start: int, end: int) -> bool:
        before = text[max(0, start - 20) : start]
        if before.endswith(tuple(CURRENCY_SIGNS)) or text.startswith(_HUNDREDTHS, end):
            return True
        is_year = re.fullmatch(r"(?:19|20)\d\d", text[start:end])
        return not (start in near_date or is_year or words.label.search(before))

    return [figure for figure in stated if not figure.is_spelt and is_amount(*figure[:2])]


def _lowered(text: str) -> str:
    return "".join(c if len(low := c.lower()) > 1 else low for c in text)  # offsets must stay


def _numbers(text: str) -> list[Figure]:
    words, found, ordinary = _Words.get(), list[Figure](), table("numbers")["not_in_claims"]
    for match in words.number.finditer(text):
        digits, short, spelt = match["digits"], match["short"], match["scale"] or match["spelt"]
        readings = _digit_readings(digits) if digits else [set()]
        parts = [words.values[word] for word in words.word.findall(spelt or "")]
        parts += [words.values[short]] if short else []
        if text.startswith(_HUNDREDTHS, match.end("digits") if digits else len(text)):
            readings += [{amount / 100} for amount in _amounts(readings)]
        elif parts:
            starts = _amounts(readings) or [Decimal(0)]
            scales = frozenset(parts) if short else words.scales
            totals: list[set[Value]] = [{_total(start, parts, scales)} for start in starts]
            if short:  # without a currency, 5m may be metres
                is_money = text[: match.start()].endswith(tuple(CURRENCY_SIGNS))
                readings = totals if is_money or not short.isascii() else readings + totals
            elif _is_one_number(parts, scales):
                readings = totals
            else:
                # In "once two are done", only the second word is a number.
                plain = (word for word in words.word.findall(spelt) if word not in ordinary)
                listed = {Decimal(p) for p in parts if p}, {Decimal(words.values[w]) for w in plain}
                readings = [*totals, *(r | values - {0} for r in readings for values in listed)]
            scale = next((part for part in parts if part in scales), 0)
            if scale and found and words.range.fullmatch(text, found[-1].end, match.start()):
                lower = found[-1].readings  # as the 5 in "5 to 6 million"
                lower += [{amount * scale} for amount in _amounts(lower)]
        found.append(Figure(*match.span(), readings, is_spelt=not digits))
    return found


def _amounts(readings: list[set[Value]]) -> list[Decimal]:
    return [value for r in readings if len(r) == 1 for value in r if isinstance(value, Decimal)]


def _is_one_number(parts: list[int], scales: frozenset[int]) -> bool:
    """Tells "twenty-five" from "two three" and "five and six", which may be lists."""
    return all(
        a in scales or (a and b in scales) or (a >= 20 and 0 < b < 10) for a, b in pairwise(parts)
    )


def _digit_readings(digits: str) -> list[set[Value]]:
    """Reads 1,200 as twelve hundred, and as 1.2 with a decimal comma."""
    readings: list[set[Value]] = []
    for group, point in (",.", ".,"):
        grouped = rf"\d+|\d{{1,3}}(?:[{group}]\d\d)*(?:[{group}'_\s]\d{{3}})+"
        if match := re.fullmatch(rf"({grouped})(?:[{point}](\d+))?", digits):
            if re.fullmatch(rf"[1-9]\d{{0,2}}[{point}]\d\d0", digits):
                continue  # nobody writes fifteen as 15.000
            readings.append({Decimal(f"{re.sub(r'[^0-9]', '', _ascii(match[1]))}.{match[2] or 0}")})
    if not readings and digits.replace(".", "").isdigit():
        readings.append({digits})
    if not readings or re.search(r" (?!0)|,(?!\d{3})", digits):  # it may be a list
        parts = re.split(r"\s" if readings and " " in digits else r"[\s,'_]", digits)
        readings.append({value for part in parts for value in _digit_readings(part)[0]})
    return readings


def _ascii(digits: str) -> str:
    return "".join(str(int(c)) if c.isdecimal() else c for c in digits)


def _total(current: Decimal, parts: list[int], scales: frozenset[int]) -> Decimal:
    total = Decimal(0)
    for part in parts:
        current = (current or Decimal(1)) * part if part in scales else current + part
        if part in scales and part > 100:
            total, current = total + current, Decimal(0)
    return total + current


def _named_dates(text: str) -> Iterator[Figure]:
    words = _Words.get()
    for match in words.date.finditer(text):
        month, days = words.months[match["month"]], (match["before"], match["after"])
        readings = [r for day in days if day and int(day) <= 31 for r in _day(month, int(day))]
        span = match.span() if readings else match.span("month")
        yield Figure(*span, readings or [{(month, 0)}])


def _day(month: int, day: int) -> list[set[Value]]:
    return [{(month, day)}, {(month, 0), (0, day)}]  # the second is for "the 4th" under "March"


def _days_of(date: Figure, text: str) -> set[Value]:
    """Returns a date's month and day, with the other days of "3 to 5 June" or "June 3-5"."""
    month, day = next(value for value in date.readings[0] if isinstance(value, tuple))
    link, days = _Words.get().range.pattern, [day]
    before = re.search(
        rf"(?:\b\d\d?\.?(?:{link}|, ))+$", text[max(0, date.start - 30) : date.start]
    )
    after = re.match(rf"(?:(?:{link}|, )\d\d?\b)+", text[date.end : date.end + 30])
    days += (
        int(n) for near in (before, after) if near and day for n in re.findall(r"\d+", near[0])
    )
    return {(month, day) for day in (0, *days) if day <= 31}


def _is_month(claim: str, figure: Figure) -> bool:
    """Tells a month that has no day from "may", "March" as a verb, and the name "Jan"."""
    word = claim[figure.start : figure.end]
    before = claim[: figure.start].split()[-1:]
    is_dated = before in (["in"], ["by"], ["until"], ["before"])
    is_dated |= bool(re.match(r" (?:19|20)\d\d\b", claim[figure.end :]))
    return word.istitle() and (len(word) > 5 or is_dated)


class _Words(NamedTuple):
    values: dict[str, int]
    scales: frozenset[int]
    months: dict[str, int]
    word: re.Pattern[str]
    number: re.Pattern[str]
    date: re.Pattern[str]
    range: re.Pattern[str]
    lone_day: re.Pattern[str]
    label: re.Pattern[str]
    respellings: list[tuple[re.Pattern[str], str]]

    @staticmethod
    @cache
    def get() -> "_Words":
        def values_of(name: str) -> dict[str, int]:
            return {word: int(value) for value, words in data[name].items() for word in words}

        def any_of(words: dict[str, int]) -> str:
            return "(?:" + "|".join(sorted(map(re.escape, words), key=len, reverse=True)) + ")"

        data = table("numbers")
        plain, scales, short = map(values_of, ("values", "scales", "short_scales"))
        months = {name: n for n, names in enumerate(table("dates")["months"], 1) for name in names}
        months |= {name: n for row in data["more_months"] for n, name in enumerate(row.split(), 1)}
        word = any_of(plain | scales)
        more = rf"(?:[ -]?(?:(?:{'|'.join(data['joiners'])})[ -]?)?{word}){{0,12}}\b"
        number = (
            rf"(?P<digits>{_DIGITS})(?:[ \xa0\u202f-]?(?P<scale>{any_of(scales)}{more})"
            rf"| ?(?P<short>{any_of(short)})(?![a-z]))?|\b(?P<spelt>{word}{more})"
        )
        ordinal = r"(?:st|nd|rd|th|er|º)?"
        date = (
            rf"(?:(?<![\d.,])(?P<before>\d\d?){ordinal}\.?[ -]?(?:of |de )?)?"
            rf"(?<![^\W\d_])(?P<month>{any_of(months)})(?![^\W\d_])"
            rf"(?(before)|(?:\.?[ -]?(?:the )?(?P<after>\d\d?){ordinal}\b(?![.,:]\d))?)"
        )
        joiners = dict.fromkeys(data["joiners"], 0)
        link = rf"(?: ?[-–&] ?| (?:{'|'.join(data['ranges'])}) )[{CURRENCY_SIGNS}]?"
        lone_day = rf"(?<!\d)(\d\d?)(?:st|nd|rd|th|일|日)(?! (?:of )?{any_of(months)}\b)"
        label = rf"(?:[#§]|\b(?:{data['labels']})s?\.?) ?\Z"
        month = "|".join(name.title() for name, *_ in table("dates")["months"])
        days = [
            (
                rf"\b(?i:{word})(?= of (?:{month})\b)|\b((?:{month}) (?:the )?){word}\b",
                rf"\g<1>{day}",
            )
            for day, word in enumerate(data["ordinals"].split(), 1)
        ]
        return _Words(
            values=short | plain | scales | joiners,
            scales=frozenset(scales.values()),
            months=months,
            word=re.compile(any_of(plain | scales | joiners)),
            number=re.compile(number),
            date=re.compile(date),
            range=re.compile(link),
            lone_day=re.compile(lone_day),
            label=re.compile(label),
            # The twenty-first must be tried before the first.
            respellings=[(re.compile(a), b) for a, b in (*data["respellings"], *reversed(days))],
        )
