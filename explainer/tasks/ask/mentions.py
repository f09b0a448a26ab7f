"""Finds the symbols and files that a question names, and what code knows of them."""

import re
from collections.abc import Iterator

from explainer.index.references import CodeIndex
from explainer.runtime.resources import table
from explainer.tasks.about.facts import Facts, gather
from explainer.tasks.about.target import meanings
from explainer.tasks.ask import Ask
from explainer.tasks.base import Inquiry

_MOST_TRIED = 8
_MOST_SUBJECTS = 2
_MOST_MEANINGS = 5  # a name with more says too little of what is meant
_WORD = r"[\w$](?:[\w$]|(?:[./#:-]|::)(?=[\w$]))*+"


def facts_for(inquiry: Inquiry[Ask]) -> list[Facts]:
    names = list(dict.fromkeys(_names(inquiry.request.question)))[:_MOST_TRIED]
    index, found = CodeIndex(inquiry.corpus, inquiry.context), list[Facts]()
    for name in names:
        candidates = meanings(inquiry.corpus, index, name)
        if 0 < len(candidates) <= _MOST_MEANINGS and len(found) < _MOST_SUBJECTS:
            found.append(gather(inquiry, index, name, candidates))
    return found


def asks_for_facts(question: str) -> bool:
    """Says whether the question is one that the facts answer, such as "Who calls fire?"."""
    return any(_cued(question, "answered"))


def _names(question: str) -> Iterator[str]:
    """Yields the words that are written as code, or stand where only a name would."""
    yield from _cued(question, "answered")
    yield from _cued(question, "named")
    for word in re.finditer(rf"(`)?({_WORD})(\(\))?", question):
        is_capital = re.match(r"[A-Z]+[a-z]", word[2]) and re.search(
            r"[\w,] $", question[: word.start()]
        )
        if word[1] or word[3] or is_capital or re.search(r"[_./:#]|[a-z][A-Z]", word[2]):
            yield word[2]


def _cued(question: str, group: str) -> Iterator[str]:
    name = rf"(?:the (?:function |method |class |file |module )?)?`?(?P<name>{_WORD})(?:\(\))?`?"
    name += "(?: function| method| class| file| module)?"
    for cue in table("code/questions")[group]:
        for found in re.finditer(rf"\b{cue.replace('NAME', name)}", question, re.IGNORECASE):
            yield found["name"]
