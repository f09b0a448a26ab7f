"""From parsed arguments to an exit code: signals, errors and delivery."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from pathlib import Path
from typing import Any

from explainer.api import explain
from explainer.cli.output import Destination
from explainer.cli.progress import say, showing_progress
from explainer.errors import ExplainerError
from explainer.report import Report
from explainer.request import Request
from explainer.settings import Settings, parse_price

FOUND, BAD_INPUT, PARTIAL, FAILED, INTERRUPTED = 1, 2, 3, 4, 130


def explain_and_deliver(path: Path, request: Callable[[], Request], options: dict[str, Any]) -> int:
    try:
        destination = Destination(options.pop("output"), options.pop("format"))
        settings = _settings(options)
        destination.check(path, settings.trace)
        with _stop_on_signal() as stop:
            with showing_progress() as progress:
                report = explain(path, request(), settings, progress=progress, stop=stop)
            delivered = destination.deliver(report)
    except ExplainerError as error:
        say(f"error: {error}")
        return BAD_INPUT
    return _exit_code(report) if delivered else BAD_INPUT


def _settings(options: dict[str, Any]) -> Settings:
    given: dict[str, Any] = {}
    for name, value in options.items():
        if value is not None:
            value = value.value if isinstance(value, Enum) else value
            given[name] = tuple(value) if isinstance(value, list) else value
    if "price" in given:
        given["price"] = parse_price(given["price"])
    return Settings(**given)


def _exit_code(report: Report) -> int:
    if report.stop_reason == "interrupted":
        return INTERRUPTED
    if report.request.get("strict") and report.details.get("breaches"):
        return FOUND
    return {"complete": 0, "partial": PARTIAL, "failed": FAILED}[report.status]


@contextmanager
def _stop_on_signal() -> Iterator[threading.Event]:
    """A signal asks for the report so far. The third ends even work that does not listen."""
    stop, received = threading.Event(), []

    def handle(number: int, _: object) -> None:
        received.append(number)
        if len(received) == 1:
            stop.set()
        elif len(received) == 3:
            raise KeyboardInterrupt

    names = [name for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
    numbers = [getattr(signal, name) for name in names]
    # One that is ignored stays so: that is how nohup works.
    wanted = [n for n in numbers if n == signal.SIGINT or signal.getsignal(n) != signal.SIG_IGN]
    previous = {number: signal.signal(number, handle) for number in wanted}
    try:
        yield stop
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
