"""The `files` command."""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True, kw_only=True)
class Files:
    """What a model could see, and what is withheld and why."""

    name: ClassVar[str] = "files"
