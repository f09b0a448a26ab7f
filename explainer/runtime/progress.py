"""Tells the caller how the work is going."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

_SECONDS_BETWEEN_COUNTS = 0.5


@dataclass(frozen=True)
class Progress:
    """One step of a command. A `note` is worth keeping; a `status` is replaced by the next."""

    kind: Literal["status", "note"]
    text: str
    cost_usd: float | None = None


class ProgressSink:
    def __init__(self, listener: Callable[[Progress], None] | None = None) -> None:
        self._listener = listener or (lambda _: None)
        self._counted_at = time.monotonic()

    def status(self, text: str, cost_usd: float | None = None) -> None:
        self._listener(Progress("status", text, cost_usd))

    def note(self, text: str) -> None:
        self._listener(Progress("note", text))

    def count(self, doing: str, done: int, total: int | None) -> None:
        """Reports a count of files, unless one was reported a moment ago."""
        if (now := time.monotonic()) >= self._counted_at + _SECONDS_BETWEEN_COUNTS:
            self._counted_at = now
            self.status(f"{doing}: {done:,}" + (f" of {total:,}" if total else "") + " files")
