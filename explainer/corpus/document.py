"""Holds the screened documents, as the rest of the program sees them."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, wraps
from pathlib import Path
from typing import TypeVar, cast

from explainer.corpus.outline import Kind, Outline, read_outline
from explainer.model.report import FileCoverage, FileState, short_hash
from explainer.runtime.resources import table
from explainer.runtime.tokens import typical

_KINDS = {name: cast(Kind, kind) for kind, names in table("kinds").items() for name in names}
_ASCIIDOC = re.compile(r"^={1,6} \S", re.MULTILINE)
_T = TypeVar("_T")


class Unreadable(Exception):
    """A file is left out. The message is the reason that the report gives."""


@dataclass(frozen=True)
class Document:
    path: str
    text: str
    """Screened, in NFC, with `\\n` line ends."""
    size: int = 0
    """Bytes on disk."""
    converted: bool = False
    """The text was extracted from another format."""
    locators: tuple[tuple[int, str], ...] = ()
    """(first line, where a person finds it in the original), in order."""
    remark: str | None = None
    """What the reader of a report should know about how this file was read."""
    stamp: tuple[int, int] | None = None
    """Size and modification time when it was read."""

    @cached_property
    def lines(self) -> list[str]:
        # Not splitlines(), which also breaks at form feeds and U+2028.
        return self.text.removesuffix("\n").split("\n") if self.text else []

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @cached_property
    def suffix(self) -> str:
        stem, dot, suffix = self.name.rpartition(".")
        return (dot + suffix).lower() if stem else ""

    @cached_property
    def kind(self) -> Kind:
        if self.converted:
            return "markdown"
        if self.text.startswith("#!") or (self.name.startswith(".") and not self.suffix):
            return "code"
        if self.suffix == ".asc" and _ASCIIDOC.search(self.text, 0, 2000):  # else it is PGP or data
            return "asciidoc"
        suffix = ".0" if self.suffix[1:2].isdigit() else self.suffix
        return _KINDS.get(self.name.lower()) or _KINDS.get(suffix, "code")

    @property
    def is_prose(self) -> bool:
        return self.kind in ("markdown", "rst", "asciidoc", "text")

    @cached_property
    def outline(self) -> Outline:
        return read_outline(self.lines, self.kind)

    @cached_property
    def _measures(self) -> tuple[str, int]:
        return short_hash(self.text), typical(self.text)

    @property
    def digest(self) -> str:
        return self._measures[0]

    def measured(self) -> "Document":
        """Computes the digest now, in the worker that read the file, and returns the document."""
        _ = self._measures
        return self

    def locator(self, line: int) -> str | None:
        index = bisect_right(self.locators, line, key=lambda entry: entry[0])
        return (self.locators[index - 1][1] or None) if index else None

    def coverage(self, state: FileState, reason: str | None = None) -> FileCoverage:
        return FileCoverage(
            path=self.path,
            state=state,
            reason="; ".join(filter(None, (reason, self.remark))) or None,
            bytes=self.size,
            tokens=self._measures[1],
            digest=self.digest,
        )


def per_document(compute: Callable[[Document], _T]) -> Callable[[Document], _T]:
    """Keeps a function's result with its document, and so for as long as the file is unchanged."""
    key = f"{compute.__module__}.{compute.__qualname__}"

    @wraps(compute)
    def kept(document: Document) -> _T:
        if key not in vars(document):
            vars(document)[key] = compute(document)
        return cast(_T, vars(document)[key])

    return kept


@dataclass
class Corpus:
    root: Path
    """The folder that paths are relative to."""
    documents: dict[str, Document] = field(default_factory=dict)
    left_out: list[FileCoverage] = field(default_factory=list)
    is_one_file: bool = False

    def is_out_of_scope(self, path: str) -> bool:
        """Says whether this run did not look at a file, as against finding it gone or withheld."""
        if path in self.documents:
            return False
        places = (path, "./", *(path[: at + 1] for at, sign in enumerate(path) if sign == "/"))
        reasons = [self._reasons[place] for place in places if place in self._reasons]
        return self.is_one_file or any(
            not r.startswith(("ignored by", "withheld")) for r in reasons
        )

    def without(self, folder: Path, reason: str) -> "Corpus":
        """Returns the corpus less a folder that is inside it, or else itself."""
        if self.root not in (target := folder.resolve()).parents:
            return self
        prefix = target.relative_to(self.root).as_posix() + "/"
        documents = {path: d for path, d in self.documents.items() if not path.startswith(prefix)}
        left_out = [file for file in self.left_out if not file.path.startswith(prefix)]
        left_out.append(FileCoverage(path=prefix, state="skipped", reason=reason))
        return Corpus(self.root, documents, left_out, self.is_one_file)

    @cached_property
    def _reasons(self) -> dict[str, str]:
        return {file.path: file.reason or "" for file in self.left_out}

    def find(self, path: str) -> Document | None:
        """Finds the document at `path`, even if accents or separators are written another way."""
        if path in self.documents:
            return self.documents[path]
        return self._by_plain_path.get(_plain(path))

    @cached_property
    def folders(self) -> dict[str, list[str]]:
        """What is directly in each folder. A folder's path ends in `/`, and the root's is ""."""
        found: dict[str, list[str]] = {}
        for path in self.documents:
            while path:
                parent = path[: path.rfind("/", 0, -1) + 1]
                is_new = parent not in found
                found.setdefault(parent, []).append(path)
                path = parent if is_new else ""
        return found

    @cached_property
    def _by_plain_path(self) -> dict[str, Document]:
        return {_plain(path): document for path, document in self.documents.items()}


def _plain(path: str) -> str:
    return unicodedata.normalize("NFC", path).replace("\\", "/").removeprefix("./")
