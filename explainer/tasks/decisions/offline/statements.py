"""Defines what a block may state, and finds a statement's label and its subject."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from explainer.tasks.decisions.finding import Finding, Outcome
from explainer.tasks.decisions.offline.blocks import Span, TextBlock, sentences
from explainer.tasks.decisions.offline.languages import Wording, specific_words
from explainer.tasks.decisions.offline.votes import Vote

Subject = tuple[str, Span]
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

CLAUSE = re.compile(r"[:;,|→(]|\s[-–—]+>?\s|[-=]>|\. | (?=[☐☑☒])")
_LEAD = re.compile(r"^[^\w#!☐]{0,6}(?:(?:\d{1,2}\.){1,3}\d{0,2} |[IVX]{1,4}\. )?")
_NUMBER = r"(?: ?(?:#|[Nn][or°º]\.? ?)?\(?\d[\w./-]{0,14}\)?)?(?: \([^()]{1,40}\))?"
_LABEL_END = re.compile(rf"{_NUMBER}(?: ?[:：]+ ?|(?P<dash>\.? ?[-–—]+ )| ?$)")
_ASIDE = re.compile(r"\((?:[A-Z][a-z]++(?:, | and | )?){1,8}\)|^[A-Z][\w ]{1,20}(?=; [Ss]econd)")
_LONGEST_SUBJECT = 250


@dataclass(frozen=True)
class Statement:
    role: Role
    block: TextBlock
    text: str
    span: Span
    outcome: Outcome | None = None
    vote: Vote | None = None
    before: Subject | None = None  # the last sentence of its block that named a subject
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
    marked = _LEAD.sub("", text)
    text = marked.lstrip("#!")
    if not (match := wording.labels.match(text[:200])):
        return None
    word, end = text[: match.end()], _LABEL_END.match(text, match.end())
    if end and end["dash"] and wording.verdicts.kind(word):
        return None  # In "Rejected - too dear", a reason follows the verdict, and no subject.
    is_label = end or marked != text or (word.isupper() and len(word) > 2 and not text.isupper())
    rest = text[(end or match).end() :].lstrip(" ,")
    return Label(str(match.lastgroup), word, rest) if is_label else None


@lru_cache(maxsize=64)
def subject_words(text: str, wording: Wording) -> set[str]:
    """Returns the words that say what was decided, which the names of movers and voters do not."""
    text = _ASIDE.sub("", text)
    if wording.mover.search(text):
        clauses = CLAUSE.split(text.replace(": ", " "))
        unnamed = (re.sub(r"\b[A-Z]\S*", "", x) if wording.mover.search(x) else x for x in clauses)
        text = " ".join(unnamed)
    return specific_words(text)


def find_subjects(stated: Statement, is_needed: bool, wording: Wording) -> Iterator[Subject]:
    """Yields the sentence before, the items and headings above, and if need be earlier blocks."""
    yield from [stated.before] if stated.before else []
    for place in _places(stated.block, is_needed and not stated.before, wording):
        text = place.text[: 2 * _LONGEST_SUBJECT]
        text = next(sentences(text))[1] if len(text) > _LONGEST_SUBJECT else text
        words = subject_words(x.text if (x := read_label(text, wording)) else text, wording)
        is_named = any(len(word.encode()) > 2 for word in words)  # unlike initials or a code
        if is_named and not (place.spoken or wording.minutes_title.search(text)):
            yield f"{text.rstrip('.:')}:", place.span(0, len(text))


def _places(block: TextBlock, is_needed: bool, wording: Wording) -> Iterator[TextBlock]:
    earlier = block.previous or (block.parent and block.parent.previous)
    for above in (x for x in block.above if not x.is_title):
        # A "Conclusion" may have the same rank as the heading that it concludes.
        is_beside = above.shape == "heading" and wording.labels.kind(above.text)
        yield x if is_beside and (x := above.previous) and x.shape == "heading" else above
    for _ in range(3 * is_needed):
        if earlier and earlier.shape == "paragraph":
            yield earlier
            earlier = earlier.previous
    yield from (x for x in block.above if x.is_title and is_needed)  # It is about the whole file.
