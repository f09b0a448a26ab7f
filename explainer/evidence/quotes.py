"""Finds a quote in a document. Pure: it reads nothing but the documents it is given."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from explainer.corpus.characters import UNSPACED
from explainer.corpus.document import Corpus, Document
from explainer.evidence.normalize import Level, normalize_lines, stands_alone
from explainer.model.report import Basis, Claim, Source, claim_id

_CONTEXT_LINES = 2
_LONG_LINES = 1500  # characters; past this, only the quote's surroundings are kept
_LONG_CONTEXT = 300
_DENSE = f"[{UNSPACED}\uac00-\ud7a3]"  # a character that says as much as a word


@dataclass(frozen=True)
class Citation:
    """A source as it is claimed, before it is checked."""

    path: str
    quote: str
    line: int | None = None

    @classmethod
    def of(cls, document: Document, start: int, end: int | None = None) -> "Citation":
        """Whole lines, as code cites them. Of a very long line, its beginning."""
        quote = "\n".join(document.lines[start - 1 : end or start]).strip()
        if len(quote) > _LONG_LINES:
            quote = quote[:_LONG_LINES].rpartition(" ")[0] or quote
        return cls(document.path, quote, start)

    @classmethod
    def around(cls, document: Document, start: int, end: int, line: int) -> "Citation":
        """The lines of text[start:end], which begins on `line`. Of a very long one, its middle."""
        text, last = document.text, line + document.text.count("\n", start, end)
        if sum(map(len, document.lines[line - 1 : last])) <= _LONG_LINES:
            return cls.of(document, line, last)
        before = text[max(0, start - _LONG_CONTEXT) : start].rpartition("\n")[2]
        after = text[end : end + _LONG_CONTEXT].partition("\n")[0]
        whole_words = before.partition(" ")[2] + text[start:end] + after.rpartition(" ")[0]
        return cls(document.path, whole_words, line)


class NotFound(Exception):
    """The message says why, in words that both a reader and a model can act on."""


class Verifier:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._normalized: dict[tuple[str, Level], tuple[str, list[int]]] = {}

    def check(
        self, citations: Sequence[Citation], *, by_code: bool = False
    ) -> tuple[list[Source], list[str]]:
        """The sources of one claim that hold, and what is wrong with the others.

        Code knows the line that it cites, so a short line such as `test:` is enough from it.
        """
        sources: list[Source] = []
        problems = [] if citations else ["it cites no source"]
        for citation in citations:
            try:
                source = self.locate(citation)
            except NotFound as problem:
                problems.append(str(problem))
            else:
                if source not in sources:
                    sources.append(source)
        # A whole line such as "Carried." may back up a motion, but proves nothing alone.
        if sources and not by_code and not any(says_enough(source.quote) for source in sources):
            return [], [*problems, _too_short(sources[0].quote)]
        return sources, problems

    def recheck(self, saved: Sequence[Source]) -> list[Source]:
        """Returns the saved sources whose quotes are still found, at today's lines."""
        return self.check([Citation(s.path, s.quote, s.start) for s in saved], by_code=True)[0]

    def locate(self, citation: Citation) -> Source:
        document = self._corpus.find(citation.path)
        if document is None:
            raise NotFound(f"{citation.path} is not among the files")
        spans = _at_line(document, citation) or self.spans(document, citation.quote)
        if not says_enough(citation.quote):
            words = _words(citation.quote)
            spans = [
                (s, e)
                for s, e in spans
                if words and _words("\n".join(document.lines[s - 1 : e])) == words
            ]
            if not spans:
                raise NotFound(_too_short(citation.quote))
        if not spans:
            raise NotFound(f'the quote "{_brief(citation.quote)}" is not in {document.path}')
        start, end = _choose(spans, citation, document.path)
        return source_at(document, start, end, citation.quote)

    def spans(self, document: Document, quote: str) -> list[tuple[int, int]]:
        """The first and last line of every place where the whole quote stands."""
        found: set[tuple[int, int]] = set()
        levels: tuple[Level, Level] = ("exact", "prose" if document.is_prose else "code")
        for level in levels:
            needle = normalize_lines(re.split(r"\r\n|\r|\n", quote), level)[0]
            if (document.path, level) not in self._normalized:
                self._normalized[document.path, level] = normalize_lines(document.lines, level)
            text, starts = self._normalized[document.path, level]
            exact_starts = {start for start, _ in found}
            for at in _occurrences(text, needle):
                start = bisect_right(starts, at)
                if start not in exact_starts:
                    found.add((start, bisect_right(starts, at + len(needle) - 1)))
        return sorted(found)


def says_enough(quote: str) -> bool:
    """Two words and eight letters, or four characters of Chinese, Japanese, Korean or Thai."""
    words = _words(quote)
    return (len(words) >= 2 and sum(map(len, words)) >= 8) or (
        not quote.isascii() and len(re.findall(_DENSE, quote)) >= 4
    )


def source_at(document: Document, start: int, end: int, quote: str | None = None) -> Source:
    """The source for lines that are known. The quote is given in the file's own characters."""
    if not 1 <= start <= end <= len(document.lines):
        raise NotFound(f"{document.path} has no lines {start} to {end}")
    lines = "\n".join(document.lines[start - 1 : end])
    words = (quote or lines[:_LONG_LINES]).split()
    at, length = _find_words(lines, words)
    if at >= 0:
        quote = lines[at : at + length]
    elif quote is None or len(lines) <= _LONG_LINES:
        quote = lines.strip()  # it was found after normalising, so its exact ends are not known
    if len(lines) > _LONG_LINES:
        if at < 0:
            at, length = max(0, lines.find(max(words, key=len, default=""))), len(quote)
        margin = max(_LONG_LINES // 3, 0 if quote in lines else length)
        low, high = max(0, at - margin), at + length + margin
        lines = ("…" if low else "") + lines[low:high] + ("…" if high < len(lines) else "")
    before = document.lines[max(0, start - 1 - _CONTEXT_LINES) : start - 1]
    after = document.lines[end : end + _CONTEXT_LINES]
    return Source(
        path=document.path,
        start=start,
        end=end,
        quote=quote,
        locator=document.locator(start),
        lines=lines,
        before="\n".join(
            "…" + line[-_LONG_CONTEXT:] if len(line) > _LONG_CONTEXT else line for line in before
        ),
        after="\n".join(_brief(line, _LONG_CONTEXT) for line in after),
    )


def make_claim(text: str, basis: Basis, sources: Sequence[Source], fields: dict[str, Any]) -> Claim:
    """Its id comes from the first source's lines, not from their numbers or a model's wording."""
    first = sources[0]
    identity = claim_id(first.path, normalize_lines(first.lines.split("\n"), "prose")[0])
    return Claim(id=identity, text=text, basis=basis, sources=list(sources), fields=fields)


def _at_line(document: Document, citation: Citation) -> list[tuple[int, int]]:
    """Looks only where the hint says, which usually spares normalising the whole document."""
    if (start := citation.line) is None or start < 1 or not (quote := citation.quote.strip()):
        return []
    end = start + quote.count("\n")
    text = "\n".join(document.lines[start - 1 : end])
    if quote not in text:
        return []
    if quote != text.strip():  # where it starts and ends is judged as anywhere else: normalised
        text, quote = (normalize_lines(part.split("\n"), "exact")[0] for part in (text, quote))
    return [(start, end)] if any(True for _ in _occurrences(text, quote)) else []


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text)


def _find_words(text: str, words: list[str]) -> tuple[int, int]:
    """Where `words` stand in `text` with any spacing, and their length there; or -1."""
    joined = " ".join(words)
    if (at := text.find(joined)) >= 0:
        return at, len(joined)
    flat_at = " ".join(text.split()).find(joined)
    if flat_at < 0:
        return -1, 0
    offsets = [m.start() for m in re.finditer(r"\S|(?<=\S)\s", text)]
    return offsets[flat_at], offsets[flat_at + len(joined) - 1] + 1 - offsets[flat_at]


def _occurrences(text: str, needle: str) -> Iterator[int]:
    at = text.find(needle) if needle else -1
    while at >= 0:
        if stands_alone(text, at, at + len(needle)):
            yield at
        at = text.find(needle, at + len(needle) // 2 + 1)


def _choose(spans: list[tuple[int, int]], citation: Citation, path: str) -> tuple[int, int]:
    if len(spans) == 1:
        return spans[0]
    if (hint := citation.line) is not None:
        ranked = sorted((max(0, s - hint, hint - e), s != hint, s, e) for s, e in spans)
        if ranked[0][:2] != ranked[1][:2]:
            return ranked[0][2:]
    lines = ", ".join(str(start) for start, _ in spans[:10])
    raise NotFound(
        f'the quote "{_brief(citation.quote)}" is in {path} {len(spans)} times (lines {lines}) '
        "and `line` does not say which is meant"
    )


def _too_short(quote: str) -> str:
    return f'the quote "{_brief(quote)}" is too short to show anything'


def _brief(text: str, length: int = 80) -> str:
    return text if len(text) <= length else text[:length] + "…"
