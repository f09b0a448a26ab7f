"""Tells running work that its time is up, or that someone asked it to stop."""

import threading
import time
from typing import Literal


class Stopped(Exception):
    """The time is up, or the user asked to stop."""


class Cancellation:
    def __init__(self, timeout: float = float("inf"), *stops: threading.Event | None) -> None:
        """Any of `stops` cancels the work once it is set. None of them is ever set from here."""
        self._started, self._timeout = time.monotonic(), timeout
        self._stops = [stop for stop in stops if stop is not None]

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    @property
    def seconds_left(self) -> float:
        return self._timeout - self.seconds

    @property
    def stop_reason(self) -> Literal["interrupted", "timeout"] | None:
        for stop in self._stops:
            if stop.is_set():
                return "interrupted"
        return "timeout" if self.seconds_left <= 0 else None
