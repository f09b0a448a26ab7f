"""The `check` command."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar


@dataclass(frozen=True)
class Check:
    """Whether the sources of a saved JSON report still hold."""

    name: ClassVar[str] = "check"
    report: Path
    support: bool = False
    """Also check that each claim follows from its quotes."""
