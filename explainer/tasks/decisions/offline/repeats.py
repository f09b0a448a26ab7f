"""Makes one finding of the places where a meeting's minutes record the same thing."""

from collections import Counter, defaultdict

from explainer.tasks.decisions.finding import Finding
from explainer.tasks.decisions.meetings import Meetings
from explainer.tasks.decisions.offline.languages import content_words

_ALIKE = 0.75  # the share of the shorter text's words that the longer must have
_APART = 4  # lines; neighbours that read alike are entries of one list, not a summary
_RECENT = 20  # findings compared for each word, which keeps long documents linear


def merge_repeats(findings: list[Finding], meetings: Meetings) -> list[Finding]:
    kept: list[tuple[Finding, set[str]]] = []
    by_word: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for finding in findings:
        words, line = content_words(finding.text), finding.spans[0][0]
        holders = [by_word[word, finding.kind] for word in sorted(words)]
        shared = Counter(index for indexes in holders for index in indexes[:-_RECENT:-1])
        alike = (kept[index] for index, _ in shared.most_common(3))
        first = next((x for x, known in alike if _repeats(x, known, finding, words)), None)
        if first and meetings.at(first.spans[0][0]) is meetings.at(line):
            first.spans += finding.spans
            first.outcome = finding.outcome
            for name in ("vote", "owner", "conditions", "state", "due"):
                setattr(first, name, getattr(first, name) or getattr(finding, name))
        else:
            for indexes in holders:
                indexes.append(len(kept))
            kept.append((finding, words))
    return [finding for finding, _ in kept]


def _repeats(first: Finding, known: set[str], second: Finding, words: set[str]) -> bool:
    # "Buy 3 laptops" and "Buy 3 desks": each has a word that the other lacks.
    differing, shared = min(known - words, words - known, key=len), len(known & words)
    is_other = any(x[0].isdigit() or abs(len(known) - len(words)) < 2 for x in differing)
    is_apart = abs(first.spans[0][0] - second.spans[0][0]) >= _APART
    is_alike = shared >= max(3, _ALIKE * min(len(known), len(words)))
    is_same = known == words or (is_apart and is_alike and not is_other)
    return is_same and first.outcome in (second.outcome, "unresolved")
