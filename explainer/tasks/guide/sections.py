"""The types of what a guide adds to a report."""

from typing import Annotated, Literal, TypedDict

from msgspec import Meta

from explainer.render.diagram import Part, Step

Kind = Literal["overview", "part", "walkthrough", "vocabulary"]
Style = Literal["prose", "description", "definitions", "commands", "reading"]


class Section(TypedDict):
    heading: str
    claims: list[str]
    style: Style
    """A model wrote `prose`. The others are code's."""


class Page(TypedDict):
    file: Annotated[str, Meta(pattern=r"^[\w-]+\.md\Z")]
    title: str
    kind: Kind
    parts: list[str]
    sources: list[str]
    """The files that it covers."""
    sections: list[Section]
    steps: list[Step]
    written_from: str | None
    """The digest of all that its prose depends on. None means that the prose is owed."""
    stale: list[str]
    """The sentences that have lost a source, and that the file shows since a person edited it."""


class About(TypedDict):
    folder: str
    """The way from the guide's folder to the one that it explains."""
    outlined_for: str | None
    """The digest of the instruction and language for which a model titled the pages."""
    parts: list[Part]


class GuideSections(TypedDict, total=False):
    pages: list[Page]
    guide: About


class SentenceFields(TypedDict, total=False):
    section: str | None
    term: str | None
    calls: str | None
    name: str
    about: str
