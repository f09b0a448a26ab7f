"""Finds what a claim gives otherwise than its sources do, though all of its digits are in them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from explainer.evidence.figures import CURRENCY_SIGNS
from explainer.runtime.resources import table

_NUMBER = r"(?<![\d.,:])\d{1,12}(?:[.,]\d{1,3}){0,4}(?!\d)"
_TALLY = re.compile(r"(?<![\d/.:–-])(\d{1,3})[-–](\d{1,3})(?![\d/–-]|[.:]\d)")
_CLOCK = re.compile(r"(?<![\d:])(\d\d?)[:h](\d\d)(?!\d)")
_VERSION = re.compile(r"\b([A-Z][\w.]{1,30}|version) v?(\d{1,3}\.\d{1,3})(?![\d%]|\.\d)")


def conflicts(claim: str, context: str, quotes: str) -> Iterator[str]:
    """Yields the claim's words that are at odds with its `quotes`, or with the text around them."""
    yield from _rivals(claim, context, quotes)
    yield from _units(claim, context)
    tallies = set(_TALLY.findall(context))
    for tally in _TALLY.finditer(claim):
        if tally.groups() not in tallies and tally.groups()[::-1] in tallies:
            yield tally[0]
    times = {(int(hour) % 12, minutes) for hour, minutes in _CLOCK.findall(context)}
    for time in _CLOCK.finditer(claim):
        if (minutes := {m for hour, m in times if hour == int(time[1]) % 12}) and (
            time[2] not in minutes and not re.search(rf"\b{int(time[1]) % 12} ?[ap]\.?m", context)
        ):
            yield time[0]
    versions = set(_VERSION.findall(context))
    for version in _VERSION.finditer(claim):  # 3.1 is 3.10 as a number, and not as a version
        if version.groups() not in versions and (version[1], version[2] + "0") in versions:
            yield version[0]


def _rivals(claim: str, context: str, quotes: str) -> Iterator[str]:
    """Yields a currency or a weekday that the context lacks, where a quote names another."""
    for rivals in _rival_patterns():
        for rival in rivals:
            is_absent = (named := rival.search(claim)) and not rival.search(context)
            if named and is_absent and any(other.search(quotes) for other in rivals):
                yield named[0]


def _units(claim: str, context: str) -> Iterator[str]:
    """Yields an amount whose number the context gives only in other units."""
    units = defaultdict(set)
    for _, number, unit in _amounts(context):
        units[number].add(unit)
    for words, number, unit in _amounts(claim):
        if unit and units[number] and units[number].isdisjoint((unit, None)):
            yield words


def _amounts(text: str) -> Iterator[tuple[str, str, str | None]]:
    """Yields each amount's words, its number, and the name of its unit if it has one."""
    for match in _amount_pattern().finditer(text):
        unit = match.lastgroup if match.lastgroup != "number" else None
        yield match[0], match["number"], "money" if match["sign"] else unit


@cache
def _rival_patterns() -> list[list[re.Pattern[str]]]:
    return [
        [re.compile(rf"(?i)(?<![^\W\d])(?:{ways})(?![^\W\d])") for ways in rivals]
        for rivals in table("numbers")["rivals"].values()
    ]


@cache
def _amount_pattern() -> re.Pattern[str]:
    units = "|".join(f"(?P<{name}>{ways})" for name, ways in table("numbers")["units"].items())
    sign = f"(?P<sign>[{CURRENCY_SIGNS}])?"
    return re.compile(rf"(?i){sign}(?P<number>{_NUMBER})(?:[ \xa0-]?(?:{units})(?![^\W\d]))?")
