"""What can be asked of a folder: one value for each command."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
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


@dataclass(frozen=True, kw_only=True)
class Structure:
    """How a codebase, or a folder of documents, is organised."""

    name: ClassVar[str] = "structure"
    depth: int | None = None
    """Levels of folders to show as parts. By default, it opens those that hold the most code."""

    def __post_init__(self) -> None:
        if self.depth is not None and self.depth < 1:
            raise ExplainerError(f"--depth is {self.depth}. Give a whole number above zero.")


@dataclass(frozen=True)
class Terms:
    """How terms are defined and used."""

    name: ClassVar[str] = "terms"
    terms: Sequence[str] = ()
    """With none, and no glossary, it looks for words that are spelled in more than one way."""
    _: KW_ONLY
    synonyms: Sequence[Sequence[str]] = ()
    """Sets of terms that are counted as one, under the first."""
    stem: str | None = None
    """A language, to match other inflections too."""
    glossary: Path | None = None
    strict: bool = False
    """A breach of the glossary is an error, and not a warning."""

    def __post_init__(self) -> None:
        groups = (self.terms, *self.synonyms)
        if any(isinstance(group, str) for group in groups):
            raise ExplainerError('Terms takes lists of terms, as in Terms(["workspace"]).')
        if not all(self.synonyms) or not all(term.strip() for group in groups for term in group):
            raise ExplainerError("A term is empty. Leave it out.")
        if self.strict and not self.glossary:
            raise ExplainerError(
                "--strict needs something to be strict about. Add --glossary FILE."
            )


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


@dataclass(frozen=True, kw_only=True)
class Files:
    """What a model could see, and what is withheld and why."""

    name: ClassVar[str] = "files"


@dataclass(frozen=True)
class Run:
    """A goal of your own, from a template file."""

    name: ClassVar[str] = "run"
    goal: Path


@dataclass(frozen=True)
class Check:
    """Whether the sources of a saved JSON report still hold."""

    name: ClassVar[str] = "check"
    report: Path


Request = Check | Run | Files | Decisions | Structure | Terms | Ask
