"""Reads a git work tree's settings. No command is run inside the repository."""

import os
import shutil
from bisect import bisect_left
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from pathlib import Path
from subprocess import DEVNULL, SubprocessError, check_output

from explainer.corpus.disk import read_if_present


@dataclass
class WorkTree:
    top: Path
    git_dir: Path
    exclude_files: list[Path]
    """The strongest comes first."""
    ignore_case: bool
    object_format: str

    def tracks(self, path: str) -> bool:
        """Tells whether the index lists the absolute `path`, or for `folder/` anything in it."""
        name = os.fsencode(path.removeprefix(self.top.as_posix()).removeprefix("/"))
        at = bisect_left(self._tracked, name)
        found = self._tracked[at] if at < len(self._tracked) else b""
        return found.startswith(name) if path.endswith("/") else found == name

    @cached_property
    def _tracked(self) -> list[bytes]:
        from explainer.corpus.git_index import tracked_paths  # slow, and many walks never need it

        return tracked_paths(self.git_dir, self.object_format)


def git_dir(folder: Path) -> Path | None:
    place = folder / ".git"
    if not os.path.isdir(place):  # a linked work tree or a submodule has a file that points on
        pointer = os.fsdecode(read_if_present(place)).strip()
        if not pointer.startswith("gitdir:") or "\0" in pointer:
            return None
        place = folder / pointer.removeprefix("gitdir:").strip()
    return place if os.path.exists(place / "HEAD") else None


def work_tree_at(folder: Path) -> WorkTree | None:
    if (own := git_dir(folder)) is None:
        return None
    common = own / os.fsdecode(read_if_present(own / "commondir").replace(b"\0", b"")).strip()
    home = Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "git")
    config = _ask_git(own) or _read_config(home / "config", "~/.gitconfig", common / "config")
    excludes = os.path.expanduser(config.get("core.excludesfile") or home / "ignore")
    return WorkTree(
        top=folder,
        git_dir=own,
        exclude_files=[common / "info/exclude", folder / excludes],
        ignore_case=config.get("core.ignorecase", "").lower() in ("true", "yes", "on", "1"),
        object_format=config.get("extensions.objectformat", "sha1"),
    )


def _ask_git(own: Path) -> dict[str, str]:
    """Runs `git config`, which only reads, and which follows conditional includes."""
    if git := shutil.which("git"):
        command = [git, "--no-pager", f"--git-dir={own}", "config", "--null", "--list"]
        with suppress(OSError, SubprocessError):
            listing = check_output(
                command, cwd=own.anchor, stdin=DEVNULL, stderr=DEVNULL, timeout=3
            )
            entries = (entry.partition("\n") for entry in os.fsdecode(listing).split("\0"))
            return {key: value for key, _, value in entries}
    return {}


def _read_config(*files: str | Path) -> dict[str, str]:
    from dulwich.config import ConfigFile

    config = {}
    for file in files:
        data = read_if_present(os.path.expanduser(file)).replace(b"\0", b"")
        with suppress(ValueError):
            parsed = ConfigFile.from_file(BytesIO(data), expand_includes=False)
            for section in parsed.sections():
                for key, value in parsed.items(section):
                    config[os.fsdecode(b".".join([*section, key])).lower()] = os.fsdecode(value)
    return config
