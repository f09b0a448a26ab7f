"""Finds a quote in a document. It reads nothing but the documents it is given."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from explainer.corpus.characters import UNSPACED
from explainer.corpus.document import Corpus, Document
from explainer.evidence.normalize import Level, normalize_lines, normalize_quote, stands_alone
from explainer.evidence.textindex import TextIndex, per_document_and_key
from explainer.model.report import Basis, Claim, Source, claim_id

Span = tuple[int, int]
"""Holds the numbers of a first and a last line."""

_CONTEXT_LINES = 2
_LONG_LINES = 1500  # characters; past this, only the quote's surroundings are kept
_LONG_CONTEXT = 300
_DENSE = f"[{UNSPACED}\uac00-\ud7a3]"  # a character that says as much as a word
_CALL_IN_CAMEL_CASE = re.compile(r"[a-z][A-Z]\w*\(")  # its humps are words


@dataclass(frozen=True)
class Citation:
    """Holds a source as it is claimed, before it is checked."""

    path: str
    quote: str
    line: int | None = None

    @classmethod
    def of(cls, document: Document, start: int, end: int | None = None) -> "Citation":
        """Cites whole lines, or the beginning of a very long one."""
        quote = "\n".join(document.lines[start - 1 : end or start]).strip()
        if len(quote) > _LONG_LINES:
            quote = quote[:_LONG_LINES].rpartition(" ")[0] or quote
        return cls(document.path, quote, start)

    @classmethod
    def around(cls, document: Document, start: int, end: int, line: int) -> "Citation":
        """Cites the lines of text[start:end], which begins on `line`. A very long line is cut."""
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

    def check(
        self, citations: Sequence[Citation], *, by_code: bool = False
    ) -> tuple[list[Source], list[str]]:
        """Returns the sources of one claim that hold, and what is wrong with the others.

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
        if span := _at_line(document, citation):
            spans, height = _meaningful(document, citation.quote, [span]), 0
        else:
            spans, height = _candidates(document, citation.quote)
        if not spans and not says_enough(citation.quote):
            short = f'the quote "{_brief(citation.quote)}" is too short to find the place by'
            raise NotFound(f"{short}: give more words, or its whole line")
        if not spans:
            absent = f'the quote "{_brief(citation.quote)}" is not in {document.path}'
            raise NotFound(absent + _first_difference(document, citation))
        start, end = _choose(spans, height, citation, document.path)
        return source_at(document, start, end, citation.quote)

    @staticmethod
    @per_document_and_key
    def spans(document: Document, quote: str) -> Sequence[Span]:
        """Returns every place where the whole quote stands, in order."""
        found: set[Span] = set()
        levels: list[Level] = (
            ["exact", "prose", "layout"] if document.is_prose else ["exact", "code"]
        )
        levels += ["layout"] if document.kind == "table" else []
        for level in levels:
            if found and level == "layout":
                break
            needle = normalize_quote(quote, level)
            index, starts = _normalized(document, level)
            exact_starts = {start for start, _ in found}
            for at in _occurrences(index, needle):
                start = bisect_right(starts, at)
                if start not in exact_starts:
                    found.add((start, bisect_right(starts, at + len(needle) - 1)))
        return sorted(found)


def says_enough(quote: str) -> bool:
    """Requires two words and eight letters, or four characters of a script such as Chinese."""
    words = _words(quote)
    is_phrase = len(words) >= 2 or bool(_CALL_IN_CAMEL_CASE.search(quote[:200]))
    return (is_phrase and sum(map(len, words)) >= 8) or (
        not quote.isascii() and len(re.findall(_DENSE, quote)) >= 4
    )


def source_at(document: Document, start: int, end: int, quote: str | None = None) -> Source:
    """Builds the source for known lines, with the quote in the file's own characters."""
    if not 1 <= start <= end <= len(document.lines):
        raise NotFound(f"{document.path} has no lines {start} to {end}")
    lines = "\n".join(document.lines[start - 1 : end])
    words = (quote or lines[:_LONG_LINES]).split()
    at, length = _find_words(lines, words)
    if at < 0 and quote:
        at, length = _find_through_markup(lines, quote)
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
    """Takes the id from the first source's text, not from line numbers or a model's wording."""
    first = sources[0]
    identity = claim_id(first.path, normalize_lines(first.lines.split("\n"), "prose")[0])
    return Claim(id=identity, text=text, basis=basis, sources=list(sources), fields=fields)


@per_document_and_key
def _normalized(document: Document, level: Level) -> tuple[TextIndex, list[int]]:
    text, starts = normalize_lines(document.lines, level)
    return TextIndex(text), starts


@per_document_and_key
def _candidates(document: Document, quote: str) -> tuple[Sequence[Span], int]:
    """Returns the places that a quote may mean, and the height in lines of the tallest."""
    spans = _meaningful(document, quote, Verifier.spans(document, quote))
    return spans, max((end - start + 1 for start, end in spans), default=0)


def _meaningful(document: Document, quote: str, spans: Sequence[Span]) -> Sequence[Span]:
    """Keeps the places of a short quote only where it makes up whole lines."""
    if says_enough(quote):
        return spans
    words = _words(quote)
    return [
        (start, end)
        for start, end in spans
        if words and _words("\n".join(document.lines[start - 1 : end])) == words
    ]


def _at_line(document: Document, citation: Citation) -> Span | None:
    """Looks only where the hint says, which usually spares normalising the whole document."""
    if (start := citation.line) is None or start < 1 or not (quote := citation.quote.strip()):
        return None
    end = start + quote.count("\n")
    text = "\n".join(document.lines[start - 1 : end])
    if quote not in text:
        return None
    if quote != text.strip():  # where it starts and ends is judged as anywhere else: normalised
        text, quote = (normalize_lines(part.split("\n"), "exact")[0] for part in (text, quote))
    return (start, end) if any(True for _ in _occurrences(TextIndex(text), quote)) else None


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text)


def _find_words(text: str, words: list[str]) -> tuple[int, int]:
    """Returns the offset and length of `words` in `text`, with any spacing, or an offset of -1."""
    joined = " ".join(words)
    if (at := text.find(joined)) >= 0:
        return at, len(joined)
    flat_at = " ".join(text.split()).find(joined)
    if flat_at < 0:
        return -1, 0
    offsets = [m.start() for m in re.finditer(r"\S|(?<=\S)\s", text)]
    return offsets[flat_at], offsets[flat_at + len(joined) - 1] + 1 - offsets[flat_at]


def _find_through_markup(text: str, quote: str) -> tuple[int, int]:
    """As `_find_words`, with any signs between the words, and a link's target."""
    if not (words := _words(quote)) or len(words) > 200:
        return -1, 0
    between = r"(?:\]\([^()\s]*+\)|\[\^\w+\]|[\W_])++"
    body = between.join(map(re.escape, words))
    match = re.search(rf"(?<![^\W_])[$€£*_`]{{0,3}}{body}(?![^\W_])[%.!?*_`]{{0,4}}", text[:5000])
    return (match.start(), len(match[0])) if match else (-1, 0)


def _occurrences(index: TextIndex, needle: str) -> Iterator[int]:
    find = index.finder(needle)
    at = find(0) if needle else -1
    while at >= 0:
        if stands_alone(index.text, at, at + len(needle)):
            yield at
        at = find(at + len(needle) // 2 + 1)


def _choose(spans: Sequence[Span], height: int, citation: Citation, path: str) -> Span:
    """Returns the span nearest to the citation's line, unless two are equally near."""
    if len(spans) == 1:
        return spans[0]
    if (hint := citation.line) is not None:
        # The nearest two are among the two on each side, and any tall span that reaches past them.
        below = bisect_left(spans, (hint,))
        above = bisect_left(spans, (spans[max(0, below - 2)][0] - height,))
        near = spans[above : below + 2]
        ranked = sorted((max(0, s - hint, hint - e), s != hint, s, e) for s, e in near)
        if ranked[0][:2] != ranked[1][:2]:
            return ranked[0][2:]
    lines = ", ".join(str(start) for start, _ in spans[:10])
    raise NotFound(
        f'the quote "{_brief(citation.quote)}" is in {path} {len(spans)} times (lines {lines}) '
        "and `line` does not say which is meant"
    )


def _first_difference(document: Document, citation: Citation) -> str:
    """Says how far a quote that was not found does agree with the document."""
    words = citation.quote.split()[:200]

    def places(count: int) -> Sequence[Span]:
        return Verifier.spans(document, " ".join(words[:count]))

    count = bisect_left(range(2, len(words)), True, key=lambda count: not places(count)) + 1
    if count < 2:
        return ""
    _, end = min(places(count), key=lambda span: abs(span[0] - (citation.line or 0)))
    agreed, text = words[:count][-4:], " ".join(document.lines[end - 1 : end + 1]).split()
    ends = (at for at in range(len(text)) if _words(text[at]) == _words(agreed[-1]))
    at = max(ends, key=lambda at: len(set(text[max(0, at - 3) : at]) & set(agreed)), default=-1)
    theirs, ours = " ".join(text[at + 1 : at + 7]), " ".join(words[count : count + 4])
    return (
        f': after "{" ".join(agreed)}" (line {end}) the file has "{_brief(theirs)}", not "{ours}"'
    )


def _too_short(quote: str) -> str:
    return f'the quote "{_brief(quote)}" is too short to show anything without another source'


def _brief(text: str, length: int = 80) -> str:
    return text if len(text) <= length else text[:length] + "…"
