"""Standard error: what is being read, the spend so far, and notes."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from explainer.render.text import dollars, one_line
from explainer.watch import Progress


def say(text: str) -> None:
    with suppress(OSError):  # nobody is listening
        print(one_line(text), file=sys.stderr, flush=True)


@contextmanager
def showing_progress() -> Iterator[Callable[[Progress], None]]:
    """One line that rewrites itself on a terminal; a line for each step anywhere else."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield lambda progress: say(_line(progress))
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(stderr=True)
    with console.status(Text("Reading the folder")) as status:

        def show(progress: Progress) -> None:
            text = Text(one_line(_line(progress)))
            if progress.kind == "note":
                console.print(text)
            else:
                text.truncate(console.width - 3, overflow="ellipsis")
                status.update(text)

        yield show


def _line(progress: Progress) -> str:
    spent = "" if progress.cost_usd is None else f"[{dollars(progress.cost_usd)}] "
    return spent + progress.text
