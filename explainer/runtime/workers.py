"""Spreads work on many files over the cores, where that is safe and pays."""

import math
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Any, TypeVar

from explainer.errors import ExplainerError
from explainer.runtime.context import RunContext

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_T = TypeVar("_T")
_R = TypeVar("_R")

_LEAST_CHUNKS = 6  # below this, starting the workers costs more than it saves
_MOST_WORKERS = 8


def each(
    function: Callable[[_T], _R],
    items: Sequence[_T],
    context: RunContext,
    doing: str,
    chunk: int = 48,
) -> Generator[_R, None, None]:
    """Yields the results in order. A worker takes `chunk` items at a time. May raise `Stopped`."""
    # Forking is sound only on Linux, and only while no other thread can be holding a lock.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    workers = min(len(os.sched_getaffinity(0)), _MOST_WORKERS) if can_fork else 1
    done = 0

    def work(number: int) -> list[_R]:
        return [function(item) for item in items[number * chunk : (number + 1) * chunk]]

    def tick() -> None:
        context.tick(doing, done, len(items))

    if workers > 1 and len(items) >= _LEAST_CHUNKS * chunk:
        for result in _in_workers(work, math.ceil(len(items) / chunk), workers, tick):
            done += 1
            yield result
    while done < len(items):
        tick()
        yield function(items[done])
        done += 1


def _in_workers(
    work: Callable[[int], list[_R]], chunks: int, count: int, tick: Callable[[], None]
) -> Iterator[_R]:
    """Yields nothing where no process can be started.

    Not a pool from the standard library: those wait for ever on a worker that is killed while it
    writes. Each worker here has a pipe of its own, which ends when either side does.
    """
    import multiprocessing
    from multiprocessing.connection import wait

    if multiprocessing.current_process().daemon:
        return
    fork, pipes = multiprocessing.get_context("fork"), []
    with ExitStack() as cleanup:
        try:
            for _ in range(count):
                ours, theirs = fork.Pipe()
                pipes.append(cleanup.enter_context(ours))
                with theirs:  # it inherits `work`, so only the results are pickled
                    worker = fork.Process(target=_serve, args=(work, theirs, pipes), daemon=True)
                    worker.start()
                cleanup.callback(worker.join)
                cleanup.callback(worker.kill)
        except OSError:
            return
        unsent = iter(range(chunks))
        ready: dict[int, list[_R] | Exception] = {}
        for pipe in pipes * 2:  # one chunk to work on, and one in hand
            _hand_out(pipe, unsent)
        for wanted in range(chunks):
            while wanted not in ready:
                tick()
                answered = wait(pipes, timeout=0.1)
                for pipe in (pipe for pipe in pipes if pipe in answered):
                    number, ready[number] = _receive(pipe)
                    _hand_out(pipe, unsent)
            if isinstance(results := ready.pop(wanted), Exception):
                raise results
            yield from results


def _hand_out(pipe: "Connection", unsent: Iterator[int]) -> None:
    if (number := next(unsent, None)) is not None:
        with suppress(OSError):  # a dead worker shows when it is next read from
            pipe.send(number)


def _receive(pipe: "Connection") -> Any:
    try:
        return pipe.recv()
    except (EOFError, OSError):
        raise ExplainerError(
            "A worker process died, perhaps for lack of memory. Narrow PATH, or use --exclude."
        ) from None


def _serve(work: Callable[[int], object], pipe: "Connection", parents: list["Connection"]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    for inherited in parents:
        inherited.close()
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            number = pipe.recv()
            try:
                result = work(number)
            except Exception as error:
                result = error
            pipe.send((number, result))
