"""Makes temporary folders that are removed on every exit, or by the next run after a kill."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_PREFIX = "explainer-snapshot-"


@contextmanager
def private_folder() -> Iterator[Path]:
    """Yields a folder that holds only an empty `scratch`."""
    _sweep()
    with ExitStack() as cleanup:
        private = Path(tempfile.mkdtemp(prefix=_PREFIX)).resolve()
        cleanup.callback(shutil.rmtree, private, ignore_errors=True)
        _lock(private, cleanup)
        (private / "scratch").mkdir()
        yield private


def _sweep() -> None:
    """Removes what killed runs left. A live run holds its lock before it has a `scratch`."""
    for left in Path(tempfile.gettempdir()).glob(_PREFIX + "*"):
        with suppress(OSError), ExitStack() as held:
            if (left / "scratch").is_dir() and _lock(left, held):
                shutil.rmtree(left)


def _lock(folder: Path, until: ExitStack) -> bool:
    if sys.platform == "win32":
        return False
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY | os.O_NOFOLLOW)
    until.callback(os.close, descriptor)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        return False
    return True
