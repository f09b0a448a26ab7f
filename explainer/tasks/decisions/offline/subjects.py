"""Names what a statement is about, with words from around it where its own do not say."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from textwrap import shorten

from explainer.tasks.decisions.finding import Finding
from explainer.tasks.decisions.offline.blocks import INFORMAL_LEVEL, Span, TextBlock, sentences
from explainer.tasks.decisions.offline.languages import LAYOUT, Wording
from explainer.tasks.decisions.offline.outcomes import is_bare, reported
from explainer.tasks.decisions.offline.statements import Excerpt, Statement, subject_words
from explainer.tasks.decisions.words import content_words

_ENOUGH = 3  # telling words with which a text can be read by itself
_LONGEST = 200  # characters of a borrowed topic
_LOOK_BACK = 8  # sentences and topics that are tried
_NEAR, _FAR = 8, 40  # lines within which an unmarked topic is sure, and possible


def named(stated: Statement, wording: Wording) -> Finding:
    """Cites what it borrows. The finding's kind is "unnamed" if no subject can be had."""
    parts, known, is_named = _explained(stated, wording)
    enough = 1 if wording.routine.search(stated.text) else 2
    # Tasks and questions often come last, under a heading that is about something else.
    is_placed = (bool(stated.entry) or stated.role == "question") and len(known) >= _ENOUGH
    said, topics = content_words(stated.text[:_LONGEST]), list[Span]()
    for topic, span, is_sure in islice(_topics(stated, wording), _LOOK_BACK):
        words = _telling(topic, wording)
        is_quoted = any(topic in x for x, _ in parts)
        is_said = is_quoted or len(words & (known | said)) * 2 >= len(words)
        is_wanted = not is_said and (len(known) < enough or (is_sure and not is_placed))
        if is_wanted or not is_named:
            parts.insert(0, (f"{topic}:", span))
            known, is_named, topics = known | words, True, [*topics, span]
        is_placed |= is_wanted or (is_sure and not is_quoted)
    text = " ".join([*(x for x, _ in parts), stated.text]).rstrip(": ")
    finding = replace(stated.entry, text=text) if stated.entry else Finding(text=text)
    finding.spans, finding.topics = [stated.span, *(span for _, span in reversed(parts))], topics
    return finding if is_named else replace(finding, kind="unnamed")


def _explained(stated: Statement, wording: Wording) -> tuple[list[Excerpt], set[str], bool]:
    """Returns the earlier sentences that it needs, the words then known, and if they suffice."""
    text, is_routine = stated.text, wording.routine.search(stated.text)
    bare = not stated.entry and is_bare(text, wording)
    own = set() if bare and stated.role != "resolution" else _telling(text[:_LONGEST], wording)
    is_dependent = bare or (not is_routine and _refers_back(text, wording))
    is_weak = stated.before and len(own) < _ENOUGH and not is_routine
    is_verdict = bare and not wording.this.search(text)
    parts = _antecedent(stated, is_verdict, wording) if is_dependent or is_weak else []
    is_numbered = subject_words(text, wording) and re.search(r"\d", text)  # "Accepted Plan 12"
    stands = len(own) > (1 if bare else _ENOUGH) if is_dependent else own or is_numbered
    known = own.union(*(_telling(x, wording) for x, _ in parts))
    return parts, known, bool(parts or stands or stated.entry)


def _telling(text: str, wording: Wording) -> set[str]:
    """Leaves out initials, and words such as "report" that need others to mean anything."""
    return {x for x in subject_words(text, wording, "thin_words") if len(x.encode()) > 2}


def _refers_back(text: str, wording: Wording) -> bool:
    """Says whether a word such as "it" comes before the text has named anything."""
    if not (pronoun := wording.pronoun.search(next(sentences(text))[1])):
        return False
    before = text[: pronoun.start()]
    return len(_telling(before, wording)) < _ENOUGH - (": " in before or ", " in before)


def _antecedent(stated: Statement, is_verdict: bool, wording: Wording) -> list[Excerpt]:
    """Returns the proposal that a verdict answers, or the remarks that "this" points to."""
    remarks, parent = list[Excerpt](), stated.block.parent
    for text, span in islice(_earlier(stated, wording), _LOOK_BACK):
        words, text = _telling(text, wording), text if text[-1] in ".?!:" else f"{text}."
        if len(words) < (2 * _ENOUGH if wording.tally_words.search(text) else 1):
            continue
        if len(text) > 2 * _LONGEST or (is_verdict and reported(text, wording)):
            break  # What lies before another result is that one's.
        if is_verdict and wording.names_matter.search(text):
            return [(text, span)]
        remarks.insert(0, (text, span))
        if not (is_verdict or _refers_back(text, wording)):
            return remarks if len(remarks) < 3 and len(words) > 1 else []
    # A verdict on a short item is on that, but the last remark of a debate may be an objection.
    close = [x for x in remarks if x[1][1] >= stated.block.line - (not stated.before)]
    if close and parent and parent.shape == "item" and wording.names_matter.search(parent.text):
        close = [(f"{parent.text.rstrip('.: ')}:", parent.span())]  # The vote is on the whole list.
    return close if is_verdict and len(close) < 3 and len(stated.before) < 4 else []


def _earlier(stated: Statement, wording: Wording) -> Iterator[Excerpt]:
    """Yields the sentences before a statement in its part of the minutes, nearest first."""
    yield from stated.before
    headings = (x.text for x in stated.block.above[:2] if x.shape == "heading" and not x.is_title)
    if stated.role == "resolution" and any(len(_telling(x, wording)) >= _ENOUGH for x in headings):
        return  # Such a heading names the subject more surely than a remark in the debate.
    first = next((x for x in stated.block.above[:1] if x.shape == "paragraph"), stated.block)
    for block in stated.block.earlier or first.earlier:
        if block.children or (_is_title(block, wording) and not first.numbered):
            return
        yield from [(x, block.span(at, at + len(x))) for at, x in sentences(block.text)][::-1]


def _topics(stated: Statement, wording: Wording) -> Iterator[tuple[str, Span, bool]]:
    """Yields what a statement stands under, nearest first, and if that is surely its topic."""
    for place in _places(stated.block, wording):
        text, distance = next(sentences(place.text[: 4 * _LONGEST]))[1], stated.span[0] - place.line
        if place is stated.block:  # Its own opening counts if it is a title, or if "it" needs one.
            is_needed = stated.before and wording.pronoun.search(stated.text)
            text = x[0] if (x := LAYOUT["run_in"].match(text)) else text if is_needed else ""
            text = "" if stated.entry or place.spoken or text in stated.text else text
        is_marked = place.shape == "heading" and place.depth < INFORMAL_LEVEL
        is_outermost = place.shape == "item" and all(x.shape != "item" for x in place.above[:1])
        is_title = distance <= _NEAR and bool(LAYOUT["title"].fullmatch(text))
        is_sure = is_marked or is_outermost or is_title
        reaches = (is_marked or distance <= _FAR) and (is_outermost or not place.spoken)
        if (is_masthead := wording.masthead.search(text)) or place.is_title:
            is_sure, reaches = False, distance <= _NEAR and not (is_masthead and place.is_title)
        if reaches and _telling(text, wording) and not wording.no_topic.search(text):
            topic = shorten(LAYOUT["address"].sub("", text), _LONGEST, placeholder="…")
            yield topic.rstrip(".: "), place.span(0, len(text)), is_sure


def _places(block: TextBlock, wording: Wording) -> Iterator[TextBlock]:
    """Yields the block and those above it, each followed by any title that stands beside it."""
    for place in (block, *block.above):
        yield place
        is_heading = place.shape == "heading" and not wording.closing.kind(place.text)
        titles = (x for x in place.earlier if _is_title(x, wording))
        if title := None if is_heading or place.numbered else next(titles, None):
            ends_list = any(x.numbered and not x.children for x in title.earlier[:1])
            yield from [] if title.numbered and ends_list else [title]


def _is_title(block: TextBlock, wording: Wording) -> bool:
    text = block.text[:_LONGEST]
    opens_list = text[-1] == ":" and any(x.shape == "item" for x in block.children[:1])
    is_plain = block.shape == "paragraph" and not opens_list
    is_short = is_plain and LAYOUT["title"].fullmatch(text) and not wording.no_title.search(text)
    return block.numbered or block.shape == "heading" or bool(is_short)
