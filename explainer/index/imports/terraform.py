"""Resolves a Terraform `module` block to every file of the local module that it calls."""

from collections import defaultdict
from collections.abc import Iterator

from explainer.corpus.document import Corpus, Document
from explainer.index.imports.mentions import mentions
from explainer.index.imports.paths import join, parent
from explainer.index.imports.resolver import Import
from explainer.runtime.context import RunContext


class TerraformImports:
    def __init__(self, corpus: Corpus, context: RunContext) -> None:
        self._modules: dict[str, list[str]] = defaultdict(list)
        for path, document in corpus.documents.items():
            if document.suffix == ".tf":
                self._modules[parent(path)].append(path)

    def imports(self, document: Document) -> Iterator[Import]:
        for source in mentions(document):
            if source.text.partition("/")[0] in (".", ".."):  # any other is downloaded
                folder = join(parent(document.path), source.text)
                yield from map(source.to, self._modules.get(folder, ()))
