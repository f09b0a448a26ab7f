"""Which decisions repeat, and which replace, earlier ones."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from explainer.model.report import Claim
from explainer.tasks import prompt_context
from explainer.tasks.decisions.log import Log, merge
from explainer.tasks.decisions.offline import content_words

# The share of the shorter entry's words, weighted by rarity, that the other must hold.
_SAME_SUBJECT = 0.5
_SAME_DECISION = 0.85  # of the longer entry's
_COMMON = 50  # a word in more entries than this suggests no pair
_SETTLED = ("adopted", "rejected")


class Link(NamedTuple):
    earlier: Claim
    later: Claim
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


def from_rows(rows: Iterable[dict[str, Any]], decisions: Sequence[Claim]) -> Iterator[Link]:
    numbers = range(1, len(decisions) + 1)
    for row in rows:
        if row["earlier"] in numbers and row["later"] in numbers and row["relation"]:
            yield Link(decisions[row["earlier"] - 1], decisions[row["later"] - 1], row["relation"])


def from_wording(decisions: Sequence[Claim], changes: set[int]) -> Iterator[Link]:
    """Cautious: shared rare words, and either a changed outcome or wording that says so."""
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
                (id(later) in changes and of_shorter >= _SAME_SUBJECT)
                or (before != after and of_longer >= _SAME_DECISION)
            ):
                yield Link(earlier, later, "supersedes")
            elif before == after and earlier.text == later.text:
                yield Link(earlier, later, "repeats")
        for word in rare:
            holders[word].append(index)


def apply(links: Iterable[Link], log: Log) -> None:
    """Code has the last word on time: nothing is replaced by what came before it."""
    merged: dict[int, Claim] = {}
    for earlier, later, relation in sorted(links, key=lambda link: link.relation):
        earlier, later = merged.get(id(earlier), earlier), merged.get(id(later), later)
        first, second = earlier.fields["date"], later.fields["date"]
        if earlier is later or (first and second and first > second):
            continue
        if relation == "supersedes":
            if later.fields["superseded_by"] != earlier.id:
                earlier.fields["superseded_by"] = later.id
        elif earlier.fields["outcome"] != later.fields["outcome"]:
            continue
        elif first and first == second and all(kept is not later for kept in merged.values()):
            merge(earlier, later)  # two records of one meeting
            log.remove(later)
            merged[id(later)] = earlier
        else:
            later.fields["repeats"] = earlier.id
