"""What a `terms` report holds beside its claims."""

from typing import Literal, Required, TypedDict

from explainer.model.report import Count, Line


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


class TermsSections(TypedDict, total=False):
    terms: list[Term]
    variants: list[Variant]
    breaches: list[BreachRow]
    unused: list[str]
    occurrences: list[Use]
