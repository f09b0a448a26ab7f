"""Sums up how the run went and what it read, which a reader needs before trusting the rest."""

from collections.abc import Iterator
from typing import NamedTuple

from explainer.model.report import Coverage, FileState, Report
from explainer.render.text import count, dollars
from explainer.render.view import DROPPED

_STATES: dict[FileState, str] = {
    "unread": "unread",
    "partial": "in part",
    "skipped": "skipped",
    "read": "read",
}


class Tile(NamedTuple):
    name: str
    value: str
    remark: str
    anchor: str | None = None
    warns: bool = False


def tiles(report: Report) -> Iterator[Tile]:
    usage, limits, dropped = report.usage, report.limits, bool(report.dropped)
    stopped = report.status != "complete"
    how = report.stop_reason.replace("_", " ") if stopped else report.model or "offline"
    yield Tile("Status", report.status, how, warns=stopped)
    quotes = sum(len(claim.sources) for claim in report.claims)
    yield Tile("Claims", f"{len(report.claims):,}", f"{count(quotes, 'quote')} found")
    anchor = DROPPED if dropped else None
    yield Tile("Dropped", f"{len(report.dropped):,}", "no source held" * dropped, anchor, dropped)
    numbers = {state: len(report.coverage.having(state)) for state in _STATES}
    yield Tile(
        "Files read",
        f"{numbers.pop('read'):,}",
        ", ".join(f"{n:,} {_STATES[state]}" for state, n in numbers.items() if n),
        anchor="coverage" if report.coverage.files else None,
        warns=bool(numbers["unread"] or numbers["partial"]),
    )
    cost = "unknown" if usage.cost_usd is None else dollars(usage.cost_usd)
    budget = f"of {dollars(limits['max_budget_usd'])}" if "max_budget_usd" in limits else ""
    yield Tile("Cost", cost, budget)
    turns = f"of {int(limits['max_turns']):,}" if "max_turns" in limits else ""
    yield Tile("Turns", f"{usage.turns:,}", f"in {usage.runs:,} runs" if usage.runs > 1 else turns)


def files(coverage: Coverage) -> Iterator[tuple[str, str, str]]:
    """Yields each file's state, path and remark, the least read first."""
    for state, words in _STATES.items():
        for file in coverage.having(state):
            stretches = ", ".join("-".join(map(str, stretch)) for stretch in file.lines_read or ())
            remark = "; ".join(filter(None, [file.reason, stretches and f"lines {stretches}"]))
            yield words, file.path, remark
