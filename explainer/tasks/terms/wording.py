"""Gives the audit its word lists, its dictionary and its stems."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from explainer.corpus.document import Document
from explainer.errors import ExplainerError
from explainer.runtime.resources import table

# Uses among the 1.6 billion words that the dictionary was counted from.
_ORDINARY, _COMMON = 100, 10_000


def wording() -> dict[str, Any]:
    return table("terms/wording")


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(wording()[name].split())


def stop_words() -> frozenset[str]:
    return word_list("stop_words")


def is_listed(word: str) -> bool:
    """Says whether the dictionary has this word at all."""
    return word.lower() in _frequencies()


def is_ordinary(word: str) -> bool:
    """Says whether everyday English has this word: rest and must, but not json or github."""
    return _frequencies().get(word.lower(), 0) >= _ORDINARY


def is_common(word: str) -> bool:
    """Says whether the word is so usual that in capitals it is emphasis and no acronym."""
    return _frequencies().get(word.lower(), 0) >= _COMMON


@cache
def _frequencies() -> dict[str, int]:
    from spellchecker import SpellChecker

    return SpellChecker().word_frequency.dictionary


def inflections(
    terms: Sequence[str], documents: Iterable[Document], language: str
) -> dict[str, list[str]]:
    """Returns each term with its last word replaced by each word of the text that has its stem."""
    import Stemmer

    try:
        stemmer = Stemmer.Stemmer(language.lower())
    except KeyError:
        known = ", ".join(Stemmer.algorithms())
        raise ExplainerError(f"--stem does not know {language!r}. Use one of: {known}.") from None
    vocabulary = sorted({w for d in documents for w in re.findall(r"[^\W\d_]+", d.text.lower())})
    by_stem = defaultdict(list)
    for word, stem in zip(vocabulary, stemmer.stemWords(vocabulary), strict=True):
        by_stem[stem].append(word)
    found = {}
    for term in terms:
        head, space, last = term.rpartition(" ")
        found[term] = [head + space + word for word in by_stem[stemmer.stemWord(last.lower())]]
    return found
