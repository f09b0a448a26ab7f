"""What became of each source."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from explainer.model.report import Report
from explainer.render.blocks import Block, Bullets
from explainer.render.text import some

_MOVES_SHOWN = 20


def body(report: Report) -> list[Block]:
    checks = report.details["checks"]
    states = Counter(check["state"] for check in checks)
    tally = ", ".join(f"{states[s]:,} {s}" for s in ("unchanged", "moved", "changed", "gone"))
    moves = [
        f"{_place(c)} is now {_place(c['now'])}"
        for c in checks
        if c["state"] == "moved" and c["now"]
    ]
    if more := moves[_MOVES_SHOWN:]:
        moves[_MOVES_SHOWN:] = [f"{len(more):,} more are in the JSON report"]
    new = report.details["new_files"]
    blocks = [
        Bullets("Sources", [tally]),
        Bullets("Moved", moves),
        Bullets("New since the report", [some(new, 20)] if new else []),
    ]
    return [block for block in blocks if block.items]


def _place(place: Mapping[str, Any]) -> str:
    return f"{place['path']}:{place['start']}"
