"""Runs the command in forks of one process that has imported it and the SDK, which takes seconds.

Each run is still a process of its own, with its own environment, pipes, children and exit code.
Forks share their imports and their hash seed, so a test of either needs a new interpreter.
"""

import atexit
import gc
import json
import os
import pkgutil
import runpy
import signal
import socket
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

STARTUP = {"LANG": "C.UTF-8", "PYTHONPATH": str(Path(__file__).parent.parent)}
"""The variables that Python reads as it starts, which a fork cannot change."""

_LIBRARIES = ("chardet", "dulwich.config", "markdown_it", "typer.rich_utils")
"""These are imported inside functions."""


class Fork:
    """Offers what `Machine.finish` needs of a `subprocess.Popen`. One runs at a time."""

    def __init__(self, arguments, env, cwd):
        self._channel, self._replies = _server()
        ours, theirs = zip(os.pipe(), os.pipe(), strict=True)
        socket.send_fds(self._channel, [b"!"], theirs)
        self._channel.sendall(json.dumps([arguments, env, str(cwd)]).encode() + b"\n")
        for descriptor in theirs:
            os.close(descriptor)
        self.pid, self.returncode = int(self._replies.readline()), None
        threads = ThreadPoolExecutor(3)
        self._outputs = [threads.submit(_read, descriptor) for descriptor in ours]
        self._exit = threads.submit(self._replies.readline)
        threads.shutdown(wait=False)

    def communicate(self, timeout):
        self.returncode = int(self._exit.result(timeout))
        return [output.result(timeout) for output in self._outputs]

    def kill(self):
        if not self._exit.done():
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)
        self._exit.result()


def _read(descriptor):
    with open(descriptor, encoding="utf-8") as pipe:
        return pipe.read()


@cache
def _server():
    ours, theirs = socket.socketpair()
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(theirs.fileno())],
            env=STARTUP,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,  # Python sets its streams up for what they are at the start
            stderr=subprocess.PIPE,
            pass_fds=[theirs.fileno()],
            encoding="utf-8",
        )
    replies = ours.makefile()
    assert replies.readline(), process.communicate()[1]
    atexit.register(process.communicate)
    atexit.register(ours.shutdown, socket.SHUT_WR)
    return ours, replies


def _preload():
    import explainer

    for module in pkgutil.walk_packages(explainer.__path__, "explainer."):
        if module.name != "explainer.__main__":
            with suppress(Exception):  # a broken module fails only the runs that use it
                import_module(module.name)
    for name in _LIBRARIES:
        import_module(name)
    gc.freeze()


def _serve(channel):
    """Returns only in a fork, which it has given the request's pipes, environment and arguments."""
    channel.sendall(b"ready\n")
    with channel, channel.makefile() as requests:
        while pipes := socket.recv_fds(channel, 1, 2)[1]:
            arguments, env, cwd = json.loads(requests.readline())
            pid = os.fork()
            for stream, pipe in enumerate(pipes, 1):
                if pid == 0:
                    os.dup2(pipe, stream)
                os.close(pipe)
            if pid == 0:
                os.chdir(cwd)
                os.environ.clear()
                os.environ.update(env)
                sys.argv[1:], tempfile.tempdir = arguments, None
                return
            channel.sendall(b"%d\n" % pid)
            channel.sendall(b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
    sys.exit()


if __name__ == "__main__":
    _preload()
    _serve(socket.socket(fileno=int(sys.argv[1])))
    runpy.run_module("explainer", run_name="__main__")
