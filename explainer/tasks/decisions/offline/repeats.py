"""Makes one finding of the places where a meeting's minutes record the same thing."""

from explainer.tasks.decisions.finding import Finding
from explainer.tasks.decisions.meetings import Meetings
from explainer.tasks.decisions.words import content_words

_ALIKE = 0.75  # the share of the shorter text's words that the longer must have
_APART = 4  # lines; neighbours that read alike are entries of one list, not a summary
_RECENT = 60  # findings that each is compared with, which keeps long documents linear


def merge_repeats(findings: list[Finding], meetings: Meetings) -> list[Finding]:
    kept: list[tuple[Finding, set[str]]] = []
    for finding in findings:
        words = content_words(finding.text)
        recent = (x for x in kept[:-_RECENT:-1] if x[0].kind == finding.kind and x[1] & words)
        first = next((x for x, known in recent if _repeats(x, known, finding, words)), None)
        if first and meetings.at(first.spans[0][0]) is meetings.at(finding.spans[0][0]):
            first.spans += finding.spans
            if first.outcome != finding.outcome:
                first.text, first.outcome = finding.text, finding.outcome
            for name in ("vote", "owner", "conditions", "state", "due"):
                setattr(first, name, getattr(first, name) or getattr(finding, name))
        else:
            kept.append((finding, words))
    return [finding for finding, _ in kept]


def _repeats(first: Finding, known: set[str], second: Finding, words: set[str]) -> bool:
    # "Buy 3 laptops" and "Buy 3 desks": each has a word that the other lacks.
    differing = min(known - words, words - known, key=len)
    is_other = any(x[0].isdigit() or abs(len(known) - len(words)) < 2 for x in differing)
    is_other |= bool(differing) and first.spans[-1] == second.spans[-1]  # They share their topic.
    is_apart = abs(first.spans[0][0] - second.spans[0][0]) >= _APART
    is_alike = len(known & words) >= max(3, _ALIKE * min(len(known), len(words)))
    is_same = known == words or (is_apart and is_alike and not is_other)
    return is_same and first.outcome in (second.outcome, "unresolved")
