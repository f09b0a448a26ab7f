"""Decides each tool call: inside the snapshot only, and no more than the answer can afford."""

import re
from itertools import accumulate
from typing import Any

from explainer.agent.job import Reading
from explainer.agent.meter import Meter
from explainer.agent.templates import notice
from explainer.corpus.document import Document
from explainer.corpus.snapshot import Snapshot
from explainer.runtime.tokens import cautious

TOOLS = ("Read", "Glob", "Grep")
ANSWER_TOOL = "StructuredOutput"
_LINE_NUMBER_TOKENS = 5
_MOST_PER_READ = 24_000  # Read itself refuses more than 25,000
_MOST_PER_SEARCH = 18_000  # characters; of more, the CLI shows 2 KB and a path outside the folder
_LEAST_USEFUL = 200


class Refused(Exception):
    """The message goes to the model."""


class Guard:
    def __init__(self, snapshot: Snapshot, meter: Meter) -> None:
        self._snapshot, self._meter = snapshot, meter
        self.pending = Reading()
        """Lines that tools have returned, and that no request has carried yet."""
        self.held_back = False
        """A result was refused or cut for lack of room."""

    def before(self, tool: str, arguments: dict[str, Any]) -> tuple[dict[str, Any], str | None]:
        """The arguments to run the call with, and what to tell the model about a change."""
        if tool not in TOOLS:
            raise Refused(notice("no_such_tool"))
        path = str(arguments.get("file_path" if tool == "Read" else "path") or ".")
        pattern = str(arguments.get("pattern" if tool == "Glob" else "glob") or ".")
        if (
            self._snapshot.inside(path) is None
            or self._snapshot.inside(pattern) is None
            or re.search(r"(?:^|[/\\{,])\.\.(?:$|[/\\},])", pattern)
        ):
            raise Refused(notice("outside"))
        if self._meter.room < _LEAST_USEFUL:
            raise self._no_room()
        if (document := self._snapshot.document(path)) is None:
            return arguments, None
        file = str(self._snapshot.file(document))
        if tool != "Read":
            return arguments | {"path": file}, None
        return self._fit_read(document, arguments | {"file_path": file})

    def after(
        self, tool: str, arguments: dict[str, Any], result: dict[str, Any]
    ) -> dict[str, Any] | None:
        """Note what was seen. Returns a shorter result where this one is too long."""
        if tool == "Read":
            document, file = self._snapshot.document(arguments["file_path"]), result.get("file")
            if document and file and "startLine" in file:
                start = max(1, file["startLine"])
                self.pending.add(document.path, range(start, start + file["numLines"]))
            return None
        lines = result["content"].split("\n") if result.get("content") else result["filenames"]
        affordable = self._fitting(lines, self._meter.room, 0)
        short_enough = sum(
            size < _MOST_PER_SEARCH for size in accumulate(len(x) + 1 for x in lines)
        )
        kept = lines[: min(affordable, short_enough)]
        self._meter.add("\n".join(kept))
        if result.get("mode") == "content" and kept:
            self._note_matches(arguments, kept)
        if len(kept) == len(lines):
            return None
        self.held_back |= affordable < short_enough
        kept.append(notice("search_shortened"))
        return result | (
            {"content": "\n".join(kept)} if result.get("content") else {"filenames": kept}
        )

    def _fit_read(
        self, document: Document, arguments: dict[str, Any]
    ) -> tuple[dict[str, Any], str | None]:
        start = max(1, _whole(arguments.get("offset")) or 1)
        wanted = document.lines[start - 1 :][: _whole(arguments.get("limit")) or None]
        room = self._meter.room
        count = self._fitting(wanted, min(room, _MOST_PER_READ), _LINE_NUMBER_TOKENS)
        if wanted and not count:
            if cautious(wanted[0]) > room:
                raise self._no_room()
            count = 1  # one very long line; Read will say so if it cannot show it
        self._meter.add("".join(f"{n}\t{line}\n" for n, line in enumerate(wanted[:count], start)))
        if count == len(wanted):
            return arguments, None
        self.held_back |= room < _MOST_PER_READ
        total = len(document.lines)
        told = notice("read_shortened", start=start, end=start + count - 1, total=total)
        return arguments | {"offset": start, "limit": count}, told

    def _note_matches(self, arguments: dict[str, Any], lines: list[str]) -> None:
        only = self._snapshot.document(str(arguments.get("path") or "."))
        for line in lines:
            match = re.match(r"(?:(.{1,1000}?):)??(\d{1,9}):", line)
            document = only or (match and self._snapshot.document(match[1] or "."))
            if match and document:
                self.pending.add(document.path, ())

    def _fitting(self, lines: list[str], room: int, per_line: int) -> int:
        for count, line in enumerate(lines):
            room -= cautious(line) + 1 + per_line
            if room < 0:
                return count
        return len(lines)

    def _no_room(self) -> Refused:
        self.held_back = True
        limit = "money" if self._meter.fits_reading_turn() else "context"
        return Refused(notice("no_room", limit=limit))


def _whole(value: object) -> int:
    return max(0, int(value)) if isinstance(value, int | float) else 0
