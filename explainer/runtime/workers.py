"""Spreads work on many files over the cores, where that is safe and saves time.

Workers are forked if the process has one thread. Otherwise another thread might hold a lock at the
fork, so fresh interpreters do `Portable` work, and the caller does any other work itself.

The standard library's pools do not fit: they import the caller's `__main__` again, and wait for
ever on a worker that is killed while it writes. Here each worker has a pipe of its own.
"""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from explainer.errors import ExplainerError
from explainer.runtime.context import RunContext

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_T = TypeVar("_T")
_R = TypeVar("_R")

_MIN_CHUNKS = 6  # below this, starting the workers costs more than it saves
_MAX_WORKERS = 8
_POLL_SECONDS = 0.1
# The folder that holds this package may be a checkout, so nothing else is imported from it.
_BOOTSTRAP = """
import sys
descriptor, parent, module, home, *libraries = sys.argv[1:]
sys.path.append(home)
import explainer
sys.path[-1:] = libraries
__import__(module)
from multiprocessing.connection import Connection
from explainer.runtime.workers import _serve
pipe = Connection(int(descriptor))
pipe.send("ready")
_serve(*pipe.recv(), pipe, int(parent))
"""


class Portable(partial[_R]):
    """Marks a call of a top-level function whose arguments and items are cheap to pickle.

    A fresh interpreter is not given the keyword arguments, so they must have defaults.
    """


def each(
    function: Callable[[_T], _R],
    items: Sequence[_T],
    context: RunContext,
    doing: str,
    chunk: int = 48,
) -> Generator[_R, None, None]:
    """Yields the results in order. A worker takes `chunk` items at a time. May raise `Stopped`."""
    count = _cores()
    pipes: list[Connection] = []
    done = 0

    def tick() -> None:
        context.tick(doing, done, len(items))

    def work_here(until: Callable[[], bool]) -> Iterator[_R]:
        nonlocal done
        while done < len(items) and not until():
            tick()
            yield function(items[done])
            done += 1

    with ExitStack() as cleanup:
        is_worthwhile = count > 1 and len(items) >= _MIN_CHUNKS * chunk
        if is_worthwhile and threading.active_count() == 1:
            pipes = _fork([partial(_serve, function, items)] * count, cleanup)
        elif is_worthwhile and isinstance(function, Portable):
            starting = _spawn(function.func.__module__, count, cleanup)
            yield from work_here(until=lambda: all(pipe.poll() for pipe in starting))
            if done < len(items):
                pipes = _send_work(starting, partial(function.func, *function.args), items)
        if pipes:
            chunks = [slice(start, start + chunk) for start in range(done, len(items), chunk)]
            for result in _collect(pipes, chunks, tick):
                done += 1
                yield result
    yield from work_here(until=lambda: False)


def each_with_help(
    function: Callable[[_T], _R], items: Sequence[_T], context: RunContext, doing: str
) -> list[_R]:
    """Works from the first item on, while forked workers work from the last, until they meet.

    It suits work whose by-products this process wants to keep, above all for the first items.
    Whatever a worker fails to do is done here. May raise `Stopped`.
    """
    count = _cores() - 1 if threading.active_count() == 1 else 0
    shares = (range(len(items) - 1 - n, -1, -count) for n in range(count))
    results: dict[int, _R] = {}
    with ExitStack() as cleanup:
        pipes = _fork([partial(_help, function, items, share) for share in shares], cleanup)
        for number, item in enumerate(items):
            for pipe in pipes:
                with suppress(EOFError, OSError):
                    while pipe.poll():
                        results.setdefault(*pipe.recv())
            if number not in results:
                context.tick(doing, len(results), len(items))
                results[number] = function(item)
    return [results[number] for number in range(len(items))]


def _cores() -> int:
    return min(len(os.sched_getaffinity(0)), _MAX_WORKERS) if sys.platform == "linux" else 1


def _fork(
    jobs: Sequence[Callable[["Connection", int], None]], cleanup: ExitStack
) -> list["Connection"]:
    """Forks a worker for each job, if the system allows. It inherits the job, with no pickling."""
    import multiprocessing

    if multiprocessing.current_process().daemon:
        return []
    fork, pipes = multiprocessing.get_context("fork"), []
    with suppress(OSError):
        for job in jobs:
            ours, theirs = map(cleanup.enter_context, fork.Pipe())
            with theirs:
                worker = fork.Process(target=job, args=(theirs, os.getpid()), daemon=True)
                worker.start()
            cleanup.callback(worker.join)
            cleanup.callback(worker.kill)
            pipes.append(ours)
    return pipes


def _spawn(module: str, count: int, cleanup: ExitStack) -> list["Connection"]:
    """Starts as many interpreters as the system allows. Each imports `module`, then says so."""
    from multiprocessing import Pipe
    from subprocess import DEVNULL, Popen

    if not Path(sys.executable or "").name.startswith("python"):
        return []  # a frozen or embedding program would start itself again
    flags = ["-ISB" if sys.dont_write_bytecode else "-IS", f"-Xutf8={sys.flags.utf8_mode}"]
    pipes = []
    with suppress(OSError):
        arguments = [str(os.getpid()), module, *import_folders()]
        for _ in range(count):
            ours, theirs = map(cleanup.enter_context, Pipe())
            with theirs:
                worker = Popen(
                    [sys.executable, *flags, "-c", _BOOTSTRAP, str(theirs.fileno()), *arguments],
                    stdin=DEVNULL,
                    stdout=DEVNULL,
                    stderr=DEVNULL,
                    pass_fds=[theirs.fileno()],
                )
            cleanup.callback(worker.wait)
            cleanup.callback(worker.kill)
            pipes.append(ours)
    return pipes


def import_folders() -> list[str]:
    """Returns the folder that holds this package, then those where libraries are installed."""
    home = Path(__file__).resolve().parents[2]
    folders = (Path(entry).resolve() for entry in sys.path)
    trusted = (folder for folder in folders if folder == home or folder != Path.cwd())
    return [str(home), *(str(folder) for folder in trusted if any(folder.glob("*.dist-info")))]


def _send_work(starting: list["Connection"], *work: object) -> list["Connection"]:
    """Gives the work to the interpreters that did start, and returns their pipes."""
    pipes = []
    for pipe in starting:
        with suppress(EOFError, OSError):
            pipe.recv()
            pipe.send(work)
            pipes.append(pipe)
    return pipes


def _collect(
    pipes: list["Connection"], chunks: list[slice], tick: Callable[[], None]
) -> Iterator[Any]:
    """Hands out the chunks, and yields their results in order."""
    from multiprocessing.connection import wait

    unsent = iter(chunks)
    ready: dict[int, list[Any] | Exception] = {}
    for pipe in pipes * 2:  # one chunk to work on, and one in hand
        _hand_out(pipe, unsent)
    for chunk in chunks:
        while chunk.start not in ready:
            tick()
            answered = wait(pipes, timeout=_POLL_SECONDS)
            for pipe in (pipe for pipe in pipes if pipe in answered):
                start, ready[start] = _receive(pipe)
                _hand_out(pipe, unsent)
        if isinstance(results := ready.pop(chunk.start), Exception):
            raise results
        yield from results


def _hand_out(pipe: "Connection", unsent: Iterator[slice]) -> None:
    if (chunk := next(unsent, None)) is not None:
        with suppress(OSError):  # a dead worker shows when it is next read from
            pipe.send(chunk)


def _receive(pipe: "Connection") -> Any:
    try:
        return pipe.recv()
    except (EOFError, OSError):
        raise ExplainerError(
            "A worker process died, perhaps for lack of memory. Narrow PATH, or use --exclude."
        ) from None


def _serve(
    function: Callable[[_T], object], items: Sequence[_T], pipe: "Connection", parent: int
) -> None:
    _follow(parent)
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            chunk = pipe.recv()
            try:
                results: object = [function(item) for item in items[chunk]]
            except Exception as error:
                results = error
            pipe.send((chunk.start, results))


def _help(
    function: Callable[[_T], object],
    items: Sequence[_T],
    share: range,
    pipe: "Connection",
    parent: int,
) -> None:
    _follow(parent)
    with suppress(Exception):  # the parent meets the same error when it reaches that item
        for number in share:
            pipe.send((number, function(items[number])))


def _follow(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    threading.Thread(target=_exit_with, args=[parent], daemon=True).start()


def _exit_with(parent: int) -> None:
    """Ends this worker, even in the middle of a file, once its parent has ended."""
    while os.getppid() == parent:
        time.sleep(_POLL_SECONDS)
    os._exit(1)
