"""Makes one entry of two copies of a meeting, and of an action that is carried over."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from contextlib import suppress
from dataclasses import replace
from datetime import date

from explainer.evidence.normalize import normalize_lines
from explainer.evidence.surroundings import is_negation
from explainer.model.report import Claim
from explainer.runtime.resources import table
from explainer.tasks.decisions.related import Related, body_of
from explainer.tasks.decisions.words import content_words

_MOST_COPIES = 8
_NAME = re.compile(r"(?<=[a-z] )[A-Z]\w+|\b\w*\d\w*")  # or a month, or a number
_SAME_TASK = 0.85, 0.5  # of the shorter wording's words, and of the longer's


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


def without_copies(entries: Sequence[Claim]) -> list[Claim]:
    """Merges entries of one day that say the same in two files, such as a draft and its final.

    The files must agree on most of that day's entries, and on two if their bodies differ, since
    any two meetings may approve their last minutes in the same words.
    """
    paths = [(claim.sources[0].path, claim.fields["date"]) for claim in entries]
    seen: dict[tuple[object, ...], list[int]] = defaultdict(list)
    pairs: dict[tuple[int, int], None] = {}
    for at, claim in enumerate(entries):
        facts = [claim.fields.get(name) for name in ("kind", "date", "outcome", "vote", "owner")]
        lines = _plain("\n".join(source.lines for source in claim.sources))
        for wording in dict.fromkeys([_plain(claim.text), lines]) if claim.fields["date"] else ():
            others = seen[*facts, wording]
            pairs |= {(other, at): None for other in others if paths[other] != paths[at]}
            others += [at] if len(others) < _MOST_COPIES else []
    sizes, shared = Counter(paths), Counter((paths[a], paths[b]) for a, b in pairs)
    merged, taken = dict(enumerate(entries)), set[tuple[int, object]]()
    for first, second in pairs:
        files = paths[first], paths[second]
        least = 1 if body_of(entries[first]) == body_of(entries[second]) else 2
        are_copies = shared[files] >= max(least, min(map(sizes.__getitem__, files)) // 2 + 1)
        if are_copies and {first, second} <= merged.keys() and (first, files[1]) not in taken:
            merged[first] = merge(merged[first], merged.pop(second))
            taken.add((first, files[1]))
    return list(merged.values())


def without_carried_over(entries: Sequence[Claim]) -> list[Claim]:
    """Merges each action into its first mention, with the state and deadline of its last."""
    places = [at for at, claim in enumerate(entries) if kind(claim) == "action"]
    actions = [entries[at] for at in places]
    texts = Related(content_words(c.text) - _owners(c) - _deadline_words(c) for c in actions)
    lines = [content_words(claim.sources[0].lines) for claim in actions]
    names = [content_words(" ".join(_NAME.findall(claim.text))) for claim in actions]
    merged, firsts, last_seen = dict(enumerate(entries)), list(places), dict[int, str]()
    for index, claim in enumerate(actions):
        meeting = claim.fields["date"] or claim.sources[0].path
        for _, other in texts.nearest(index, 5, only_earlier=True):
            first, owners = merged[firsts[other]], _owners(claim)
            words = texts.words[index], texts.words[other]
            is_same = _agree(*words, names[index] | names[other]) or lines[index] == lines[other]
            is_same &= len(words[0] & words[1]) > 1 or bool(owners)  # "Done" alone is no task
            is_same &= _is_negated(claim) == _is_negated(actions[other])
            is_same &= body_of(first) == body_of(claim) and last_seen[firsts[other]] != meeting
            is_same &= bool(owners & _owners(first) or not (owners and _owners(first)))
            # What is given out again once it was done is a new task.
            if is_same and (first.fields["state"] != "done" or claim.fields["state"] == "done"):
                latest = {name: v for name in ("state", "due") if (v := claim.fields[name])}
                first = merge(first, merged.pop(places[index]))
                firsts[index] = firsts[other]
                merged[firsts[index]] = replace(first, fields=first.fields | latest)
                break
        last_seen[firsts[index]] = meeting
    return list(merged.values())


def owners_of(claim: Claim) -> list[str]:
    return [name for part in (claim.fields.get("owner") or "").split(",") if (name := part.strip())]


def _owners(claim: Claim) -> set[str]:
    return content_words(claim.fields.get("owner") or "") or set(owners_of(claim))


def _deadline_words(claim: Claim) -> set[str]:
    """Returns the words that may give the deadline, which moves while the task stays the same."""
    due = claim.fields.get("due") or ""
    with suppress(ValueError):
        day = date.fromisoformat(due)
        due += f" {day.day} {' '.join(table('dates')['months'][day.month - 1])}"
    return content_words(due)


def _is_negated(claim: Claim) -> bool:
    return any(map(is_negation, claim.text.split()))


def _agree(one: Set[str], other: Set[str], names: Set[str]) -> bool:
    """Says whether two wordings are of one task. They are not if each has a name of its own."""
    common, sizes = len(one & other), sorted((len(one), len(other)))
    are_rivals = bool(names & (one - other) and names & (other - one))
    is_close = all(common >= share * size for share, size in zip(_SAME_TASK, sizes, strict=True))
    return is_close and not are_rivals and (common > 1 or one == other)


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", normalize_lines(text.split("\n"), "prose")[0].casefold()))
