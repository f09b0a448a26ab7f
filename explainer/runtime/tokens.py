"""Counts tokens without a tokenizer: typically, to estimate, and cautiously, to budget."""

import math
import zlib
from functools import cache

from explainer.runtime.resources import table

_UNITS_PER_TOKEN = 20
_SAMPLE = 2_000  # bytes
_MOST_BYTES_PER_TOKEN = 2.3  # for the tokenizers of other providers, which the weights may not fit


def typical(text: str) -> int:
    """Returns the likely count, from an even sample of a long text."""
    data = text.encode("utf-8", "replace")
    sample = data[:: len(data) // _SAMPLE // 6 * 6 + 1]  # a step in time with no character's width
    units = _weight(sample, 0) * len(data) / max(1, len(sample))
    return math.ceil(units / _UNITS_PER_TOKEN)


def cautious(text: str) -> int:
    """Returns a count that is meant to be over the true one, in any language and for any data."""
    data = text.encode("utf-8", "replace")
    weighed = _weight(data, 1) / _UNITS_PER_TOKEN
    return math.ceil(max(weighed, len(data) / _MOST_BYTES_PER_TOKEN))


def _weight(data: bytes, column: int) -> int:
    """Adds up the bytes' weights. Adler-32's low half is such a sum, and far faster than `sum`."""
    weights, step = data.translate(_weights(column)), _exact_bytes(column)
    sums = (zlib.adler32(weights[at : at + step], 0) for at in range(0, len(weights), step))
    return sum(both & 0xFFFF for both in sums)


@cache
def _exact_bytes(column: int) -> int:
    """Returns how many weights can be added before the sum reaches Adler-32's modulus."""
    return 65_520 // max(_weights(column))


@cache
def _weights(column: int) -> bytes:
    weights = bytearray(256)
    for first, row in table("tokens")["from_byte"].items():
        weights[int(first, 16) :] = [row[column]] * (256 - int(first, 16))
    for characters, row in table("tokens")["characters"].items():
        for byte in characters.encode():
            weights[byte] = row[column]
    return bytes(weights)
