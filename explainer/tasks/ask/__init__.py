"""The `ask` command."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from explainer.errors import ExplainerError


@dataclass(frozen=True)
class Ask:
    """Any question."""

    name: ClassVar[str] = "ask"
    question: str
    follow: Path | None = field(default=None, kw_only=True)
    """An earlier JSON report to build on."""

    def __post_init__(self) -> None:
        if not self.question.strip():
            raise ExplainerError('The question is empty. Ask one, such as "Who owns billing?".')
