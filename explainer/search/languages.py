"""The human languages whose stop words and inflection are known."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import Stemmer

from explainer.resources import DATA, table
from explainer.search.words import plain


@dataclass(frozen=True)
class Language:
    code: str
    stop_words: frozenset[str]
    stem: Callable[[str], str]
    prefixes: bool
    """Inflection also changes the start of a word."""
    compounds: bool
    """Nouns are written together."""

    def stems(self, word: str) -> set[str]:
        # A stemmer's rules expect accents, which either the question or the file may lack.
        return {plain(self.stem(word)), self.stem(plain(word))}


def languages_of(words: list[str]) -> list[Language]:
    """English, the language of code, then those with the most stop words among `words`."""
    english, *others = _languages()
    typed = set(map(plain, words))
    most = max(len(typed & language.stop_words) for language in (english, *others))
    return [english, *(other for other in others if len(typed & other.stop_words) == most)]


@cache
def _languages() -> list[Language]:
    codes = [path.stem for path in (DATA / "search/languages").glob("*.toml")]
    return [_language(code) for code in sorted(codes, key=lambda code: (code != "en", code))]


def _language(code: str) -> Language:
    data = table(f"search/languages/{code}")
    return Language(
        code=code,
        stop_words=frozenset(plain(data["stop_words"]).split()),
        stem=Stemmer.Stemmer(data["stemmer"]).stemWord,
        prefixes=data.get("prefixes", False),
        compounds=data.get("compounds", False),
    )
