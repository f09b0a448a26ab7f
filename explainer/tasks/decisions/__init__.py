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

    def __post_init__(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise ExplainerError(f"--since {self.since} is after --until {self.until}. Swap them.")
        if unknown := set(self.outcomes) - set(OUTCOMES):
            raise ExplainerError(f"--outcome is {min(unknown)!r}. Use {', '.join(OUTCOMES)}.")
        if self.date_order not in (None, "dmy", "mdy"):
            raise ExplainerError(f"--date-order is {self.date_order!r}. Use dmy or mdy.")
