"""Checks a decision's vote, owners and meeting, beside the rules that every claim must pass."""

import re
import unicodedata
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
from explainer.tasks.decisions.offline.languages import wording_for
from explainer.tasks.decisions.offline.votes import read_vote

_TALLY = re.compile(
    r"(?<![\d/.:-])(\d{1,3}) ?(?:[-–/]|:(?!\d\d)|to) ?(\d{1,3})(?:[-–/](\d\d?))?(?!\d|[/.]\d)"
)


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
    if (vote := fields.get("vote")) and not _records_vote(vote, claim, context):
        faults.append(lacking([vote]))
    owners = (name for owner in owners_of(claim) for name in re.split(" and | ?[&/;] ?", owner))
    if absent := [owner for owner in owners if not _names(owner, context)]:
        faults.append(lacking(absent))
    if kind(claim) == "decision" and _spans_meetings(list(_meetings(claim, corpus))):
        faults.append(Fault("unsupported", "its sources are from different meetings"))
    return faults


def _records_vote(vote: str, claim: Claim, context: str) -> bool:
    """A count in the claim's own lines outranks a neighbour's, which may be another motion's."""
    lines = "\n".join(source.lines for source in claim.sources)
    own = _counts(lines)
    written = [*_tallies(lines), *own] if own else _tallies(context)
    said = next(iter(_tallies(vote) or _counts(vote)), None)
    if not said and _says_unanimous(vote):
        return _says_unanimous(context) or any(ayes and not noes for ayes, noes, *_ in written)
    if said and (same := [tally for tally in written if tally[:2] == said[:2]]):
        abstentions = {tally[2] for tally in same if len(tally) > 2}
        return not (said[2:] and abstentions) or said[2] in abstentions
    if said and (own or any(said[0] in tally[:2] for tally in _tallies(lines))):
        return False
    if said and any(tally[:2] == said[1::-1] for tally in written):
        return False
    values = figures.values_in(context) | {Decimal(0)}  # "none against" is often not said
    stated = figures.stated_in(vote)
    return all(any(reading <= values for reading in figure.readings) for figure in stated)


def _counts(text: str) -> list[tuple[int, ...]]:
    """Returns the ayes and noes of what the words around it show to be a vote."""
    sentences = re.split(r"(?<=[a-z]{3})\. |\n", text)
    votes = (read_vote(sentence[:2000], wording_for("")) for sentence in sentences)
    # A count that names no noes may go on in the next line.
    return [(v.ayes, v.noes) for v in votes if v and v.ayes is not None and (v.noes or not v.named)]


def _tallies(text: str) -> list[tuple[int, ...]]:
    """Returns whatever is written like 5-2 or 5-2-1."""
    return [tuple(int(n) for n in match if n) for match in _TALLY.findall(text)]


def _says_unanimous(text: str) -> bool:
    signs = "|".join(map(re.escape, table("numbers")["unanimous"]))
    return bool(re.search(rf"(?<!not )(?<!non-)(?<!nicht )(?:{signs})", text.lower()))


def _names(owner: str, context: str) -> bool:
    """Minutes may give one of a person's names, its start, their initials or a handle."""
    owner, context = _unaccented(owner), _unaccented(context)
    titles = table("titles")["words"]
    parts = [p for p in re.findall(r"\w+", owner.casefold()) if len(p) > 1 and p not in titles]
    initials = "".join(part[0] for part in parts).upper()
    if len(parts) > 1:  # Bo Marsh is not Bo Lind
        rest = "|".join(re.escape(part[:3]) for part in parts[1:])
        context = re.sub(rf"\b(?i:{re.escape(parts[0])}) (?!(?i:{rest}))[A-Z][a-z]+", "", context)

    def is_named_by(word: str) -> bool:
        name = word.casefold().lstrip("@")
        if name in parts or name == "".join(parts) or (len(parts) > 1 and word == initials):
            return True
        if word.startswith("@") or not (word.isascii() and word.isalpha()):
            return any(name.startswith(p) or (len(p) > 3 and p in name) for p in parts)
        pairs = (sorted((name, part), key=len) for part in parts)  # Chris and Christopher
        return not word.islower() and any(len(a) > 3 and b.startswith(a) for a, b in pairs)

    return not parts or any(map(is_named_by, set(re.findall(r"@?\w+", context))))


def _unaccented(text: str) -> str:
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", plain)


def _spans_meetings(held: list[Meeting]) -> bool:
    spans = [meeting.span for meeting in held if meeting.span]
    dated = [set(meeting.days) for meeting in held if meeting.days]
    if dated and not set.intersection(*dated):
        return True
    return bool(spans) and max(first for first, _ in spans) > min(last for _, last in spans)


def _meetings(claim: Claim, corpus: Corpus) -> Iterator[Meeting]:
    for source in claim.sources:
        if (document := corpus.find(source.path)) and document.kind != "code":
            yield _meetings_in(document).at(source.start)


@per_document
def _meetings_in(document: Document) -> Meetings:
    return Meetings(document)


RULES = Rules(_faults, FILLED_BY_CODE, notice("decision_fields"))
