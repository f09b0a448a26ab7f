"""--trace: each turn and tool call as a line of JSON."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from explainer.errors import ExplainerError
from explainer.runtime.context import RunContext
from explainer.version import __version__


class Trace:
    def __init__(self, file: TextIO | None, context: RunContext) -> None:
        self._file, self._context = file, context

    def write(self, event: str, **fields: object) -> None:
        if self._file is None:
            return
        record = {"event": event, **fields, "seconds": round(self._context.cancellation.seconds, 3)}
        try:
            print(json.dumps(record), file=self._file, flush=True)
        except OSError as error:  # the run is paid for, so it goes on
            self._file = None
            self._context.progress.note(f"The trace ends here: {error.strerror}.")


@contextmanager
def tracing(path: Path | None, context: RunContext) -> Iterator[Trace]:
    try:
        file = Path(path).open("w", encoding="utf-8") if path else None  # noqa: SIM115
    except OSError as error:
        raise ExplainerError(
            f"The trace cannot be written to {path}: {error.strerror}. Name another file."
        ) from None
    try:
        trace = Trace(file, context)
        trace.write("start", generator=f"explainer {__version__}")
        yield trace
    finally:
        if file:
            with suppress(OSError):
                file.close()
