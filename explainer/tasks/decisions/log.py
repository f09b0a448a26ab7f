"""The entries found so far, and how they become one log."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from explainer.agent.job import Reading
from explainer.evidence.normalize import normalize_line
from explainer.model.report import Claim, claim_id, number_duplicates
from explainer.tasks.decisions.meetings import Meeting, Meetings

_DECISION_FIELDS = ("outcome", "date", "date_note", "vote", "owner", "conditions")
_LINK_FIELDS = ("superseded_by", "repeats")


class Log:
    def __init__(self, meetings: Mapping[str, Meetings]) -> None:
        self._meetings = meetings
        self._entries: list[Claim] = []
        self._provisional: list[Claim] = []
        self._by_path: dict[str, list[Claim]] = defaultdict(list)

    def add(self, claims: Iterable[Claim]) -> None:
        """The entries of one reading. One that an overlapping reading has given is merged."""
        fresh = []
        taken: set[int] = set()
        for claim in claims:
            twins = (old for old in self._by_path[claim.sources[0].path] if id(old) not in taken)
            if twin := next((old for old in twins if _is_same(old, claim)), None):
                taken.add(id(twin))
                merge(twin, claim)
            else:
                fresh.append(claim)
        self._entries += fresh
        for claim in fresh:
            self._by_path[claim.sources[0].path].append(claim)

    def add_provisional(self, claims: Iterable[Claim]) -> None:
        """Entries that stand only if their lines are never read in full."""
        self._provisional = [*claims, *self._provisional]

    def settle(self, reading: Reading) -> list[Claim]:
        """Every entry with its date and id, oldest first."""
        for claim in self._provisional:
            if not reading.has(claim.sources[0].path, claim.sources[0].start):
                self.add([claim])
        self._provisional = []
        for claim in self._entries:
            self._complete(claim)
        self._entries.sort(key=self.order)
        number_duplicates(self._entries)
        return list(self._entries)

    def remove(self, claim: Claim) -> None:
        self._entries = [entry for entry in self._entries if entry is not claim]

    def meeting(self, claim: Claim) -> Meeting:
        return self._meetings[claim.sources[0].path].at(claim.sources[0].start)

    def order(self, claim: Claim) -> tuple[str, str, int]:
        days, source = self.meeting(claim).days, claim.sources[0]
        return str(min(days, default="undated")), source.path, source.start

    def _complete(self, claim: Claim) -> None:
        meeting, path = self.meeting(claim), claim.sources[0].path
        known = claim.fields | {"date": meeting.date, "date_note": meeting.note}
        names = (
            _DECISION_FIELDS + _LINK_FIELDS
            if kind(claim) == "decision"
            else ("kind", "date", "owner")
        )
        claim.fields = {name: known.get(name) for name in names}
        # Neither a model's wording, nor where its quote ends, nor a line number is part of the id.
        first = min((s for s in claim.sources if s.path == path), key=lambda source: source.start)
        line = normalize_line(first.lines.partition("\n")[0], "prose")
        claim.id = claim_id(path, kind(claim), str(meeting.date), line)


def kind(claim: Claim) -> str:
    return str(claim.fields.get("kind") or "decision")


def merge(claim: Claim, other: Claim) -> None:
    if claim.fields.get("outcome") in (None, "unresolved") and other.fields.get("outcome"):
        # The reading that ended at an edge saw the motion and not its result.
        claim.text, claim.fields["outcome"] = other.text, other.fields["outcome"]
    claim.sources += [s for s in other.sources if not any(s.overlaps(t) for t in claim.sources)]
    claim.fields |= {k: v for k, v in other.fields.items() if claim.fields.get(k) is None}


def _is_same(one: Claim, other: Claim) -> bool:
    return kind(one) == kind(other) and any(
        s.overlaps(t) for s in one.sources for t in other.sources
    )
