"""Word lists and stems for the audit."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from explainer.corpus.document import Document
from explainer.errors import ExplainerError
from explainer.runtime.resources import table


@cache
def stop_words() -> frozenset[str]:
    return frozenset(table("terms")["stop_words"].split())


def inflections(
    terms: Sequence[str], documents: Iterable[Document], language: str
) -> dict[str, list[str]]:
    """Each term again, ending in each word of the documents that shares its last word's stem."""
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
