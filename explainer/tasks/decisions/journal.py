"""Records which text a model has read, so that none is paid for twice."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, NotRequired, TypedDict

from explainer.model.report import Line, Report

GOAL = "decisions 1"
"""Changes only when what counts as an entry does, since every saved log is then read again."""
_WHOLE_FILE = 1 << 31


class Asked(NamedTuple):
    """Holds all that a result depends on, beside the text."""

    goal: str = GOAL
    instruction: str | None = None
    language: str | None = None


class Passage(NamedTuple):
    """Lines that were read. It is known again by its digest, wherever it has moved."""

    path: str
    file_digest: str
    asked: Asked
    start: int
    end: int
    opening: str = ""
    """The digest of its first line."""
    digest: str = ""


class SavedPassage(TypedDict):
    start: Line
    end: Line
    opening: str
    digest: str


class SavedFile(TypedDict):
    path: str
    digest: str
    goal: str
    instruction: str | None
    language: str | None
    passages: list[SavedPassage]


class Journal(TypedDict):
    owed: list[str]
    """The steps still to be done, beside reading what `read` does not hold."""
    read: list[SavedFile]
    unlinked: NotRequired[list[str]]
    """The ids of the entries for which linking is owed."""


def written(passages: Iterable[Passage], unlinked: Iterable[str]) -> Journal:
    files: dict[tuple[str, str, Asked], list[SavedPassage]] = defaultdict(list)
    for p in sorted(passages, key=lambda passage: (passage.path, passage.start)):
        saved = SavedPassage(start=p.start, end=p.end, opening=p.opening, digest=p.digest)
        files[p.path, p.file_digest, p.asked].append(saved)
    read = [
        SavedFile(path=path, digest=digest, goal=g, instruction=i, language=lang, passages=saved)
        for (path, digest, (g, i, lang)), saved in files.items()
    ]
    if ids := sorted(unlinked):
        return {"owed": ["link"], "read": read, "unlinked": ids}
    return {"owed": [], "read": read}


def passages_of(report: Report, journal: Journal | None) -> Iterator[Passage]:
    """A log with no journal has only its coverage, and is taken to have had no instruction."""
    for file in journal["read"] if journal else ():
        asked = Asked(file["goal"], file["instruction"], file["language"])
        for p in file["passages"]:
            span = p["start"], p["end"], p["opening"], p["digest"]
            yield Passage(file["path"], file["digest"], asked, *span)
    for seen in report.coverage.files if report.engine == "agent" and not journal else ():
        for start, end in [[1, _WHOLE_FILE]] if seen.state == "read" else seen.lines_read or ():
            yield Passage(seen.path, seen.digest or "", Asked(), start, end)


def unlinked(report: Report, journal: Journal | None) -> set[str]:
    if journal:
        return set(journal.get("unlinked", ()))
    unfinished = any(note.startswith("The pass that links") for note in report.notes)
    is_owed = report.engine == "agent" and (unfinished or report.status != "complete")
    return {claim.id for claim in report.all_claims if is_owed}
