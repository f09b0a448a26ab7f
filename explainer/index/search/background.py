"""Files that repeat a project's words without explaining it: tests, catalogues, lock files."""

from explainer.corpus.document import Document, per_document
from explainer.index.roles import role_of
from explainer.index.search.query import Query
from explainer.index.search.words import plain
from explainer.runtime.resources import table


def kinds_asked_about(query: Query) -> set[str]:
    words = set(map(plain, query.words))
    joined = [word for word in query.words if not word.isascii()]
    return {
        kind
        for kind, entry in table("search/background").items()
        for cue in plain(entry["asked_by"]).split()
        if cue in words or (not cue.isascii() and any(cue in word for word in joined))
    }


def is_background(document: Document, query: Query, asked: set[str]) -> bool:
    kind = _background_kind(document)
    return kind is not None and kind not in asked and not query.names(document.name)


@per_document
def _background_kind(document: Document) -> str | None:
    kinds = table("search/background")
    is_catalogue = document.suffix in kinds["translations"]["suffixes"]
    kind = "translations" if is_catalogue else role_of(document)
    return kind if kind in kinds else None
