"""Re-checks a saved report against the folder today, with no model.

Its paths are only ever looked up among the screened documents, so none can lead outside PATH.
"""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from explainer.agent.job import Job
from explainer.corpus.load import load
from explainer.errors import ExplainerError
from explainer.evidence.relocate import relocate
from explainer.model import saved
from explainer.model.report import Dropped, Source
from explainer.model.request import Check
from explainer.runtime.context import RunContext
from explainer.tasks.base import Task


class CheckTask(Task[Check]):
    uses_model = needs_documents = False

    @classmethod
    def reads_html_source(cls, request: Check) -> bool:
        return saved.load_report(request.report).task == "terms"

    def offline(self) -> None:
        earlier = saved.load_report(self.request.report)
        self.reading.whole.update(self.corpus.documents)
        self._digests = {file.path: file.digest for file in earlier.coverage.files}
        left_out = tuple(path for path in self._digests if path.endswith("/"))
        self._new = [
            p
            for p in self.corpus.documents
            if p not in self._digests and not p.startswith(left_out)
        ]
        checks: list[dict[str, Any]] = []
        self.report.details |= {"checks": checks, "new_files": self._new}
        for claim in earlier.all_claims:
            self.context.check()
            results = [(source, *self._look_for(source)) for source in claim.sources]
            for source, state, now in results:
                place = now and {"path": now.path, "start": now.start, "end": now.end}
                was = {"path": source.path, "start": source.start, "end": source.end}
                checks.append(
                    {"claim": claim.id, "text": claim.text, "state": state, **was, "now": place}
                )
            # One lost source is enough: it may be the vote that the motion depends on.
            if lost := [f"{source.place} is {state}" for source, state, now in results if not now]:
                self.report.dropped.append(Dropped(text=claim.text, reason="; ".join(lost)))
            else:
                self.report.claims.append(
                    replace(claim, sources=[now for *_, now in results if now])
                )

    def _look_for(self, source: Source) -> tuple[str, Source | None]:
        documents, digest = self.corpus.documents, self._digests.get(source.path)
        document = self.corpus.find(source.path)
        if document and (now := relocate(source, document, self.verifier)):
            return "unchanged" if (now.start, now.end) == (
                source.start,
                source.end,
            ) else "moved", now
        if document:
            return "changed", None
        word = max(source.lines.split(), key=len, default="").strip("…")
        for path in sorted(self._new, key=lambda path: documents[path].digest != digest):
            if word in documents[path].text and (
                now := relocate(source, documents[path], self.verifier)
            ):
                return "moved", now
        return "gone", None

    def jobs(self) -> list[Job]:
        return []


def folder_of(file: Path) -> Path:
    """The folder that a report names. One far from both us and the report must show that it is."""
    earlier = saved.load_report(file)
    starts = [Path(os.path.realpath(start)) for start in (".", file.parent)]
    found = (
        place for place in (Path(earlier.root), file.parent / earlier.root) if os.path.exists(place)
    )
    if folder := next(found, None):
        if any(Path(os.path.realpath(folder)).is_relative_to(start) for start in starts):
            return folder
        documents = load(folder, RunContext()).documents
        files = (
            f
            for f in earlier.coverage.files
            if f.path in documents and documents[f.path].text.strip()
        )
        if any(documents[f.path].digest == f.digest for f in files):
            return folder
    raise ExplainerError(
        f"{file} was made from {earlier.root}, which is not here or is not recognisably the same "
        f"folder. Name it: explainer check {file} PATH"
    )
