"""Tells that a folder has not changed, far faster than walking it by its ignore rules can."""

import os
from contextlib import suppress
from pathlib import Path

from explainer.corpus.document import Corpus

_RULE_FILES = (".gitignore", ".explainerignore", ".git/info/exclude", ".git/index", ".git/config")
_USERS_RULE_FILES = ("~/.gitconfig", "~/.config/git/ignore", "~/.gitignore_global", "~/.gitignore")


def stamps(path: Path, corpus: Corpus) -> list[tuple[str, int, int]]:
    """Returns the size and times of each file that bears on `corpus`, as read from `path`."""
    root, found = str(corpus.root), []
    skipped = {f"{root}/{file.path[:-1]}" for file in corpus.left_out if file.path.endswith("/")}
    outer = [
        folder / name for folder in (corpus.root, *corpus.root.parents) for name in _RULE_FILES
    ]
    for file in (path, *outer, *(Path(os.path.expanduser(name)) for name in _USERS_RULE_FILES)):
        with suppress(OSError):
            status = os.stat(file)
            found.append((str(file), status.st_size, status.st_ctime_ns + status.st_mtime_ns))
    folders = [] if corpus.is_one_file else [root]
    while folders:
        with suppress(OSError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                if not entry.is_dir(follow_symlinks=False):
                    status = entry.stat(follow_symlinks=False)
                    found.append(
                        (entry.path, status.st_size, status.st_ctime_ns + status.st_mtime_ns)
                    )
                elif entry.path not in skipped:
                    folders.append(entry.path)
    return found
