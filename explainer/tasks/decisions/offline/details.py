"""Reads an entry's owners and conditions, and an action's state and deadline."""

import re
from dataclasses import replace
from datetime import timedelta
from typing import cast

from explainer.tasks.decisions.dates import find_date
from explainer.tasks.decisions.finding import Finding, State
from explainer.tasks.decisions.meetings import Meetings
from explainer.tasks.decisions.offline.blocks import Span
from explainer.tasks.decisions.offline.languages import Wording

_LONGEST = 600  # characters of an entry
_NAME = r"(?:@[a-z][\w-]{1,30}|@?[A-ZÀ-Þ가-힣][\w.'-]{0,20}(?: [A-ZÀ-Þ][\w.'-]{0,20}){0,2}?)"
_AND = re.compile(r",? (?:and|und|et|y|dan|&|\+) |, | ?/ ?")
_NAMES = rf"{_NAME}(?:(?:{_AND.pattern}){_NAME}){{0,5}}"
_FIRST = re.compile(rf"({_NAMES}|[a-z][\w-]{{1,20}})(?:(: | [-–] )| (?=[a-zà-ÿ]))")
_MENTION = re.compile(r"(@[\w-]{2,30}(?: [A-ZÀ-Þ][\w-]+(?= [A-ZÀ-Þ]))?) ")
_LAST = re.compile(rf"\(({_NAMES})\)\.?$")
_LABELLED = re.compile(rf"[ :]+({_NAMES}|\w+)(?! [A-ZÀ-Þ]\w*+(?!:))(?!\w)")
_REMARK = re.compile(r"(?: [-–—]+>? |: |\. |, | ?\()([^-–—:.,()]{2,40})[.)]*$")


def read_action(text: str, span: Span, wording: Wording, remark: str = "") -> Finding:
    """`remark` is a status column, or a note below the action."""
    state = wording.states.match(remark)
    if mark := wording.states.match(text):
        rest = text[mark.end() :]
        if not mark[0][0].isalpha() or rest.startswith((":", " -")) or text[:4].isupper():
            state, text = state or mark, rest.lstrip(" :-")
    if (last := _REMARK.search(text[-50:])) and wording.states.kind(last[1]):
        state, text = wording.states.match(last[1]), text.removesuffix(last[0])
    action = Finding(text=text, spans=[span], kind="action", owner=labelled_owner(text, wording))
    action.state = cast(State, state.lastgroup) if state else None
    first = _FIRST.match(text)
    if not (first and (first[2] or wording.undertakes.match(text[first.end() :]))):
        first = _MENTION.match(text) or _LAST.search(text[-150:])
    if first and not (action.owner or wording.no_owner.match(first[1])):
        action.owner = owners(first[1])
    if due := wording.deadline.search(text):
        action.due = text[due.start() : due.end()].lstrip("📅@ ")
    return action


def owners(names: str) -> str | None:
    return ", ".join(name.strip("@. ") for name in _AND.split(names)) or None


def labelled_owner(text: str, wording: Wording) -> str | None:
    label = wording.owner_label.search(text)
    names = label and _LABELLED.match(text, label.end())
    return owners(names[1]) if names else None


def add_terms(decision: Finding, wording: Wording) -> Finding:
    """Fills in who is responsible, on what conditions, and whether an earlier decision changes."""
    text = decision.text
    decision.owner = decision.owner or labelled_owner(text, wording)
    if match := wording.condition.search(text):
        decision.conditions = re.split(r"\. |;|\(", text[match.start() :])[0].rstrip(". ")
    return replace(decision, changes_earlier=bool(wording.changes.search(text)))


def finish(finding: Finding, meetings: Meetings) -> Finding:
    """Shortens the text, drops spans that others hold, and dates a deadline that names one day."""
    text, spans = " ".join(finding.text.split()), list(dict.fromkeys(finding.spans))
    finding.text = text if len(text) <= _LONGEST else text[:_LONGEST].rsplit(" ", 1)[0] + "…"
    finding.spans = spans[:1] + [
        x for x in spans[1:] if not spans[0][0] <= x[0] <= x[1] <= spans[0][1]
    ]
    held = meetings.at(spans[0][0]).span
    # A deadline with no year may be a little overdue, but is more likely to lie ahead.
    start = held[0] - timedelta(days=60) if held else None
    for year in (start.year, start.year + 1) if start else (None,):
        written = find_date(finding.due or "", year)
        if (
            written
            and len(written.days) == 1
            and (not start or year != start.year or written.days[0] >= start)
        ):
            return replace(finding, due=written.days[0].isoformat())
    return finding
