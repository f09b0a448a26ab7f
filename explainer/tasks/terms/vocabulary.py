"""Counts the words, pairs of words and noun phrases of the prose."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from explainer.corpus.document import Document
from explainer.runtime import workers
from explainer.runtime.context import RunContext
from explainer.tasks.terms import contexts
from explainer.tasks.terms.wording import stop_words, word_list

_LONGEST_PHRASE = 3
_TOKEN = re.compile(r"\w+(?:['’.-]\w+)*|\n\s*\n|[^\w\s]")
_PROSE_RUN = re.compile(b"\0+")
_GAP = "."


class Vocabulary(NamedTuple):
    words: Counter[str]
    pairs: Counter[str]
    """Two words in a row, where the prose also has them as one."""
    phrases: Counter[str]
    """What stands between a word such as "the" and the next stop word or punctuation."""


def vocabulary(documents: Sequence[Document], context: RunContext) -> Vocabulary:
    found = Vocabulary(Counter(), Counter(), Counter())
    texts = list(workers.each(_words, documents, context, "Listing words"))
    for text in texts:
        found.words.update(text.split(" "))
    known = {word.lower() for word in found.words if word.isalpha()}
    for done, text in enumerate(texts):
        context.tick("Listing phrases", done, len(texts))
        words = text.split(" ")
        found.pairs.update(f"{a} {b}" for a, b in pairwise(words) if (a + b).lower() in known)
        found.phrases.update(_phrases(words))
    return found


def _words(document: Document) -> str:
    """Returns the words of the prose, with a mark wherever two are not next to each other."""
    runs = _PROSE_RUN.finditer(contexts.contexts(document))
    prose = f" {_GAP} ".join(document.text[run.start() : run.end()] for run in runs)
    return " ".join(token if token[0].isalpha() else _GAP for token in _TOKEN.findall(prose))


def _phrases(words: list[str]) -> Iterator[str]:
    determiners, ends = word_list("determiners"), stop_words() | word_list("phrase_ends") | {_GAP}
    for at, word in enumerate(words):
        if word.lower() in determiners:
            following = [*words[at + 1 : at + 2 + _LONGEST_PHRASE], _GAP][: _LONGEST_PHRASE + 1]
            if length := next((n for n, w in enumerate(following) if w.lower() in ends), 0):
                yield " ".join(following[:length])
