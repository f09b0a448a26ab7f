"""Splits text and identifiers into words, and removes what a person may type another way."""

import re
import unicodedata
from functools import lru_cache

from explainer.corpus.characters import UNSPACED

# Hangul has spaces, but particles and compounds attach, so it too is matched inside words.
JOINED = UNSPACED + "\uac00-\ud7a3"
# `\w` leaves out combining marks, which are the vowels of Indic scripts.
_MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
_JOINED_RUN = re.compile(f"([{JOINED}]+)")
TOKEN = re.compile(f"[\\w{_MARKS}{UNSPACED}]+")
_SEAM = re.compile(r"_+|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[a-zA-Z]{3})(?=\d)")
# Accented Latin, Greek, Cyrillic ё, ligatures and width variants.
_FOLDABLE = re.compile("[\u00c0-\u024f\u0300-\u03ff\u1e00-\u1fffёЁ\ufb00-\ufb06\uff01-\uff9f]+")
_PLAIN = dict.fromkeys(range(0x300, 0x370), "") | str.maketrans(
    {"ß": "ss", "œ": "oe", "Œ": "Oe"} | dict(zip("øØłŁđĐıς", "oOlLdDiσ", strict=True))
)


def split(token: str) -> list[str]:
    """`parseHTTPHeader_v2` gives parse, http, header, v2. A run of joined script stays whole."""
    runs = [token] if token.isascii() else _JOINED_RUN.split(token)
    return [word.lower() for run in runs for word in _SEAM.split(run) if word]


def is_joined(word: str) -> bool:
    return _JOINED_RUN.match(word) is not None


def plain(text: str) -> str:
    """Without accents and width variants. Case stays, since it parts the words of a name."""
    return text if text.isascii() else _FOLDABLE.sub(lambda match: _plain_run(match[0]), text)


@lru_cache(maxsize=4096)
def _plain_run(run: str) -> str:
    return unicodedata.normalize("NFC", unicodedata.normalize("NFKD", run).translate(_PLAIN))
