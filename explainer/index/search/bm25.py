"""Scores texts by Lucene's BM25, from counts of the question's terms alone.

A library would index every text again for each question, which takes longer than the search.
"""

import math
from collections import Counter
from collections.abc import Sequence

_SATURATION = 1.5  # k1
_LENGTH_WEIGHT = 0.75  # b


def scores(counts: Sequence[Counter[int]], lengths: Sequence[int]) -> list[float]:
    """Returns each text's score, scaled so that the best is 1. Only ratios of lengths matter."""
    if not any(counts):
        return [0.0] * len(counts)
    rarity = rarities(counts, max(term for count in counts for term in count) + 1)
    lengths = [max(length, count.total()) for count, length in zip(counts, lengths, strict=True)]
    average, found = sum(lengths) / len(lengths), []
    for count, length in zip(counts, lengths, strict=True):
        damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * length / average)
        found.append(math.fsum(rarity[term] * n / (n + damping) for term, n in count.items()))
    best = max(found)
    return [score / best for score in found]


def rarities(counts: Sequence[Counter[int]], terms: int) -> list[float]:
    """Returns each term's inverse document frequency."""
    holders = Counter(term for count in counts for term in count)
    return [math.log((len(counts) + 1) / (holders[term] + 0.5)) for term in range(terms)]
