"""Works out what of an earlier guide still holds, and refuses a run that would throw it away."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from explainer.errors import ExplainerError
from explainer.model.report import Claim, Dropped, Report
from explainer.render.text import some
from explainer.tasks.base import Inquiry
from explainer.tasks.guide import JOURNAL, Guide, site
from explainer.tasks.guide.view import GuideView
from explainer.tasks.moved import SourceFinder
from explainer.tasks.registry import load_report


@dataclass(frozen=True)
class Written:
    """A page's earlier prose, at today's lines."""

    claims: list[Claim]
    lost: list[Dropped]
    written_from: str | None
    is_edited: bool
    """A person has changed its file, which is therefore not written again."""
    stale: list[str]
    """The sentences that have lost a source, and that the edited file still shows."""


def opened(folder: Path) -> Report | None:
    if not os.path.exists(file := folder / JOURNAL):
        return None
    try:
        report = load_report(file)
    except ExplainerError:
        raise ExplainerError(
            f"{file} is damaged, or from a later release. Restore it from version control, or "
            "delete it to have the whole guide written again."
        ) from None
    if report.task != Guide.name:
        raise ExplainerError(f"{file} is not a guide's. Move it away, or name another folder.")
    return report


def written(earlier: Report, inquiry: Inquiry[Guide], folder: Path) -> dict[str, Written]:
    """Returns each page's prose, by its file."""
    finder, view, found = SourceFinder(earlier, inquiry.corpus), GuideView(earlier), {}
    _require_same_scope(view, inquiry, folder)
    for page in view.sections.get("pages", []):
        inquiry.context.check()
        kept, lost, file = [], [], folder / page["file"]
        for claim in view.prose_of(page):
            sources = list(map(finder.find, claim.sources))
            if None in sources:
                place = claim.sources[sources.index(None)].place
                reason = f"{page['file']} cited {place}, which has changed"
                lost.append(Dropped(text=claim.text, reason=reason))
            else:
                kept.append(replace(claim, sources=list(filter(None, sources))))
        is_edited = site.is_edited(file)
        stale = [*page["stale"], *(dropped.text for dropped in lost)]
        stale = site.shown_in(file, stale) if is_edited else []
        found[page["file"]] = Written(kept, lost, page["written_from"], is_edited, stale)
    return found


def _require_same_scope(view: GuideView, inquiry: Inquiry[Guide], folder: Path) -> None:
    corpus, pages = inquiry.corpus, view.sections.get("pages", [])
    cited = {s.path for page in pages for claim in view.prose_of(page) for s in claim.sources}
    absent = sorted(cited - corpus.documents.keys())
    if then := view.common.get("origin"):
        is_elsewhere = then["url"] != inquiry.workspace.label
    else:
        home = Path(os.path.realpath(folder / (view.way_to_folder() or "")))
        is_elsewhere = home != corpus.root and any(os.path.exists(home / path) for path in absent)
    if is_elsewhere and 2 * len(absent) > len(cited):
        raise ExplainerError(
            f"{folder} holds the guide to {view.report.root}, which is another folder. Name that "
            "as PATH, or give -o another place."
        )
    # With a model, --exclude is the way to take files out of a guide.
    settings = inquiry.settings
    narrows = (
        settings.include or corpus.is_one_file or (settings.exclude and not inquiry.uses_agent)
    )
    if unseen := [path for path in absent if narrows and corpus.is_out_of_scope(path)]:
        raise ExplainerError(
            f"The guide in {folder} cites {some(unseen, 3)}, which this run leaves out, so those "
            "sentences would be lost. Run it on the same files, or give -o another place."
        )
