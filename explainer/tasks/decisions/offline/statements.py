"""What one label or one sentence says, taken alone."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal

from explainer.tasks.decisions.finding import Finding, Result
from explainer.tasks.decisions.offline.languages import Phrases, Wording, content_words, lower
from explainer.tasks.decisions.offline.votes import read_vote

Role = Literal[
    "decision", "conclusion", "action", "question", "motion", "proposal", "vote", "status"
]
_ROLES: tuple[Role, ...] = (
    "proposal", "action", "question", "decision", "conclusion", "motion", "vote", "status",
)  # fmt: skip

_LEAD = re.compile(r"[^\w#]{0,6}(?:(?:\d{1,2}\.){1,3}\d{0,2} |[IVX]{1,4}\. )?")
_NUMBER = r"(?: ?(?:#|n[or°º]\.? ?)?\(?[\d][\w./-]{0,14}\)?)?(?: \([^()]{1,40}\))?"
_CLAUSE = re.compile(r"[:;,|→(]|\s[-–—]+>?\s|=>|\. ")
_NAME = re.compile(r"@?[^\W\d][\w.-]{1,20}(?: (?:and |& )?[A-ZÀ-Þ][\w.-]{1,20}){0,2}")
_LOOK_BACK = 70
_LONGEST_VERDICT = 6


@dataclass(frozen=True)
class Label:
    role: Role
    word: str
    end: int
    """Where the text that it introduces starts."""


def read_label(text: str, wording: Wording) -> Label | None:
    """The label that `text` starts with, as in "Decision: …", "#agreed …" and "RESOLVED, that"."""
    lead = _LEAD.match(text)
    start, head = lead.end() if lead else 0, lower(text[:200])
    marked, unmarked = _label_patterns(wording)
    match = marked.match(head, start) or unmarked.match(head, start)
    if not match:
        return None
    role = next(role for role in _ROLES if match[role])
    word = text[slice(*match.span(role))]
    is_shouted = word.isupper() and len(word) > 2 and not text.isupper()
    if match.re is marked or match["bot"] or is_shouted:
        return Label(role, word, match.end())
    return None


@cache
def _label_patterns(wording: Wording) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A label before a colon, a dash or the end of the line; and one before a mere space."""
    roles = "|".join(f"(?P<{role}>{getattr(wording, role + '_label').source})" for role in _ROLES)
    label = rf"(?P<bot>#)?(?:{roles})(?!\w)"
    return re.compile(rf"{label}{_NUMBER}(?: ?[:：] ?|\.? ?[-–—]+ | ?$)"), re.compile(f"{label},? ")


def stated_outcome(sentence: str, wording: Wording) -> Result | None:
    """The outcome that `sentence` reports as a fact of this meeting."""
    kinds: tuple[tuple[Result, Phrases], ...] = (
        ("unresolved", wording.unresolved),
        ("deferred", wording.deferred),
        ("rejected", wording.rejected),
        ("adopted", wording.decided),
    )
    for outcome, phrases in kinds:
        for match in phrases.finditer(sentence):
            if _is_real(sentence, match, wording):
                if outcome == "adopted" and wording.postponing.search(sentence[match.start() :]):
                    return "deferred"
                return outcome
    return bare_verdict(sentence, wording)


def bare_verdict(sentence: str, wording: Wording) -> Result | None:
    """The outcome of a clause that is only a verdict, as in "Budget: approved"."""
    if sentence.endswith("?") or not wording.verdict.search(sentence):
        return None
    for index, clause in enumerate(_CLAUSE.split(sentence)):
        clause = clause.strip(" .!)")
        if not wording.verdict.match(clause) or len(clause.split()) > _LONGEST_VERDICT:
            continue
        if not subject_words(clause) and not (index and wording.unreal_before.match(sentence)):
            return None if wording.retold.search(sentence) else labelled_outcome(clause, wording)
    return None


def labelled_outcome(text: str, wording: Wording) -> Result:
    """The outcome of a text that is already known to record a decision."""
    if wording.unresolved.search(text):
        return "unresolved"
    if wording.rejected.search(text) or wording.declining.search(text):
        return "rejected"
    if wording.deferred.search(text) or wording.postponing.search(text):
        return "deferred"
    return "adopted"


def _is_real(sentence: str, cue: re.Match[str], wording: Wording) -> bool:
    """Not a question, a wish, a denial or the story of another meeting."""
    before = sentence[max(0, cue.start() - _LOOK_BACK) : cue.start()]
    clause = _CLAUSE.split(before)[-1]
    return not (
        sentence.endswith("?")
        or wording.unreal_before.search(clause)
        or wording.unreal_before.match(before if cue.start() <= _LOOK_BACK else "")
        or wording.unreal.search(sentence[max(0, cue.start() - 20) : cue.end() + 20])
        or wording.retold.search(before + sentence[cue.start() : cue.end() + 25])
    )


def subject_words(text: str) -> set[str]:
    return {word for word in content_words(text) if not word[0].isdigit()}


def add_details(finding: Finding, text: str, wording: Wording) -> None:
    """Fill in what `text` records of the vote, the owner and the conditions."""
    if match := wording.owner_label.search(text):
        name = _NAME.match(text[match.end() :].lstrip(" :"))
        finding.owner = name[0].rstrip(".") if name else None
    elif finding.kind == "action" and (name := _NAME.match(text)):
        rest = text[name.end() :].lstrip()
        if rest.startswith(":") or wording.undertakes.match(rest):
            finding.owner = None if wording.collective.fullmatch(name[0]) else name[0]
    if finding.kind != "decision":
        return
    vote = read_vote(text, wording)
    if vote and not (finding.vote and vote.unanimous):
        finding.vote = vote.text
    if match := wording.condition.search(text):
        finding.conditions = re.split(r"\. |;|\(", text[match.start() :])[0].rstrip(". ")
    finding.changes_earlier |= bool(wording.changes.search(text))
