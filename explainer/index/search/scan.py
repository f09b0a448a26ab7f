"""A fast, rough count of the question's terms in a whole file.

It looks for roots in the bytes, since splitting every file into words takes ten times as long.
"""

from collections import Counter

from ahocorasick_rs import BytesAhoCorasick, Implementation

from explainer.corpus.document import Document, per_document
from explainer.index.search.query import Term
from explainer.index.search.words import plain

_SPACE_FOR_PUNCTUATION = bytes(b if b > 127 or chr(b).isalnum() else 32 for b in range(256))
# A space, or the last byte of a character of another script.
_BEFORE_WORD = [b" ", *(bytes([byte]) for byte in range(0x80, 0xC0))]


class Scanner:
    def __init__(self, terms: list[Term]) -> None:
        needles = [(n, needle) for n, term in enumerate(terms) for needle in _needles(term)]
        self._term_of = [number for number, _ in needles]
        self._finder = BytesAhoCorasick(
            [needle for _, needle in needles], implementation=Implementation.DFA
        )

    def count(self, document: Document) -> Counter[int]:
        matches = self._finder.find_matches_as_indexes(_searchable(document), overlapping=True)
        return Counter([self._term_of[match[0]] for match in matches])


@per_document
def _searchable(document: Document) -> bytes:
    return b" " + plain(document.text).encode(errors="replace").translate(_SPACE_FOR_PUNCTUATION)


def _needles(term: Term) -> set[bytes]:
    lower, title, upper = (
        root.encode() for root in (term.root, term.root.capitalize(), term.root.upper())
    )
    if term.inside or not term.root.isascii():
        return {lower, title, upper}
    # A capital starts a word anywhere, as in camelCase.
    return {title} | {before + root for root in {lower, upper} - {title} for before in _BEFORE_WORD}
