"""What became of each source."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, TypedDict, get_args

from explainer.model.report import Line
from explainer.render.blocks import Block, Bullets
from explainer.render.text import some
from explainer.render.view import Annotation, View

_MOVES_SHOWN = 20

SourceState = Literal["unchanged", "moved", "changed", "gone"]


class Place(TypedDict):
    path: str
    start: Line
    end: Line


class SourceCheck(Place):
    claim: str
    text: str
    state: SourceState
    now: Place | None


class CheckSections(TypedDict, total=False):
    checks: list[SourceCheck]
    new_files: list[str]


class CheckView(View[CheckSections]):
    section_types = CheckSections

    def body(self) -> list[Block]:
        checks, new = self.sections.get("checks", []), self.sections.get("new_files")
        states = Counter(check["state"] for check in checks)
        moves = [
            f"{_place(check)} is now {_place(check['now'])}"
            for check in checks
            if check["state"] == "moved" and check["now"]
        ]
        if more := moves[_MOVES_SHOWN:]:
            moves[_MOVES_SHOWN:] = [f"{len(more):,} more are in the JSON report"]
        blocks = [
            Bullets("Sources", [", ".join(f"{states[s]:,} {s}" for s in get_args(SourceState))]),
            Bullets("Moved", moves),
            Bullets("New since the report", [some(new, 20)] if new else []),
        ]
        return [block for block in blocks if block.items]

    def rows(self) -> Iterator[Sequence[object]]:
        names = ["claim", "text", "state", "path", "start", "end"]
        yield [*names, "now"]
        for check in self.sections.get("checks", []):
            yield [*map(check.get, names), check["now"] and _place(check["now"])]

    def annotations(self) -> Iterator[Annotation]:
        for check in self.sections.get("checks", []):
            if not check["now"]:
                text = f"The source of this claim is {check['state']}: {check['text']}"
                yield Annotation("error", text, check["path"], {"line": check["start"]})

    def fails_ci(self) -> bool:
        return bool(self.report.dropped)


def _place(place: Place) -> str:
    return f"{place['path']}:{place['start']}"
