"""Cuts the documents into batches that are each read once, and whose answers fit."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import pairwise

from explainer.corpus.document import Document, per_document
from explainer.model.report import Claim, Source
from explainer.tasks.decisions.meetings import Meetings

_OVERLAP_SHARE = 0.08  # of a batch
_MOST_OVERLAP = 2_500  # bytes: a motion, a short debate and its vote
_TAGS = 40  # bytes around each part in a prompt, beside its path
_SMALLEST = 600  # bytes; below this, splitting cannot be what makes an answer fit


@dataclass(frozen=True)
class Part:
    document: Document
    lines: range
    lead_in: int = 0
    """Lines before it that are shown again, so that a decision on the edge is seen whole."""

    @property
    def shown(self) -> range:
        return range(self.lines.start - self.lead_in, self.lines.stop)

    @cached_property
    def size(self) -> int:
        text = sum(_size(self.document, line) for line in self.lines)
        return text + len(self.document.path) + _TAGS


Batch = list[Part]


def pack(parts: Iterable[Part], meetings: Mapping[str, Meetings], size: int) -> list[Batch]:
    """Returns batches of about `size` bytes at most, newest meetings first."""

    def held(part: Part) -> date:
        found = meetings[part.document.path]
        return max((m.span[1] for m in found.during(part.lines) if m.span), default=date.min)

    pieces = [piece for part in parts for piece in _cut(part, meetings[part.document.path], size)]
    batches: list[Batch] = []
    room = 0
    for piece in sorted(pieces, key=held, reverse=True):
        if piece.size > room:
            batches.append([])
            room = size
        batches[-1].append(piece)
        room -= piece.size
    return batches


def smaller_size(batch: Batch, meetings: Mapping[str, Meetings]) -> int | None:
    """Returns a size at which the batch becomes several, or None if it cannot be split."""
    size = sum(part.size for part in batch)
    can_split = size > _SMALLEST and len(pack(batch, meetings, size * 3 // 5)) > 1
    return size * 3 // 5 if can_split else None


def before_last(batch: Batch, entries: Sequence[Claim]) -> Batch:
    """Returns the parts up to the last of `entries`, or none if these were not given in order."""

    def position(source: Source) -> tuple[int, int]:
        parts = enumerate(batch)
        holding = (
            n for n, p in parts if p.document.path == source.path and source.start in p.shown
        )
        return next(holding, -1), source.start

    positions = [position(entry.sources[0]) for entry in entries]
    if not positions or not all(
        0 <= a[0] <= b[0] for a, b in pairwise([*positions, positions[-1]])
    ):
        return []
    at = positions[-1][0]
    line = min(line for n, line in map(position, entries[-1].sources) if n == at)
    lines = range(batch[at].lines.start, line)
    return batch[:at] + ([replace(batch[at], lines=lines)] if lines and len(entries) > 1 else [])


def _cut(part: Part, meetings: Meetings, size: int) -> Iterator[Part]:
    if part.size <= size:
        yield part
        return
    document, starts = part.document, {meeting.line for meeting in meetings.all}
    size -= len(document.path) + _TAGS
    start, lead_in = part.lines.start, part.lead_in
    while start < part.lines.stop:
        end = _best_edge(document, range(start, part.lines.stop), starts, size)
        yield Part(document, range(start, end), lead_in)
        start, lead_in = end, 0 if end in starts else lead_in_for(document, end, size)


def lead_in_for(document: Document, start: int, batch_size: int) -> int:
    room, first = min(_MOST_OVERLAP, max(300, batch_size * _OVERLAP_SHARE)), start
    while first > 1 and room > 0 and _size(document, first - 1) <= _MOST_OVERLAP:
        first -= 1
        room -= _size(document, first)
    return start - first


def _best_edge(document: Document, lines: range, meeting_starts: set[int], size: int) -> int:
    """Returns the line to start the next part on: a meeting, else a heading, else a paragraph."""
    best, used = (0, lines.start + 1), 0
    for line in lines:
        if used > max(0, size // 2):  # a part has a line, even where its path fills the batch
            previous = document.lines[line - 2]
            rank = (
                3
                if line in meeting_starts
                else 2
                if line in _heading_lines(document)
                else not previous.strip()
            )
            best = max(best, (rank, line))
        used += _size(document, line)
        if used > size:
            return max(best[1], line if best == (0, lines.start + 1) else 0)
    return lines.stop


@per_document
def _heading_lines(document: Document) -> set[int]:
    return {heading.line for heading in document.outline.headings}


def _size(document: Document, line: int) -> int:
    return len(document.lines[line - 1].encode()) + 1
