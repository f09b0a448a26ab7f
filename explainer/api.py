"""The functions that programs call."""

import os
import threading
from collections.abc import Callable

from explainer.model.report import Report
from explainer.model.request import Request
from explainer.model.settings import Settings
from explainer.render import Format, render
from explainer.runtime.cancellation import Cancellation
from explainer.runtime.context import RunContext
from explainer.runtime.progress import Progress, ProgressSink
from explainer.tasks import registry


def explain(
    path: str | os.PathLike[str],
    request: Request,
    settings: Settings | None = None,
    *,
    progress: Callable[[Progress], None] | None = None,
    stop: threading.Event | None = None,
) -> Report:
    """Answers `request` about the folder, file or git URL at `path`. Prints nothing.

    Bad input raises `ExplainerError`. A run that is cut short or fails returns a report whose
    `status` says so. Setting `stop` ends the run with what it has found.
    """
    return _explain(path, request, settings or Settings(), progress, stop)


async def explain_async(
    path: str | os.PathLike[str],
    request: Request,
    settings: Settings | None = None,
    *,
    progress: Callable[[Progress], None] | None = None,
    stop: threading.Event | None = None,
) -> Report:
    """As `explain`, without blocking the event loop, on which `progress` is called.

    Cancelling it ends the agent and removes its files first.
    """
    import asyncio

    loop, cancelled = asyncio.get_running_loop(), threading.Event()

    def relay(step: Progress) -> None:
        if progress:
            loop.call_soon_threadsafe(progress, step)

    work = loop.run_in_executor(
        None, _explain, path, request, settings or Settings(), relay, stop, cancelled
    )
    try:
        return await asyncio.shield(work)
    except asyncio.CancelledError:
        cancelled.set()
        await asyncio.wait([work])
        raise


def format_report(
    report: Report, format: Format = "terminal", *, link_base: str | None = None
) -> str:
    """Returns the report as text. `link_base` leads to PATH, for links and annotations."""
    return render(registry.view(report), format, link_base)


def _explain(
    path: str | os.PathLike[str],
    request: Request,
    settings: Settings,
    progress: Callable[[Progress], None] | None,
    *stops: threading.Event | None,
) -> Report:
    from explainer import pipeline
    from explainer.workspace import Workspace

    context = RunContext(Cancellation(settings.timeout, *stops), ProgressSink(progress))
    with Workspace.opened(path, settings, context) as workspace:
        return pipeline.explain(workspace, request, settings, context)
