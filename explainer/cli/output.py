"""Where a report goes. It has been paid for, so a failed write falls back on standard output."""

import os
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from explainer.cli.progress import say
from explainer.corpus.load import is_users_file
from explainer.errors import ExplainerError
from explainer.model.origin import is_url
from explainer.model.report import Report
from explainer.render import Format, render, wording
from explainer.runtime.files import is_stream, write_whole
from explainer.tasks import registry
from explainer.tasks.command import Extra

_BY_EXTENSION: dict[str, Format] = {
    ".html": "html",
    ".htm": "html",
    ".md": "markdown",
    ".markdown": "markdown",
    ".json": "json",
    ".csv": "csv",
    ".txt": "terminal",
    "": "terminal",
}


class Destination:
    def __init__(self, file: Path | None, format: Format | None, link_base: str | None) -> None:
        if link_base and not link_base.startswith(("https://", "http://")):
            raise ExplainerError(
                f"--link-base is {link_base!r}. Give PATH's address at a commit, such as "
                "https://github.com/OWNER/NAME/blob/COMMIT/notes"
            )
        self.link_base = link_base
        self._file = None if str(file) == "-" else file
        extension = self._file.suffix.lower() if self._file else ""
        if format is None and extension not in _BY_EXTENSION:
            known = ", ".join(filter(None, _BY_EXTENSION))
            raise ExplainerError(f"{file} names no format. End it in {known}, or give --format.")
        self.format = format or _BY_EXTENSION[extension]

    def check(self, source: Path, *inputs: Path | None) -> None:
        """Before any work: can the report be written, and would it replace what it must not?"""
        if (file := self._file) is None:
            return
        target = Path(os.path.realpath(file))
        if is_users_file(file, source) or any(i and is_same_file(i, file) for i in inputs):
            raise ExplainerError(
                f"-o would overwrite {file}, which this command uses. Name another file."
            )
        if os.path.isdir(target):
            raise ExplainerError(f"-o names the folder {file}. Name a file in it.")
        if not is_stream(file) and not os.access(target.parent, os.W_OK):
            raise ExplainerError(
                f"{file} cannot be written: its folder is missing or read-only. "
                "Create the folder, or name another file."
            )

    @property
    def file(self) -> Path | None:
        return self._file

    @property
    def holds_journal(self) -> bool:
        """Says whether unfinished work can be saved here, and be resumed from here."""
        return self.format == "json" and self._file is not None and not is_stream(self._file)

    def save_quietly(self, report: Report) -> None:
        assert self._file
        if not self.would_lose_paid_work(report):
            with suppress(OSError):  # the work goes on, and `deliver` reports what still fails
                write_whole(self._file, self._render(report, to_screen=False))
                self._paid_log = None

    def holds_paid_log(self, task: str) -> bool:
        return self._paid_log is not None and self._paid_log.task == task

    def would_lose_paid_work(self, report: Report) -> bool:
        """Says whether the file holds a paid log, and `report` is a lesser one in its place."""
        is_paid = self.holds_journal and registry.view(report).holds_paid_log()
        if is_paid and (report.status == "complete" or "update" in report.request):
            return False
        if not (self._paid_log and self.holds_paid_log(report.task)):
            return False
        return not is_paid or len(report.all_claims) < len(self._paid_log.all_claims)

    @cached_property
    def _paid_log(self) -> Report | None:
        with suppress(ExplainerError):
            if self._file and os.path.isfile(self._file) and not is_stream(self._file):
                earlier = registry.load_report(self._file)
                return earlier if registry.view(earlier).holds_paid_log() else None
        return None

    def divert(self) -> None:
        say(
            f"error: {self._file} holds a log that was paid for, so it is left as it is and this "
            f"report is printed. Add --update {self._file}, or name another file."
        )
        self._file = None

    def deliver(self, report: Report) -> bool:
        """False if it did not get to where it was meant to go."""
        on_screen = not self._file and self.format == "terminal" and sys.stdout.isatty()
        if self.format in ("csv", "github"):  # rows have no place for notes, cost or coverage
            lines = [*report.notes, *wording.footer(report)]
        else:
            lines = [] if on_screen or report.status == "complete" else report.notes
        for line in lines:
            say(line)
        if self._file is None:
            return _print(self._render(report, to_screen=sys.stdout.isatty()))
        text = self._render(report, to_screen=False)
        try:
            write_whole(self._file, text)
        except OSError as error:
            say(f"error: {self._file} cannot be written: {error.strerror}. The report is printed.")
            _print(text)
            return False
        say(f"Wrote {self._file}: {wording.footer(report)[0]}")
        return True

    def _render(self, report: Report, to_screen: bool) -> str:
        view = registry.view(report)
        if not (to_screen and self.format == "terminal"):
            base = self.link_base or (
                None if is_url(report.root) else self._way_to(Path(report.root))
            )
            return render(view, self.format, base)
        from explainer.render import terminal

        width = min(shutil.get_terminal_size().columns, 120)
        plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        return terminal.render(view, width=width, colour=not plain)

    def _way_to(self, root: Path) -> str:
        """The relative link from where the report is written to the folder that it explains."""
        if "\0" in str(root):  # only in a damaged report
            return "./"
        folder = root.parent if os.path.isfile(root) else root
        way = Path(
            os.path.relpath(
                folder, self._file.parent if self._file and self.format == "markdown" else "."
            )
        ).as_posix()
        return way + "/" if way.startswith(".") else f"./{way}/"


class Extras:
    """Writes the files that a command gives beside its report.

    A user may edit these, so wherever they are, only one that explainer marked as its own output
    is ever replaced.
    """

    def __init__(self, extras: Sequence[Extra], used: Sequence[Path | None]) -> None:
        """Raises `ExplainerError`, before any work, for a place that cannot be written."""
        self._extras, self._used = extras, list(filter(None, used))
        for number, extra in enumerate(extras):
            self._check(extra.option, extra.path, extra.is_folder)
            if any(is_same_file(extra.path, other.path) for other in extras[:number]):
                raise ExplainerError(f"{extra.path} is named twice. Give {extra.option} another.")

    def deliver(self, report: Report) -> bool:
        """Returns False if a file could not be written. The others still are."""
        written = [self._deliver(extra, report) for extra in self._extras]
        return all(written)

    def _deliver(self, extra: Extra, report: Report) -> bool:
        files = extra.files(report)
        try:
            if files and extra.is_folder:
                extra.path.mkdir(exist_ok=True)
            for file in files:  # the run took time, and a folder's files had no names before it
                self._check(extra.option, file, is_folder=False)
            for file, text in files.items():
                write_whole(file, text)
        except OSError as error:
            say(f"error: {extra.path} cannot be written: {error.strerror}. Name another place.")
        except ExplainerError as error:
            say(f"error: {error}")
        else:
            say(f"Wrote {extra.path}" if files else f"There is nothing to write to {extra.path}.")
            return True
        return False

    def _check(self, option: str, path: Path, is_folder: bool) -> None:
        target = Path(os.path.realpath(path))
        if any(is_same_file(path, used) for used in self._used):
            raise ExplainerError(f"{option} names {path}, which this command uses. Name another.")
        if os.path.isdir(target) and not is_folder:
            raise ExplainerError(f"{option} names the folder {path}. Name a file in it.")
        if is_users_file(target, target) or (is_folder and os.path.isfile(target)):
            raise ExplainerError(f"{option} would overwrite {path}. Remove it, or name another.")
        home = target if os.path.isdir(target) else target.parent
        if not (os.path.isdir(home) and os.access(home, os.W_OK)):
            raise ExplainerError(
                f"{path} cannot be written: its folder is missing or read-only. "
                "Create the folder, or name another."
            )


def is_same_file(one: Path, other: Path) -> bool:
    return os.path.realpath(one) == os.path.realpath(other)


def _print(text: str) -> bool:
    # A screen gets what it can show; a pipe or a file always gets UTF-8.
    encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
    try:
        sys.stdout.buffer.write(text.encode(encoding, "replace"))
        sys.stdout.buffer.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the exit flush fails
        if not isinstance(error, BrokenPipeError):  # `| head` is no error
            say(f"error: the report cannot be printed: {error.strerror}. Try -o FILE.")
            return False
    return True
