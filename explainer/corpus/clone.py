"""Fetches one commit of a git URL into a private folder, and runs nothing that it brings."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

from explainer.corpus.load import MAX_FILES
from explainer.errors import ExplainerError
from explainer.model.origin import Origin, without_credentials
from explainer.runtime.context import RunContext
from explainer.runtime.reaper import Reaper

MAX_BYTES = 1 << 30  # of the download, and again of its files
_SECONDS_BETWEEN_LOOKS = 0.1
_SETTINGS = {
    "core.hooksPath": os.devnull,
    "core.fsmonitor": "false",
    "core.askPass": "",
    "credential.interactive": "false",
    "fetch.unpackLimit": "1",
    "gc.auto": "0",
    "maintenance.auto": "false",
    "submodule.recurse": "false",
}
_ENVIRONMENT = {
    "GIT_ALLOW_PROTOCOL": "https:http:ssh:git:file",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS": "",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
    "LC_ALL": "C",
}
# These would point git at the user's own repository, as they do inside a hook.
_LOCAL = re.compile(
    r"GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|(ALTERNATE_)?OBJECT_DIRECTOR\w+)"
)
# It outranks the repository's own attributes, which could name a filter such as LFS.
_ATTRIBUTES = "* -filter -ident -text -working-tree-encoding\n"
_TOO_LARGE = "Clone it yourself, and name a subfolder."


def clone(url: str, ref: str | None, folder: Path, context: RunContext) -> Origin:
    """`folder` must be empty. May raise `Stopped`."""
    shown = without_credentials(url)
    if not shutil.which("git"):
        raise ExplainerError(f"Reading {shown} needs git. Install it, or name a folder.")
    if ref is not None and not re.fullmatch(r"[^-+\s:][^\s:*]*", ref):
        raise ExplainerError(f"--ref is {ref!r}. Give a branch, a tag or a commit's full hash.")
    context.progress.status(f"Fetching {shown}")
    with closing(Reaper()) as reaper:
        git = _Git(url, folder, context, reaper)
        git.run("init", "--quiet", "--template=")
        (folder / ".git/info").mkdir(exist_ok=True)
        (folder / ".git/info/attributes").write_text(_ATTRIBUTES)
        fetch = "fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--depth=1"
        git.run(*fetch, "--", url, ref or "HEAD")
        commit = git.run("rev-parse", "FETCH_HEAD^{commit}").strip()
        sizes = re.findall(
            r"^\d+ blob \w+ +(\d+)\t", git.run("ls-tree", "-rl", commit), re.MULTILINE
        )
        if len(sizes) > MAX_FILES or sum(map(int, sizes)) > MAX_BYTES:
            limits = f"{MAX_FILES:,} files or {MAX_BYTES >> 20:,} MB"
            raise ExplainerError(f"{shown} holds more than {limits}. {_TOO_LARGE}")
        git.run("checkout", "--quiet", "--detach", commit)
    return Origin(url=shown, ref=ref, commit=commit)


class _Git:
    def __init__(self, url: str, folder: Path, context: RunContext, reaper: Reaper) -> None:
        self._url, self._folder, self._context, self._reaper = url, folder, context, reaper

    def run(self, *arguments: str) -> str:
        settings = (part for name, value in _SETTINGS.items() for part in ("-c", f"{name}={value}"))
        inherited = {name: v for name, v in os.environ.items() if not _LOCAL.fullmatch(name)}
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as errors:
            process = subprocess.Popen(
                ["git", *settings, *arguments],
                cwd=self._folder,
                env=inherited | _ENVIRONMENT,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=errors,
                start_new_session=True,  # with no terminal, ssh cannot prompt either
            )
            self._wait(process)
            said = errors if process.returncode else out
            said.seek(0)
            text = said.read().decode(errors="replace")
        if process.returncode:
            raise ExplainerError(self._failure(text))
        return text

    def _wait(self, process: subprocess.Popen[bytes]) -> None:
        self._reaper.adopt(process.pid)
        try:
            while process.poll() is None:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_SECONDS_BETWEEN_LOOKS)
                self._context.check()
                if self._downloaded() > MAX_BYTES:
                    shown = without_credentials(self._url)
                    raise ExplainerError(f"{shown} is over {MAX_BYTES >> 20:,} MB. {_TOO_LARGE}")
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL) if hasattr(os, "killpg") else process.kill()
                process.wait()
            self._reaper.release(process.pid)

    def _downloaded(self) -> int:
        with suppress(OSError):  # git renames its files as it goes
            return sum(
                file.stat().st_size for file in (self._folder / ".git/objects/pack").iterdir()
            )
        return 0

    def _failure(self, said: str) -> str:
        shown = without_credentials(self._url)
        said = said.replace(self._url, shown)
        with suppress(ValueError):
            parts = urlsplit(self._url)
            user = parts.username if parts.scheme != "ssh" else None
            for secret in filter(None, (parts.password, user, parts.query)):
                said = said.replace(secret, "…").replace(unquote(secret), "…")
        remedy = "Check the address, and that git can read it without asking for a password."
        if re.search("remote ref|not our ref|unadvertised", said):
            remedy = "Give --ref a branch, a tag or a commit's full hash."
        elif "dumb http" in said:
            remedy = "This server cannot send a single commit. Clone it yourself."
        return f"{shown} cannot be fetched. Git said: {' '.join(said.split())[:300]} {remedy}"
