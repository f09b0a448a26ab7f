"""Reads an outcome from the words that report a group's act, and not from the matter decided."""

import re
from typing import cast

from explainer.tasks.decisions.finding import Outcome
from explainer.tasks.decisions.offline.blocks import sentences
from explainer.tasks.decisions.offline.languages import LAYOUT, Wording
from explainer.tasks.decisions.offline.statements import Label, subject_words
from explainer.tasks.decisions.words import specific_words

_REACH = 300  # characters on either side of an act that can bear on it


def reported(sentence: str, wording: Wording) -> Outcome | None:
    """Returns the outcome that `sentence` reports as a fact of this meeting, if it reports one."""
    if sentence.endswith("?"):
        return None
    signs = _verdicts(sentence, wording)
    if act := next((x for x in wording.acts.finditer(sentence) if _is_real(x, wording)), None):
        outcome, rest = _kind(act), sentence[act.end() :][:_REACH].strip(" ,:.!")
        matter = wording.matters.search(rest) if outcome == "adopted" else None
        signs = signs - {"adopted"} | {_kind(matter)} if matter else signs | {outcome}
    is_put_off = signs == {"adopted"} and wording.postponing.search(sentence)
    return "deferred" if is_put_off else agreed(signs)


def recorded(label: Label, wording: Wording) -> Outcome:
    """Returns the outcome of a text that a label or a column has marked as a decision."""
    first, *later = (sentence for _, sentence in sentences(label.text))
    verdict, answer = wording.verdicts.match(label.word), wording.answers.match(first)
    if match := verdict if verdict and verdict.lastgroup != "adopted" else answer:
        return _kind(match)
    matter = wording.matters.search(first[:_REACH].rstrip(" .!"))
    if outcome := reported(first, wording) or (matter and _kind(matter)):
        return outcome
    is_doubtful = label.role == "conclusion" and wording.doubt.search(label.text)
    is_reversed = any(reported(sentence, wording) not in (None, "adopted") for sentence in later)
    return "unclear" if is_doubtful or is_reversed else "adopted"


def agreed(signs: set[Outcome]) -> Outcome | None:
    return "unclear" if len(signs) > 1 else next(iter(signs), None)


def is_bare(text: str, wording: Wording) -> bool:
    """Says whether `text` is only a result, whose subject must be found elsewhere."""
    opening = LAYOUT["clause_end"].split(text, 1)[0]
    is_verdict = _verdicts(opening, wording) and not text[len(opening) :].startswith(":")
    refers_back = wording.refers_back.match(text) or wording.answers.match(text)
    return bool(is_verdict or refers_back) or not subject_words(text, wording)


def _verdicts(sentence: str, wording: Wording) -> set[Outcome]:
    """Returns the outcomes of the clauses that are only a verdict, as in "Budget: approved"."""
    signs = set()
    for clause in (
        re.sub(r"^[^\w☐]+", "", clause) for clause in LAYOUT["clause_end"].split(sentence)
    ):
        if match := wording.verdicts.match(clause):
            rest = clause[match.end() :].lstrip()
            if wording.after_verdict.match(rest) or not specific_words(rest):
                signs |= {_kind(x) for x in (match, wording.verdicts.match(rest)) if x}
    is_unreal = signs and (wording.retold.search(sentence) or wording.supposing.match(sentence))
    return set() if is_unreal else signs


def _is_real(act: re.Match[str], wording: Wording) -> bool:
    """Rules out a wish, a denial, an opinion, a motion's own words, and another meeting's act."""
    before, after = act.string[max(0, act.start() - _REACH) : act.start()], act.end() + 30
    near = before[-25:] if wording.own_act.search(act[0]) else before[-120:]
    return not (
        wording.unreal_before.search(LAYOUT["clause_end"].split(near)[-1])
        or wording.supposing.match(before)
        or wording.opens_quotation.search(before)
        or wording.unreal.search(act.string[act.start() : after + 20])
        or wording.opinion.match(act.string[act.start() : after + _REACH])
        or wording.retold.search(before[-120:] + act.string[act.start() : after])
    )


def _kind(match: re.Match[str]) -> Outcome:
    return cast(Outcome, match.lastgroup)
