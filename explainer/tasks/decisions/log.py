"""Makes one log of the entries of several readings: merged, dated, in order, each with its id."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date

from explainer.evidence.normalize import normalize_line
from explainer.model.report import Claim, ClaimIds, claim_id
from explainer.tasks.decisions.meetings import Calendar, Meeting

LINK_FIELDS = ("superseded_by", "repeats")
FILLED_BY_CODE = ("date", "date_note", "month", "new", "owners", "corrected", *LINK_FIELDS)
_DECISION_FIELDS = ("outcome", "date", "date_note", "vote", "owner", "conditions", *LINK_FIELDS)
_OTHER_FIELDS = {
    "action": ("kind", "date", "owner", "state", "due"),
    "question": ("kind", "date", "owner"),
}


class Log:
    """Holds copies of the claims that it is given."""

    def __init__(self, calendar: Calendar) -> None:
        self._calendar = calendar
        self._entries: list[Claim] = []
        self._by_line: dict[tuple[str, int], list[int]] = defaultdict(list)

    def add(self, claims: Iterable[Claim], *, saved: bool = False) -> None:
        """Adds one reading's entries, and merges those that an overlapping reading has given.

        An entry that comes from a `saved` log keeps its id.
        """
        first_new, merged = len(self._entries), set[int]()
        for claim in claims:
            lines = [(s.path, line) for s in claim.sources for line in range(s.start, s.end + 1)]
            near = {at for line in lines for at in self._by_line[line] if at < first_new} - merged
            twins = (at for at in sorted(near) if kind(self._entries[at]) == kind(claim))
            if (at := next(twins, None)) is not None:
                self._entries[at] = merge(self._entries[at], claim)
                merged.add(at)
            else:
                at = len(self._entries)
                self._entries.append(claim if saved else replace(claim, id=""))
            for line in lines:
                self._by_line[line].append(at)

    def entries(self) -> list[Claim]:
        """Returns every entry with its date and id, oldest first."""
        ids = ClaimIds(claim.id for claim in self._entries)
        return [self._complete(claim, ids) for claim in sorted(self._entries, key=self._order)]

    def meeting(self, claim: Claim) -> Meeting:
        source = claim.sources[0]
        with suppress(KeyError):
            return self._calendar[source.path].at(source.start)
        days: tuple[date, ...] = ()  # its file is not at hand, so the saved date stands
        with suppress(ValueError):
            days = (date.fromisoformat(claim.fields.get("date") or ""),)
        return Meeting(1, days, claim.fields.get("date_note"))

    def _order(self, claim: Claim) -> tuple[str, str, int]:
        days, source = self.meeting(claim).days, claim.sources[0]
        return str(min(days, default="undated")), source.path, source.start

    def _complete(self, claim: Claim, ids: ClaimIds) -> Claim:
        meeting, path = self.meeting(claim), claim.sources[0].path
        known = claim.fields | {"date": meeting.date, "date_note": meeting.note}
        names = _DECISION_FIELDS if kind(claim) == "decision" else _OTHER_FIELDS[kind(claim)]
        # Neither a model's wording, nor where its quote ends, nor a line number is part of the id.
        first = min((s for s in claim.sources if s.path == path), key=lambda source: source.start)
        line = normalize_line(first.lines.partition("\n")[0], "prose")
        key = claim.id or ids.unique(claim_id(path, kind(claim), str(meeting.date), line))
        return replace(claim, id=key, fields={name: known.get(name) for name in names})


def kind(claim: Claim) -> str:
    return str(claim.fields.get("kind") or "decision")


def merge(claim: Claim, other: Claim) -> Claim:
    """Returns `claim` with what `other`, a record of the same thing, adds to it."""
    text = claim.text
    fields = other.fields | {k: v for k, v in claim.fields.items() if v is not None}
    if claim.fields.get("outcome") in (None, "unresolved") and other.fields.get("outcome"):
        # The reading that ended at an edge saw the motion and not its result.
        text, fields["outcome"] = other.text, other.fields["outcome"]
    more = [s for s in other.sources if not any(s.overlaps(t) for t in claim.sources)]
    return replace(claim, text=text, sources=claim.sources + more, fields=claim.fields | fields)
