"""Gives types to what a `structure` report holds beside its claims."""

from typing import NotRequired, TypedDict

from explainer.model.report import Count, Line
from explainer.render.diagram import Part

Import = TypedDict(
    "Import",
    {
        "from": str,
        "to": str,
        "line": Line,
        "type_only": NotRequired[bool],
        "deferred": NotRequired[bool],
        "declared": NotRequired[bool],
    },
)


class Summary(TypedDict):
    main_role: str
    languages: dict[str, Count]
    roles: dict[str, Count]
    no_graph: list[str]
    aside: NotRequired[list[str]]
    """The paths of the parts that are only named: tooling, and folders of mixed files."""


class Graph(TypedDict):
    edges: list[Import]


class StructureSections(TypedDict, total=False):
    summary: Summary
    parts: list[Part]
    diagram: str
    graph: Graph


def drawn(parts: list[Part], summary: Summary) -> list[Part]:
    """Leaves tooling out of the diagram, unless all the imports are the tooling's."""
    main = [part for part in parts if part["path"] not in summary.get("aside", ())]
    return main if any(part["uses"] for part in main if part["role"] == "source") else parts
