"""Spreads work on many files over the cores, where that is safe and pays."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import Any, TypeVar

from explainer.errors import ExplainerError
from explainer.watch import Watch

_T = TypeVar("_T")
_R = TypeVar("_R")

_LEAST_CHUNKS = 6  # below this, starting the workers costs more than it saves
_MOST_WORKERS = 8

# Set in a worker only. It inherits the work through fork, so just the results are pickled.
_work: tuple[Callable[[Any], Any], Sequence[Any]]


def each(
    function: Callable[[_T], _R], items: Sequence[_T], watch: Watch, doing: str, chunk: int = 48
) -> Generator[_R, None, None]:
    """The results in order, `chunk` items to a hand-over. Raises `Stopped` when `watch` says so."""
    # Forking is sound only on Linux, and only while no other thread can be holding a lock.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    workers = min(len(os.sched_getaffinity(0)), _MOST_WORKERS) if can_fork else 1
    done = 0

    def tick() -> None:
        watch.tick(doing, done, len(items))

    if workers > 1 and len(items) >= _LEAST_CHUNKS * chunk:
        for result in _in_workers(function, items, workers, chunk, tick):
            done += 1
            yield result
    while done < len(items):
        tick()
        yield function(items[done])
        done += 1


def _in_workers(
    function: Callable[[_T], _R],
    items: Sequence[_T],
    count: int,
    chunk: int,
    tick: Callable[[], None],
) -> Iterator[_R]:
    """Yields nothing where no process can be started."""
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, wait

    others = set(multiprocessing.active_children())
    if multiprocessing.current_process().daemon:
        return
    try:
        pool = ProcessPoolExecutor(
            count, multiprocessing.get_context("fork"), _begin, (function, items)
        )
    except OSError:  # a sandbox with no shared memory
        return
    try:
        pending = [pool.submit(_chunk, start, chunk) for start in range(0, len(items), chunk)][::-1]
        while pending:
            tick()
            if wait(pending[-1:], timeout=0.1).done:
                yield from pending.pop().result()
    except BrokenExecutor:
        raise ExplainerError(
            "A worker process died, perhaps for lack of memory. Narrow PATH, or use --exclude."
        ) from None
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown()


def _begin(function: Callable[[Any], Any], items: Sequence[Any]) -> None:
    global _work
    _work = function, items
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _chunk(start: int, size: int) -> list[Any]:
    function, items = _work
    return [function(item) for item in items[start : start + size]]
