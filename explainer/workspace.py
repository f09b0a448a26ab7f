"""One folder's documents, indexes and snapshot, kept from one question to the next."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self

from explainer.corpus.document import Corpus
from explainer.corpus.load import load
from explainer.corpus.stamps import stamps
from explainer.errors import ExplainerError
from explainer.model.origin import Origin, is_url, name_of, without_credentials
from explainer.model.settings import Settings
from explainer.runtime.cancellation import Stopped
from explainer.runtime.context import RunContext

if TYPE_CHECKING:
    from explainer.corpus.snapshot import Snapshot
    from explainer.index.graph import Edge


class Workspace:
    """Works everything out when it is first asked for, and writes no index to disk.

    What is known of one file, such as its outline or its symbols, is kept on its `Document`.
    Close the workspace, or use it in a `with` block, to remove its snapshot.
    """

    def __init__(
        self, path: Path, include: Sequence[str] = (), exclude: Sequence[str] = ()
    ) -> None:
        self.path, self._include, self._exclude = path, include, exclude
        self.origin: Origin | None = None
        self.label = str(path)
        """PATH, as a report shows it."""
        self._stamps: list[tuple[str, int, int]] | None = None
        self._corpora: dict[bool, Corpus] = {}
        self._edges: tuple[Corpus, list[Edge]] | None = None
        self._snapshot: tuple[Corpus, Snapshot] | None = None
        self._cleanup = ExitStack()

    @classmethod
    @contextmanager
    def opened(
        cls, location: str | os.PathLike[str], settings: Settings, context: RunContext
    ) -> Iterator["Workspace"]:
        """Opens a folder, a file, or a git URL, whose clone is removed afterwards."""
        with ExitStack() as cleanup:
            if not is_url(location):
                if settings.ref is not None:
                    raise ExplainerError("--ref is for a git URL. Leave it out, or give a URL.")
                yield cleanup.enter_context(cls(Path(location), settings.include, settings.exclude))
                return
            from explainer.corpus.clone import clone
            from explainer.runtime.temporary import private_folder

            url = str(location)
            try:
                folder = cleanup.enter_context(private_folder()) / "scratch" / name_of(url)
                folder.mkdir()
                workspace = cleanup.enter_context(cls(folder, settings.include, settings.exclude))
                workspace.label = without_credentials(url)
                with suppress(Stopped):  # the report then says that nothing was read, and why
                    workspace.origin = clone(url, settings.ref, folder, context)
            except OSError as error:
                raise ExplainerError(
                    f"The clone cannot be written: {error.strerror}. Point TMPDIR elsewhere."
                ) from None
            yield workspace

    def corpus(self, context: RunContext, *, html_as_source: bool = False) -> Corpus:
        """Returns the screened documents, with web pages as they are shown or as written."""
        known = self._corpora.get(html_as_source)
        if known is None or any(file.state == "unread" for file in known.left_out):
            self._read(context, html_as_source)
        return self._corpora[html_as_source]

    def refresh(self, context: RunContext) -> bool:
        """Reads the files that are new or have changed. Returns False if nothing has."""
        corpus = next(iter(self._corpora.values()), None)
        if not corpus or (now := stamps(self.path, corpus)) == self._stamps:
            return False
        for html_as_source in self._corpora:
            self._read(context, html_as_source)
        self._stamps = now
        return True

    def edges(self, context: RunContext) -> list["Edge"]:
        """Returns the import graph."""
        from explainer.index.graph import edges

        corpus = self.corpus(context)
        if self._edges is None or self._edges[0] is not corpus:
            self._edges = corpus, edges(corpus, context)
        return self._edges[1]

    def snapshot(self, corpus: Corpus, context: RunContext) -> "Snapshot":
        """Returns the private copy of `corpus` that a model's tools may read."""
        from explainer.corpus.snapshot import snapshot_of

        if self._snapshot is None or self._snapshot[0] is not corpus:
            self.close()
            self._snapshot = corpus, self._cleanup.enter_context(snapshot_of(corpus, context))
        return self._snapshot[1]

    def close(self) -> None:
        self._snapshot = None
        self._cleanup.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _read(self, context: RunContext, html_as_source: bool) -> None:
        earlier = self._corpora.get(html_as_source)
        known = earlier.documents if earlier else {}
        if other := self._corpora.get(not html_as_source):  # the two differ only in web pages
            known = known | {p: d for p, d in other.documents.items() if "htm" not in d.suffix}
        corpus = load(
            self.path,
            context,
            self._include,
            self._exclude,
            html_as_source=html_as_source,
            known=known,
        )
        if corpus != earlier:  # an equal one would only discard the graph and the snapshot
            self._corpora[html_as_source] = corpus
