"""Finds many strings in one long text, without scanning the text for each."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property, partial, wraps
from typing import TYPE_CHECKING, TypeVar

from explainer.corpus.document import Document, per_document

if TYPE_CHECKING:
    from numpy import uint64
    from numpy.typing import NDArray

_K = TypeVar("_K")
_V = TypeVar("_V")

_GRAM = 8  # characters, which at one byte each fill a 64-bit number
_OFFSET_BITS = (1 << 32) - 1
_HASH_MULTIPLIER = 0x9E3779B97F4A7C15  # Fibonacci hashing
_MIN_INDEXED_LENGTH = 50_000  # a shorter text is scanned as fast as the index is asked
_SCANS_BEFORE_INDEXING = 50  # these cost about as much as building the index


class TextIndex:
    """Scans its text for the first few strings, and then indexes every run of eight characters."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._searches = 0

    def finder(self, needle: str) -> Callable[[int], int]:
        """Returns a function that answers as `text.find(needle, start)` does."""
        self._searches += 1
        is_worthwhile = (
            len(self.text) >= _MIN_INDEXED_LENGTH and self._searches > _SCANS_BEFORE_INDEXING
        )
        if not is_worthwhile or len(needle) < _GRAM:
            return partial(self.text.find, needle)
        offsets = self._candidates(needle)

        def find(start: int) -> int:
            later = (offsets[i] for i in range(bisect_left(offsets, start), len(offsets)))
            return next((at for at in later if self.text.startswith(needle, at)), -1)

        return find

    def _candidates(self, needle: str) -> list[int]:
        """Returns the offsets, in order, at which the needle's rarest run is in its place."""
        hashes = _hash_grams(needle)
        firsts = self._entries.searchsorted(hashes)
        lasts = self._entries.searchsorted(hashes | _OFFSET_BITS)
        rarest = int((lasts - firsts).argmin())
        entries = self._entries[firsts[rarest] : lasts[rarest]]
        return [at - rarest for at in (entries & _OFFSET_BITS).tolist()]

    @cached_property
    def _entries(self) -> "NDArray[uint64]":
        """Holds a sorted number for each run: its hash in the high half, its offset in the low."""
        import numpy

        entries = _hash_grams(self.text)
        entries |= numpy.arange(len(entries), dtype="uint32")
        entries.sort()
        return entries


def _hash_grams(text: str) -> "NDArray[uint64]":
    """Hashes the run at each offset of `text` into the high half of a number."""
    import numpy

    low_bytes = text.encode("utf-32-le", "surrogatepass")[::4]
    grams = numpy.ndarray(len(text) - _GRAM + 1, "uint64", low_bytes, strides=[1])
    hashes: NDArray[uint64] = grams * numpy.uint64(_HASH_MULTIPLIER)
    hashes &= ~numpy.uint64(_OFFSET_BITS)
    return hashes


def per_document_and_key(compute: Callable[[Document, _K], _V]) -> Callable[[Document, _K], _V]:
    """Works as `per_document` does, for a function with a second argument."""

    @per_document
    @wraps(compute)
    def results_of(_: Document) -> dict[_K, _V]:
        return {}

    def kept(document: Document, key: _K) -> _V:
        if key not in (results := results_of(document)):
            results[key] = compute(document, key)
        return results[key]

    return kept
