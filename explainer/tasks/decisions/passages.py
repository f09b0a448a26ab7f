"""Cuts read lines into passages, and finds an earlier log's passages in today's documents."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from explainer.corpus.document import Document
from explainer.model.report import short_hash
from explainer.tasks.decisions.journal import Asked, Passage
from explainer.tasks.decisions.meetings import Meetings

_LONGEST = 12_000  # characters; a longer meeting is several passages, each read again by itself


def cut(document: Document, lines: range, meetings: Meetings, asked: Asked) -> Iterator[Passage]:
    """Yields a passage for each meeting in `lines`, without the blank lines at its ends."""
    starts = {meeting.dated_on for meeting in meetings.during(lines)}
    runs: list[list[int]] = []
    size = 0
    for number in range(lines.start, min(lines.stop, len(document.lines) + 1)):
        if text := document.lines[number - 1].strip():
            if not runs or number in starts or size > _LONGEST:
                runs.append([number, number])
                size = 0
            runs[-1][1], size = number, size + len(text)
    for start, end in runs:
        digests = _digest(document, start, start), _digest(document, start, end)
        yield Passage(document.path, document.digest, asked, start, end, *digests)


def find_again(
    passages: Sequence[Passage], documents: Mapping[str, Document]
) -> dict[Passage, Passage]:
    """Returns where each passage stands today, for those that stand anywhere."""
    by_file: dict[tuple[str, str], list[Passage]] = defaultdict(list)
    for passage in passages:
        by_file[passage.path, passage.file_digest].append(passage)
    found: dict[Passage, Passage] = {}
    changed = []
    for document in documents.values():
        same = by_file.pop((document.path, document.digest), [])
        found |= {passage: passage for passage in same}
        changed += [] if same else [document]
    left_by_digest = defaultdict(list)
    for path, digest in by_file:
        left_by_digest[digest].append(path)
    for document in list(changed):
        if renamed := left_by_digest[document.digest]:
            same = by_file.pop((renamed.pop(0), document.digest))
            found |= {passage: passage._replace(path=document.path) for passage in same}
            changed.remove(document)
    wanted: dict[str, list[Passage]] = defaultdict(list)
    for passage in (passage for left in by_file.values() for passage in left):
        wanted[passage.opening].append(passage)
    for document in changed if wanted else ():
        found.update(_search(document, wanted))
    return found


def intact(found: Iterable[Passage], document: Document, meetings: Meetings) -> Iterator[Passage]:
    """Yields those of a changed file's passages whose meeting has gained no text.

    One added line, such as "This was later withdrawn", can change what the others mean.
    """
    by_start = {passage.start: passage for passage in found}
    edges = sorted({1, *(meeting.dated_on for meeting in meetings.all), len(document.lines) + 1})
    for start, stop in pairwise(edges):
        inside = [by_start[line] for line in range(start, stop) if line in by_start]
        known = {line for passage in inside for line in range(passage.start, passage.end + 1)}
        last = max(known, default=0)
        # Headings and rules after the known text belong to the next meeting.
        gained = any(
            line not in known and (line < last or meetings.is_running_text(line))
            for line in range(start, stop)
            if document.lines[line - 1].strip()
        )
        if not gained or sum(map(len, document.lines[start - 1 : stop - 1])) > _LONGEST:
            yield from inside


def _search(
    document: Document, wanted: dict[str, list[Passage]]
) -> Iterator[tuple[Passage, Passage]]:
    """Yields each wanted passage that the document holds, with its place, and removes it."""
    line = 1
    while line <= len(document.lines):
        candidates = wanted.get(_digest(document, line, line), [])
        for old in sorted(candidates, key=lambda passage: passage.path != document.path):
            end = line + old.end - old.start
            if _digest(document, line, end) == old.digest:
                candidates.remove(old)
                moved = old._replace(path=document.path, file_digest=document.digest)
                yield old, moved._replace(start=line, end=end)
                line = end
                break
        line += 1


def _digest(document: Document, start: int, end: int) -> str:
    return short_hash(*document.lines[start - 1 : end])
