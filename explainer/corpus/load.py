"""Reads a folder into a corpus, and accounts for every entry."""

import os
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from explainer.corpus.convert import ISOLATED
from explainer.corpus.convert.isolation import end_idle_children
from explainer.corpus.disk import read_regular
from explainer.corpus.document import Corpus, Document, Unreadable
from explainer.corpus.read import is_own_output, read_document
from explainer.corpus.walk import Entry, is_secret, walk
from explainer.errors import ExplainerError
from explainer.model.report import FileCoverage, FileState
from explainer.runtime import workers
from explainer.runtime.cancellation import Stopped
from explainer.runtime.context import RunContext

MAX_FILES = 100_000
MAX_TOTAL_CHARACTERS = 500 << 20
_NARROW = "Name a subfolder, or narrow it with --include, --exclude or .explainerignore."


def load(
    path: Path,
    context: RunContext,
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    *,
    html_as_source: bool = False,
    known: Mapping[str, Document] | None = None,
) -> Corpus:
    """Reads `path`, a folder or one file. If `context` stops it, the rest is listed as unread.

    A document in `known` is used as it is while its file's size and time are the same.
    """
    target = _resolve(path)
    corpus = Corpus(target if target.is_dir() else target.parent, is_one_file=not target.is_dir())
    entries: list[Entry] = []
    try:
        if target.is_dir():
            _list(walk(target, include, exclude), entries, path, context)
        else:
            entries.append(Entry(target.name))
    except Stopped:
        corpus.left_out.append(FileCoverage(path="./", state="unread", reason="not fully listed"))
    entries.sort(key=lambda entry: entry.path)
    taken = {entry.path for entry in entries if not entry.skipped and not entry.is_link}
    kept = {
        path: document
        for path, document in (known or {}).items()
        if path in taken and _is_unchanged(corpus.root, document)
    }
    entries = [entry for entry in entries if entry.path not in kept]
    read = workers.Portable(_read, corpus.root, taken, html_as_source, check=context.check)
    # Each of these takes as long as hundreds of notes.
    slow = sum(entry.path[entry.path.rfind(".") :].lower() in ISOLATED for entry in entries)
    chunk = max(1, min(48, len(entries) // (slow * 6 or 1)))
    total, done = sum(len(document.text) for document in kept.values()), 0
    with suppress(Stopped), ExitStack() as cleanup:
        cleanup.callback(end_idle_children)
        results = workers.each(read, entries, context, "Reading", chunk)
        cleanup.callback(results.close)
        for result in results:
            if isinstance(result, str):
                corpus.left_out.append(_left_out(entries[done], result))
            else:
                corpus.documents[result.path] = result
                total += len(result.text)
            if total > MAX_TOTAL_CHARACTERS:
                limit = MAX_TOTAL_CHARACTERS >> 20
                raise ExplainerError(f"{path} holds over {limit} MB of text. {_NARROW}")
            done += 1
    corpus.left_out += [_left_out(entry, entry.skipped) for entry in entries[done:]]
    corpus.documents = dict(sorted((corpus.documents | kept).items()))
    return corpus


def _read(
    root: Path,
    taken: set[str],
    html_as_source: bool,
    entry: Entry,
    check: Callable[[], None] = lambda: None,
) -> Document | str:
    """Returns the entry's document, or the reason why it is left out."""
    if entry.skipped:
        return entry.skipped
    try:
        file = f"{root}/{entry.path}"
        file = _follow(file, root, taken) if entry.is_link else file
        return read_document(file, _printable(entry.path), check, html_as_source, taken=taken)
    except Unreadable as reason:
        return str(reason)


def _left_out(entry: Entry, skipped: str | None) -> FileCoverage:
    state: FileState = "skipped" if skipped else "unread"
    return FileCoverage(path=_printable(entry.path), state=state, reason=skipped or "not reached")


def read_as_legacy(corpus: Corpus, document: Document) -> Document | None:
    """Reads a document of the corpus again, as release 0.1.0 did."""
    try:
        file = _follow(f"{corpus.root}/{document.path}", corpus.root, corpus.documents)
        return read_document(file, document.path, legacy=True)
    except Unreadable:
        return None


def changed_since_read(corpus: Corpus, paths: Iterable[str]) -> list[str]:
    cited = (corpus.documents[path] for path in sorted(set(paths) & corpus.documents.keys()))
    # A path with `\x` in it is not the name on disk; see _printable.
    return [d.path for d in cited if "\\x" not in d.path and not _is_unchanged(corpus.root, d)]


def _is_unchanged(root: Path, document: Document) -> bool:
    try:
        status = os.stat(root / document.path)
    except OSError:
        return False
    return (status.st_size, status.st_mtime_ns) == document.stamp


def is_users_file(file: Path, path: Path) -> bool:
    """Tells whether `file` is in `path` and holds something that explainer did not write."""
    target = Path(os.path.realpath(file))
    if not os.path.isfile(target):
        return False
    places = (target, *target.parents, *Path(os.path.abspath(file)).parents)
    if not os.path.exists(path) or not any(os.path.samefile(p, path) for p in places):
        return False
    try:
        head = read_regular(target, 200)[0]
    except Unreadable:
        return True
    return bool(head) and not is_own_output(head)


def _resolve(path: Path) -> Path:
    try:
        target = Path(os.path.realpath(path, strict=True))
        if target.is_dir():
            os.scandir(target).close()
    except FileNotFoundError:
        raise ExplainerError(f"{path} does not exist. Name a folder or a file.") from None
    except OSError as error:
        raise ExplainerError(
            f"{path} cannot be opened: {error.strerror}. Name a folder or file that you can read."
        ) from None
    if not (target.is_dir() or target.is_file()):
        raise ExplainerError(f"{path} is a pipe, socket or device. Save its text to a file first.")
    if is_secret(target) or ".git" in target.parts:
        raise ExplainerError(
            f"{path} is withheld: its name marks it as secrets or git's own data. "
            "If it is safe to show, copy it under another name."
        )
    return target


def _list(found: Iterable[Entry], entries: list[Entry], path: Path, context: RunContext) -> None:
    wanted = 0
    for entry in found:
        entries.append(entry)
        context.tick("Listing", len(entries))
        wanted += not entry.skipped
        if wanted > MAX_FILES:
            raise ExplainerError(f"{path} holds over {MAX_FILES:,} files. {_NARROW}")


def _follow(link: str, root: Path, taken: Container[str]) -> str:
    try:
        target = Path(os.path.realpath(link, strict=True))
    except OSError:
        raise Unreadable("a link that is broken or loops") from None
    if not target.is_relative_to(root):
        raise Unreadable("a link that leaves the folder")
    if target.is_dir():
        raise Unreadable("a link to a folder, which is read under its own name")
    if target.relative_to(root).as_posix() not in taken:
        raise Unreadable("a link to a file that is left out")
    return str(target)


def _printable(path: str) -> str:
    """A name that is not UTF-8 gets `\\xNN` for its odd bytes, so that any output can hold it."""
    return path if path.isascii() else os.fsencode(path).decode("utf-8", "backslashreplace")
