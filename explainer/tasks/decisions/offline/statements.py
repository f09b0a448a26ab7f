"""Defines what a block may state, and finds a statement's label and its subject."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from explainer.tasks.decisions.finding import Finding, Outcome
from explainer.tasks.decisions.offline.blocks import Span, TextBlock
from explainer.tasks.decisions.offline.languages import LAYOUT, Wording
from explainer.tasks.decisions.offline.votes import Vote
from explainer.tasks.decisions.words import specific_words

Excerpt = tuple[str, Span]
Role = Literal[
    "topic",  # a heading or a numbered item, which may end a section
    "motion",  # it is reported even if nothing comes of it
    "proposal",  # it is reported only with a result
    "suggestion",  # a proposal in passing, which only a result close by can answer
    "resolution",  # a labelled decision, which stands unless a result says otherwise
    "result",  # words or a count that report the group's act
    "ballot",  # one line of a count or a roll call
    "sign",  # talk of a vote or its result, which settles nothing by itself
    "action",  # its `entry` is the finished finding
    "question",  # a matter that is left open
]


@dataclass(frozen=True)
class Statement:
    role: Role
    block: TextBlock
    text: str
    span: Span
    outcome: Outcome | None = None
    vote: Vote | None = None
    before: tuple[Excerpt, ...] = ()  # the last few sentences of its block, nearest first
    entry: Finding | None = None


class Label(NamedTuple):
    role: str
    word: str
    text: str


def read_label(text: str, wording: Wording) -> Label | None:
    """Finds the label in "Decision: …", "#agreed …", "RESOLVED, that …" and "… #decision"."""
    rest, _, tag = text.rpartition(" #")
    if rest and (role := wording.labels.kind(tag)):
        return Label(role, tag, rest)
    marked = LAYOUT["label_start"].sub("", text)
    text = marked.lstrip("#!")
    if not (match := wording.labels.match(text[:200])):
        return None
    word, end = text[: match.end()], LAYOUT["label_end"].match(text, match.end())
    if end and end["dash"] and wording.verdicts.kind(word):
        return None  # In "Rejected - too dear", a reason follows the verdict, and no subject.
    is_label = end or marked != text or (word.isupper() and len(word) > 2 and not text.isupper())
    rest = text[(end or match).end() :].lstrip(" ,")
    return Label(str(match.lastgroup), word, rest) if is_label else None


@lru_cache(maxsize=256)
def subject_words(text: str, wording: Wording, *also_empty: str) -> set[str]:
    """Returns the words that say what was decided, which the names of movers and voters do not."""
    for mover in reversed(list(wording.mover.finditer(text[:600]))):
        text = f"{text[: mover.start()]}\0{text[mover.end() :]}"
    return specific_words(LAYOUT["movers"].sub(" ", text), *also_empty)
