"""Writes the private copy of the corpus that the model's tools work on."""

import os
import tempfile
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from explainer.corpus.document import Corpus, Document
from explainer.errors import ExplainerError
from explainer.model.report import short_hash
from explainer.runtime.context import RunContext
from explainer.runtime.temporary import private_folder

# Names that the CLI or ripgrep would act on, and endings that Read does not take as text.
_ACTIVE_NAMES = frozenset(
    {".claude", ".mcp.json", "claude.md", "claude.local.md", "agents.md", ".agents"}
    | {".ignore", ".rgignore", ".gitignore"}
)
_NOT_TEXT = (".pdf", ".ipynb", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".dat", ".data", ".bin")
_TEXT = (".txt", ".json", ".eml", ".mbox")  # a model has no reason to ask for these by another name


class Snapshot:
    def __init__(self, private: Path, corpus: Corpus) -> None:
        self.folder = private / "folder"
        self.scratch = private / "scratch"
        """For the CLI's own files, so that they go when the snapshot does."""
        self.corpus = corpus
        self._by_name: dict[str, Document] = {}
        self._names: dict[str, str] = {}

    def write(self, context: RunContext) -> None:
        self.folder.mkdir()
        # Overrides any ignore file above the temporary folder.
        (self.folder.parent / ".ignore").write_text("!*\n")
        taken: set[str] = set()
        documents = self.corpus.documents.values()
        # Documents that keep their names go first, so that a renamed one never takes one.
        for done, document in enumerate(sorted(documents, key=lambda d: _inert(d) != d.path)):
            context.tick("Copying", done, len(documents))
            name = _inert(document)
            while _key(name) in taken:
                name += ".txt"
            taken.add(_key(name))
            file = self.folder / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(document.text.encode("utf-8", "replace"))
            self._by_name[name], self._names[document.path] = document, name

    def new_scratch(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def inside(self, path: str) -> str | None:
        """Returns `path` relative to the snapshot, or None if it leads out."""
        if path.startswith("~") and path.split("/")[0] == "~":
            return None
        target = Path(os.path.normpath(self.folder / path))
        if not target.is_relative_to(self.folder):
            return None
        return target.relative_to(self.folder).as_posix()

    def document(self, path: str) -> Document | None:
        """Finds a document by its own path or by its name in the snapshot."""
        if (relative := self.inside(path)) is None:
            return None
        return self._by_name.get(relative) or self.corpus.find(relative)

    def file(self, document: Document) -> Path:
        return self.folder / self._names[document.path]


@contextmanager
def snapshot_of(corpus: Corpus, context: RunContext) -> Iterator[Snapshot]:
    with ExitStack() as cleanup:
        try:
            private = cleanup.enter_context(private_folder())
            snapshot = Snapshot(private, corpus)
            snapshot.write(context)
        except OSError as error:
            raise ExplainerError(
                f"The private copy of the folder could not be written: {error.strerror}. "
                "Free some space, or point TMPDIR at a folder that has it. Nothing was spent."
            ) from None
        yield snapshot


def _inert(document: Document) -> str:
    parts = [p + ".txt" if p.lower() in _ACTIVE_NAMES else p for p in document.path.split("/")]
    if (document.converted and document.suffix not in _TEXT) or document.suffix in _NOT_TEXT:
        parts[-1] += ".txt"
    return "/".join(p if len(p.encode()) < 250 else short_hash(p) + ".txt" for p in parts)


def _key(name: str) -> str:
    """Returns the same for two names that some file system would take as one."""
    return unicodedata.normalize("NFC", name).casefold()
