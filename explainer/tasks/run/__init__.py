"""The `run` command."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar


@dataclass(frozen=True)
class Run:
    """A goal of your own, from a template file."""

    name: ClassVar[str] = "run"
    goal: Path
