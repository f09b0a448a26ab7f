"""The `decisions` command."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import ClassVar, Literal

from explainer.errors import ExplainerError

OUTCOMES = ("adopted", "rejected", "deferred", "unresolved")
UNCLEAR = "unclear"  # selects the decisions whose outcome is null


@dataclass(frozen=True, kw_only=True)
class Decisions:
    """The decisions recorded in meeting notes."""

    name: ClassVar[str] = "decisions"
    since: date | None = None
    until: date | None = None
    outcomes: Sequence[str] = ()
    date_order: Literal["dmy", "mdy"] | None = None
    """How to read a date such as 03/04/2026."""
    update: Path | None = None
    """An earlier JSON report, whose unchanged files are not read again."""
    corrections: Path | None = None
    """A TOML file that drops, changes and adds entries."""
    owners: Sequence[str] = ()
    state: Literal["open", "done"] | None = None
    standing: bool = False
    """Leave out the decisions that a later one has replaced."""
    new: bool = False
    """Leave out what the log had before its update."""
    actions: bool = False
    """Show the actions alone. The JSON report still holds everything."""
    newest_first: bool = False
    title: str | None = None

    def __post_init__(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise ExplainerError(f"--since {self.since} is after --until {self.until}. Swap them.")
        if unknown := set(self.outcomes) - {*OUTCOMES, UNCLEAR}:
            raise ExplainerError(
                f"--outcome is {min(unknown)!r}. Use {', '.join(OUTCOMES)} or {UNCLEAR}."
            )
        if self.state not in (None, "open", "done"):
            raise ExplainerError(f"--state is {self.state!r}. Use open or done.")
        if isinstance(self.owners, str):
            raise ExplainerError('owners takes a list of names, such as ["Ada"].')
        if self.date_order not in (None, "dmy", "mdy"):
            raise ExplainerError(f"--date-order is {self.date_order!r}. Use dmy or mdy.")


def period(text: str, option: str) -> tuple[date, date]:
    """Returns the first and last day of 2026, 2026-03 or 2026-03-04."""
    import calendar

    try:
        if re.fullmatch(r"\d{4}", text):
            return date(int(text), 1, 1), date(int(text), 12, 31)
        if re.fullmatch(r"\d{4}-\d\d", text):
            first = date.fromisoformat(text + "-01")
            return first, first.replace(day=calendar.monthrange(first.year, first.month)[1])
        return date.fromisoformat(text), date.fromisoformat(text)
    except ValueError:
        raise ExplainerError(f"{option} is {text!r}. Write 2026-03-04, 2026-03 or 2026.") from None
