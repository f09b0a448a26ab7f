"""Token counts without a tokenizer: a typical one to show, a cautious one to budget with."""

import math

_PLAIN = b"abcdefghijklmnopqrstuvwxyz "
_NON_ASCII = bytes(range(128, 256))
BYTES_PER_TOKEN = 3.5


def typical(size: int) -> int:
    """For `size` bytes of ordinary prose or code."""
    return math.ceil(size / BYTES_PER_TOKEN)


def cautious(text: str) -> int:
    """Meant to be over the true count, also for tables of figures, base64 and CJK text."""
    data = text.encode("utf-8", "replace")
    rest = data.translate(None, _PLAIN)
    dense = len(rest.translate(None, _NON_ASCII))  # capitals, digits, punctuation, line ends
    plain, non_ascii = len(data) - len(rest), len(rest) - dense
    return math.ceil(plain / 3 + non_ascii / 2 + dense)
