"""The `guide` command."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

JOURNAL = "guide.json"


@dataclass(frozen=True)
class Guide:
    """An onboarding guide to a codebase. `write_guide` puts its pages on disk."""

    name: ClassVar[str] = "guide"
    output: Path | None = None
    """The folder that it is for. A guide that is there already is brought up to date."""
