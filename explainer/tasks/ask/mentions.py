"""Finds the symbols and files that a question names, and what code knows of them."""

import re
from collections.abc import Iterator

from explainer.corpus.document import Corpus
from explainer.index.languages import language_of
from explainer.index.references import CodeIndex
from explainer.runtime.resources import table
from explainer.tasks.about.facts import Facts, gather
from explainer.tasks.about.target import meanings
from explainer.tasks.ask import Ask
from explainer.tasks.base import Inquiry

_MOST_TRIED = 8
_MOST_SUBJECTS = 3
_MOST_MEANINGS = 5  # a name with more says too little of what is meant
_COMMON = 300_000  # characters of source that hold a word, such as the project's own name
_WORD = r"[\w$](?:[\w$]|(?:[./#:-]|::)(?=[\w$]))*+"


def facts_for(inquiry: Inquiry[Ask]) -> list[Facts]:
    corpus, question = inquiry.corpus, inquiry.request.question
    index, found = CodeIndex(corpus, inquiry.context), list[Facts]()
    for name in list(dict.fromkeys(_names(question, corpus)))[:_MOST_TRIED]:
        candidates, room = meanings(corpus, index, name), _MOST_SUBJECTS - len(found)
        if len(candidates) <= room and asks_for_facts(question):
            found += [gather(inquiry, index, name, [candidate]) for candidate in candidates]
        elif room and 0 < len(candidates) <= _MOST_MEANINGS:
            found.append(gather(inquiry, index, name, candidates))
    return found


def asks_for_facts(question: str) -> bool:
    """Says whether the question is one that the facts answer, such as "Who calls fire?"."""
    return any(_cued(question, "answered"))


def _names(question: str, corpus: Corpus) -> Iterator[str]:
    """Yields the words that are written as code, or stand where only a name would."""
    yield from _cued(question, "answered")
    yield from _cued(question, "named")
    for found in re.finditer(rf"(`)?({_WORD})(\(\))?", question):
        tick, word, brackets = found.groups()
        if tick or brackets or re.search(r"[_./:#]|[a-z][A-Z]", word):
            yield word
        elif re.match(r"[A-Z]+[a-z]", word) and re.search(r"[\w,] $", question[: found.start()]):
            sources = (d.text for d in corpus.documents.values() if language_of(d))
            if sum(len(text) for text in sources if word in text) < _COMMON:
                yield word


def _cued(question: str, group: str) -> Iterator[str]:
    name = rf"(?:the (?:function |method |class |file |module )?)?`?(?P<name>{_WORD})(?:\(\))?`?"
    name += "(?: function| method| class| file| module)?"
    for cue in table("code/questions")[group]:
        for found in re.finditer(rf"\b{cue.replace('NAME', name)}", question, re.IGNORECASE):
            yield found["name"]
