"""Loads the word lists in `data/decisions/`, and picks those that a text needs."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

import Stemmer

from explainer.runtime.resources import DATA, table

_WORD = re.compile(r"https?://\S+|([^\W_]+)")  # An address is passed over.
_SAMPLE = 200_000
_ENOUGH_WORDS = 40
# Shares of a text's words that are a language's stop words. Prose has 0.3 or more.
_PRESENT, _KNOWN = 0.03, 0.1
_FULL_SENTENCE = 8
_ALWAYS = "en"  # Bot commands and labels such as AGREED are English in minutes of any language.


class Phrases:
    """Matches any of several patterns, in any case. A match's `lastgroup` is the pattern's kind."""

    def __init__(self, kinds: Mapping[str, list[str]]) -> None:
        self.source = "|".join(f"(?P<{kind}>{'|'.join(x) or '(?!)'})" for kind, x in kinds.items())
        self._regex = re.compile(rf"(?<!\w)(?:{self.source})(?!\w)")

    def search(self, text: str) -> re.Match[str] | None:
        return self._regex.search(lower(text))

    def finditer(self, text: str) -> Iterator[re.Match[str]]:
        return self._regex.finditer(lower(text))

    def match(self, text: str) -> re.Match[str] | None:
        return self._regex.match(lower(text))

    def kind(self, text: str) -> str | None:
        """Returns the kind of the pattern that matches all of `text`, punctuation aside."""
        match = self._regex.fullmatch(lower(text).strip(" .:!()"))
        return match.lastgroup if match else None


class Wording:
    """Holds the phrases of some languages, each list as an attribute. `en.toml` explains them."""

    def __init__(self, codes: tuple[str, ...]) -> None:
        self._tables = [_languages()[code] for code in codes]

    def __getattr__(self, name: str) -> Phrases:
        english = _languages()[_ALWAYS]
        section, kinds = (name, english[name]) if name in english else ("phrases", [name])
        phrases = vars(self)[name] = Phrases({x: list(self._patterns(section, x)) for x in kinds})
        return phrases

    def _patterns(self, section: str, name: str) -> Iterator[str]:
        for data in self._tables:
            for pattern in data.get(section, {}).get(name, []):
                for term, source in data.get("terms", {}).items():
                    pattern = pattern.replace(f"<{term}>", f"(?:{source})")
                yield pattern


_wording = cache(Wording)


def lower(text: str) -> str:
    """Keeps the length of the text, so that offsets carry over."""
    return text.replace("İ", "I").lower()


def wording_for(text: str) -> Wording:
    words = Counter(_words(text[:_SAMPLE]))
    shares = {code: _share(words, code) for code in _languages()}
    best = max(shares.values())
    least = best / 4 if words.total() >= _ENOUGH_WORDS and best >= _PRESENT else 0
    return _wording(tuple(code for code in shares if code == _ALWAYS or shares[code] >= least))


def is_foreign(text: str) -> bool:
    # Lists of names and terse notes have few stop words in any language, so judge sentences.
    lines = [_words(line) for line in text[:_SAMPLE].split("\n")]
    sentences = (x for x in lines if len(x) >= _FULL_SENTENCE or not "".join(x).isascii())
    words = Counter(word for line in sentences for word in line if not word.isdigit())
    if sum(len(word) * count for word, count in words.items()) < _ENOUGH_WORDS * 5:
        return False
    # Terse English has few stop words too, and other languages seldom do without accents.
    accented = sum(count for word, count in words.items() if not word.isascii())
    known = _KNOWN if accented > words.total() * _PRESENT else _KNOWN / 2
    return all(_share(words, code) < known for code in _languages())


def content_words(text: str, *also_empty: str) -> set[str]:
    """Returns the stems of the words that say what `text` is about."""
    empty = _listed("stop_words", "ambiguous_words", "deciding_words", *also_empty)
    words = [word for word in _words(text) if word not in empty]
    return {_stem(x) for x in words if len(x) > 1 or x.isdigit() or x > "\u2e7f"} - empty


def specific_words(text: str, *also_empty: str) -> set[str]:
    """Returns the content words, less numbers and words such as "board" that fit any business."""
    return {x for x in content_words(text, "vague_words", *also_empty) if not x[0].isdigit()}


def _words(text: str) -> list[str]:
    return [word for word in _WORD.findall(lower(text)) if word]


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    # One sentence is too short to tell its language, and a word must stem alike in every
    # sentence. So a language with its own script has its endings cut, and the rest share a stemmer.
    for data in _languages().values():
        if "script" in data and re.search(data["script"], word):
            stems = (word.removesuffix(ending) for ending in data["endings"].split())
            return next((stem for stem in stems if stem != word and len(stem) > 1), word)
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


def _share(words: Counter[str], code: str) -> float:
    data = _languages()[code]
    own = {x for x in words if re.search(data["script"], x)} if "script" in data else None
    return sum(words[x] for x in own or set(data["stop_words"].split())) / max(1, words.total())


@cache
def _languages() -> dict[str, dict[str, Any]]:
    codes = sorted(path.stem for path in (DATA / "decisions").glob("??.toml"))
    return {code: table(f"decisions/{code}") for code in codes}


@cache
def _listed(*keys: str) -> frozenset[str]:
    lists = (data.get(key, "") for data in _languages().values() for key in keys)
    return frozenset(" ".join(lists).split())
