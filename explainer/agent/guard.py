"""Decides each tool call: inside the snapshot only, and no more than the answer can afford."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from explainer.agent.meter import Meter
from explainer.agent.templates import notice
from explainer.corpus.document import Document
from explainer.corpus.snapshot import Snapshot
from explainer.runtime.tokens import cautious

TOOLS = ("Read", "Glob", "Grep")
ANSWER_TOOL = "StructuredOutput"
_LINE_NUMBER_TOKENS = 3
_MOST_PER_SEARCH = 18_000  # characters; of more, the CLI shows 2 KB and a path outside the folder
_LEAST_USEFUL = 200


class Ruling(NamedTuple):
    arguments: dict[str, Any] | None
    """What to run the call with. None refuses it."""
    told: str | None = None
    """What the model is told of a refusal or a change."""
    text: str = ""
    """What a Read will return."""
    held_back: bool = False
    """It was refused or cut for lack of room."""


def rule_on(tool: str, arguments: dict[str, Any], snapshot: Snapshot, meter: Meter) -> Ruling:
    if tool not in TOOLS:
        return Ruling(None, notice("no_such_tool"))
    path = str(arguments.get("file_path" if tool == "Read" else "path") or ".")
    pattern = str(arguments.get("pattern" if tool == "Glob" else "glob") or ".")
    if (
        snapshot.inside(path) is None
        or snapshot.inside(pattern) is None
        or re.search(r"(?:^|[/\\{,])\.\.(?:$|[/\\},])", pattern)
    ):
        return Ruling(None, notice("outside"))
    if meter.room < _LEAST_USEFUL:
        return _no_room(meter)
    if (document := snapshot.document(path)) is None:
        return Ruling(arguments)
    file = str(snapshot.file(document))
    if tool != "Read":
        return Ruling(arguments | {"path": file})
    return _fit_read(document, arguments | {"file_path": file}, meter)


def fit_search(lines: Sequence[str], meter: Meter) -> tuple[list[str], bool]:
    """Returns the lines of a result that may be sent, and whether a lack of room cut it."""
    affordable = _fitting(lines, meter.room, 0)
    short_enough = sum(size < _MOST_PER_SEARCH for size in accumulate(len(x) + 1 for x in lines))
    return list(lines[: min(affordable, short_enough)]), affordable < short_enough


def matched_files(lines: Sequence[str], searched: str, snapshot: Snapshot) -> set[str]:
    """Returns the paths of the documents that Grep's matching lines come from."""
    only = snapshot.document(searched)
    matches = filter(None, (re.match(r"(?:(.{1,1000}?):)??(\d{1,9}):", line) for line in lines))
    documents = (only or snapshot.document(match[1] or ".") for match in matches)
    return {document.path for document in documents if document}


def _fit_read(document: Document, arguments: dict[str, Any], meter: Meter) -> Ruling:
    start, room = max(1, _whole(arguments.get("offset")) or 1), meter.room
    wanted = document.lines[start - 1 :][: _whole(arguments.get("limit")) or None]
    count = _fitting(wanted, room, _LINE_NUMBER_TOKENS)
    if wanted and not count:
        return _no_room(meter)
    text = "".join(f"{n}\t{line}\n" for n, line in enumerate(wanted[:count], start))
    if count == len(wanted):
        return Ruling(arguments, text=text)
    span = f"{start}-{start + count - 1} of {len(document.lines)}"
    told = notice("read_shortened", lines=span, limit=meter.shortage)
    return Ruling(arguments | {"offset": start, "limit": count}, told, text, held_back=True)


def _fitting(lines: Sequence[str], room: int, per_line: int) -> int:
    for count, line in enumerate(lines):
        room -= cautious(line) + 1 + per_line
        if room < 0:
            return count
    return len(lines)


def _no_room(meter: Meter) -> Ruling:
    return Ruling(None, notice("no_room", limit=meter.shortage), held_back=True)


def _whole(value: object) -> int:
    return max(0, int(value)) if isinstance(value, int | float) else 0
