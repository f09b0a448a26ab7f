"""Reads an entry's owners and conditions, and an action's state and deadline."""

import re
from dataclasses import replace
from typing import cast

from explainer.tasks.decisions.finding import Finding, State
from explainer.tasks.decisions.meetings import Meetings
from explainer.tasks.decisions.offline.blocks import Span
from explainer.tasks.decisions.offline.languages import LAYOUT, Wording

_LONGEST = 600  # characters of an entry


def read_action(text: str, span: Span, wording: Wording, remark: str = "") -> Finding:
    """`remark` is a status column, or a note below the action."""
    state = wording.states.kind(LAYOUT["clause_end"].split(remark)[0])
    if (mark := wording.states.match(text)) and LAYOUT["state_first"].match(text):
        state, text = state or mark.lastgroup, text[mark.end() :].lstrip(" :-")
    if (last := LAYOUT["state_last"].search(text[-50:])) and (kind := wording.states.kind(last[1])):
        state, text = kind, text.removesuffix(last[0])
    action = Finding(text=text, spans=[span], kind="action", state=cast(State | None, state))
    first = LAYOUT["owners_first"].match(text)
    if not (first and (first[2] or wording.undertakes.match(text[first.end() :]))):
        first = LAYOUT["owner_mention"].match(text) or LAYOUT["owners_last"].search(text[-150:])
    named = owners(first[1]) if first and not wording.no_owner.search(first[1]) else None
    action.owner = _labelled_owner(text, wording) or named
    if due := wording.deadline.search(text):
        action.due = text[due.start() : due.end()].lstrip("📅@ ")
    return action


def owners(names: str) -> str | None:
    return ", ".join(name.strip("@. ") for name in LAYOUT["between_owners"].split(names)) or None


def _labelled_owner(text: str, wording: Wording) -> str | None:
    label = wording.owner_label.search(text)
    names = label and LAYOUT["owners_labelled"].match(text, label.end())
    return owners(names[1]) if names else None


def add_terms(decision: Finding, wording: Wording) -> Finding:
    """Fills in who is responsible, on what conditions, and whether an earlier decision changes."""
    text = decision.text
    decision.owner = decision.owner or _labelled_owner(text, wording)
    if match := wording.condition.search(text):
        decision.conditions = re.split(r"\. |;|\(", text[match.start() :])[0].rstrip(". ")
    return replace(decision, changes_earlier=bool(wording.changes.search(text)))


def finish(finding: Finding, meetings: Meetings) -> Finding:
    """Shortens the text, drops spans that others hold, and dates a deadline that names one day."""
    text, (chief, *others) = " ".join(finding.text.split()), dict.fromkeys(finding.spans)
    finding.text = text if len(text) <= _LONGEST else text[:_LONGEST].rsplit(" ", 1)[0] + "…"
    finding.spans = [chief, *(x for x in others if x[0] < chief[0] or x[1] > chief[1])]
    return replace(finding, due=finding.due and meetings.at(chief[0]).deadline(finding.due))
