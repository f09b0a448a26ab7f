"""What can be asked of a folder: one value for each command."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from explainer.errors import ExplainerError


@dataclass(frozen=True, kw_only=True)
class Decisions:
    """The decisions recorded in meeting notes."""

    name: ClassVar[str] = "decisions"


@dataclass(frozen=True, kw_only=True)
class Structure:
    """How a codebase, or a folder of documents, is organised."""

    name: ClassVar[str] = "structure"


@dataclass(frozen=True)
class Terms:
    """How terms are defined and used."""

    name: ClassVar[str] = "terms"
    terms: Sequence[str] = ()


@dataclass(frozen=True)
class Ask:
    """Any question."""

    name: ClassVar[str] = "ask"
    question: str

    def __post_init__(self) -> None:
        if not self.question.strip():
            raise ExplainerError('The question is empty. Ask one, such as "Who owns billing?".')


Request = Decisions | Structure | Terms | Ask
