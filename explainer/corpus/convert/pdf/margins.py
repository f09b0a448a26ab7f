"""Takes headers, footers, footnotes and watermarks out of the pages, where they cut sentences."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from explainer.corpus.convert.converted import SENTENCE_END
from explainer.corpus.convert.formatting import FOOTER, HEADER, is_page_number, margin_line
from explainer.corpus.convert.pdf.lines import Line, Page

# Shares of the page's height, from its edge.
_MARGIN = 0.14
_OUTSIDE_THE_TEXT = 0.075
_MOST_LINES = 4
_LEAST_GAP, _WIDE_GAP = 1.6, 2.5  # font sizes between a header and the text
_SAME_SIZE = 0.2  # points
_SMALL_PRINT = 0.92  # of the size of a page's text
_NUMBER = re.compile(r"(?<![^\s(\[])\d{1,3}(?![^\s/)\]])")


class _Candidate(NamedTuple):
    label: str
    line: Line
    is_outside: bool
    """It is nearer to the edge than a page's own text usually comes."""
    gap: float
    keys: set[object]
    """What it has in common with its like on other pages."""


def take_margins(pages: list[Page]) -> dict[int, list[str]]:
    """Removes them, and returns each different one under the number of the first page with it."""
    found = {page.number: list(_candidates(page)) for page in pages}
    seen_on: dict[object, set[int]] = defaultdict(set)
    for number, candidates in found.items():
        for key in (key for candidate in candidates for key in candidate.keys):
            seen_on[key].add(number)
    kept: dict[int, list[str]] = {}
    shown: set[object] = set()
    for page in pages:
        texts: dict[str, list[str]] = {HEADER: [], FOOTER: []}
        for candidate in found[page.number]:
            repeats = max(len(seen_on[key]) for key in candidate.keys)
            if _is_margin(candidate, repeats, page.number, len(pages)):
                page.items.remove(candidate.line)
                if shown.isdisjoint(candidate.keys):
                    texts[candidate.label] += (piece.text for piece in candidate.line.pieces)
                shown |= candidate.keys
        kept[page.number] = list(filter(None, (margin_line(*pair) for pair in texts.items())))
    return kept


def take_interruptions(page: Page, following: Page) -> list[tuple[str, int]]:
    """Removes the footnotes, and the footers and headers that never repeat, if they cut a sentence.

    Returns their lines, each with its page.
    """
    foot, head = _set_apart(page, page.bottom), _set_apart(following, following.top)
    above = [item for item in page.items if item not in foot]
    below = [item for item in following.items if item not in head]
    last, first = next(reversed(above), None), next(iter(below), None)
    if not (isinstance(last, Line) and isinstance(first, Line)):
        return []
    is_same_type = abs(last.size - first.size) < _SAME_SIZE
    if SENTENCE_END.search(last.text) or not (is_same_type and first.text[:1].islower()):
        return []
    page.items, following.items = above, below
    return [
        (line.text, on.number) for on, lines in ((page, foot), (following, head)) for line in lines
    ]


def _set_apart(page: Page, edge: float) -> list[Line]:
    """Returns the lines between an edge and the page's text that are footnotes, or outside it."""
    lines = [item for item in page.items if isinstance(item, Line) and not item.angle]
    inward = sorted(lines, key=lambda line: abs(line.y - edge))
    sizes = Counter(round(line.size, 1) for line in lines)
    # Footnotes may outnumber the lines of the text, but a title is rare.
    size = max((size for size, count in sizes.items() if count >= len(lines) / 4), default=0)
    apart: list[Line] = []
    for line, further in pairwise(inward):
        gap = abs(further.y - line.y) / line.size
        is_outside = abs(line.y - edge) < _OUTSIDE_THE_TEXT * (page.top - page.bottom)
        is_note = edge == page.bottom and line.size < _SMALL_PRINT * size
        if not (is_note or (is_outside and gap >= _WIDE_GAP)):
            break
        apart.append(line)
    return [line for line in lines if line in apart]


def _is_margin(candidate: _Candidate, repeats: int, page: int, pages: int) -> bool:
    text = candidate.line.text
    stands_out = candidate.gap >= _WIDE_GAP and not SENTENCE_END.search(text)
    if is_page_number(text) and (repeats > 1 or str(page) in _NUMBER.findall(text)):
        return True
    if candidate.is_outside:
        # A first page often has no header, which leaves nothing for the second one's to repeat.
        return repeats > 1 or (page == pages == 2 and candidate.label == HEADER and stands_out)
    # Where a page's own text may stand, a line such as "Carried." can repeat by chance.
    if stands_out:
        return repeats >= min(3, max(2, pages - 1))
    return repeats >= max(3, pages * 2 / 3)


def _candidates(page: Page) -> Iterator[_Candidate]:
    """Yields the slanting lines, and those that stand apart near the top or the bottom."""
    lines = [item for item in page.items if isinstance(item, Line)]
    for line in lines:
        if line.angle % 90:
            yield _Candidate(HEADER, line, False, _WIDE_GAP, {line.text})
    upright = [line for line in lines if not line.angle]
    for label, edge in ((HEADER, page.top), (FOOTER, page.bottom)):
        inward = sorted(upright, key=lambda line: abs(line.y - edge))[: _MOST_LINES + 1]
        depths = [abs(line.y - edge) / ((page.top - page.bottom) or 1) for line in inward]
        gaps = [abs(inward[at].y - line.y) / line.size for at, line in enumerate(inward[:-1], 1)]
        # A page's only text is no header, but a line above its only table may be.
        gaps.append(_WIDE_GAP if len(lines) < len(page.items) else 0)
        near = [at for at, depth in enumerate(depths[:_MOST_LINES]) if depth < _MARGIN]
        apart = max((at + 1 for at in near if gaps[at] > _LEAST_GAP), default=0)
        for at in sorted(range(apart), key=lambda at: -inward[at].y):
            is_outside = depths[at] < _OUTSIDE_THE_TEXT
            keys = _keys(inward[at], page.number, is_outside)
            yield _Candidate(label, inward[at], is_outside, max(gaps[at:apart]), keys)


def _keys(line: Line, page: int, is_outside: bool) -> set[object]:
    """Lets a line differ from page to page only in the page's number, and never in a date."""
    text, forms = line.text, list[object]([line.text])
    for number in _NUMBER.finditer(text):
        before, after = text[: number.start()], text[number.end() :]
        labelled = f"{''.join(before.split()[-1:])} {number[0]}"
        if (
            any(piece.text == number[0] for piece in line.pieces)
            or (before and is_page_number(labelled))
            or ((after or is_outside) and is_page_number(number[0] + after))
        ):
            forms.append((before, after, int(number[0]) - page))
    return {(form, round(line.y / 8) + step) for form in forms for step in (0, 1)}
