"""Finds where a source's lines stand in a document today, if they still say the same."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import groupby

from explainer.corpus.document import Document, per_document
from explainer.evidence.normalize import normalize_lines
from explainer.evidence.quotes import Span, Verifier, source_at
from explainer.evidence.textindex import per_document_and_key
from explainer.model.report import Source
from explainer.runtime.resources import table

_Neighbours = tuple[str | None, str | None]
"""Holds the nearest text above a span and below it. None stands for any text."""

_NEAR_LINES = 6
_WRAP_OVERLAP = 24  # characters of a wrapped sentence that must be the same on each side


def relocate(source: Source, document: Document) -> Source | None:
    """Returns the source as it stands today. Its whole lines must hold, not just the quote."""
    if source.start <= source.end <= len(document.lines):
        here = source_at(document, source.start, source.end, source.quote)
        if (here.before, here.lines, here.after) == (source.before, source.lines, source.after):
            return here
    is_cut = source.lines.startswith("…") or source.lines.endswith("…")
    whole = re.sub(r"^…\S*|(?<!\S)\S*…$", "", source.lines) if is_cut else source.lines
    places = _by_neighbours(document, whole if Verifier.spans(document, whole) else source.lines)
    upper, lower = _neighbours(source.before.split("\n"), source.after.split("\n"))
    # A place that kept both of the source's neighbours is best, then one that kept either.
    both: list[_Neighbours] = [(upper, lower)]
    for wanted in (both, [(upper, None), (None, lower)], [(None, None)]):
        groups = [places.get(key, []) for key in wanted if "" not in key]
        for start, end in _nearest_first(groups, source.start):
            if is_cut or _reads_the_same(source, document, start, end):
                if wanted != both and _was_rewritten_in_place(source, document, start):
                    return None  # what was found is another "Vote passed"
                return source_at(document, start, end, source.quote)
    return None


@per_document_and_key
def _by_neighbours(document: Document, text: str) -> dict[_Neighbours, list[Span]]:
    """Groups the places of `text`, of which minutes may have thousands, by what is around them."""
    places: dict[_Neighbours, list[Span]] = defaultdict(list)
    for span in Verifier.spans(document, text):
        upper, lower = _neighbours(*_lines_around(document, *span))
        for key in ((upper, lower), (upper, None), (None, lower), (None, None)):
            places[key].append(span)
    return places


def _nearest_first(groups: list[list[Span]], line: int) -> Iterator[Span]:
    """Yields the spans of sorted groups by their distance from `line`, without visiting all."""

    def distance(span: Span) -> int:
        return abs(span[0] - line)

    sides = []
    for spans in groups:
        middle = bisect_left(spans, (line,))
        sides.append(map(spans.__getitem__, reversed(range(middle))))
        sides.append(map(spans.__getitem__, range(middle, len(spans))))
    for _, tied in groupby(merge(*sides, key=distance), distance):
        yield from sorted(tied)


def _reads_the_same(source: Source, document: Document, start: int, end: int) -> bool:
    lines = document.lines[start - 1 : end]
    above, below = _lines_around(document, start, end)
    old, before, after = (
        _normalize(text.split("\n")) for text in (source.lines, source.before, source.after)
    )
    head, found, tail = (part.strip() for part in _normalize(lines).partition(old or "\0"))
    # Words that share its lines now must be those that were wrapped around it then.
    if not (found and before.endswith(head) and after.startswith(tail)):
        return False
    if not document.is_prose:
        return True
    leading, trailing = f"{_normalize(above)} {head}".strip(), f"{tail} {_normalize(below)}".strip()
    previous, following = source.before.rpartition("\n")[2], source.after.partition("\n")[0]
    if above and above[-1].strip() and _ends_in_negation(leading) and not _ends_in_negation(before):
        return False
    # Where its sentence began on the line above, or goes on below, that is part of it.
    if _sentence_continues(previous, source.lines) and not leading.endswith(
        before[-_WRAP_OVERLAP:]
    ):
        return previous.strip() in map(str.strip, above)
    return (
        not _sentence_continues(source.lines, following)
        or trailing.startswith(after[:_WRAP_OVERLAP])
        or following.strip() in map(str.strip, below)
    )


def _was_rewritten_in_place(source: Source, document: Document, found_at: int) -> bool:
    """Tells whether the source's two neighbours still enclose lines, but not those found."""
    upper, lower = _neighbours(source.before.split("\n"), source.after.split("\n"))
    numbers, texts, positions = _nonblank_lines(document)
    gap = 1 + sum(bool(line.strip()) for line in source.lines.split("\n"))

    def encloses(top: int) -> bool:
        return 0 <= top < len(texts) - gap and (texts[top], texts[top + gap]) == (upper, lower)

    found = bisect_left(numbers, found_at)
    if any(encloses(top) and found_at < numbers[top + gap] for top in range(found - gap, found)):
        return False
    tops, bottoms = positions.get(upper, []), positions.get(lower, [])
    return any(map(encloses, tops if len(tops) < len(bottoms) else (at - gap for at in bottoms)))


@per_document
def _nonblank_lines(document: Document) -> tuple[list[int], list[str], dict[str, list[int]]]:
    """Returns their numbers, their texts, and each text's positions. Each end counts as a line."""
    filled = [(n, text) for n, line in enumerate(document.lines, 1) if (text := line.strip())]
    lines = [(0, ""), *filled, (len(document.lines) + 1, "")]
    positions = defaultdict(list)
    for position, (_, text) in enumerate(lines):
        positions[text].append(position)
    return [number for number, _ in lines], [text for _, text in lines], positions


def _sentence_continues(line: str, following: str) -> bool:
    return bool(re.search(r"[\w,]\s*$", line[-80:])) and following.lstrip(" >")[:1].islower()


def _ends_in_negation(text: str) -> bool:
    return text.rpartition(" ")[2].lower() in table("negations")["words"] or text.endswith("n't")


def _lines_around(document: Document, start: int, end: int) -> tuple[list[str], list[str]]:
    return document.lines[max(0, start - 1 - _NEAR_LINES) : start - 1], document.lines[
        end : end + _NEAR_LINES
    ]


def _neighbours(above: Sequence[str], below: Sequence[str]) -> tuple[str, str]:
    """Returns the nearest line on each side that is not blank, or "" if there is none."""
    upper = next(filter(str.strip, reversed(above)), "")
    lower = next(filter(str.strip, below), "")
    return upper.strip(), lower.strip()


def _normalize(lines: Sequence[str]) -> str:
    return normalize_lines(lines, "exact")[0]
