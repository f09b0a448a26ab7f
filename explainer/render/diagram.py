"""The diagram of a folder's parts. Code draws it from the import graph; a model never does."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

from explainer.model.report import Count

_MOST_NODES = 14
_MOST_ARROWS = 24
_ARROWS_PER_NODE = 3

Arrow = tuple[str, str, int]


class Part(TypedDict):
    path: str
    name: str
    role: str
    files: Count
    says: str | None
    uses: dict[str, Count]
    """The number of imports, by the path of each part that it imports from."""


def sketch(parts: Sequence[Part]) -> tuple[list[Part], list[Arrow], str | None]:
    """The parts and imports that matter most, few enough to read, and a word on the rest."""
    candidates = [part for part in parts if part["role"] == "source"] or list(parts)
    paths = {part["path"] for part in candidates}
    every = [(p["path"], to, n) for p in candidates for to, n in p["uses"].items() if to in paths]
    traffic: Counter[str] = Counter()
    for source, target, count in every:
        traffic.update({source: count, target: count})
    nodes = sorted(candidates, key=lambda part: -traffic[part["path"]] - part["files"])[
        :_MOST_NODES
    ]
    shown = {part["path"] for part in nodes}
    ranked = []
    for source in shown:
        own = sorted((a for a in every if a[0] == source and a[1] in shown), key=lambda a: -a[2])
        # Every part's strongest arrow comes before any part's second.
        ranked += [(place, -arrow[2], arrow) for place, arrow in enumerate(own)]
    crowded = len(ranked) > _MOST_ARROWS
    arrows = [a for place, _, a in sorted(ranked) if not crowded or place < _ARROWS_PER_NODE]
    arrows = sorted(arrows[:_MOST_ARROWS])
    note = None
    if len(nodes) < len(candidates) or len(arrows) < len(every):
        note = (
            f"{len(nodes)} of {len(candidates)} parts, {len(arrows)} of {len(every)} dependencies"
        )
    return sorted(nodes, key=lambda part: part["path"]), arrows, note


def mermaid(parts: Sequence[Part]) -> str:
    nodes, arrows, note = sketch(parts)
    ids = {part["path"]: f"p{number}" for number, part in enumerate(nodes)}
    lines = ["flowchart TD"]
    lines += [f'  {ids[part["path"]]}["{_label(part["name"])}"]' for part in nodes]
    lines += [f"  {ids[source]} -->|{count}| {ids[target]}" for source, target, count in arrows]
    lines += [f'  note>"Shown: {note}"]'] if note else []
    return "\n".join(lines)


def _label(name: str) -> str:
    """Even in quotes, Mermaid reads Markdown, HTML and directives. A character code is inert."""
    return (
        re.sub(
            r"[\W_]", lambda match: match[0] if match[0] in "/.-" else f"#{ord(match[0])};", name
        )
        or "#32;"
    )
