"""Reduces a text to the words that say what it is about, by the lists in `data/decisions/`."""

import re
from functools import cache, lru_cache
from typing import Any

import Stemmer

from explainer.runtime.resources import DATA, table

_WORD = re.compile(r"https?://\S+|([^\W_]+)")  # An address is passed over.


def lower(text: str) -> str:
    """Keeps the length of the text, so that offsets carry over."""
    return text.replace("İ", "I").lower()


def content_words(text: str, *also_empty: str) -> set[str]:
    """Returns the stems of the words that say what `text` is about."""
    empty = _listed("stop_words", "ambiguous_words", "deciding_words", *also_empty)
    words = [word for word in split_words(text) if word not in empty]
    return {_stem(x) for x in words if len(x) > 1 or x.isdigit() or x > "\u2e7f"} - empty


def specific_words(text: str, *also_empty: str) -> set[str]:
    """Returns the content words, less numbers and words such as "board" that fit any business."""
    return {x for x in content_words(text, "vague_words", *also_empty) if not x[0].isdigit()}


def split_words(text: str) -> list[str]:
    return [word for word in _WORD.findall(lower(text)) if word]


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    # One sentence is too short to tell its language, and a word must stem alike in every
    # sentence. So a language with its own script has its endings cut, and the rest share a stemmer.
    for data in word_lists().values():
        if "script" in data and re.search(data["script"], word):
            stems = (word.removesuffix(ending) for ending in data["endings"].split())
            return next((stem for stem in stems if stem != word and len(stem) > 1), word)
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


@cache
def word_lists() -> dict[str, dict[str, Any]]:
    codes = sorted(path.stem for path in (DATA / "decisions").glob("??.toml"))
    return {code: table(f"decisions/{code}") for code in codes}


@cache
def _listed(*keys: str) -> frozenset[str]:
    lists = (data.get(key, "") for data in word_lists().values() for key in keys)
    return frozenset(" ".join(lists).split())
