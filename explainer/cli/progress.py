"""Standard error: what is being read, the spend so far, and notes."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from explainer.render.text import dollars, one_line
from explainer.runtime.progress import Progress

_QUIET_SECONDS = 5  # a short run that costs nothing needs no progress lines in a log


def say(text: str) -> None:
    with suppress(OSError):  # nobody is listening
        print(one_line(text), file=sys.stderr, flush=True)


@contextmanager
def showing_progress() -> Iterator[Callable[[Progress], None]]:
    """Shows one line that rewrites itself on a terminal, and a line for each step elsewhere."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        quiet_until = time.monotonic() + _QUIET_SECONDS

        def log(progress: Progress) -> None:
            is_paid = progress.cost_usd is not None
            if progress.kind == "note" or is_paid or time.monotonic() > quiet_until:
                say(_line(progress))

        yield log
        return
    from rich.cells import set_cell_size

    # No spinner: it would need a thread, and that would rule out reading on all cores.
    def rewrite(text: str) -> None:
        with suppress(OSError):
            width = os.get_terminal_size(sys.stderr.fileno()).columns or 80
            sys.stderr.write("\r\x1b[K" + set_cell_size(one_line(text), width - 1).rstrip())
            sys.stderr.flush()

    def show(progress: Progress) -> None:
        rewrite(_line(progress) if progress.kind == "status" else "")
        if progress.kind == "note":
            say(progress.text)

    try:
        yield show
    finally:
        rewrite("")


def _line(progress: Progress) -> str:
    spent = "" if progress.cost_usd is None else f"[{dollars(progress.cost_usd)}] "
    return spent + progress.text
