"""Reads a file without ever waiting on a pipe or following a link swapped in."""

import os
import stat
from pathlib import Path

from explainer.corpus.document import Unreadable

_FLAGS = os.O_RDONLY
for _name in ("O_NONBLOCK", "O_NOFOLLOW", "O_BINARY"):
    _FLAGS |= getattr(os, _name, 0)

_MAX_SETTINGS_BYTES = 256 << 20


def read_regular(path: str | Path, limit: int) -> tuple[bytes, os.stat_result]:
    """Returns up to `limit` bytes of a regular file."""
    try:
        descriptor = os.open(path, _FLAGS)
        try:
            status = os.fstat(descriptor)
            if not stat.S_ISREG(status.st_mode):
                raise Unreadable("not a regular file")
            # Asking for `limit` at once would allocate that much for every small file.
            wanted, data = min(limit, status.st_size or 1), b""
            while len(data) < wanted and (more := os.read(descriptor, wanted - len(data))):
                data += more
            return data, status
        finally:
            os.close(descriptor)
    except OSError as error:
        raise Unreadable(why(error)) from None


def read_if_present(path: str | Path) -> bytes:
    """Returns a file that steers the walk, or nothing where there is none."""
    try:
        return read_regular(os.path.realpath(path), _MAX_SETTINGS_BYTES)[0]
    except Unreadable:
        return b""


def why(error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return "it vanished while the folder was being read"
    return f"cannot be read: {(error.strerror or type(error).__name__).lower()}"
