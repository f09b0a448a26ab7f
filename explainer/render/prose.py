"""Sets claims as running text: in paragraphs, with their sources numbered."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from explainer.model.report import Claim, Source

_SENTENCES = 4  # in a paragraph that no claim has begun
_EXCERPT_LINES = 20


class Sentence(NamedTuple):
    claim: Claim
    sources: list[tuple[int, Source]]


class Numbering:
    """Gives each place one number, in the order in which it is first cited."""

    def __init__(self) -> None:
        self.sources: dict[str, tuple[int, Source]] = {}

    def paragraphs(self, claims: Sequence[Claim]) -> list[list[Sentence]]:
        """Unless the claims say where paragraphs begin, the first one, the answer, stands alone."""
        is_marked = any("paragraph" in claim.fields for claim in claims)
        found: list[list[Sentence]] = []
        for at, claim in enumerate(claims):
            if is_marked:
                begins = claim.fields.get("paragraph") or claim.fields.get("term")
                begins = begins or not found or found[-1][-1].claim.fields.get("show")
                begins = begins or len(found[-1]) >= 2 * _SENTENCES
            else:
                begins = at == 0 or (at - 1) % _SENTENCES == 0
            found += [[]] if begins else []
            numbers = {self._numbered(source)[0]: source for source in claim.sources}
            found[-1].append(Sentence(claim, list(numbers.items())))
        return found

    def _numbered(self, source: Source) -> tuple[int, Source]:
        return self.sources.setdefault(source.place, (len(self.sources) + 1, source))


def pieces(text: str) -> Iterator[tuple[bool, str]]:
    """Yields each stretch of a sentence, and whether it was written between backticks."""
    for at, piece in enumerate(re.split(r"`([^`\n]{1,200})`", text)):
        if piece:
            yield bool(at % 2), piece


def shown_code(paragraph: Sequence[Sentence]) -> Source | None:
    """Returns the lines to print below a paragraph, if its last sentence asks for that."""
    claim = paragraph[-1].claim
    source = max(claim.sources, key=lambda source: source.end - source.start)
    return (
        source if claim.fields.get("show") and source.end - source.start < _EXCERPT_LINES else None
    )


def dedented(source: Source) -> str:
    return textwrap.dedent(source.lines)
