"""The `structure` command."""

from dataclasses import dataclass
from typing import ClassVar

from explainer.errors import ExplainerError


@dataclass(frozen=True, kw_only=True)
class Structure:
    """How a codebase, or a folder of documents, is organised."""

    name: ClassVar[str] = "structure"
    depth: int | None = None
    """Levels of folders to show as parts. By default, it opens those that hold the most code."""

    def __post_init__(self) -> None:
        if self.depth is not None and self.depth < 1:
            raise ExplainerError(f"--depth is {self.depth}. Give a whole number above zero.")
