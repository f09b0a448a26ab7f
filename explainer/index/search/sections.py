"""Cuts a file into passages at its definitions or headings."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from explainer.corpus.document import Document, per_document
from explainer.index.languages import language_of
from explainer.index.symbols import symbols

MOST_LINES = 60
_MOST_CHARACTERS = 4000  # converted prose has a whole paragraph on each line
_MOST_PARSED = 1_000_000  # characters; a larger source file is cut by length alone
_PREAMBLE = ("@", "#", "//", "/*", "*", "--")  # decorators and comments


@dataclass(frozen=True)
class Section:
    start: int
    end: int
    title: str | None


@per_document
def sections(document: Document) -> list[Section]:
    """Returns sections in order, without overlap. Every line that is not blank is in one."""
    if language_of(document):
        named = _definitions(document) if len(document.text) <= _MOST_PARSED else []
    else:
        named = _chapters(document) if document.is_prose else []
    owners: list[Section | None] = [None] * len(document.lines)
    for section in named:
        owners[section.start - 1 : section.end] = [section] * (section.end - section.start + 1)
    found, start = [], 1
    for owner, run in groupby(owners):
        end = start + len(list(run)) - 1
        for first, last in _cut(document.lines, start, end):
            found.append(Section(first, last, owner.title if owner else None))
        start = end + 1
    return found


def _definitions(document: Document) -> list[Section]:
    """Lists outer definitions first. One that fits in a passage keeps those inside it."""
    lines = document.lines
    found: list[Section] = []
    enclosing: list[Section] = []
    for symbol in sorted(symbols(document), key=lambda symbol: (symbol.line, -symbol.end)):
        while enclosing and enclosing[-1].end < symbol.line:
            enclosing.pop()
        outer = enclosing[-1] if enclosing else None
        if outer and (outer.end - outer.start < MOST_LINES or outer.start == symbol.line):
            continue
        start = symbol.line
        floor = max(start - MOST_LINES, found[-1].start if found else 0)
        while start - 1 > floor and lines[start - 2].lstrip().startswith(_PREAMBLE):
            start -= 1
        title = f"{outer.title}.{symbol.name}" if outer else symbol.name
        found.append(Section(start, min(symbol.end, len(lines)), title))
        enclosing.append(found[-1])
    return found


def _chapters(document: Document) -> list[Section]:
    headings = document.outline.headings
    ends = [heading.line - 1 for heading in headings[1:]] + [len(document.lines)]
    return [Section(h.line, end, h.title[:200]) for h, end in zip(headings, ends, strict=False)]


def _cut(lines: list[str], start: int, end: int) -> Iterator[tuple[int, int]]:
    """Yields ranges within the limits. Each ends at a blank line, if its later half has one."""
    while start <= end:
        if not lines[start - 1].strip():
            start += 1
            continue
        last, size = start, len(lines[start - 1])
        while last < min(end, start + MOST_LINES - 1):
            if (size := size + len(lines[last])) > _MOST_CHARACTERS:
                break
            last += 1
        if last < end:
            later_half = range(last, (start + last) // 2, -1)
            last = next((n for n in later_half if not lines[n].strip()), last)
        while not lines[last - 1].strip():
            last -= 1
        yield start, last
        start = last + 1
