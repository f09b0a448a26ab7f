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
