"""Reads vote counts and roll calls, and says what they decide."""

import re
from fractions import Fraction
from typing import NamedTuple

from explainer.tasks.decisions.finding import Outcome
from explainer.tasks.decisions.offline.languages import LAYOUT, Wording
from explainer.tasks.decisions.words import lower

_SIDES = ("ayes", "noes", "abstentions")


class Vote(NamedTuple):
    text: str
    ayes: int | None = None  # None for a vote that is only called unanimous
    noes: int = 0
    named: bool = True  # it names a side and its number, unlike a bare score or one ballot

    def outcome(self, said: Outcome | None, needed: Fraction | None) -> Outcome:
        """Weighs the count against the outcome that is `said` in words."""
        if self.ayes is None or self.ayes == self.noes or said not in (None, "adopted", "rejected"):
            return said or ("adopted" if self.ayes is None else "unclear")
        is_enough = Fraction(self.ayes, self.ayes + self.noes) >= (needed or Fraction(1, 2))
        counted: Outcome = "adopted" if is_enough else "rejected"
        # A threshold may be of all members, and "lost 5-2" puts the winners first.
        is_explained = said == "rejected" and (needed or not self.named)
        return (said or counted) if said in (None, counted) or is_explained else "unclear"


def read_vote(text: str, wording: Wording) -> Vote | None:
    if wording.sides.search(text) and (vote := _tally(text, wording)):
        return vote
    for match in LAYOUT["score"].finditer(text):
        start, end = match.span()
        before, after = text[max(0, start - 80) : start], text[end : end + 12]
        is_amount = re.match(r" [a-z]", after) and not wording.after_score.match(after[1:])
        if not is_amount and (wording.before_score.search(before) or after.startswith(" vote")):
            return Vote(match[0], int(match[1]), int(match[2]), named=False)
    found = wording.unanimous.search(text)
    return Vote(text[found.start() : found.end()]) if found else None


def read_ballot(text: str, wording: Wording) -> Vote | None:
    """Reads one line of a count: "Ada: yes", "Noes: 2", "2 against" or "Ayes: Ada, Bo"."""
    field = LAYOUT["ballot"].fullmatch(text.rstrip(".")) if len(text) < 250 else None
    key, value = field.groups() if field else text.partition(" ")[::-2]
    if side := wording.sides.kind(key):
        number = re.fullmatch(r"\(?(\d{1,4})\)?(?: ?[(-].*| \w+)?", _in_digits(value, wording))
        is_names = field and value[:1].isupper() and not wording.no_names.match(value)
        count = int(number[1]) if number else len(re.split(r", (?:and )?| and |; ", value))
        if number or is_names:
            return Vote(text, count * (side == "ayes"), count * (side == "noes"))
    elif field and (side := wording.sides.kind(value)):
        return Vote(text, int(side == "ayes"), int(side == "noes"), named=False)
    return None


def add_up(ballots: list[Vote]) -> Vote | None:
    ayes, noes = sum(x.ayes or 0 for x in ballots), sum(x.noes for x in ballots)
    written, named = ", ".join(x.text for x in ballots), all(x.named for x in ballots)
    text = written if named and str(ayes) in written else f"{ayes}-{noes}"
    return Vote(text, ayes, noes, named) if len(ballots) > 1 and ayes + noes else None


def threshold(text: str, wording: Wording) -> Fraction | None:
    match = wording.thresholds.search(text)
    return Fraction("2/3" if match["two_thirds"] else "3/4") if match else None


def _tally(text: str, wording: Wording) -> Vote | None:
    """Reads "5 for, 2 against" or "for: 5, against: 2", whichever explains more of the text."""
    digits, side, count = _in_digits(text, wording), wording.sides.source, r"(?P<count>\d{1,3})"
    side_first = re.finditer(rf"(?<!\w)(?:{side}) ?[:=(-]? ?{count}(?!\d)\w?", lower(digits))
    count_first = re.finditer(rf"(?<![\w.+-]){count} ?[x×]? ?(?:{side})(?!\w)", lower(digits))
    readings = ({next(filter(m.group, _SIDES)): m for m in x} for x in (side_first, count_first))
    if "ayes" not in (found := max(readings, key=len)) or len(found) < 2:
        return None
    ayes, noes = (int(found[x]["count"]) if x in found else 0 for x in ("ayes", "noes"))
    written = digits[min(m.start() for m in found.values()) : max(m.end() for m in found.values())]
    return Vote(written if written in text else f"{ayes}-{noes}", ayes, noes)


def _in_digits(text: str, wording: Wording) -> str:
    for match in reversed(list(wording.numbers.finditer(text[:1000]))):
        text = f"{text[: match.start()]}{str(match.lastgroup)[1:]}{text[match.end() :]}"
    return text
