"""Sorts entries into a report's lists, and applies the filters of a request."""

import re
from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from datetime import date

from explainer.model.report import ASIDE, Claim, Report
from explainer.tasks.decisions import UNCLEAR, Decisions
from explainer.tasks.decisions.merging import owners_of

_LISTS = {"action": "actions", "question": "open_questions"}
Span = tuple[str, str] | None
"""The first and the last day on which an entry may have been made."""


def saved_span(claim: Claim) -> Span:
    day, month = claim.fields.get("date"), claim.fields.get("month")
    return (day, day) if day else (f"{month}-01", f"{month}-31") if month else None


def sorted_out(
    entries: Iterable[Claim], request: Decisions, span_of: Callable[[Claim], Span] = saved_span
) -> tuple[list[Claim], dict[str, list[Claim]]]:
    """Returns the decisions, and the lists that are kept apart from them."""
    lists: dict[str, list[Claim]] = {name: [] for name in ("claims", *ASIDE)}
    ordered = sorted(entries, key=lambda claim: (span_of(claim) or ("undated",))[0])
    for claim in ordered:
        home = _LISTS.get(claim.fields.get("kind", ""), "claims")
        lists[home if _is_wanted(claim, span_of(claim), request) else "filtered_out"].append(claim)
    return lists.pop("claims"), lists


def narrowed(report: Report, request: Decisions) -> Report:
    """Applies more filters to a saved log."""
    hidden = report.aside.get("filtered_out", [])
    shown = [claim for name in _LISTS.values() for claim in report.aside.get(name, [])]
    claims, aside = sorted_out([*report.claims, *shown], request)
    aside["filtered_out"] += hidden
    given = {field.name: getattr(request, field.name) for field in fields(request)}
    given = {name: str(v) if isinstance(v, date) else v for name, v in given.items() if v}
    return replace(report, claims=claims, aside=aside, request=report.request | given)


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w+", name.casefold()))


def _is_wanted(claim: Claim, span: Span, request: Decisions) -> bool:
    """An entry with no date is never hidden by a range."""
    fields = claim.fields
    since, until = str(request.since or date.min), str(request.until or date.max)
    owners = list(map(_words, owners_of(claim)))
    return all(
        [
            not span or (span[0] <= until and since <= span[1]),
            not request.outcomes
            or ("outcome" in fields and (fields["outcome"] or UNCLEAR) in request.outcomes),
            not request.owners or any(_words(n) <= o for n in request.owners for o in owners),
            # An action that is not marked as done may still be open.
            not request.state
            or ("state" in fields and request.state == (fields["state"] or "open")),
            not request.standing or not fields.get("superseded_by"),
            not request.new or fields.get("new", True),
        ]
    )
