"""Looks for a name in the text of a file, without parsing it."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from explainer.corpus.document import Document, per_document
from explainer.index.parsing import grammar_of, source
from explainer.runtime.resources import table

_NEAR = 200  # characters
_WORDS_ALONE = re.sub(rb"\W", b" ", bytes(range(256)))


def holds(text: str, name: str) -> bool:
    """Says whether `name` stands in the text as a whole word."""
    return bool(name and _word(name).search(text))


def holders(documents: Iterable[Document], name: str) -> Iterator[Document]:
    """Yields the documents in which `name` stands as a whole word."""
    pieces = _words(name)
    longest = b" %b " % max(pieces, key=len) if pieces else b""
    return (d for d in documents if longest in vocabulary(d) and holds(d.text, name))


@per_document
def vocabulary(document: Document) -> bytes:
    """Returns each ASCII word of the text once, between spaces. It is far quicker to search."""
    return b" %b " % b" ".join(set(_words(document.text)))


def has_line(document: Document, pattern: str, name: str) -> bool:
    """Tries the pattern on each line that holds the name, or on the part of it near the name.

    In the pattern, `{name}` stands for the name.
    """
    text, search = document.text, re.compile(pattern.replace("{name}", re.escape(name))).search
    for found in _word(name).finditer(text):
        before = text[max(0, found.start() - _NEAR) : found.start()].rpartition("\n")[2]
        if search(before + text[found.start() : found.end() + _NEAR].partition("\n")[0]):
            return True
    return False


def markup_lines(document: Document, name: str) -> list[int]:
    """Returns the lines of a Vue, Svelte or Astro template with `name` in a tag or in braces."""
    if "embedded" not in table("code/parsers")[grammar := grammar_of(document) or ""]:
        return []
    code = source(document.text, grammar).split(b"\n")
    used = re.compile(rf"""(?:<|[{{"'=][^<>]{{0,200}}?)(?<![\w$-]){re.escape(name)}(?![\w$-])""")
    return [
        number
        for number, line in enumerate(document.lines, 1)
        if name in line
        and not (number <= len(code) and name.encode() in code[number - 1])
        and used.search(line)
    ]


def _words(text: str) -> list[bytes]:
    return text.encode(errors="replace").translate(_WORDS_ALONE).split()


@lru_cache(maxsize=256)
def _word(name: str) -> re.Pattern[str]:
    # The literal comes first, which lets the search skip ahead to it.
    return re.compile(rf"{re.escape(name)}(?<!\w{re.escape(name)})(?!\w)")
