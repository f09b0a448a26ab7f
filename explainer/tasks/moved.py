"""Looks for the sources of a saved report in the folder as it is today."""

from dataclasses import replace

from explainer.corpus.document import Corpus, Document
from explainer.corpus.load import read_as_legacy
from explainer.evidence.legacy import relocate_legacy
from explainer.evidence.relocate import relocate
from explainer.evidence.remasked import remasked
from explainer.model.report import Report, Source


class SourceFinder:
    """Paths are only ever looked up among the screened documents, so none leads outside PATH."""

    def __init__(self, earlier: Report, corpus: Corpus) -> None:
        self._corpus = corpus
        self._is_legacy = earlier.extraction == 1
        self._legacy: dict[str, Document | None] = {}
        self.reworded: dict[str, None] = {}
        """The files in which a source still holds, though its text is now extracted otherwise."""
        self._digests = {file.path: file.digest for file in earlier.coverage.files}
        self._sizes = {file.path: file.bytes for file in earlier.coverage.files}
        left_out = tuple(path for path in self._digests if path.endswith("/"))
        self.new_files = [
            p for p in corpus.documents if p not in self._digests and not p.startswith(left_out)
        ]

    def find(self, source: Source) -> Source | None:
        """Returns the source at today's lines, in its own file or, if that is gone, a new one."""
        if document := self._corpus.find(source.path):
            return self._relocate(source, document)
        word = max(source.lines.split(), key=len, default="").strip("…")
        new = (self._corpus.documents[path] for path in self.new_files)
        for document in sorted(new, key=lambda d: d.digest != self._digests.get(source.path)):
            is_likely = word in document.text or (
                self._is_legacy and document.size == self._sizes.get(source.path)
            )
            if is_likely and (now := self._relocate(source, document)):
                return now
        return None

    def _relocate(self, source: Source, document: Document) -> Source | None:
        now = relocate(source, document)
        is_same_text = document.digest == self._digests.get(source.path)
        if not now and not is_same_text and document.size == self._sizes.get(source.path):
            now = remasked(source, document)
        if is_same_text or not (self._is_legacy and document.converted):
            return now
        if document.path not in self._legacy:
            self._legacy[document.path] = read_as_legacy(self._corpus, document)
        legacy = self._legacy[document.path]
        # This outranks `now`, since today's text may have the same line elsewhere, by chance.
        placed = relocate_legacy(source, legacy, document) if legacy else None
        if placed and now and placed.overlaps(now):
            return now
        if placed:
            self.reworded[document.path] = None
        return replace(placed, path=document.path) if placed else now
