"""The pieces that a report is laid out in, whatever the format."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from explainer.model.report import Claim, Source
from explainer.model.saved import Support
from explainer.render.diagram import Part, Step


@dataclass(frozen=True)
class Claims:
    title: str
    claims: list[Claim]
    successors: dict[str, Claim] = field(default_factory=dict)
    """By the id of the claim that each has replaced."""
    brief: bool = False
    """Show where each source is, without its lines."""
    minor: bool = False
    """It stands under the heading of the block before it."""
    timeline: bool = False
    """Group the claims by date, with filters, where the format can."""
    hidden: list[Claim] = field(default_factory=list)
    """Claims that are not listed, but that a listed one may have replaced."""
    support: Mapping[str, Support] = field(default_factory=dict)
    """The verdicts, by claim id. The view fills it in."""


@dataclass(frozen=True)
class Table:
    """Only the last column may hold sources."""

    title: str
    headers: list[str]
    rows: list[list[str | int | Source]] = field(default_factory=list)
    wraps: bool = True
    """False where the last column holds paths, which are of no use broken."""


@dataclass(frozen=True)
class Bullets:
    title: str
    items: list[str]
    anchor: str | None = None
    """A name by which a page can link to it."""


@dataclass(frozen=True)
class Verbatim:
    title: str
    text: str


@dataclass(frozen=True)
class Diagram:
    title: str
    parts: list[Part]


@dataclass(frozen=True)
class Bars:
    title: str
    rows: list[tuple[str, int]]


@dataclass(frozen=True)
class Prose:
    """Claims that read as running text."""

    title: str
    claims: list[Claim]
    support: Mapping[str, Support] = field(default_factory=dict)
    lists_sources: bool = True
    """Without the list below it, each number is only a link to the lines."""


@dataclass(frozen=True)
class Calls:
    """A sequence diagram."""

    title: str
    steps: list[Step]


@dataclass(frozen=True)
class Links:
    """Leads to other pages."""

    title: str
    pages: list[tuple[str, str]]
    """The title and file of each."""


Block = Bars | Claims | Prose | Table | Bullets | Verbatim | Diagram | Calls | Links


@dataclass(frozen=True)
class Page:
    file: str
    title: str
    blocks: list[Block]
