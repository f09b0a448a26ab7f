"""Runs a reader in a child process, where its time and memory can be limited.

Native parsers cannot be interrupted, may crash, and unpack streams without a bound. A child takes
longer to start than most documents take to read, so it is kept for the next one.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from explainer.corpus.convert import limits
from explainer.corpus.convert.converted import Converted, Options, run_reader
from explainer.corpus.document import Unreadable
from explainer.runtime.workers import import_folders

_Child = subprocess.Popen[bytes]

_NEEDED_TO_START = ("SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")
_SECONDS_PER_TICK = 0.1
# The folder that holds this package may be a checkout, so nothing else is imported from it.
_BOOTSTRAP = """
import sys
memory, seconds, home, *libraries = sys.argv[1:]
sys.path.insert(0, home)
import explainer
sys.path[:] = sys.path[1:] + libraries
from explainer.corpus.convert.isolation import serve
serve(int(memory), int(seconds))
"""

_idle: dict[int, list[_Child]] = {}
"""Holds the waiting children by their parent's id, since a forked worker must start its own."""


def run_isolated(
    reader: str, data: bytes, options: Options, tick: Callable[[], None]
) -> Converted | None:
    from concurrent.futures import ThreadPoolExecutor, wait

    try:
        child = _idle.get(os.getpid(), []).pop()
    except IndexError:
        child = _start()
    deadline = time.monotonic() + limits.MAX_SECONDS
    with ThreadPoolExecutor(1) as pool:
        try:
            exchange = pool.submit(_exchange, child, (reader, data, options))
            while True:
                tick()
                if wait([exchange], _SECONDS_PER_TICK).done:
                    break
                if time.monotonic() > deadline:
                    raise Unreadable(f"takes over {limits.MAX_SECONDS} s to read; split it")
            result = exchange.result()
        except BaseException:
            _end(child)
            raise
    _idle.setdefault(os.getpid(), []).append(child)
    if isinstance(result, str):
        raise Unreadable(result)
    return result


@atexit.register
def end_idle_children() -> None:
    with suppress(IndexError):
        while True:  # one at a time, since another thread may take one meanwhile
            _end(_idle.get(os.getpid(), []).pop())


def _start() -> _Child:
    bounds = (str(limits.MAX_MEMORY_BYTES), str(limits.MAX_SECONDS))
    try:
        return subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOTSTRAP, *bounds, *import_folders()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ},
        )
    except OSError as error:
        raise Unreadable(f"its reader cannot start ({error.strerror}); try again") from error


def _exchange(child: _Child, job: object) -> Converted | str | None:
    assert child.stdin and child.stdout
    try:
        pickle.dump(job, child.stdin)
        child.stdin.flush()
        result: Converted | str | None = pickle.load(child.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        size = limits.MAX_MEMORY_BYTES >> 20
        reason = f"damaged, or needs over {size:,} MB to read; export it again or split it"
        raise Unreadable(reason) from None
    return result


def _end(child: _Child) -> None:
    with suppress(OSError), child:
        child.kill()


def serve(memory: int, seconds: int) -> None:
    """Answers each job on standard input with its result, or the reason why there is none."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    if sys.platform != "win32":
        import resource

        for kind, value in ((resource.RLIMIT_AS, memory), (resource.RLIMIT_CORE, 0)):
            with suppress(ValueError, OSError):  # a stricter limit may be in place
                resource.setrlimit(kind, (value, value))
    set_alarm = getattr(signal, "alarm", int)
    with suppress(EOFError):
        while job := pickle.load(sys.stdin.buffer):
            set_alarm(seconds + 1)  # ends a child whose parent is gone
            result: Converted | str | None
            try:
                result = run_reader(*job)
            except Unreadable as reason:
                result = str(reason)
            set_alarm(0)
            pickle.dump(result, sys.stdout.buffer)
            sys.stdout.flush()
