"""Makes one log of the entries of several readings: merged, dated, in order, each with its id."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from difflib import SequenceMatcher

from explainer.evidence.normalize import normalize_line
from explainer.model.report import Claim, ClaimIds, Source, claim_id
from explainer.tasks.base import MendedClaim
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
_TALLEST_SOURCE = 1_000  # lines; a damaged report may give any number


class Log:
    """Collects entries. It never changes a claim that it is given."""

    def __init__(self, calendar: Calendar, former: Iterable[Claim] = ()) -> None:
        """An entry that cites a line of one of the `former` entries takes over its id."""
        self._former: dict[tuple[str, int], list[Claim]] = defaultdict(list)
        for claim in former:
            for line in _lines_of(claim.sources[:1]):
                self._former[line].append(claim)
        self._taken: set[str] = set()
        self._calendar = calendar
        self._entries: list[Claim] = []
        self._by_line: dict[tuple[str, int], list[int]] = defaultdict(list)

    def add(self, claims: Sequence[Claim], *, saved: bool = False) -> None:
        """Adds one reading's entries, and merges those that an overlapping reading has given.

        An entry that comes from a `saved` log keeps its id.
        """
        first_new, merged = len(self._entries), set[int]()
        keys = [claim.id for claim in claims] if saved else self._former_ids(claims)
        for claim, key in zip(claims, keys, strict=True):
            lines = _lines_of(claim.sources)
            near = {at for line in lines for at in self._by_line[line] if at < first_new} - merged
            twins = (at for at in sorted(near) if kind(self._entries[at]) == kind(claim))
            if (at := next(twins, None)) is not None:
                self._entries[at] = merge(self._entries[at], claim)
                merged.add(at)
            else:
                at = len(self._entries)
                self._taken.add(key)
                self._entries.append(replace(claim, id=key))
            for line in lines:
                self._by_line[line].append(at)

    def _former_ids(self, claims: Sequence[Claim]) -> list[str]:
        """Returns the id that each claim takes over, or "". On a shared line, wording decides."""
        pairs = sorted(
            (-SequenceMatcher(None, old.text[:300], claim.text[:300]).ratio(), at, old.id)
            for at, claim in enumerate(map(_as_first_given, claims))
            for old in self._former_at(claim)
        )
        ids, taken = [""] * len(claims), set[str]()
        for _, at, key in pairs:
            if not (ids[at] or key in taken or key in self._taken):
                ids[at] = key
                taken.add(key)
        return ids

    def _former_at(self, claim: Claim) -> Iterable[Claim]:
        near = (old for line in _lines_of(claim.sources) for old in self._former.get(line, ()))
        return {old.id: old for old in near if kind(old) == kind(claim)}.values()

    def entries(self) -> list[Claim]:
        """Returns every entry with its date and id, oldest first."""
        ids = ClaimIds(claim.id for claim in self._entries)
        dated = [self.completed(claim, ids) for claim in sorted(self._entries, key=self._order)]
        merged = merging.without_carried_over(merging.without_copies(dated))
        return list(self._with_saved_ids(merged))

    def _with_saved_ids(self, entries: Sequence[Claim]) -> Iterator[Claim]:
        """Gives a new entry the id of a saved one that was merged into it, since links use it."""
        merged_away = self._taken - {"", *(claim.id for claim in entries)}
        lost = {(kind(c), c.sources[0]): c.id for c in self._entries if c.id in merged_away}
        for claim in entries:
            places = ((kind(claim), source) for source in claim.sources)
            ids = (lost.pop(p) for p in places if claim.id not in self._taken and p in lost)
            yield replace(claim, id=next(ids, claim.id))

    def meeting(self, claim: Claim) -> Meeting:
        source = claim.sources[0]
        with suppress(KeyError):
            return self._calendar[source.path].at(source.start)
        days: tuple[date, ...] = ()  # its file is not at hand, so the saved date stands
        with suppress(ValueError):
            days = (date.fromisoformat(claim.fields.get("date") or ""),)
        return Meeting(1, days, claim.fields.get("date_note"), month=claim.fields.get("month"))

    def _order(self, claim: Claim) -> tuple[str, str, int]:
        span, source = self.meeting(claim).span, _as_first_given(claim).sources[0]
        return str(span[0]) if span else "undated", source.path, source.start

    def completed(self, claim: Claim, ids: ClaimIds | None = None) -> Claim:
        """Returns the entry with its date, the fields of its kind and, if it has none, an id."""
        meeting, original = self.meeting(claim), _as_first_given(claim)
        known = claim.fields | {"date": meeting.date, "date_note": meeting.note}
        names = _DECISION_FIELDS if kind(claim) == "decision" else _OTHER_FIELDS[kind(claim)]
        # The id leaves out a model's wording, where its quote ends, line numbers and shared topics.
        path = original.sources[0].path
        topics = {start for start, _ in original.fields.get("topics", ())}
        in_file = (s for s in original.sources if s.path == path)
        first = min(
            in_file, key=lambda s: (s != original.sources[0] and s.start in topics, s.start)
        )
        line = normalize_line(first.lines.partition("\n")[0], "prose")
        key = claim_id(path, kind(claim), str(self.meeting(original).date), line)
        key = claim.id or (ids.unique(key) if ids else key)
        fields = {name: known.get(name) for name in names}
        fields |= {"month": meeting.month} if meeting.month else {}
        if kind(claim) == "action":
            fields |= {"due": _deadline(fields["due"], meeting), "owners": merging.owners_of(claim)}
        return Claim(
            id=key, text=claim.text, basis=claim.basis, sources=claim.sources, fields=fields
        )


def _as_first_given(claim: Claim) -> Claim:
    return claim.original if isinstance(claim, MendedClaim) else claim


def _lines_of(sources: Iterable[Source]) -> list[tuple[str, int]]:
    spans = ((s.path, range(s.start, s.end + 1)[:_TALLEST_SOURCE]) for s in sources)
    return [(path, line) for path, lines in spans for line in lines]


def _deadline(words: str | None, meeting: Meeting) -> str | None:
    """Returns an ISO date if the words give one day and little else; otherwise the words."""
    written = find_date(words or "", 2000)  # any leap year shows where a date stands
    is_plain = words and written and len(words) <= len(written.text) + len("before ")
    return meeting.deadline(words) if words and is_plain else words
