"""The `decisions` command."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import ClassVar, Literal

from explainer.errors import ExplainerError

OUTCOMES = ("adopted", "rejected", "deferred", "unresolved")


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
        if unknown := set(self.outcomes) - set(OUTCOMES):
            raise ExplainerError(f"--outcome is {min(unknown)!r}. Use {', '.join(OUTCOMES)}.")
        if self.state not in (None, "open", "done"):
            raise ExplainerError(f"--state is {self.state!r}. Use open or done.")
        if isinstance(self.owners, str):
            raise ExplainerError('owners takes a list of names, such as ["Ada"].')
        if self.date_order not in (None, "dmy", "mdy"):
            raise ExplainerError(f"--date-order is {self.date_order!r}. Use dmy or mdy.")
