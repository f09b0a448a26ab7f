"""What a report shows, and in what order. A task subclasses `View` to lay out its own."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypedDict, TypeVar, cast

from explainer.model.report import Claim, Dropped, Report
from explainer.model.saved import CommonSections
from explainer.render import dry_run, wording
from explainer.render.blocks import Block, Bullets, Claims, Prose
from explainer.render.text import some

DROPPED = "dropped"
_PATHS_SHOWN = 4

SectionsT = TypeVar("SectionsT")


class KindField(TypedDict, total=False):
    kind: str | None


class Annotation(NamedTuple):
    level: str
    text: str
    path: str
    place: dict[str, int]


class View(Generic[SectionsT]):
    section_types: ClassVar[type] = dict
    """A TypedDict of the task's sections. A saved report is checked against it."""
    field_types: ClassVar[type] = dict
    """The same, for the fields of its claims."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.sections = cast(SectionsT, report.details)
        self.common = cast(CommonSections, report.details)
        self.support = {entry["claim"]: entry for entry in self.common.get("support", [])}

    def body(self) -> list[Block]:
        return [Claims("", self.report.claims)]

    def blocks(self, *, brief: bool = False) -> list[Block]:
        """Returns the body, and then what fell short. `brief` is for a terminal."""
        report, plan = self.report, self.common.get("dry_run")
        files = report.coverage.files
        dropped = [f"{dropped.text} ({dropped.reason})" for dropped in report.dropped]
        not_read = (
            ("read in part" if file.state == "partial" else file.reason or file.state, file.path)
            for file in files
            if file.state != "read"
        )
        remarks = ((file.reason, file.path) for file in files if file.state == "read")
        closing = [
            Bullets("Dropped: no source held, so these are not claims", dropped, DROPPED),
            Bullets("Not read", _grouped(not_read)),
            Bullets("Read, with a remark", _grouped(remarks)),
            Bullets("Notes", report.notes),
        ]
        body = dry_run.body(report, plan, brief=brief) if plan else self.body()
        return [*self.with_verdicts(body), *(block for block in closing if block.items)]

    def with_verdicts(self, blocks: Iterable[Block]) -> list[Block]:
        return [
            replace(b, support=self.support) if isinstance(b, Claims | Prose) else b for b in blocks
        ]

    def page_of(self, claim: str) -> str | None:
        """Returns the file that shows the claim with this id, for a report of several pages."""
        return None

    def faults_on_disk(self, folder: Path) -> tuple[list[Dropped], list[str]]:
        """Returns, for `check`, the stale claims that only the report's pages show, and notes."""
        return [], []

    def way_to_folder(self) -> str | None:
        """Returns the path from the report's own folder to PATH, if the report records it."""
        return None

    def rows(self) -> Iterator[Sequence[object]]:
        """Yields the header and the rows of the CSV."""
        return self.rows_of(self.report.claims)

    def rows_of(self, claims: Sequence[Claim]) -> Iterator[Sequence[object]]:
        names = list(dict.fromkeys(name for claim in claims for name in claim.fields))
        verdict = ["support", "support_note"] if self.support else []
        yield ["id", "text", "basis", *names, "sources", "quotes", *verdict]
        for claim in claims:
            places = "\n".join(source.place for source in claim.sources)
            quotes = "\n".join(" ".join(source.lines.split()) for source in claim.sources)
            row = [claim.id, claim.text, claim.basis, *map(claim.fields.get, names), places, quotes]
            entry = self.support.get(claim.id)
            yield row + [entry and entry["verdict"], wording.doubt(entry)][: len(verdict)]

    def annotations(self) -> Iterable[Annotation]:
        return map(self.annotation_of, self.report.claims)

    def annotation_of(self, claim: Claim) -> Annotation:
        entry, notice = self.support.get(claim.id), notice_of(claim)
        if doubt := wording.doubt(entry):
            return notice._replace(level="warning", text=f"{claim.text} ({doubt})")
        return notice._replace(text=f"{claim.text} ({wording.verdict(entry)})") if entry else notice

    def narrowed(self, request: Any) -> Report:
        """Returns the report with only what `request` asks for, if the task has such options."""
        return self.report

    def fails_ci(self) -> bool:
        """Says whether the command found what it was asked to fail on."""
        return False

    def holds_paid_log(self) -> bool:
        """Says whether a later run can reuse model output from this report."""
        return False


def notice_of(claim: Claim) -> Annotation:
    at = claim.sources[0]
    return Annotation("notice", claim.text, at.path, {"line": at.start, "endLine": at.end})


def _grouped(reasons: Iterable[tuple[str | None, str]]) -> list[str]:
    groups = defaultdict(list)
    for reason, path in reasons:
        groups[reason].append(path)
    return [
        f"{reason}: {some(paths, _PATHS_SHOWN if len(paths[-1]) < 30 else 1)}"
        for reason, paths in groups.items()
        if reason
    ]
