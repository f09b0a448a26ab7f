"""Progress out, and the deadline and interruption in."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Progress:
    """One step of a command. A `note` is worth keeping; a `status` is replaced by the next."""

    kind: Literal["status", "note"]
    text: str
    cost_usd: float | None = None


class Stopped(Exception):
    """The time is up, or the user asked to stop."""


class Watch:
    def __init__(
        self,
        timeout: float = float("inf"),
        progress: Callable[[Progress], None] | None = None,
        stop: threading.Event | None = None,
    ) -> None:
        self._started = time.monotonic()
        self._timeout = timeout
        self._progress = progress or (lambda _: None)
        self._stop = stop or threading.Event()
        self._next_tick = self._started + 0.5

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    @property
    def seconds_left(self) -> float:
        return self._timeout - self.seconds

    @property
    def stop_reason(self) -> Literal["interrupted", "timeout"] | None:
        if self._stop.is_set():
            return "interrupted"
        return "timeout" if self.seconds_left <= 0 else None

    def status(self, text: str, cost_usd: float | None = None) -> None:
        self._progress(Progress("status", text, cost_usd))

    def note(self, text: str) -> None:
        self._progress(Progress("note", text))

    def check(self) -> None:
        if self.stop_reason:
            raise Stopped

    def tick(self, doing: str, done: int, total: int | None = None) -> None:
        """Call from a long loop: raises `Stopped` when it must end, and reports now and then."""
        self.check()
        if (now := time.monotonic()) >= self._next_tick:
            self._next_tick = now + 0.5
            self.status(f"{doing}: {done:,}" + (f" of {total:,}" if total else "") + " files")
