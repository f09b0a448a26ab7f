"""Types what an `about` report holds beside its claims."""

from typing import Literal, TypedDict

from explainer.model.report import Count, Line


class Subject(TypedDict):
    kind: Literal["symbol", "file", "ambiguous"]
    name: str


class DefinitionRow(TypedDict):
    name: str
    kind: str
    path: str
    start: Line
    end: Line
    signature: str
    doc: str | None


class Place(TypedDict):
    path: str
    line: Line


class Reference(Place):
    within: str | None
    certain: bool
    kind: str


class CallRow(Place):
    name: str
    certain: bool
    defined_at: Place | None


class ImportRow(Place):
    target: str


class Affected(Place):
    distance: Count
    role: str
    via: str
    """What it uses on that line: the subject, or something one step nearer to it."""


class TestRow(Place):
    within: str | None
    distance: Count
    via: str
    certain: bool


class AboutSections(TypedDict, total=False):
    subject: Subject
    definitions: list[DefinitionRow]
    references: list[Reference]
    imported_by: list[Place]
    calls: list[CallRow]
    imports: list[ImportRow]
    affected: list[Affected]
    tests: list[TestRow]
    test_helpers: list[TestRow]
