"""The saved report that `check` is given, and the folder and files that it was made from."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from explainer.corpus.load import load
from explainer.errors import ExplainerError
from explainer.model.report import Report
from explainer.runtime.context import RunContext
from explainer.tasks.check import Check
from explainer.tasks.guide import JOURNAL
from explainer.tasks.moved import SourceFinder
from explainer.tasks.registry import load_report, view


@dataclass(frozen=True)
class OpenedCheck(Check):
    earlier: Report = field(repr=False, kw_only=True)


def opened(request: Check) -> OpenedCheck:
    if isinstance(request, OpenedCheck):
        return request
    file = Path(request.report, JOURNAL) if os.path.isdir(request.report) else request.report
    if file != request.report and not os.path.exists(file):
        raise ExplainerError(
            f"{request.report} has no {JOURNAL}. Name a guide's folder, or a saved JSON report."
        )
    return OpenedCheck(file, request.support, earlier=load_report(file))


def scope_of(earlier: Report) -> dict[str, Any]:
    """Returns the report's --include and --exclude, without which all it left out would seem new.

    An updated log can cite files outside the scope of its last run, and is then checked whole.
    """
    inside = {
        file.path for file in earlier.coverage.files if file.state != "skipped" or file.digest
    }
    is_within = all(s.path in inside for claim in earlier.all_claims for s in claim.sources)
    return {
        name: earlier.request.get(name, ()) if is_within else () for name in ("include", "exclude")
    }


def folder_of(request: OpenedCheck) -> Path:
    """Returns the folder that a report names. One that lies elsewhere must hold a known file."""
    file, earlier = request.report, request.earlier
    starts = [Path(os.path.realpath(start)) for start in (".", file.parent)]
    places = [Path(earlier.root), file.parent / earlier.root]
    if way := view(earlier).way_to_folder():
        places.insert(0, Path(os.path.relpath(starts[1] / way)))
    found = (place for place in places if os.path.exists(place))
    if folder := next(found, None):
        if any(Path(os.path.realpath(folder)).is_relative_to(start) for start in starts):
            return folder
        corpus = load(folder, RunContext())
        documents = corpus.documents
        files = (
            f
            for f in earlier.coverage.files
            if f.path in documents and documents[f.path].text.strip()
        )
        if any(documents[f.path].digest == f.digest for f in files):
            return folder
        # A document is known by its size and a cited line, if its text is now extracted otherwise.
        sizes = {f.path: f.bytes for f in earlier.coverage.files}
        cited = (source for claim in earlier.all_claims for source in claim.sources)
        same = (
            s for s in cited if s.path in documents and documents[s.path].size == sizes.get(s.path)
        )
        if any(map(SourceFinder(earlier, corpus).find, same)):
            return folder
    raise ExplainerError(
        f"{file} was made from {earlier.root}, which is not here or is not recognisably the same "
        f"folder. Name it: explainer check {file} PATH"
    )
