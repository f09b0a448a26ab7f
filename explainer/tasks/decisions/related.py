"""Finds the entries that are likely to be about the same matter, in linear time."""

import math
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Set
from heapq import nlargest

from explainer.model.report import Claim
from explainer.runtime.resources import table

_NEAREST_HOLDERS = 40  # of a common word, only this many on each side in time are looked at
_PERIOD = re.compile(r"(?i)[\W_]*(?:(?:\bfy\W?)?\d{4}|\bfy\W?\d\d|\bq\d)[\d\W_]*")


class Related:
    """Takes each entry's words, oldest entry first. Rare words weigh more."""

    def __init__(self, words: Iterable[Set[str]]) -> None:
        self.words = list(words)
        self._holders: dict[str, list[int]] = defaultdict(list)
        for index, found in enumerate(self.words):
            for word in found:
                self._holders[word].append(index)
        self._lengths = [math.hypot(*map(self._rarity, sorted(found))) for found in self.words]

    def weight(self, words: Set[str]) -> float:
        return math.fsum(map(self._rarity, words))

    def nearest(
        self, index: int, most: int, *, only_earlier: bool = False
    ) -> list[tuple[float, int]]:
        """Returns the likeness, from 0 to 1, and the index of the entries most like this one."""
        shared: dict[int, float] = defaultdict(float)
        for word in sorted(self.words[index]):
            holders, weight = self._holders[word], self._rarity(word) ** 2
            at = bisect_left(holders, index)
            later = [] if only_earlier else holders[at + 1 : at + 1 + _NEAREST_HOLDERS]
            for other in holders[max(0, at - _NEAREST_HOLDERS) : at] + later:
                shared[other] += weight
        length = self._lengths[index]
        return nlargest(most, ((w / length / self._lengths[i], i) for i, w in shared.items()))

    def _rarity(self, word: str) -> float:
        return math.log(2 + len(self.words) / len(self._holders[word]))


def body_of(claim: Claim) -> str:
    """Names the group that met: the entry's folder, less any part that only says when."""
    months = {"", *(name for names in table("dates")["months"] for name in names)}
    parts = claim.sources[0].path.split("/")[:-1]
    undated = (_PERIOD.sub("", part) for part in parts)
    return "/".join(part for part in undated if re.sub(r"[\d\W_]", "", part.lower()) not in months)
