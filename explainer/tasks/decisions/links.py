"""Which decisions repeat, and which replace, earlier ones."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from explainer.model.report import Claim, Source
from explainer.tasks import prompt_context
from explainer.tasks.decisions.log import LINK_FIELDS, merge
from explainer.tasks.decisions.offline import content_words

# The share of the shorter entry's words, weighted by rarity, that the other must hold.
_SAME_SUBJECT = 0.5
_SAME_DECISION = 0.85  # of the longer entry's
_COMMON = 50  # a word in more entries than this suggests no pair
_SETTLED = ("adopted", "rejected")


class Link(NamedTuple):
    """Between two entries, by their ids."""

    earlier: str
    later: str
    relation: str


def listing(decisions: Sequence[Claim]) -> str:
    folders: dict[str, int] = {}
    lines = []
    for number, claim in enumerate(decisions, 1):
        folder = folders.setdefault(claim.sources[0].path.rpartition("/")[0], len(folders) + 1)
        day, text = claim.fields["date"] or "undated", " ".join(claim.text.split())
        lines.append(f"#{number}|{folder}|{day}|{claim.fields['outcome']}|{text}")
    lines += [
        f"folder {number} is {prompt_context.quoted(name)}" for name, number in folders.items()
    ]
    return prompt_context.section("decisions", lines)


def from_rows(rows: Iterable[dict[str, Any]], ids: Sequence[str]) -> Iterator[Link]:
    numbers = range(1, len(ids) + 1)
    for row in rows:
        if row["earlier"] in numbers and row["later"] in numbers and row["relation"]:
            yield Link(ids[row["earlier"] - 1], ids[row["later"] - 1], row["relation"])


def from_wording(decisions: Sequence[Claim], changes: set[Source]) -> Iterator[Link]:
    """Links entries that share rare words, if the outcome changed or the wording says so."""
    words = [content_words(claim.text) for claim in decisions]
    frequency = Counter(word for found in words for word in found)

    def weight(some: set[str]) -> float:
        return sum(math.log(2 + len(words) / frequency[word]) for word in some)

    holders: dict[str, list[int]] = defaultdict(list)
    for index, later in enumerate(decisions):
        rare = [word for word in words[index] if frequency[word] <= _COMMON]
        shared = Counter(other for word in rare for other in holders[word])
        ranked = []
        for other in (other for other, count in shared.items() if count >= 2):
            common = weight(words[index] & words[other])
            shorter, longer = sorted((weight(words[index]), weight(words[other])))
            ranked.append((common / longer, common / shorter, other))
        for of_longer, of_shorter, other in sorted(ranked, reverse=True)[:1]:
            earlier = decisions[other]
            before, after = earlier.fields["outcome"], later.fields["outcome"]
            if earlier.fields["date"] in (None, later.fields["date"]) or not later.fields["date"]:
                continue
            if after in _SETTLED and (
                (later.sources[0] in changes and of_shorter >= _SAME_SUBJECT)
                or (before != after and of_longer >= _SAME_DECISION)
            ):
                yield Link(earlier.id, later.id, "supersedes")
            elif before == after and earlier.text == later.text:
                yield Link(earlier.id, later.id, "repeats")
        for word in rare:
            holders[word].append(index)


def apply(links: Iterable[Link], entries: Sequence[Claim]) -> list[Claim]:
    """Returns the entries, linked. Nothing is replaced by what came before it."""
    by_id = {claim.id: replace(claim, fields=dict(claim.fields)) for claim in entries}
    merged_into: dict[str, str] = {}
    for *ends, relation in sorted(links, key=lambda link: link.relation):
        earlier, later = (by_id.get(merged_into.get(end, end)) for end in ends)
        if earlier is None or later is None or earlier is later:
            continue
        first, second = earlier.fields["date"], later.fields["date"]
        if first and second and first > second:
            continue
        if relation == "supersedes":
            if later.fields["superseded_by"] != earlier.id:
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
                target = merged_into.get(target, target)
                claim.fields[name] = target if target in by_id and target != claim.id else None
    return list(by_id.values())
