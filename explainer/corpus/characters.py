"""Facts about Unicode that reading, searching and quoting all need."""

import re
import unicodedata
from itertools import groupby, islice

# Scripts written without spaces: Thai, Lao, Myanmar, Khmer, kana, Han and their punctuation.
UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff"
    "\U00020000-\U0003134f"
)
MAX_STACKED_MARKS = 30  # on one letter, as in Unicode's stream-safe form; sorting more is quadratic
_SYMBOL_RUN = re.compile(rf"[^\w\0-\x7f]{{{MAX_STACKED_MARKS},}}")


def composed(text: str) -> str:
    """Returns `text` in NFC."""
    if text.isascii() or unicodedata.is_normalized("NFC", text):
        return text
    # Nothing composes across a line's end, and most lines of code or a catalogue are ASCII.
    return "\n".join(
        line if line.isascii() else unicodedata.normalize("NFC", _SYMBOL_RUN.sub(_thin_marks, line))
        for line in text.split("\n")
    )


def _thin_marks(run: re.Match[str]) -> str:
    groups = groupby(run[0], key=lambda char: unicodedata.category(char).startswith("M"))
    return "".join(
        "".join(islice(chars, MAX_STACKED_MARKS if are_marks else None))
        for are_marks, chars in groups
    )
