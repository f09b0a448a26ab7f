"""The terms of a question, and which of them a text contains."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from os.path import commonprefix

from explainer.index.search import joined
from explainer.index.search.languages import Language, languages_of
from explainer.index.search.words import TOKEN, is_joined, plain, split

_MOST_TERMS = 64  # a pasted page must not multiply the work
_LONGEST_WORD = 80  # beyond this it is encoded data
_SHORTEST_IN_COMPOUND = 5  # shorter stems turn up inside other words by chance
_SHORTEST_ROOT = 3
_SHORTEST_ABBREVIATION = 4


@dataclass(frozen=True)
class Term:
    word: str
    root: str
    """What its inflected forms have in common, to look for without splitting a file into words."""
    inside: bool
    """The root may begin in the middle of a word."""


class Query:
    """Terms are known by their position in `terms`."""

    def __init__(self, question: str) -> None:
        tokens = TOKEN.findall(unicodedata.normalize("NFKC", question))
        self.words = [word for token in tokens for word in split(token)]
        self.terms: list[Term] = []
        self._typed = {word.strip("?!.,:;`'\"()").rpartition("/")[2] for word in question.split()}
        self._languages = languages_of(self.words)
        self._by_stem: dict[tuple[str, str], int] = {}
        self._by_part: dict[str, int] = {}
        self._by_token: dict[str, tuple[int, ...]] = {}
        self._by_abbreviation: dict[str, list[int]] = {}
        for token in tokens:
            for word in self._searchable(token):
                if len(self.terms) < _MOST_TERMS:
                    self._add(word)
        self._any_root = re.compile("|".join(re.escape(term.root) for term in self.terms))

    def count(self, text: str) -> Counter[int]:
        """How often each term occurs in `text`."""
        found: list[int] = []
        known = self._by_token
        for token in TOKEN.findall(text):
            if (terms := known.get(token)) is None:
                terms = known[token] = self._terms_in(token)
            found += terms
        return Counter(found)

    def count_in_name(self, name: str) -> Counter[int]:
        """As `count`, for a path or a definition, where `config` may stand for configuration."""
        found = self.count(name)
        for token in TOKEN.findall(name):
            if token not in self._by_abbreviation:
                words = [word for word in split(token) if len(word) >= _SHORTEST_ABBREVIATION]
                self._by_abbreviation[token] = [
                    n for n, term in enumerate(self.terms) if term.word.startswith(tuple(words))
                ]
            for term in self._by_abbreviation[token]:
                found.setdefault(term, 1)
        return found

    def names(self, file_name: str) -> bool:
        return file_name in self._typed

    def _searchable(self, token: str) -> list[str]:
        words = []
        for word in _with_whole_name(token):
            if is_joined(word):
                words += [gram for piece in joined.pieces(word) for gram in joined.grams(piece)]
            elif not any(plain(word) in language.stop_words for language in self._languages):
                words.append(word)
        return words

    def _add(self, word: str) -> None:
        number = len(self.terms)
        if is_joined(word):
            if self._by_part.setdefault(word, number) == number:
                self.terms.append(Term(word, word, inside=True))
            return
        stems = self._stems(word)
        if len(word) > _LONGEST_WORD or any(stem in self._by_stem for stem in stems):
            return
        self._by_stem |= dict.fromkeys(stems, number)
        inside = False
        for language in self._languages:
            stem = min(language.stems(word))
            if language.compounds and len(stem) >= _SHORTEST_IN_COMPOUND:
                self._by_part[stem] = number
                inside = True
            inside |= language.prefixes and len(stem) > _SHORTEST_ROOT
        roots = [_root(word, language) for language in self._languages]
        self.terms.append(Term(word, min(roots, key=len), inside))

    def _stems(self, word: str) -> list[tuple[str, str]]:
        return [(each.code, stem) for each in self._languages for stem in each.stems(word)]

    def _terms_in(self, token: str) -> tuple[int, ...]:
        if not self._any_root.search(plain(token).lower().replace("_", "")):
            return ()  # most words end here, which saves stemming them
        found: list[int] = []
        for word in _with_whole_name(token):
            bare = plain(word)
            if is_joined(bare):
                found += [n for part, n in self._by_part.items() for _ in range(bare.count(part))]
            elif len(word) <= _LONGEST_WORD:
                terms = {self._by_stem[key] for key in self._stems(word) if key in self._by_stem}
                found += terms | {n for part, n in self._by_part.items() if part in bare}
        return tuple(found)


def _with_whole_name(token: str) -> list[str]:
    """`url_for` and `urlFor` are also the word `urlfor`, which is rarer than its parts."""
    words = split(token)
    return [*words, "".join(words)] if len(words) > 1 and token.isascii() else words


def _root(word: str, language: Language) -> str:
    stem = min(language.stems(word), key=lambda stem: (len(stem), stem))
    if language.prefixes:
        # A prefix may replace the first letter: simpan, menyimpan.
        return stem[1:] if len(stem) > _SHORTEST_ROOT + 1 else stem
    # Snowball writes both proxy and proxies as proxi, and both cache and caching as cach.
    root = commonprefix([plain(word), stem.rstrip("ie")])  # noqa: RUF071 (words, not paths)
    return root if len(root) >= _SHORTEST_ROOT else plain(word)[:_SHORTEST_ROOT]
