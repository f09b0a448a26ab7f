"""Reduces statements to findings, by joining each result to its motion or its topic."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import chain, pairwise

from explainer.tasks.decisions.finding import Finding
from explainer.tasks.decisions.offline.blocks import TextBlock
from explainer.tasks.decisions.offline.details import add_terms
from explainer.tasks.decisions.offline.languages import Wording
from explainer.tasks.decisions.offline.outcomes import agreed, is_bare
from explainer.tasks.decisions.offline.statements import (
    Outcome,
    Statement,
    find_subject,
    subject_words,
)
from explainer.tasks.decisions.offline.votes import Vote, add_up, threshold

_NEAR = 4  # lines, at most, between two statements of one result
_PROPOSED = ("motion", "proposal", "suggestion")


@dataclass
class _Business:
    """Holds one matter before the meeting, and all that has been said of its fate."""

    opened: Statement
    finding: Finding
    said: set[Outcome] = field(default_factory=set)
    vote: Vote | None = None
    needed: Fraction | None = None
    was_voted_on: bool = False

    @property
    def is_open(self) -> bool:
        return self.opened.role in _PROPOSED and not (self.said or self.vote)


def reduce(statements: Iterable[Statement], wording: Wording) -> list[Finding]:
    others, business = list[Finding](), list[_Business]()
    floor: list[_Business] = []  # the latest business, and then any motion that it interrupted
    for stated in _counted(statements):
        waiting = [x for x in floor if x.is_open and x.opened.role in ("motion", "proposal")][-1:]
        candidates = waiting + floor if floor and floor[0].said and stated.outcome else floor
        if stated.role == "entry" and stated.entry:
            others.append(stated.entry)
        elif stated.role == "topic":
            floor = [x for x in floor if _goes_on(x, stated.block)]
        elif item := next((x for x in candidates if _is_about(stated, x, wording)), None):
            _add(item, stated, wording)
        elif stated.role == "suggestion" and waiting:
            continue
        elif stated.role not in ("sign", "ballot") and (item := _open(stated, wording)):
            is_aside = stated.role not in _PROPOSED or wording.amendment.search(stated.text)
            floor = [item, *(x for x in waiting if is_aside and x.opened.role == "motion")]
            floor[-1].was_voted_on |= len(floor) > 1 and stated.role not in _PROPOSED
            business.append(item)
    kept = (_close(x, wording) for x in business if x.opened.role == "motion" or not x.is_open)
    decisions = [finding for finding in kept if not wording.procedure.search(finding.text)]
    return sorted(others + decisions, key=lambda finding: finding.spans[0])


def _counted(statements: Iterable[Statement]) -> Iterator[Statement]:
    """Makes one statement of the neighbouring lines of a count or a roll call."""
    run: list[Statement] = []
    for this, after in pairwise(chain(statements, [None])):
        if this and this.role != "ballot":
            yield this
        elif this:
            run.append(this)
            if not (after and after.role == "ballot" and after.span[0] - this.span[1] < 3):
                if vote := add_up([ballot.vote for ballot in run if ballot.vote]):
                    span = run[0].span[0], run[:6][-1].span[1]
                    role = "result" if all(x.vote and x.vote.named for x in run) else "ballot"
                    yield Statement(role, run[0].block, vote.text, span, vote=vote)
                run = []


def _goes_on(item: _Business, topic: TextBlock) -> bool:
    """Says whether open business outlasts a heading or a numbered item, being in its section."""
    home: TextBlock | None = item.opened.block
    while home and home.shape != "heading" and not (home.numbered and topic.numbered):
        home = home.parent
    is_inside = home and not (home.is_title or home.numbered)
    return bool(
        home and is_inside and item.is_open and (topic.numbered or home.depth < topic.depth)
    )


def _is_about(stated: Statement, item: _Business, wording: Wording) -> bool:
    text, opened, vote = stated.text, item.opened, stated.vote
    is_near = stated.block is opened.block or stated.span[0] - item.finding.spans[0][1] <= _NEAR
    is_recount = (
        vote
        and item.vote
        and None not in (vote.ayes, item.vote.ayes)
        and vote[1:3] != item.vote[1:3]
    )
    is_stale = opened.role == "suggestion" and item.is_open and not is_near
    if stated.entry or stated.role in ("proposal", "suggestion") or is_recount or is_stale:
        return False
    if stated.role in ("sign", "ballot"):
        return stated.role == "sign" or opened.role == "motion" or item.was_voted_on
    words, known = subject_words(text, wording), subject_words(item.finding.text, wording)
    restates = len(words & known) * 2 >= min(len(words), len(known)) > 0
    if stated.role == "motion":
        is_same = restates and item.is_open and not wording.amendment.search(text)
        return is_same or not (words or item.said)
    is_formal = not item.said and bool(vote or wording.formal.search(text))
    if stated.block is opened.block and text in opened.text:
        return True
    if not is_bare(text, wording):
        is_pending = not item.said and (
            opened.role != "resolution" or opened.block.shape == "heading"
        )
        return is_pending and (restates or len(words) < (4 if is_near and is_formal else 2))
    # A verdict below a later list item, or after a later sentence, is on that.
    parent = stated.block.parent
    own = stated.before or (
        parent and parent.shape != "heading" and find_subject(stated, False, wording)
    )
    return is_formal or (not (own and own[1][0] > opened.span[1]) and (is_near or not item.said))


def _open(stated: Statement, wording: Wording) -> _Business | None:
    """Starts new business. A statement with no subject takes the nearest one, and cites it."""
    words, parent = subject_words(stated.text, wording), stated.block.parent
    if stated.role == "motion" and not words:  # It names only the mover.
        stated = replace(stated, role="proposal", text="")
    finding = replace(stated.entry or Finding(text=stated.text), spans=[stated.span])
    # What stands below an item or a conclusion is written to be read with its topic.
    is_nested = parent and (
        parent.shape != "heading" or wording.labels.kind(parent.text) == "conclusion"
    )
    most = (
        6
        if wording.pronoun.search(stated.text)
        else 3
        if is_nested or stated.outcome in ("rejected", "unclear")
        else 1
    )
    bare = is_bare(stated.text, wording)
    if not stated.entry and stated.role != "suggestion" and (bare or len(words) <= most):
        subject = find_subject(stated, bare, wording)
        if subject and (bare or not words & subject_words(subject[0], wording)):
            finding.text = f"{subject[0]} {stated.text}".rstrip(": ")
            finding.spans.append(subject[1])
        elif bare and not (words and stated.role == "resolution"):
            return None
    said = {stated.outcome} if stated.outcome and stated.role == "result" else set()
    vote = None if stated.role in _PROPOSED else stated.vote
    return _Business(stated, finding, said, vote, threshold(stated.text, wording))


def _add(item: _Business, stated: Statement, wording: Wording) -> None:
    finding, text = item.finding, stated.text
    item.needed = item.needed or threshold(text, wording)
    if stated.role == "motion":
        if item.is_open and subject_words(text, wording):
            item.opened, finding.text, finding.spans = stated, text, [stated.span]
    elif stated.role == "sign" and not (stated.outcome and item.is_open):
        item.was_voted_on = True
    else:
        is_whole = len(subject_words(text, wording)) > 1 and not is_bare(text, wording)
        if (
            item.is_open
            and is_whole
            and (stated.role == "resolution" or item.opened.role != "motion")
        ):
            item.opened, finding.text, finding.spans = stated, text, []  # It restates its proposal.
        elif not (
            item.said
            or text in finding.text
            or "resolution" == item.opened.role
            or stated.role == "ballot"
        ):
            finding.text = f"{finding.text.rstrip('.: ')}. {text}"
        finding.spans = [stated.span, *finding.spans[-_NEAR:]]
        item.said |= (
            {stated.outcome}
            if stated.outcome and (stated.role != "resolution" or item.opened is not stated)
            else set()
        )
        item.vote = stated.vote if stated.vote and not (item.vote and item.vote.ayes) else item.vote


def _close(item: _Business, wording: Wording) -> Finding:
    opened, vote, said = item.opened, item.vote, agreed(item.said)
    counted = vote.outcome(item.needed) if vote else None
    outcome = said or counted or ("unclear" if vote else None)
    if vote and vote.ayes is not None and counted and said in ("adopted", "rejected"):
        # A majority can fall short of a threshold, and "lost 5-2" puts the winners first.
        is_explained = said == "rejected" and (item.needed or not vote.named)
        outcome = said if said == counted or is_explained else "unclear"
    if opened.role == "resolution" and (
        outcome in (None, "adopted") or (not said and opened.outcome != "adopted")
    ):
        outcome = opened.outcome
    elif (
        outcome == "adopted" and opened.role in _PROPOSED and wording.postponing.search(opened.text)
    ):
        outcome = "deferred"
    # Some clerks record a motion that carried as no more than "proposed by A, seconded by B".
    is_unsure = item.was_voted_on or len(list(wording.mover.finditer(opened.text))) > 1
    outcome = outcome or ("unclear" if is_unsure else "unresolved")
    item.finding.outcome = None if outcome == "unclear" else outcome
    item.finding.vote = vote.text if vote else None
    return add_terms(item.finding, wording)
