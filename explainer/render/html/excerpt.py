"""Numbers a source's lines, and finds the part of each that is quoted."""

from collections.abc import Iterator
from typing import NamedTuple

from explainer.model.report import Source


class Row(NamedTuple):
    number: int
    before: str
    quoted: str = ""
    after: str = ""
    is_cited: bool = False


def rows(source: Source) -> Iterator[Row]:
    """A quote whose ends are not known has its lines marked whole."""
    above = source.before.split("\n") if source.before else []
    yield from (Row(n, line) for n, line in enumerate(above, source.start - len(above)))
    start = source.lines.find(source.quote) if source.quote else -1
    start, end = (start, start + len(source.quote)) if start >= 0 else (0, len(source.lines))
    lines = source.lines.split("\n")
    for number, line in enumerate(lines, source.start):
        low, high = max(0, start), max(0, end)
        yield Row(number, line[:low], line[low:high], line[high:], is_cited=True)
        start, end = start - len(line) - 1, end - len(line) - 1
    below = source.after.split("\n") if source.after else []
    yield from (Row(n, line) for n, line in enumerate(below, source.start + len(lines)))
