"""Finds files and folders by their paths, finds lines in them, and cites what it finds."""

import fnmatch
import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from explainer.corpus.document import Corpus, Document, per_document
from explainer.evidence.quotes import Citation

_BLOCK_COMMENT = re.compile(r'"""[\s\S]*?(?:"""|\Z)|^[ \t]{0,40}/\*[\s\S]*?(?:\*/|\Z)', re.M)
_LINE_COMMENT = re.compile(r"[ \t]{0,80}(?://|#(?!\[|include))")


class Cited(NamedTuple):
    text: str
    citation: Citation


@lru_cache(maxsize=1024)
def pattern(source: str) -> re.Pattern[str]:
    """Compiles a regular expression from the data files."""
    return re.compile(source, re.MULTILINE)


def cite(document: Document, match: re.Match[str], group: int | str = 0) -> Citation:
    """Cites the whole lines that a match in the document's text lies on."""
    text = match[group]
    start = line_at(document, match.start(group) + len(text) - len(text.lstrip()))
    return Citation.of(document, start, start + text.strip().count("\n"))


def line_at(document: Document, offset: int) -> int:
    return bisect_right(_line_ends(document), offset) + 1


def opening(document: Document) -> Citation | None:
    """Cites a file as a whole, by its first line that is not a licence comment."""
    statement = None if document.is_prose else next(in_code(document, r"^[^\W\d_]"), None)
    word = statement or re.search(r"[^\W_]", document.text)
    return cite(document, word) if word else None


def in_code(document: Document, source: str) -> Iterator[re.Match[str]]:
    """Yields the matches that begin outside comments and docstrings."""
    for match in pattern(source).finditer(document.text):
        line = document.lines[line_at(document, match.start()) - 1]
        in_block = bisect_right(_comment_bounds(document), match.start()) % 2
        if not (in_block or _LINE_COMMENT.match(line)):
            yield match


def in_section(document: Document, rule: dict[str, str]) -> Iterator[re.Match[str]]:
    """Yields the matches of a rule's `line`, inside its `section` if it has one."""
    text, start, end = document.text, 0, len(document.text)
    if "section" in rule:
        if not (section := pattern(rule["section"]).search(text)):
            return
        start = section.end()
        end = at if (at := text.find(rule.get("until", "\n["), start)) >= 0 else end
    yield from pattern(rule["line"]).finditer(text, start, end)


def named(corpus: Corpus, patterns: str, folder: str = "") -> Iterator[Document]:
    """Yields the documents that shell patterns name from `folder`, which is "" or ends in `/`."""
    for glob in patterns.split():
        if "*" not in glob and "[" not in glob:
            yield from filter(None, [corpus.documents.get(folder + glob)])
            continue
        *above, name = glob.split("/")
        places = [folder]
        for step in above:
            below = (s for place in places for s in corpus.folders.get(place, ()) if s[-1] == "/")
            places = [s for s in below if fnmatch.fnmatchcase(s.split("/")[-2], step)]
        for place in places:
            names = (path[len(place) :] for path in corpus.folders.get(place, ()))
            for found in sorted(fnmatch.filter(names, name)):
                yield from filter(None, [corpus.documents.get(place + found)])


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def folder_of(path: str) -> str:
    return path[: path.rfind("/") + 1]


def folders_above(path: str) -> Iterator[str]:
    """Yields the folder that `path` is or is in, and then each one above it."""
    while True:
        yield (folder := folder_of(path))
        if not folder:
            return
        path = folder[:-1]


@per_document
def _line_ends(document: Document) -> list[int]:
    return list(accumulate(len(line) + 1 for line in document.lines))


@per_document
def _comment_bounds(document: Document) -> list[int]:
    return [at for comment in _BLOCK_COMMENT.finditer(document.text) for at in comment.span()]
