"""The few lines of a passage that are worth showing in a terminal."""

from explainer.index.search.query import Query
from explainer.index.search.sections import Section

_MOST_LINES = 8
_LEAST_LINES = 3  # a lone line seldom makes sense


def focus(lines: list[str], section: Section, query: Query, rarity: list[float]) -> tuple[int, int]:
    """The window with the rarest set of terms; of equals, the shortest, then the first."""
    terms = {n: set(query.count(lines[n - 1])) for n in range(section.start, section.end + 1)}
    best, start, end = (0.0, 0), section.start, section.start
    for first in filter(terms.get, terms):
        seen: set[int] = set()
        for last in range(first, min(first + _MOST_LINES, section.end + 1)):
            seen |= terms[last]
            if (merit := (sum(rarity[term] for term in sorted(seen)), first - last)) > best:
                best, start, end = merit, first, last
    end = max(end, min(start + _LEAST_LINES - 1, section.end))
    while not lines[end - 1].strip():
        end -= 1
    return start, end
