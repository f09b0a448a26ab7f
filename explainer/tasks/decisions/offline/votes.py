"""Vote counts, and what they decide."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from explainer.tasks.decisions.finding import Result
from explainer.tasks.decisions.offline.languages import Wording, lower

# Not part of a date, a time, a version or a range of money.
_SCORE = re.compile(
    r"(?<![\w./:#$€-])(\d{1,3})(?:[-–/]| to | ?- ?)(\d{1,3})(?:[-–/]\d{1,2})?(?![\w/:%-]|\.\d)"
)
_VOTING = 20
"""How near, in characters, a bare score such as 5-2 must be to a word of voting."""


@dataclass(frozen=True)
class Vote:
    text: str
    ayes: int | None = None
    noes: int | None = None
    unanimous: bool = False

    def outcome(self, needed: Fraction | None) -> Result | None:
        if self.ayes is None:
            return "adopted" if self.unanimous else None
        noes = self.noes or 0
        if self.ayes <= noes:
            return "rejected"
        return "rejected" if needed and self.ayes < needed * (self.ayes + noes) else "adopted"


def read_vote(text: str, wording: Wording) -> Vote | None:
    if any(map(str.isdigit, text)) and (vote := _tally(text, wording) or _score(text, wording)):
        return vote
    if match := wording.unanimous.search(text):
        return Vote(text[match.start() : match.end()], unanimous=True)
    return None


def threshold(text: str, wording: Wording) -> Fraction | None:
    if wording.two_thirds.search(text):
        return Fraction(2, 3)
    return Fraction(3, 4) if wording.three_quarters.search(text) else None


def _tally(text: str, wording: Wording) -> Vote | None:
    """Reads "5 for, 2 against" or "for: 5, against: 2", whichever explains more of the text."""
    number_first, word_first = (
        [pattern.search(lower(text)) for pattern in patterns]
        for patterns in _count_patterns(wording)
    )
    # "present 9 for 7 against 2" reads both ways, but only one leaves no number dangling.
    ayes, noes, abstentions = max(word_first, number_first, key=lambda x: sum(map(bool, x)))
    if not ayes or not (noes or abstentions):
        return None
    found = [match for match in (ayes, noes, abstentions) if match]
    start, end = min(m.start() for m in found), max(m.end() for m in found)
    return Vote(text[start:end], int(ayes[1]), int(noes[1]) if noes else 0)


def _score(text: str, wording: Wording) -> Vote | None:
    for match in _SCORE.finditer(text):
        near = text[max(0, match.start() - _VOTING) : match.end() + _VOTING]
        if wording.vote_label.search(near) or wording.verdict.search(near):
            return Vote(match[0], int(match[1]), int(match[2]))
    return None


@cache
def _count_patterns(wording: Wording) -> list[list[re.Pattern[str]]]:
    sides = [x.source for x in (wording.votes_for, wording.votes_against, wording.abstentions)]
    return [
        [re.compile(rf"(?<![\w.+-])(\d{{1,4}}) ?[x×]? ?(?:{side})(?!\w)") for side in sides],
        [re.compile(rf"(?<!\w)(?:{side}) ?[:=(-]? ?(\d{{1,4}})(?!\d)\w?") for side in sides],
    ]
