"""Text that was found in a file, with where."""

import fnmatch
import re
from collections.abc import Iterator
from typing import NamedTuple

from explainer.corpus.document import Corpus, Document
from explainer.evidence.quotes import Citation


class Cited(NamedTuple):
    text: str
    citation: Citation


def cite(document: Document, match: re.Match[str], group: int = 0) -> Citation:
    """The whole lines that a match in the document's text lies on."""
    start = document.text.count("\n", 0, match.start(group)) + 1
    return Citation.of(document, start, start + match[group].rstrip().count("\n"))


def opening(document: Document) -> Citation | None:
    """Cites a file as a whole, by its first line that is not a licence comment."""
    statement = None if document.is_prose else re.search(r"^[^\W\d]", document.text, re.MULTILINE)
    word = statement or re.search(r"[^\W_]", document.text)
    return cite(document, word) if word else None


def named(corpus: Corpus, pattern: str, folder: str = "") -> Iterator[Document]:
    """The documents at `pattern` in `folder`, which is "" or ends in `/`."""
    if not set(pattern) & set("*["):
        yield from filter(None, [corpus.documents.get(folder + pattern)])
        return
    *above, name = pattern.split("/")
    places = [folder]
    for step in above:
        below = (sub for place in places for sub in corpus.folders.get(place, ()))
        places = [s for s in below if s[-1] == "/" and fnmatch.fnmatchcase(s.split("/")[-2], step)]
    for place in places:
        for path in corpus.folders.get(place, ()):
            if path[-1] != "/" and fnmatch.fnmatchcase(path[len(place) :], name):
                yield corpus.documents[path]
