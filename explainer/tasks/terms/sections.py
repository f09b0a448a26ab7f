"""Gives types to what a `terms` report holds beside its claims."""

from typing import Literal, NotRequired, Required, TypedDict

from explainer.model.report import Count, Line

Severity = Literal["error", "warning", "suggestion"]


class Use(TypedDict):
    term: str
    form: str
    path: str
    line: Line
    column: Line
    context: Literal["prose", "heading", "code", "url", "comment"]


class Variant(TypedDict, total=False):
    forms: Required[dict[str, Count]]
    kind: Literal["spelling", "case"]
    most_used: str


class RepeatedSentence(TypedDict):
    text: str
    files: Count
    path: str
    line: Line


class Term(TypedDict):
    term: str
    synonyms: list[str]
    definition: str | None
    paired_with: str | None
    count: Count
    files: Count
    contexts: dict[str, Count]
    forms: dict[str, Count]
    other_forms: dict[str, Count]
    stemmed: list[str]
    folders: dict[str, Count]
    repeated: list[RepeatedSentence]


class BreachRow(TypedDict):
    form: str
    preferred: str
    path: str
    line: Line
    column: Line
    severity: NotRequired[Severity | None]
    note: NotRequired[str | None]
    near: NotRequired[str]
    """The words around the breach, by which a later run knows it on another line."""


class Undefined(TypedDict):
    term: str
    kind: Literal["acronym", "term"]
    count: Count
    files: Count
    path: str
    line: Line


class DraftRule(TypedDict):
    preferred: str
    avoid: list[str]
    severity: Severity | None
    note: str | None
    definition: str | None
    source: str
    """Where the definition is or, without one, where the term is used."""
    uses: Count


class TermsSections(TypedDict, total=False):
    terms: list[Term]
    variants: list[Variant]
    breaches: list[BreachRow]
    known_breaches: list[BreachRow]
    """Those that the baseline has too. They are not among `breaches`."""
    waived: Count
    unused: list[str]
    undefined: list[Undefined]
    draft_glossary: list[DraftRule]
    occurrences: list[Use]


def advice(breach: BreachRow) -> str:
    text = f'Use "{breach["preferred"]}" instead of "{breach["form"]}".'
    return " ".join(filter(None, (text, breach.get("note"))))
