"""Cuts a file into passages at its definitions or headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from explainer.corpus.document import PROSE_SUFFIXES, Document
from explainer.index.languages import language_of
from explainer.index.symbols import symbols

MOST_LINES = 60
_MOST_CHARACTERS = 4000  # converted prose has a whole paragraph on each line
_MOST_PARSED = 1_000_000  # characters; a larger source file is cut by length alone
_HEADING = re.compile(r"(?:#{1,6}|={1,6}) +(\S.{0,200})")
_UNDERLINE = re.compile(r"={3,}|-{3,}|~{3,}|\^{3,}|\*{3,}")
_PREAMBLE = ("@", "#", "//", "/*", "*", "--")  # decorators and comments


@dataclass(frozen=True)
class Section:
    start: int
    end: int
    title: str | None


def sections(document: Document) -> list[Section]:
    """In order and without overlap. Every line that is not blank is in one."""
    if language_of(document):
        named = _definitions(document) if len(document.text) <= _MOST_PARSED else []
    else:
        named = (
            _chapters(document.lines)
            if document.converted or document.suffix in PROSE_SUFFIXES
            else []
        )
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
    """Outer ones first. A definition that fits in a passage keeps those inside it."""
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


def _chapters(lines: list[str]) -> list[Section]:
    headings: list[tuple[int, str]] = []
    fenced = False
    for number, line in enumerate(lines, 1):
        above = lines[number - 2].strip() if number > 1 else ""
        if above and not fenced and _is_underlined(lines, number):
            headings.append((number - 1, above))
        elif line.lstrip().startswith("```"):
            fenced = not fenced
        elif not fenced and (heading := _HEADING.fullmatch(line)):
            headings.append((number, heading[1].rstrip("#= ")))
    ends = [start - 1 for start, _ in headings[1:]] + [len(lines)]
    return [Section(start, end, title) for (start, title), end in zip(headings, ends, strict=False)]


def _is_underlined(lines: list[str], number: int) -> bool:
    """Whether line `number` underlines a title, which stands alone or below an overline."""
    before = lines[number - 3].strip() if number > 2 else ""
    line = lines[number - 1].rstrip()
    return (
        before in ("", line) and len(lines[number - 2]) < 200 and bool(_UNDERLINE.fullmatch(line))
    )


def _cut(lines: list[str], start: int, end: int) -> Iterator[tuple[int, int]]:
    """Ranges within the limits, which end at a blank line if there is one in their later half."""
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
