"""The functions that programs, and the command line, call."""

import os
import threading
from collections.abc import Callable
from pathlib import Path

from explainer.model.report import Report
from explainer.model.request import Request
from explainer.model.settings import Settings
from explainer.runtime.cancellation import Cancellation
from explainer.runtime.context import RunContext
from explainer.runtime.progress import Progress, ProgressSink


def explain(
    path: str | os.PathLike[str],
    request: Request,
    settings: Settings | None = None,
    *,
    progress: Callable[[Progress], None] | None = None,
    stop: threading.Event | None = None,
) -> Report:
    """Answer `request` about the folder or file at `path`. Prints nothing.

    Bad input raises `ExplainerError`. A run that is cut short or fails returns a report whose
    `status` says so. Setting `stop` ends the run with what it has found.
    """
    from explainer import pipeline

    settings = settings or Settings()
    context = RunContext(Cancellation(settings.timeout, stop), ProgressSink(progress))
    return pipeline.explain(Path(path), request, settings, context)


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

    loop, stop = asyncio.get_running_loop(), stop or threading.Event()

    def relay(step: Progress) -> None:
        if progress:
            loop.call_soon_threadsafe(progress, step)

    work = loop.run_in_executor(
        None, lambda: explain(path, request, settings, progress=relay, stop=stop)
    )
    try:
        return await asyncio.shield(work)
    except asyncio.CancelledError:
        stop.set()
        await asyncio.wait([work])
        raise
