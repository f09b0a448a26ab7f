"""Compiles the patterns in `data/decisions/`, and picks the languages that a text needs."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from explainer.runtime.resources import table
from explainer.tasks.decisions.words import lower, split_words, word_lists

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
        self._tables = [word_lists()[code] for code in codes]

    def __getattr__(self, name: str) -> Phrases:
        english = word_lists()[_ALWAYS]
        section, kinds = (name, english[name]) if name in english else ("phrases", [name])
        phrases = vars(self)[name] = Phrases({x: list(self._patterns(section, x)) for x in kinds})
        return phrases

    def _patterns(self, section: str, name: str) -> Iterator[str]:
        for data in self._tables:
            yield from (_expanded(x, data) for x in data.get(section, {}).get(name, []))


def _expanded(pattern: str, data: Mapping[str, Any]) -> str:
    for term, source in data.get("terms", {}).items():
        pattern = pattern.replace(f"<{term}>", f"(?:{source})")
    return pattern


_wording, _layout = cache(Wording), table("decisions/layout")
LAYOUT = {name: re.compile(_expanded(x, _layout)) for name, x in _layout["patterns"].items()}


def wording_for(text: str) -> Wording:
    words = Counter(split_words(text[:_SAMPLE]))
    shares = {code: _share(words, code) for code in word_lists()}
    best = max(shares.values())
    least = best / 4 if words.total() >= _ENOUGH_WORDS and best >= _PRESENT else 0
    return _wording(tuple(code for code in shares if code == _ALWAYS or shares[code] >= least))


def is_foreign(text: str) -> bool:
    # Lists of names and terse notes have few stop words in any language, so judge sentences.
    lines = [split_words(line) for line in text[:_SAMPLE].split("\n")]
    sentences = (x for x in lines if len(x) >= _FULL_SENTENCE or not "".join(x).isascii())
    words = Counter(word for line in sentences for word in line if not word.isdigit())
    if sum(len(word) * count for word, count in words.items()) < _ENOUGH_WORDS * 5:
        return False
    # Terse English has few stop words too, and other languages seldom do without accents.
    accented = sum(count for word, count in words.items() if not word.isascii())
    known = _KNOWN if accented > words.total() * _PRESENT else _KNOWN / 2
    return all(_share(words, code) < known for code in word_lists())


def _share(words: Counter[str], code: str) -> float:
    data = word_lists()[code]
    own = {x for x in words if re.search(data["script"], x)} if "script" in data else None
    return sum(words[x] for x in own or set(data["stop_words"].split())) / max(1, words.total())
