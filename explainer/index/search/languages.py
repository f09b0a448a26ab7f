"""The human languages whose stop words and inflection are known."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import Stemmer

from explainer.index.search.words import plain
from explainer.runtime.resources import DATA, table


@dataclass(frozen=True)
class Language:
    code: str
    stop_words: frozenset[str]
    stem: Callable[[str], str]
    spellings: tuple[tuple[re.Pattern[str], str], ...]
    """Rewrites from another spelling to the one that the stemmer knows."""
    prefixes: bool
    """Inflection also changes the start of a word."""
    compounds: bool
    """Nouns are written together."""

    def stems(self, word: str) -> set[str]:
        # A stemmer's rules expect accents, which either the question or the file may lack.
        forms = {word, plain(word), *(old.sub(new, word) for old, new in self.spellings)}
        return {plain(self.stem(form)) for form in forms}


def languages_of(words: list[str]) -> list[Language]:
    """English, the language of code, then those with the most stop words among `words`.

    Bare keywords tie at none, and so are stemmed in every language.
    """
    english, *others = _languages()
    typed = set(map(plain, words))
    most = max(len(typed & language.stop_words) for language in (english, *others))
    found = [other for other in others if len(typed & other.stop_words) == most]
    if most == 1:  # one short word, such as `os`, is as likely a name
        found = [
            replace(other, stop_words=frozenset(word for word in other.stop_words if len(word) > 2))
            for other in found
        ]
    return [english, *found]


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
        spellings=tuple((re.compile(old), new) for old, new in data.get("spellings", ())),
        prefixes=data.get("prefixes", False),
        compounds=data.get("compounds", False),
    )
