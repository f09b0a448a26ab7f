"""Draws a folder's parts and their imports. Code does this from the graph; a model never does."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NotRequired, TypedDict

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
    """The number of import statements, by the path of each part that it imports from."""
    type_only: NotRequired[list[str]]
    """The parts in `uses` from which it imports nothing but types."""
    defines: NotRequired[list[str]]
    """Its most used definitions, where it has no description."""


class Step(TypedDict):
    """One call of a walk-through."""

    caller: str
    callee: str
    label: str
    confirmed: bool


PARTS_CAPTION = (
    "An arrow points to a part that is used. Its number counts import statements, or pairs of"
    " files where a language needs no import."
)
STEPS_CAPTION = "A solid arrow is a call that code has confirmed. A dashed one is the model's word."


def participants(steps: Sequence[Step]) -> dict[str, int]:
    names = dict.fromkeys(name for step in steps for name in (step["caller"], step["callee"]))
    return {name: number for number, name in enumerate(names)}


def mermaid_sequence(steps: Sequence[Step]) -> str:
    ids = participants(steps)
    lines = ["sequenceDiagram", *(f"  participant p{n} as {_label(x)}" for x, n in ids.items())]
    for step in steps:
        arrow = "->>" if step["confirmed"] else "-->>"
        lines.append(
            f"  p{ids[step['caller']]}{arrow}p{ids[step['callee']]}: {_label(step['label'])}"
        )
    return "\n".join(lines)


def sketch(parts: Sequence[Part]) -> tuple[list[Part], list[Arrow], str | None]:
    """Picks the parts and imports that matter most, and notes how many it left out."""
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


def type_only(parts: Sequence[Part]) -> set[tuple[str, str]]:
    """Returns the ends of the arrows along which only types are imported."""
    return {(part["path"], used) for part in parts for used in part.get("type_only", ())}


def mermaid(parts: Sequence[Part]) -> str:
    nodes, arrows, note = sketch(parts)
    ids = {part["path"]: f"p{number}" for number, part in enumerate(nodes)}
    lines = ["flowchart TD"]
    lines += [f'  {ids[part["path"]]}["{_label(part["name"])}"]' for part in nodes]
    dotted = type_only(nodes)
    for source, target, count in arrows:
        arrow = f"-.->|{count}, types only|" if (source, target) in dotted else f"-->|{count}|"
        lines.append(f"  {ids[source]} {arrow} {ids[target]}")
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
