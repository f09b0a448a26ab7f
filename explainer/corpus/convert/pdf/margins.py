"""Takes running headers, footers and watermarks out of the pages, where they cut sentences."""

import re
from collections import defaultdict
from collections.abc import Iterator

from explainer.corpus.convert.formatting import FOOTER, HEADER, is_page_number, margin_line
from explainer.corpus.convert.pdf.lines import Line, Page

# Shares of the page's height, from its edge.
_MARGIN = 0.14
_OUTSIDE_THE_TEXT = 0.075
_MOST_LINES = 4
_LEAST_GAP, _WIDE_GAP = 1.6, 2.5  # font sizes between a header and the text
_NUMBER = re.compile(r"\d{1,4}")
_SENTENCE_END = re.compile(r"[.!?。]\Z")


def take_margins(pages: list[Page]) -> dict[int, list[str]]:
    """Removes them, and returns each different one under the number of the first page with it."""
    found = {page.number: list(_candidates(page)) for page in pages}
    seen_on: dict[object, set[int]] = defaultdict(set)
    for number, candidates in found.items():
        for _, line, _, _ in candidates:
            for key in _keys(line, number):
                seen_on[key].add(number)
    kept: dict[int, list[str]] = {}
    shown: set[object] = set()
    for page in pages:
        texts: dict[str, list[str]] = {HEADER: [], FOOTER: []}
        for label, line, depth, gap in found[page.number]:
            keys = set(_keys(line, page.number))
            repeats = max(len(seen_on[key]) for key in keys)
            is_running = repeats >= min(3, max(2, len(pages) - 1))
            is_sentence = _SENTENCE_END.search(line.text)
            if repeats > 1:
                is_margin = depth < _OUTSIDE_THE_TEXT or (is_running and not is_sentence)
            elif len(pages) == 2 and page is pages[1] and label == HEADER:
                # The first page often has none, so that there is nothing for it to repeat.
                is_margin = depth < _OUTSIDE_THE_TEXT and not is_sentence and gap > _WIDE_GAP
            else:
                is_own = str(page.number) in _NUMBER.findall(line.text)
                is_margin = is_own and is_page_number(line.text) and not line.angle
            if is_margin:
                page.items.remove(line)
                if shown.isdisjoint(keys):
                    texts[label] += (piece.text for piece in line.pieces)
                shown |= keys
        kept[page.number] = list(filter(None, (margin_line(*pair) for pair in texts.items())))
    return kept


def _candidates(page: Page) -> Iterator[tuple[str, Line, float, float]]:
    """Yields the lines that stand apart near an edge, how far in they are, and the gap."""
    lines = [item for item in page.items if isinstance(item, Line)]
    yield from ((HEADER, line, 1, 0) for line in lines if line.angle % 90)
    upright = [line for line in lines if not line.angle]
    for label, edge in ((HEADER, page.top), (FOOTER, page.bottom)):
        inward = sorted(upright, key=lambda line: abs(line.y - edge))[: _MOST_LINES + 1]
        depths = [abs(line.y - edge) / ((page.top - page.bottom) or 1) for line in inward]
        apart, widest = 0, 0.0
        for at, line in enumerate(inward[:_MOST_LINES]):
            if at + 1 < len(inward):
                gap = abs(inward[at + 1].y - line.y) / line.size
            else:  # a page's only text is no header
                gap = _WIDE_GAP if len(lines) < len(page.items) else 0
            if gap > _LEAST_GAP and depths[at] < _MARGIN:
                apart, widest = at + 1, gap
        chosen = sorted(range(apart), key=lambda at: -inward[at].y)
        yield from ((label, inward[at], depths[at], widest) for at in chosen)


def _keys(line: Line, page: int) -> Iterator[object]:
    """Yields what a line has in common with its like on other pages, whose number it may hold."""
    text, height = line.text, round(line.y / 8)
    forms: list[object] = [text]
    numbers = list(_NUMBER.finditer(text))
    for number in numbers[:1] + numbers[-2:]:
        before, after = text[: number.start()], text[number.end() :]
        is_last = not after or is_page_number(number[0] + after)
        if is_last or not before or any(is_page_number(f"{w} 1") for w in before.split()[-1:]):
            forms.append((before, after, int(number[0]) - page))
    return ((form, height + step) for form in forms for step in (0, 1))
