"""Makes one log of the entries of several readings: merged, dated, in order, each with its id."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date

from explainer.evidence.normalize import normalize_line
from explainer.model.report import Claim, ClaimIds, claim_id
from explainer.tasks.decisions import merging
from explainer.tasks.decisions.dates import find_date
from explainer.tasks.decisions.meetings import Calendar, Meeting
from explainer.tasks.decisions.merging import kind, merge

LINK_FIELDS = ("superseded_by", "repeats")
FILLED_BY_CODE = ("date", "date_note", "month", "new", "owners", "corrected", *LINK_FIELDS)
_DECISION_FIELDS = ("outcome", "date", "date_note", "vote", "owner", "conditions", *LINK_FIELDS)
_OTHER_FIELDS = {
    "action": ("kind", "date", "owner", "state", "due"),
    "question": ("kind", "date", "owner"),
}


class Log:
    """Holds copies of the claims that it is given."""

    def __init__(self, calendar: Calendar, former: Iterable[Claim] = ()) -> None:
        """An entry that cites a line of one of the `former` entries takes over its id."""
        self._former = {
            (kind(claim), source.path, line): claim.id
            for claim in former
            for source in claim.sources[:1]
            for line in range(source.start, source.end + 1)
        }
        self._taken: set[str] = set()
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
                ids = (self._former.get((kind(claim), *line)) for line in lines)
                key = (
                    claim.id if saved else next((i for i in ids if i and i not in self._taken), "")
                )
                self._taken.add(key)
                self._entries.append(replace(claim, id=key))
            for line in lines:
                self._by_line[line].append(at)

    def entries(self) -> list[Claim]:
        """Returns every entry with its date and id, oldest first."""
        ids = ClaimIds(claim.id for claim in self._entries)
        dated = [self.completed(claim, ids) for claim in sorted(self._entries, key=self._order)]
        return merging.without_carried_over(merging.without_copies(dated))

    def meeting(self, claim: Claim) -> Meeting:
        source = claim.sources[0]
        with suppress(KeyError):
            return self._calendar[source.path].at(source.start)
        days: tuple[date, ...] = ()  # its file is not at hand, so the saved date stands
        with suppress(ValueError):
            days = (date.fromisoformat(claim.fields.get("date") or ""),)
        return Meeting(1, days, claim.fields.get("date_note"), month=claim.fields.get("month"))

    def _order(self, claim: Claim) -> tuple[str, str, int]:
        span, source = self.meeting(claim).span, claim.sources[0]
        return str(span[0]) if span else "undated", source.path, source.start

    def completed(self, claim: Claim, ids: ClaimIds | None = None) -> Claim:
        """Returns the entry with its date, the fields of its kind and, if it has none, an id."""
        meeting, path = self.meeting(claim), claim.sources[0].path
        known = claim.fields | {"date": meeting.date, "date_note": meeting.note}
        names = _DECISION_FIELDS if kind(claim) == "decision" else _OTHER_FIELDS[kind(claim)]
        # Neither a model's wording, nor where its quote ends, nor a line number is part of the id.
        first = min((s for s in claim.sources if s.path == path), key=lambda source: source.start)
        line = normalize_line(first.lines.partition("\n")[0], "prose")
        key = claim_id(path, kind(claim), str(meeting.date), line)
        key = claim.id or (ids.unique(key) if ids else key)
        fields = {name: known.get(name) for name in names}
        fields |= {"month": meeting.month} if meeting.month else {}
        if kind(claim) == "action":
            fields |= {"due": _deadline(fields["due"], meeting), "owners": merging.owners_of(claim)}
        return replace(claim, id=key, fields=fields)


def _deadline(words: str | None, meeting: Meeting) -> str | None:
    """Returns an ISO date if the words give one day and little else; otherwise the words."""
    held = meeting.span[0] if meeting.span else None
    written = find_date(words or "", held.year if held else None)
    if not (words and written and len(written.days) == 1) or len(words) > len(written.text) + 8:
        return words
    is_past = held and written.days[0] < held and not find_date(words)
    next_year = find_date(words, held.year + 1) if held and is_past else None
    return words if next_year and held and held.month < 10 else str((next_year or written).days[0])
