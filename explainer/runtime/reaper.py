"""Ends child processes when their parent dies, even of SIGKILL.

A small process of its own is told their ids through a pipe, which closes when the parent does.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress


class Reaper:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-S", __file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,  # out of reach of Ctrl-C
        )

    def adopt(self, pid: int) -> None:
        self._send(pid)

    def release(self, pid: int) -> None:
        """Call this once the child has ended, since its id may be given to another process."""
        self._send(-pid)

    def close(self) -> None:
        self._process.communicate()

    def _send(self, number: int) -> None:
        with suppress(OSError):
            assert self._process.stdin
            self._process.stdin.write(b"%d\n" % number)


if __name__ == "__main__":
    children: set[int] = set()
    for number in map(int, sys.stdin):
        children = children | {number} if number > 0 else children - {-number}
    for child in children:
        with suppress(OSError):
            os.kill(child, getattr(signal, "SIGKILL", signal.SIGTERM))
