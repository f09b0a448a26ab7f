"""Looks for the sources of a saved report in the folder as it is today."""

from explainer.corpus.document import Corpus
from explainer.evidence.relocate import relocate
from explainer.model.report import Report, Source


class SourceFinder:
    """Paths are only ever looked up among the screened documents, so none leads outside PATH."""

    def __init__(self, earlier: Report, corpus: Corpus) -> None:
        self._corpus = corpus
        self._digests = {file.path: file.digest for file in earlier.coverage.files}
        left_out = tuple(path for path in self._digests if path.endswith("/"))
        self.new_files = [
            p for p in corpus.documents if p not in self._digests and not p.startswith(left_out)
        ]

    def find(self, source: Source) -> Source | None:
        """Returns the source at today's lines, in its own file or, if that is gone, a new one."""
        if document := self._corpus.find(source.path):
            return relocate(source, document)
        word = max(source.lines.split(), key=len, default="").strip("…")
        new = (self._corpus.documents[path] for path in self.new_files)
        for document in sorted(new, key=lambda d: d.digest != self._digests.get(source.path)):
            if word in document.text and (now := relocate(source, document)):
                return now
        return None
