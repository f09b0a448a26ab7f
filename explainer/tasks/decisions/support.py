"""What the support rules ask of a decision, beyond what they ask of any claim."""

import re
from collections.abc import Iterator
from decimal import Decimal

from explainer.agent.templates import notice
from explainer.corpus.document import Corpus, Document, per_document
from explainer.evidence import figures
from explainer.evidence.rules import Fault, Rules, context_of, faults_of, lacking
from explainer.model.report import Claim
from explainer.runtime.resources import table
from explainer.tasks.decisions.log import FILLED_BY_CODE
from explainer.tasks.decisions.meetings import Meeting, Meetings
from explainer.tasks.decisions.merging import kind, owners_of

_TALLY = re.compile(r"(?<![\d/.:-])(\d{1,3}) ?(?:[-–:/]|to) ?(\d{1,3})(?!\d|[/.]\d)")


def dated_faults(claim: Claim, corpus: Corpus, says: str = "") -> list[Fault]:
    """Applies the common rules, under which a claim may also state its meeting's date."""
    days = (day for meeting in _meetings(claim, corpus) for day in meeting.days)
    months = (meeting.month for meeting in _meetings(claim, corpus) if meeting.month)
    return faults_of(claim, corpus, says, known=" ".join([*map(str, days), *months]))


def _faults(claim: Claim, corpus: Corpus) -> list[Fault]:
    if not all(corpus.find(source.path) for source in claim.sources):
        return []
    fields, context = claim.fields, context_of(claim, corpus)
    due = re.sub(r"^\d{4}-", "", fields.get("due") or "")  # code may have added the year
    says = f"{fields.get('conditions') or ''}\n{due}"
    faults = dated_faults(claim, corpus, says)
    if (vote := fields.get("vote")) and not _records_vote(vote, context):
        faults.append(lacking([vote]))
    words = set(re.findall(r"\w+", context.casefold()))
    if absent := [owner for owner in owners_of(claim) if not _names(owner, words)]:
        faults.append(lacking(absent))
    if kind(claim) == "decision" and _spans_meetings(list(_meetings(claim, corpus))):
        faults.append(Fault("unsupported", "its sources are from different meetings"))
    return faults


def _records_vote(vote: str, context: str) -> bool:
    written = {(int(a), int(b)) for a, b in _TALLY.findall(context)}
    if not (tally := _TALLY.search(vote)):
        unanimous = table("numbers")["unanimous"]
        if any(sign in vote.lower() for sign in unanimous):
            says_so = any(sign in context.lower() for sign in unanimous)
            return says_so or any(ayes and not noes for ayes, noes in written)
    elif (int(tally[1]), int(tally[2])) in written:
        return True
    elif (int(tally[2]), int(tally[1])) in written:
        return False
    numbers = {Decimal(number) for number in re.findall(r"\d{1,9}", vote)}
    return numbers - {Decimal(0)} <= figures.values_in(context)  # "none against" is often not said


def _names(owner: str, words: set[str]) -> bool:
    """Minutes may give a person's first name alone, or join a name to a suffix."""
    parts = [part for part in re.findall(r"\w+", owner.casefold()) if len(part) > 1]
    pairs = ((part, word) for part in parts for word in words)
    return not parts or any(word.startswith(p) or (len(p) > 3 and p in word) for p, word in pairs)


def _spans_meetings(held: list[Meeting]) -> bool:
    dated = [set(meeting.days) for meeting in held if meeting.days]
    return bool(dated) and not set.intersection(*dated)


def _meetings(claim: Claim, corpus: Corpus) -> Iterator[Meeting]:
    for source in claim.sources:
        if (document := corpus.find(source.path)) and document.kind != "code":
            yield _meetings_in(document).at(source.start)


@per_document
def _meetings_in(document: Document) -> Meetings:
    return Meetings(document)


RULES = Rules(_faults, FILLED_BY_CODE, notice("decision_fields"))
