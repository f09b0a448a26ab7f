"""From parsed arguments to an exit code: signals, errors and delivery."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, ParamSpec

from explainer import pipeline
from explainer.cli.config import load_settings
from explainer.cli.output import Destination, Extras, is_same_file
from explainer.cli.progress import say, showing_progress
from explainer.errors import ExplainerError
from explainer.model.report import Report
from explainer.model.settings import parse_price
from explainer.runtime.cancellation import Cancellation
from explainer.runtime.context import RunContext
from explainer.runtime.progress import ProgressSink
from explainer.tasks import registry
from explainer.tasks.command import Invocation
from explainer.workspace import Workspace

FOUND, BAD_INPUT, PARTIAL, FAILED, INTERRUPTED = 1, 2, 3, 4, 130


_P = ParamSpec("_P")
_Publish = Callable[[Report, str | None], list[str]]


def _reporting_errors(command: Callable[_P, int]) -> Callable[_P, int]:
    def guarded(*arguments: _P.args, **options: _P.kwargs) -> int:
        try:
            return command(*arguments, **options)
        except ExplainerError as error:
            say(f"error: {error}")
            return BAD_INPUT

    return guarded


@_reporting_errors
def explain_and_deliver(parse: Callable[[], Invocation], options: dict[str, Any]) -> int:
    destination, (location, request, defaults, extras, publish) = _destination(options), parse()
    path = Path(location)
    given = (defaults or {}) | {name: value for name, value in options.items() if value is not None}
    if "price" in given:
        given["price"] = parse_price(given["price"])
    settings = load_settings(**given)
    inputs = {name: value for name, value in vars(request).items() if isinstance(value, Path)}
    if settings.trace and any(is_same_file(settings.trace, file) for file in inputs.values()):
        raise ExplainerError(f"--trace would overwrite {settings.trace}. Name another file.")
    extra_files = Extras(extras, [path, destination.file, settings.trace, *inputs.values()])
    if destination.format == "json" and not settings.dry_run:
        inputs.pop("update", None)  # a log may be replaced by its own update
    destination.check(path, settings.trace, *inputs.values())
    is_afresh = settings.engine != "offline" and not vars(request).get("update", True)
    if is_afresh and not settings.dry_run and destination.holds_paid_log(request.name):
        say(
            f"{destination.file} holds a log that was paid for. Without --update "
            f"{destination.file}, everything is read again and its corrections are not kept."
        )
    with _stop_on_signal() as stop:
        with showing_progress() as progress:
            context = RunContext(Cancellation(settings.timeout, stop), ProgressSink(progress))
            save = destination.save_quietly if destination.holds_journal else None
            save = partial(_publish_quietly, publish, destination) if publish else save
            with Workspace.opened(location, settings, context) as workspace:
                report = pipeline.explain(workspace, request, settings, context, save)
        is_written = settings.dry_run or report.status == "failed" or extra_files.deliver(report)
        if publish and not settings.dry_run:
            is_written = _publish(publish, destination, report)
        if settings.engine != "offline" and destination.would_lose_paid_work(report):
            destination.divert()
            destination.deliver(report)
            return _exit_code(report) or BAD_INPUT
        return _exit_code(report) if destination.deliver(report) and is_written else BAD_INPUT


@_reporting_errors
def render_saved(
    file: Path, title: str | None, shown: dict[str, Any], options: dict[str, Any]
) -> int:
    destination, report = _destination(options), registry.load_report(file)
    destination.check(Path(report.root), file)
    if shown:
        request = registry.command(report.task).shown if report.task in registry.NAMES else None
        if request is None:
            option = min(shown).replace("_", "-")
            raise ExplainerError(f"--{option} is not for a `{report.task}` report. Leave it out.")
        report = registry.view(report).narrowed(request(**shown))
    report.request |= {"title": title} if title else {}
    with _stop_on_signal():  # so that a file is written whole
        return 0 if destination.deliver(report) else BAD_INPUT


@_reporting_errors
def serve(location: str, options: dict[str, Any]) -> int:
    from explainer.mcp.server import run

    settings = load_settings(**{name: v for name, v in options.items() if v is not None})
    with _stop_on_signal() as stop:
        run(location, settings, stop)
    return 0


def _publish(publish: _Publish, destination: Destination, report: Report) -> bool:
    try:
        for message in publish(report, destination.link_base):
            say(message)
    except ExplainerError as error:
        say(f"error: {error} The report is printed.")
        destination.format = "json"
        return False
    return True


def _publish_quietly(publish: _Publish, destination: Destination, report: Report) -> None:
    with suppress(ExplainerError):  # the work goes on, and the last try reports what still fails
        publish(report, destination.link_base)


def _destination(options: dict[str, Any]) -> Destination:
    return Destination(options.pop("output", None), options.pop("format"), options.pop("link_base"))


def _exit_code(report: Report) -> int:
    if report.stop_reason == "interrupted":
        return INTERRUPTED
    if registry.view(report).fails_ci():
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
