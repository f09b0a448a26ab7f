"""What became of each source."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NotRequired, TypedDict, get_args

from explainer.model.report import Claim, Line
from explainer.render import wording
from explainer.render.blocks import Block, Bullets, Claims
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
    page: NotRequired[str]


class CheckSections(TypedDict, total=False):
    checks: list[SourceCheck]
    new_files: list[str]
    checked_task: str
    """The task that made the claims."""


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
        doubtful = [Claims("Not supported by their quotes", self._doubtful())]
        return [*(b for b in blocks if b.items), *(b for b in doubtful if b.claims)]

    def _doubtful(self) -> list[Claim]:
        return [claim for claim in self.report.claims if wording.doubt(self.support.get(claim.id))]

    def rows(self) -> Iterator[Sequence[object]]:
        names = ["claim", "text", "state", "path", "start", "end"]
        verdict = ["support", "support_note"] if self.support else []
        yield [*names, "now", *verdict]
        for check in self.sections.get("checks", []):
            row = [*map(check.get, names), check["now"] and _place(check["now"])]
            entry = self.support.get(check["claim"])
            yield row + [entry and entry["verdict"], wording.doubt(entry)][: len(verdict)]

    def annotations(self) -> Iterator[Annotation]:
        for check in self.sections.get("checks", []):
            if not check["now"]:
                text = f"The source of this claim is {check['state']}: {check['text']}"
                text += f" ({check['page']})" if "page" in check else ""
                yield Annotation("error", text, check["path"], {"line": check["start"]})
        yield from (self.annotation_of(claim)._replace(level="error") for claim in self._doubtful())

    def fails_ci(self) -> bool:
        return bool(self.report.dropped or self._doubtful())


def _place(place: Place) -> str:
    return f"{place['path']}:{place['start']}"
