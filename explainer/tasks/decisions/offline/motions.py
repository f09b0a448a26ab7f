"""Reduces statements to findings, by joining each result to its motion or its topic."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import chain, pairwise

from explainer.tasks.decisions.finding import Finding, Outcome
from explainer.tasks.decisions.offline.blocks import TextBlock
from explainer.tasks.decisions.offline.details import add_terms
from explainer.tasks.decisions.offline.languages import Wording
from explainer.tasks.decisions.offline.outcomes import agreed, is_bare
from explainer.tasks.decisions.offline.statements import Statement, subject_words
from explainer.tasks.decisions.offline.subjects import named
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
    is_unsure: bool = False  # something after it may be a result that could not be read

    @property
    def is_open(self) -> bool:
        return self.opened.role in _PROPOSED and not (self.said or self.vote)


def reduce(statements: Iterable[Statement], wording: Wording) -> list[Finding]:
    others, business = list[Finding](), list[_Business]()
    floor: list[_Business] = []  # the latest business, and then any motion that it interrupted
    numbered: dict[str, _Business] = {}  # by a name such as "motion 7"
    for stated in _counted(statements):
        name = x[0] if (x := wording.numbered.search(stated.text)) and stated.outcome else ""
        waiting = [x for x in floor if x.is_open and x.opened.role in ("motion", "proposal")][-1:]
        candidates = waiting + floor if floor and floor[0].said and stated.outcome else floor
        if stated.role in ("action", "question"):
            other = named(stated, wording)
            others.append(replace(other, kind="question") if other.kind == "decision" else other)
        elif stated.role == "topic":
            floor = [x for x in floor if _goes_on(x, stated.block)]
        elif name in numbered and numbered[name].is_open:
            _add(numbered[name], stated, wording)
        elif item := next((x for x in candidates if _is_about(stated, x, wording)), None):
            _add(item, stated, wording)
        elif stated.role in ("sign", "ballot") or (stated.role == "suggestion" and waiting):
            continue
        elif item := _open(stated, wording):
            is_aside = stated.role not in _PROPOSED or wording.amendment.search(stated.text)
            floor = [item, *(x for x in waiting if is_aside and x.opened.role == "motion")]
            for overtaken in waiting:  # The later business may be its restatement or its result.
                overtaken.is_unsure = True
            numbered |= {x[0]: item} if (x := wording.numbered.match(stated.block.text)) else {}
            business.append(item)
    kept = (_close(x, wording) for x in business if x.opened.role == "motion" or not x.is_open)
    decisions = [finding for finding in kept if not wording.procedure.search(finding.text)]
    return sorted(others + decisions, key=lambda finding: finding.spans[0])


def _counted(statements: Iterable[Statement]) -> Iterator[Statement]:
    """Makes one statement of the neighbouring lines of a count or a roll call."""
    run: list[Statement] = []
    for stated, after in pairwise(chain(statements, [None])):
        run += [stated] if stated else []
        if run[0].role != "ballot":
            yield run.pop()
        elif not (after and after.role == "ballot" and after.span[0] - run[-1].span[1] < 3):
            if vote := add_up([ballot.vote for ballot in run if ballot.vote]):
                span = run[0].span[0], run[:6][-1].span[1]
                count = replace(run[0], text=vote.text, span=span, vote=vote._replace(named=True))
                yield replace(count, role="result") if vote.named else count
            run = []


def _goes_on(item: _Business, topic: TextBlock) -> bool:
    """Says whether open business outlasts a heading or a numbered item, being in its section."""
    blocks = item.opened.block, *item.opened.block.above
    home = next((x for x in blocks if x.shape == "heading" or x.numbered & topic.numbered), None)
    if not (home and item.is_open) or home.is_title or home.numbered:
        return False
    return topic.numbered or home.depth < topic.depth


def _is_about(stated: Statement, item: _Business, wording: Wording) -> bool:
    text, opened, role = stated.text, item.opened, stated.role
    gap = stated.span[0] - item.finding.spans[0][1]
    is_near = stated.block is opened.block or gap <= (2 if item.said else _NEAR)
    counts = {(x.ayes, x.noes) for x in (stated.vote, item.vote) if x and x.ayes is not None}
    is_passed = any(x != opened.text for x, _ in stated.before[:1]) and wording.this.search(text)
    is_stale = opened.role == "suggestion" and item.is_open and (is_passed or not is_near)
    if stated.entry or role in ("proposal", "suggestion") or len(counts) > 1 or is_stale:
        return False
    if role in ("sign", "ballot"):
        is_awaited = item.is_unsure and (is_near or opened.role != "resolution")
        return role == "sign" or opened.role == "motion" or is_awaited
    words, known = subject_words(text, wording), subject_words(item.finding.text[:600], wording)
    restates = len(words & known) * 2 >= min(len(words), len(known)) > 0
    if role == "motion":
        is_same = restates and item.is_open and not wording.amendment.search(text)
        return is_same or not (words or item.said)
    is_formal = not (item.said or item.vote) and bool(stated.vote or wording.formal.search(text))
    if not is_bare(text, wording):
        is_settled = item.said or (opened.role == "resolution" and opened.block.shape != "heading")
        return not is_settled and (restates or len(words) < (4 if is_near and is_formal else 2))
    # A verdict after a later sentence, or below a later list item, is on that.
    lines = [span[0] for said, span in stated.before if subject_words(said, wording)]
    lines += [x.line for x in stated.block.above if stated.block.depth and x.shape == "item"]
    if max(lines, default=0) > opened.span[1]:
        return is_formal and opened.role != "suggestion"
    return is_formal or is_near or not item.said


def _open(stated: Statement, wording: Wording) -> _Business | None:
    """Starts new business, unless the statement is news of what was decided elsewhere."""
    above = (x.text for x in stated.block.above if not x.is_title)
    is_own = stated.role != "result" or stated.vote or wording.own_act.search(stated.text)
    if not is_own and any(map(wording.news.match, above)):
        return None  # Under "Updates", what "was approved" was approved elsewhere.
    says_what = subject_words(stated.text, wording) or wording.opens_matter.search(stated.text)
    if stated.role == "motion" and not says_what:
        stated = replace(stated, role="proposal", text="")  # It names only the mover.
    said = {stated.outcome} if stated.outcome and stated.role == "result" else set()
    return _Business(stated, named(stated, wording), said, stated.vote)


def _add(item: _Business, stated: Statement, wording: Wording) -> None:
    finding, opened, text, role = item.finding, item.opened.role, stated.text, stated.role
    item.needed = item.needed or threshold(text, wording)
    least = 0 if role == "motion" and opened != "motion" else 1
    is_whole = len(subject_words(text, wording)) > least and not is_bare(text, wording)
    if role == "sign" and not (stated.outcome and item.is_open):
        item.is_unsure = True
        return
    if item.is_open and is_whole and (role in ("motion", "resolution") or opened != "motion"):
        item.opened, item.finding = stated, (finding := named(stated, wording))  # It restates it.
    elif role == "motion" and not wording.postponing.search(text):
        return
    elif item.is_open and not item.opened.text:  # Only its mover was named.
        item.finding = finding = named(stated, wording)
    elif not (item.said or text[:-1] in finding.text or role == "ballot" or opened == "resolution"):
        finding.text = f"{finding.text.rstrip('.:! ')}. {text}".replace("?. ", "? ")
    finding.spans = [stated.span, *finding.spans[-_NEAR:]]
    item.opened = stated if role == "motion" else item.opened  # The vote is on the latest motion.
    if stated.outcome and not (role == "resolution" and item.opened is stated):
        item.said.add(stated.outcome)
    item.vote = stated.vote if stated.vote and not (item.vote and item.vote.ayes) else item.vote


def _close(item: _Business, wording: Wording) -> Finding:
    opened, vote, said = item.opened, item.vote, agreed(item.said)
    outcome = vote.outcome(said, item.needed or threshold(opened.text, wording)) if vote else said
    borrowed = item.finding.text if is_bare(opened.text, wording) else ""
    is_put_off = wording.postponing.search(opened.text if opened.role in _PROPOSED else borrowed)
    is_presumed = outcome == "adopted" or not (said or (vote and vote.named))
    if opened.role == "resolution" and is_presumed:
        outcome = opened.outcome
    elif outcome == "adopted" and is_put_off:
        outcome = "deferred"
    # Some clerks record a motion that carried as no more than "proposed by A, seconded by B".
    is_unsure = item.is_unsure or len(list(wording.mover.finditer(opened.text))) > 1
    outcome = outcome or ("unclear" if is_unsure else "unresolved")
    finding = replace(item.finding, outcome=None if outcome == "unclear" else outcome)
    return add_terms(replace(finding, vote=vote.text if vote else None), wording)
