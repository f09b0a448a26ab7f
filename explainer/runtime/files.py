"""Writes a file whole or not at all."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path


def is_stream(file: Path) -> bool:
    return os.path.exists(file) and not os.path.isfile(file)


def write_whole(file: Path, text: str) -> None:
    data = text.encode("utf-8", "replace")
    if is_stream(file):  # /dev/null, or a pipe: there is nothing to replace
        file.write_bytes(data)
        return
    target = Path(os.path.realpath(file))
    descriptor, temporary = tempfile.mkstemp(dir=target.parent, prefix=".explainer-")
    try:
        with open(descriptor, "wb") as out:
            out.write(data)
            out.flush()
            os.fsync(descriptor)
        os.umask(umask := os.umask(0))
        os.chmod(temporary, target.stat().st_mode if target.exists() else 0o666 & ~umask)
        os.replace(temporary, target)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(temporary)
