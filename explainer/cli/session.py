"""From parsed arguments to an exit code: signals, errors and delivery."""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ParamSpec

from explainer.api import explain
from explainer.cli.config import load_settings
from explainer.cli.output import Destination
from explainer.cli.progress import say, showing_progress
from explainer.errors import ExplainerError
from explainer.model.report import Report
from explainer.model.request import Check, Request
from explainer.model.settings import parse_price

FOUND, BAD_INPUT, PARTIAL, FAILED, INTERRUPTED = 1, 2, 3, 4, 130


_P = ParamSpec("_P")


def _reporting_errors(command: Callable[_P, int]) -> Callable[_P, int]:
    def guarded(*arguments: _P.args, **options: _P.kwargs) -> int:
        try:
            return command(*arguments, **options)
        except ExplainerError as error:
            say(f"error: {error}")
            return BAD_INPUT

    return guarded


@_reporting_errors
def explain_and_deliver(
    path: Path, make_request: Callable[[], Request], options: dict[str, Any]
) -> int:
    destination, request = _destination(options), make_request()
    given = {name: value for name, value in options.items() if value is not None}
    settings = load_settings(
        **given | ({"price": parse_price(given["price"])} if "price" in given else {})
    )
    inputs = {name: value for name, value in vars(request).items() if isinstance(value, Path)}
    if settings.trace and os.path.realpath(settings.trace) in map(
        os.path.realpath, inputs.values()
    ):
        raise ExplainerError(f"--trace would overwrite {settings.trace}. Name another file.")
    if destination.format == "json" and not settings.dry_run:
        inputs.pop("update", None)  # a log may be replaced by its own update
    destination.check(path, settings.trace, *inputs.values())
    with _stop_on_signal() as stop:
        with showing_progress() as progress:
            report = explain(path, request, settings, progress=progress, stop=stop)
        return _exit_code(report) if destination.deliver(report) else BAD_INPUT


@_reporting_errors
def check_and_deliver(file: Path, path: Path | None, options: dict[str, Any]) -> int:
    from explainer.model.saved import load_report
    from explainer.tasks.check import folder_of

    asked = load_report(file).request
    for name in ("include", "exclude"):  # or all that it left out would seem new
        options[name] = options[name] or asked.get(name, ())
    return explain_and_deliver(path or folder_of(file), lambda: Check(file), options)


@_reporting_errors
def render_saved(file: Path, options: dict[str, Any]) -> int:
    from explainer.model.saved import load_report

    destination, report = _destination(options), load_report(file)
    destination.check(Path(report.root), file)
    with _stop_on_signal():  # so that a file is written whole
        return 0 if destination.deliver(report) else BAD_INPUT


def _destination(options: dict[str, Any]) -> Destination:
    return Destination(options.pop("output"), options.pop("format"), options.pop("link_base"))


def _exit_code(report: Report) -> int:
    if report.stop_reason == "interrupted":
        return INTERRUPTED
    if report.request.get("strict") and report.details.get("breaches"):
        return FOUND
    if report.task == "check" and report.dropped:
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
