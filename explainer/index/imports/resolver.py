"""What the graph needs from a language."""

from collections.abc import Iterator
from typing import Protocol

from explainer.corpus.document import Document

Imports = Iterator[tuple[int, str]]
"""(offset in the importing text, path of the imported document), in any order, with repeats."""


class Resolver(Protocol):
    """Built once from a corpus and a context, then asked about each file, perhaps in a worker."""

    def imports(self, document: Document) -> Imports: ...
