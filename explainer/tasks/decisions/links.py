"""Marks the decisions that repeat or replace earlier ones."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from explainer.model.report import Claim, Source
from explainer.tasks.decisions.log import LINK_FIELDS
from explainer.tasks.decisions.merging import merge
from explainer.tasks.decisions.related import Related
from explainer.tasks.decisions.words import content_words

# The share of the shorter entry's words, weighted by rarity, that the other must hold.
_SAME_SUBJECT = 0.5
_SAME_DECISION = 0.85  # of the longer entry's
_SETTLED = ("adopted", "rejected")


class Link(NamedTuple):
    """Joins two entries by their ids."""

    earlier: str
    later: str
    relation: str


def from_rows(rows: Iterable[dict[str, Any]], ids: Sequence[str]) -> Iterator[Link]:
    numbers = range(1, len(ids) + 1)
    for row in rows:
        if row["earlier"] in numbers and row["later"] in numbers and row["relation"]:
            yield Link(ids[row["earlier"] - 1], ids[row["later"] - 1], row["relation"])


def from_wording(decisions: Sequence[Claim], changes: set[Source]) -> Iterator[Link]:
    """Links entries that share rare words, if the outcome changed or the wording says so."""
    related = Related(content_words(claim.text) for claim in decisions)
    words, weight = related.words, related.weight
    for index, later in enumerate(decisions):
        for _, other in related.nearest(index, 1, only_earlier=True):
            earlier, common = decisions[other], words[index] & words[other]
            shorter, longer = sorted((weight(words[index]), weight(words[other])))
            before, after = earlier.fields["outcome"], later.fields["outcome"]
            days = earlier.fields["date"], later.fields["date"]
            if len(common) < 2 or None in days or days[0] == days[1]:
                continue
            if after in _SETTLED and (
                (later.sources[0] in changes and weight(common) >= _SAME_SUBJECT * shorter)
                or (before not in (None, after) and weight(common) >= _SAME_DECISION * longer)
            ):
                yield Link(earlier.id, later.id, "supersedes")
            elif before == after and earlier.text == later.text:
                yield Link(earlier.id, later.id, "repeats")


def apply(links: Iterable[Link], entries: Sequence[Claim]) -> list[Claim]:
    """Returns the entries, linked. A link that runs backwards in time is ignored."""
    by_id = {claim.id: replace(claim, fields=dict(claim.fields)) for claim in entries}
    merged_into: dict[str, str] = {}
    for *ends, relation in sorted(links, key=lambda link: link.relation):
        earlier, later = (by_id.get(merged_into.get(end, end)) for end in ends)
        if earlier is None or later is None or earlier is later:
            continue
        if _is_after(earlier, later):
            continue
        first, second = earlier.fields["date"], later.fields["date"]
        if relation == "supersedes":
            known = by_id.get(earlier.fields["superseded_by"] or "")
            is_first = not known or str(second) < str(known.fields["date"])
            if is_first and later.fields["superseded_by"] != earlier.id:
                earlier.fields["superseded_by"] = later.id
        elif earlier.fields["outcome"] != later.fields["outcome"]:
            continue
        elif first and first == second and later.id not in merged_into.values():
            by_id[earlier.id] = merge(earlier, by_id.pop(later.id))  # two records of one meeting
            merged_into[later.id] = earlier.id
        else:
            later.fields["repeats"] = earlier.id
    for claim in by_id.values():
        for name in LINK_FIELDS:
            if target := claim.fields.get(name):
                other = by_id.get(merged_into.get(target, target), claim)
                # A saved link may run backwards once a meeting's date has been mended.
                ordered = (other, claim) if name == "repeats" else (claim, other)
                claim.fields[name] = None if other is claim or _is_after(*ordered) else other.id
    return list(by_id.values())


def _is_after(claim: Claim, other: Claim) -> bool:
    first, second = claim.fields["date"], other.fields["date"]
    return bool(first and second and first > second)
