"""The `terms` command."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import ClassVar

from explainer.errors import ExplainerError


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
    """A breach fails the command, unless its rule is a warning or a suggestion."""
    baseline: Path | None = None
    """An earlier JSON report. It works as `strict` does, for the breaches that are not in it."""
    draft_glossary: bool = False
    """Adds the section `draft_glossary` to the report."""

    def __post_init__(self) -> None:
        groups = (self.terms, *self.synonyms)
        if any(isinstance(group, str) for group in groups):
            raise ExplainerError('Terms takes lists of terms, as in Terms(["workspace"]).')
        if not all(self.synonyms) or not all(term.strip() for group in groups for term in group):
            raise ExplainerError("A term is empty. Leave it out.")
        if (self.strict or self.baseline) and not self.glossary:
            option = "--strict" if self.strict else "--baseline"
            raise ExplainerError(f"{option} needs rules to check against. Add --glossary FILE.")
