"""What a git work tree says about its files. No command is run inside the repository."""

import os
import re
import shutil
import struct
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from explainer.corpus.disk import read_if_present


@dataclass
class WorkTree:
    top: Path
    exclude_files: list[Path] = field(default_factory=list)
    """Strongest first."""
    ignore_case: bool = False
    tracked: set[str] = field(default_factory=set)
    """Tracked files, and every folder above one."""
    submodules: set[str] = field(default_factory=set)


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
    config = _config(own, common)
    excludes = config.get("core.excludesfile") or str(_config_home() / "git/ignore")
    tree = WorkTree(
        top=folder,
        exclude_files=[common / "info/exclude", folder / os.path.expanduser(excludes)],
        ignore_case=config.get("core.ignorecase", "").lower() in ("true", "yes", "on", "1"),
    )
    hash_size = 32 if config.get("extensions.objectformat") == "sha256" else 20
    for path, is_submodule in _index_entries(read_if_present(own / "index"), hash_size):
        if is_submodule:
            tree.submodules.add(path)
        while path and path not in tree.tracked:
            tree.tracked.add(path)
            path = path.rpartition("/")[0]
    return tree


def _config_home() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"))


def _config(own: Path, common: Path) -> dict[str, str]:
    """`git config` only reads, and knows about includes. Without git, read the usual files."""
    if git := shutil.which("git"):
        command = [git, "--no-pager", f"--git-dir={own}", "config", "--null", "--list"]
        try:
            done = subprocess.run(
                command, cwd=own.anchor, stdin=subprocess.DEVNULL, capture_output=True, timeout=3
            )
            if done.returncode == 0:
                entries = (e.partition("\n") for e in os.fsdecode(done.stdout).split("\0"))
                return {key: value for key, _, value in entries}
        except (OSError, subprocess.TimeoutExpired):
            pass
    config, section = {}, ""
    for path in (_config_home() / "git/config", "~/.gitconfig", common / "config"):
        data = read_if_present(os.path.expanduser(path)).replace(b"\0", b"")
        for line in os.fsdecode(data).splitlines():
            if header := re.match(r"\s*\[([^\]]*)\]", line):
                section = header[1].strip()
            elif entry := re.match(r'\s*(\w+)\s*=\s*(?:"([^"]*)"|([^#;]*))', line):
                config[f"{section}.{entry[1]}".lower()] = (entry[2] or entry[3] or "").strip()
    return config


def _index_entries(index: bytes, hash_size: int) -> list[tuple[str, bool]]:
    """(path, is a submodule) from an index of version 2, 3 or 4; see gitformat-index(5).

    `git ls-files` would say the same, but a repository can make it run a program. The index only
    brings back tracked files that a rule ignores, so a damaged one errs toward withholding.
    """
    entries: list[tuple[str, bool]] = []
    try:
        signature, version, count = struct.unpack_from(">4sII", index)
        at, name = 12, b""
        for _ in range(count if signature == b"DIRC" else 0):
            start = at
            mode, flags = struct.unpack_from(f">24xI{12 + hash_size}xH", index, at)
            at += 42 + hash_size + (2 if flags & 0x4000 else 0)
            kept = b""
            if version == 4:  # a name is stored as its difference from the one before
                strip = index[at] & 0x7F
                while index[at] & 0x80 and strip <= len(name):
                    at += 1
                    strip = ((strip + 1) << 7) | (index[at] & 0x7F)
                at += 1
                kept = name[: len(name) - strip]
            end = index.index(b"\0", at)
            name = kept + index[at:end]
            if len(name) > 4096:
                break
            at = end + 1 if version == 4 else start + (end - start + 8) // 8 * 8
            entries.append((os.fsdecode(name), mode >> 12 == 0o16))
    except (struct.error, ValueError, IndexError):
        pass
    return entries
