"""Places what an earlier log already has in the folder as it is today."""

import os
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from explainer.agent.job import Reading
from explainer.corpus.document import Corpus
from explainer.errors import ExplainerError
from explainer.evidence.quotes import NotFound, source_at
from explainer.model.report import Claim, Dropped, Report, Source
from explainer.tasks.base import Inquiry
from explainer.tasks.decisions import Decisions, corrections, journal, passages
from explainer.tasks.decisions.journal import Asked, Passage
from explainer.tasks.decisions.meetings import Calendar
from explainer.tasks.decisions.view import DecisionsView
from explainer.tasks.moved import SourceFinder
from explainer.tasks.registry import load_report


@dataclass
class Earlier:
    report: Report | None = None
    unlinked: set[str] = field(default_factory=set)
    done: Reading = field(default_factory=Reading)
    """The lines that need not be read again."""
    passages: list[Passage] = field(default_factory=list)
    """What was read, where it stands today or outside this run's scope."""
    kept: list[Claim] = field(default_factory=list)
    """The entries of those lines, and those outside this run's scope."""
    provisional: list[Claim] = field(default_factory=list)
    """Entries whose quotes hold, and that stand until their lines are read again."""
    gone: list[Claim] = field(default_factory=list)
    """Entries whose file is nowhere to be found."""
    gone_passages: list[Passage] = field(default_factory=list)
    dropped: list[Dropped] = field(default_factory=list)
    corrected: dict[str, Claim] = field(default_factory=dict)
    """The entries that a person changed or added, by id, if their first source still holds."""


def carry_over(inquiry: Inquiry[Decisions], calendar: Calendar, asked: Asked) -> Earlier:
    if inquiry.request.update is None:
        return Earlier()
    corpus = inquiry.corpus
    as_saved = _open(inquiry.request.update, corpus)
    report = corrections.undone(as_saved)
    by_hand = [claim for claim in as_saved.all_claims if claim.fields.get("corrected")]
    saved = DecisionsView(report).sections.get("journal")
    earlier = Earlier(report, journal.unlinked(report, saved), dropped=list(report.dropped))
    read = list(journal.passages_of(report, saved))
    paths = {p.path for p in read} | {
        s.path for c in report.all_claims + by_hand for s in c.sources
    }
    outside = {path for path in paths if corpus.is_out_of_scope(path)}
    found = passages.find_again([p for p in read if p.path not in outside], corpus.documents)
    current = {
        now
        for now in _unaffected(found, corpus, calendar)
        if now.asked == asked or not inquiry.uses_agent
    }
    today = _source_finder(report, found, outside, corpus)
    entries = [(claim, list(map(today, claim.sources))) for claim in report.all_claims]
    if entries and not (found or any(any(sources) for _, sources in entries)):
        _refuse_another_folders(inquiry.request.update, report, corpus)
    earlier.corrected = {
        c.id: replace(c, sources=[now]) for c in by_hand if (now := today(c.sources[0]))
    }
    home = _PassageIndex(current)
    for claim, sources in entries:  # an entry that has lost a line makes its other lines doubtful
        if lost := {old.path for old, now in zip(claim.sources, sources, strict=True) if not now}:
            current -= {home.of(now) for now in sources if now and now.path in lost}
    for passage in current:
        earlier.done.add(passage.path, _lines(passage, corpus))
    for passage in found.values():  # cut afresh, since an old log has no digests of passages
        document, lines = corpus.documents[passage.path], _lines(passage, corpus)
        cut = passages.cut(document, lines, calendar[passage.path], passage.asked)
        earlier.passages += cut if passage in current or passage.asked != asked else ()
    earlier.passages += (p for p in read if p.path in outside)
    unplaced = (p for p in read if p not in found and p.path not in outside)
    earlier.gone_passages = [p for p in unplaced if p.path not in corpus.documents]
    for claim, sources in entries:
        _file_entry(earlier, claim, sources, outside, corpus)
    return earlier


def _open(file: Path, corpus: Corpus) -> Report:
    report = load_report(file)
    if report.task != Decisions.name or "dry_run" in report.details:
        raise ExplainerError(
            f"{file} is not a decision log. --update takes the JSON of a `decisions` run."
        )
    root = Path(os.path.realpath(report.root)) if os.path.isdir(report.root) else corpus.root
    below = corpus.root.relative_to(root).as_posix() if root in corpus.root.parents else None
    if below and any(file.path.startswith(below + "/") for file in report.coverage.files):
        raise ExplainerError(
            f"{file} is the log of all of {report.root}. Name that folder as PATH, and narrow "
            f"this run with --include /{below}/."
        )
    return report


def _refuse_another_folders(file: Path, report: Report, corpus: Corpus) -> None:
    if os.path.isdir(report.root) and Path(os.path.realpath(report.root)) != corpus.root:
        raise ExplainerError(
            f"{file} is the log of {report.root}, and none of its minutes are in this folder. "
            "Name that folder as PATH, or leave out --update to start another log."
        )


def _unaffected(found: dict[Passage, Passage], corpus: Corpus, calendar: Calendar) -> list[Passage]:
    """Returns the passages whose meetings have not changed."""
    sound: list[Passage] = []
    in_changed_files: dict[str, list[Passage]] = defaultdict(list)
    for old, now in found.items():
        (sound if old.file_digest == now.file_digest else in_changed_files[now.path]).append(now)
    for path, moved in in_changed_files.items():
        sound += passages.intact(moved, corpus.documents[path], calendar[path])
    return sound


def _source_finder(
    report: Report, found: dict[Passage, Passage], outside: set[str], corpus: Corpus
) -> Callable[[Source], Source | None]:
    """Returns a function that gives a source as it stands today, or None if it is lost."""
    home, finder = _PassageIndex(found), SourceFinder(report, corpus)

    def today(source: Source) -> Source | None:
        if source.path in outside:
            return source
        if (old := home.of(source)) and source.end <= old.end:
            line = source.start + found[old].start - old.start
            document = corpus.documents[found[old].path]
            with suppress(NotFound):
                now = source_at(document, line, line + source.end - source.start, source.quote)
                if now.lines == source.lines:
                    return now
        return finder.find(source)

    return today


def _file_entry(
    earlier: Earlier, claim: Claim, today: list[Source | None], outside: set[str], corpus: Corpus
) -> None:
    sources = [source for source in today if source]
    lost = [old for old, now in zip(claim.sources, today, strict=True) if not now]
    if lost and sources and "state" in claim.fields:  # the lost line may have been what said so
        claim = replace(claim, fields=claim.fields | {"state": None, "due": None})
    if not sources and not any(corpus.find(source.path) for source in lost):
        earlier.gone.append(claim)
    elif not sources or any(old.path == now.path for old in lost for now in sources):
        reason = f"the earlier log cited {lost[0].place}, which has changed"
        earlier.dropped.append(Dropped(text=claim.text, reason=reason))
    elif any(s.path in outside or earlier.done.has(s.path, s.start) for s in sources):
        earlier.kept.append(replace(claim, sources=sources))
    else:
        earlier.provisional.append(replace(claim, sources=sources))


def _lines(passage: Passage, corpus: Corpus) -> range:
    return range(passage.start, min(passage.end, len(corpus.documents[passage.path].lines)) + 1)


class _PassageIndex:
    """Finds the passage that a source starts in."""

    def __init__(self, among: Iterable[Passage]) -> None:
        self._passages = sorted(among, key=lambda passage: (passage.path, passage.start))

    def of(self, source: Source) -> Passage | None:
        place = source.path, source.start
        at = bisect_right(self._passages, place, key=lambda passage: (passage.path, passage.start))
        near = self._passages[at - 1] if at else None
        return near if near and near.path == source.path and source.start <= near.end else None
