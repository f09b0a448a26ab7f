"""Names what a statement is about, with words from around it where its own do not say."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from textwrap import shorten

from explainer.tasks.decisions.finding import Finding
from explainer.tasks.decisions.offline.blocks import INFORMAL_LEVEL, TextBlock, sentences
from explainer.tasks.decisions.offline.languages import Wording
from explainer.tasks.decisions.offline.outcomes import is_bare, reported
from explainer.tasks.decisions.offline.statements import Excerpt, Statement, subject_words

_RUN_IN = re.compile(r"(?:(?![a-z]{3}\. )[^:?]){3,80}?(?=: | [-–—] )")  # "Roof: Bo got a quote…"
_TITLE = re.compile(r"(?![a-z])(?:[^\s:]+ ){0,7}\S*[\w)]:?")
_CLEAR, _FAIR = 7, 3  # telling words with which a text needs no topic, and can do without one
_LONGEST = 200  # characters of a borrowed topic
_LOOK_BACK = 8  # sentences that may hold a proposal, and blocks that may be a title
_CLOSE, _FAR = 8, 40  # lines that a heading such as "Minutes", and any unmarked one, reaches


def named(stated: Statement, wording: Wording) -> Finding:
    """Cites what it borrows. The finding's kind is "unnamed" if no subject can be had."""
    text, role = stated.text, stated.role
    bare = not stated.entry and is_bare(text, wording)
    own = set() if bare and role != "resolution" else _telling(text, wording)
    is_dependent = bare or _refers_back(text, wording)
    topics = list(islice(_topics(stated, is_dependent or len(own) < _FAIR, wording), 2))
    is_headed = bare and topics and wording.names_matter.search(topics[0][0])
    parts = _antecedent(stated, bare, wording) if is_dependent and not is_headed else []
    is_numbered = subject_words(text, wording) and re.search(r"\d", text)  # "Accepted Plan 12"
    is_named = parts or (len(own) > (1 if bare else _FAIR) if is_dependent else own or is_numbered)
    is_named = is_named or (stated.entry and " " in text)  # A task or a row is short by nature.
    known = own.union(*(_telling(x, wording) for x, _ in parts))
    for at, (topic, span) in enumerate(topics):
        words, enough = _telling(topic, wording), 2 if at or stated.entry else _CLEAR
        is_said = is_named and len(words & known) * 2 >= min(len(words), len(known)) > 0
        if is_said or (len(known) >= enough and (at or not is_dependent)):
            break
        parts.insert(0, (f"{topic}:", span))
        known, is_named = known | words, True
    text = " ".join([*(x for x, _ in parts), text]).rstrip(": ")
    finding = replace(stated.entry, text=text) if stated.entry else Finding(text=text)
    finding.spans = [stated.span, *(span for _, span in reversed(parts))]
    finding.kind = "unnamed" if not is_named else "question" if role == "question" else finding.kind
    return finding


def _telling(text: str, wording: Wording) -> set[str]:
    """Leaves out initials, and words such as "report" that need others to mean anything."""
    return {x for x in subject_words(text, wording, "thin_words") if len(x.encode()) > 2}


def _refers_back(text: str, wording: Wording) -> bool:
    pronoun = wording.pronoun.search(text)
    before = text[: pronoun.start()] if pronoun else ""
    return bool(pronoun) and len(_telling(before, wording)) < (1 if ": " in before else _FAIR)


def _antecedent(stated: Statement, bare: bool, wording: Wording) -> list[Excerpt]:
    """Returns the proposal that a verdict answers, or the remarks that "this" points to."""
    remarks: list[Excerpt] = []
    for text, span in islice(_earlier(stated, wording), _LOOK_BACK):
        words, text = _telling(text, wording), text if text[-1] in ".?!:" else f"{text}."
        if len(words) < (_CLEAR if wording.tally_words.search(text) else 1):
            continue
        if len(text) > 2 * _LONGEST or (bare and reported(text, wording)):
            break  # What lies before another result is that one's.
        if bare and wording.names_matter.search(text):
            return [(text, span)]
        remarks.insert(0, (text, span))
        if not (bare or _refers_back(text, wording)):
            return remarks if len(remarks) < 3 and len(words) >= _FAIR else []
    # A verdict on a short item is on that, but the last remark of a debate may be an objection.
    own = [x for x in remarks if x[1][0] >= stated.block.line]
    return own if bare and len(own) < 3 and len(stated.before) < 4 else []


def _earlier(stated: Statement, wording: Wording) -> Iterator[Excerpt]:
    """Yields the sentences before a statement in its part of the minutes, nearest first."""
    yield from stated.before
    for block in _siblings(stated.block):
        if block.children or (_is_title(block, wording) and not stated.block.numbered):
            return
        yield from [(x, block.span(at, at + len(x))) for at, x in sentences(block.text)][::-1]


def _topics(stated: Statement, is_needed: bool, wording: Wording) -> Iterator[Excerpt]:
    """Yields what a statement stands under, nearest first. Only need justifies a doubtful one."""
    for place in _places(stated.block, wording):
        run_in, distance = _RUN_IN.match(place.text), stated.span[0] - place.line
        text = next(sentences(place.text[: 4 * _LONGEST]))[1]
        if place is stated.block or (run_in and len(text) > _LONGEST):
            text = run_in[0] if run_in and run_in[0] not in stated.text else ""
        is_marked = place.shape == "heading" and place.depth < INFORMAL_LEVEL
        is_masthead = place.is_title or wording.masthead.search(text)
        reach = _CLOSE if is_masthead else distance if is_marked else _FAR
        is_sure = not is_masthead and (is_marked or (_TITLE.fullmatch(text) and distance <= _CLOSE))
        is_topic = _telling(text, wording) and not (place.spoken or wording.no_topic.search(text))
        if is_topic and distance <= reach and (is_needed or is_sure):
            yield shorten(text, _LONGEST, placeholder="…").rstrip(".:"), place.span(0, len(text))


def _places(block: TextBlock, wording: Wording) -> Iterator[TextBlock]:
    """Yields the block and those above it, each followed by any unmarked title before it."""
    for place in (block, *block.above):
        yield place
        earlier = () if place.shape == "heading" or place.numbered else _siblings(place)
        if title := next((x for x in earlier if _is_title(x, wording)), None):
            ends_list = title.numbered and (x := title.previous) and x.numbered and not x.children
            yield from [] if ends_list else [title]


def _siblings(block: TextBlock) -> Iterator[TextBlock]:
    for _ in range(_LOOK_BACK):
        if block.previous:
            yield (block := block.previous)


def _is_title(block: TextBlock, wording: Wording) -> bool:
    text = block.text[:_LONGEST]
    is_other = block.shape != "paragraph" or (block.children and text[-1] == ":")
    return block.numbered or bool(
        not is_other and _TITLE.fullmatch(text) and not wording.no_title.search(text)
    )
