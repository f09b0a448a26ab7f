"""BM25 by bm25s, over counts of the question's terms alone."""

import logging
import math
from collections import Counter
from collections.abc import Sequence

_OTHER_WORD = 0


def scores(counts: Sequence[Counter[int]], lengths: Sequence[int]) -> list[float]:
    """The score of each text, scaled so that the best is 1. Only the ratios of lengths matter."""
    if not any(counts):
        return [0.0] * len(counts)
    # Late: numpy is slow to import, and starts threads that a fork should not meet.
    import bm25s  # type: ignore[import-untyped]

    logging.getLogger("bm25s").setLevel(logging.WARNING)  # it sets itself to DEBUG

    ids = {term: n for n, term in enumerate(sorted(set().union(*counts)), _OTHER_WORD + 1)}
    # BM25 sees the remaining words only as length, so one filler stands for them all.
    texts = [
        [ids[term] for term in count.elements()] + [_OTHER_WORD] * (length - count.total())
        for count, length in zip(counts, lengths, strict=True)
    ]
    index = bm25s.BM25()
    index.index((texts, {str(n): n for n in range(len(ids) + 1)}), show_progress=False)
    found = index.get_scores(list(ids.values()))
    return list((found / found.max()).tolist())


def rarities(counts: Sequence[Counter[int]], terms: int) -> list[float]:
    """BM25's inverse document frequency of each term, which bm25s does not expose."""
    holders = Counter(term for count in counts for term in count)
    return [math.log((len(counts) + 1) / (holders[term] + 0.5)) for term in range(terms)]
