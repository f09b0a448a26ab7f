"""Make one finding of the places where a document records the same thing."""

from collections import Counter, defaultdict

from explainer.tasks.decisions.finding import Finding
from explainer.tasks.decisions.offline.blocks import LONGEST_SPAN, Span
from explainer.tasks.decisions.offline.languages import content_words

_ALIKE = 0.75
"""The share of the shorter text's words that the longer must have."""
_APART = 4
"""Neighbours that read alike are entries of one list. A summary stands further off."""
_RECENT = 20
"""How many findings are compared for each word, which keeps long documents linear."""


def merge_repeats(findings: list[Finding]) -> list[Finding]:
    kept: list[tuple[Finding, set[str]]] = []
    by_word: defaultdict[str, list[int]] = defaultdict(list)
    for finding in findings:
        words = content_words(finding.text)
        shared = Counter(index for word in sorted(words) for index in by_word[word][-_RECENT:])
        alike = (kept[index] for index, _ in shared.most_common(3))
        first = next((f for f, known in alike if _repeats(f, known, finding, words)), None)
        if first:
            first.spans += finding.spans
            first.vote = first.vote or finding.vote
            first.owner = first.owner or finding.owner
            first.conditions = first.conditions or finding.conditions
            if first.outcome == "unresolved":
                first.outcome = finding.outcome
            continue
        for word in words:
            by_word[word].append(len(kept))
        kept.append((finding, words))
    for finding, _ in kept:
        finding.spans = _joined(finding.spans)
    return sorted((finding for finding, _ in kept), key=lambda finding: finding.spans[0])


def _repeats(first: Finding, known: set[str], second: Finding, words: set[str]) -> bool:
    if first.kind != second.kind or first.changes_earlier != second.changes_earlier:
        return False
    if first.outcome not in (second.outcome, "unresolved"):
        return False
    if known == words:
        return True
    # "Buy 3 laptops" and "Buy 3 desks": each has a word that the other lacks.
    shared = len(known & words)
    differing = min(known - words, words - known, key=len)
    if abs(first.spans[0][0] - second.spans[0][0]) < _APART or shared < 3:
        return False
    if differing and (len(known) == len(words) or any(word[0].isdigit() for word in differing)):
        return False
    return shared >= _ALIKE * min(len(known), len(words))


def _joined(spans: list[Span]) -> list[Span]:
    """With neighbours that touch made one."""
    joined = spans[:1]
    for start, end in spans[1:]:
        first, last = joined[-1]
        touches = start <= last + 1 and first <= end + 1
        if touches and max(end, last) - min(start, first) < LONGEST_SPAN:
            joined[-1] = min(start, first), max(end, last)
        else:
            joined.append((start, end))
    return joined
