"""The `about` command."""

from dataclasses import dataclass
from typing import ClassVar

from explainer.errors import ExplainerError


@dataclass(frozen=True)
class About:
    """Where a symbol is defined and used, or what a file defines and what depends on it."""

    name: ClassVar[str] = "about"
    target: str
    """NAME, Class.method, FILE, FILE:NAME, or FILE:LINE for the definition on that line."""

    def __post_init__(self) -> None:
        if not isinstance(self.target, str) or not self.target.strip():
            raise ExplainerError(
                "TARGET is empty or is not text. Give a name such as Oven.fire, a file, or "
                "FILE:LINE."
            )
