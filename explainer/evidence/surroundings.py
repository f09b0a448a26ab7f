"""Finds what a quote stands in: its sentence, and the headings, items or definitions above it."""

import re
from bisect import bisect_right
from dataclasses import replace

from explainer.corpus.document import Corpus, Document, per_document
from explainer.corpus.markup import LINE_MARKS
from explainer.evidence.quotes import source_at
from explainer.index.symbols import Symbol, symbols
from explainer.model.report import Claim, Source
from explainer.runtime.resources import table

SENTENCE_END = re.compile(r"""(?<!\b\w)(?<!\b[A-Z][a-z])[.!?][)"'”’*_]*(?=\s|$)|[。！？]""")
COMMENT = re.compile(r"\s*(?:#+|//[/!]?|/?\*+|--|;+)(?=\s|$)")
_ITEM = re.compile(r"\s*(?:[-*+•]|\d{1,3}[.)]|[a-z][.)])\s")
_OPENS_BLOCK = re.compile(
    _ITEM.pattern + r"|\s*(?:[#|=<\[]|```|~~~|\d\d?:\d\d|\W*[\w .]{1,30}\W*:\W|\W*$)"
)
# Outside a comment, five plain words that a line in lower case follows are a docstring's.
_SENTENCE_OF_DOCSTRING = re.compile(r"[^=(\n]*(?: [A-Za-z]++,?){5}\n\s*[a-z]+[ ,.][^=\n]*")
_MOST_WRAPS = 4  # lines on each side
_WRAPPED_WIDTH = range(55, 121)
_LOOK_BACK = 200  # lines
_SHORT_DEFINITION, _NEAR_CODE = 40, 8  # lines


def with_whole_sentences(claim: Claim, corpus: Corpus) -> Claim:
    sources: dict[tuple[str, str, int], Source] = {}
    for source in claim.sources:
        wider = whole_sentences(source, corpus.documents[source.path])
        sources.setdefault((wider.path, wider.lines, wider.start), wider)
    return replace(claim, sources=list(sources.values()))


def whole_sentences(source: Source, document: Document) -> Source:
    """Widens a source to the lines that its sentences are wrapped over."""
    before, _, after = source.lines.partition(source.quote)
    start, end, lines = source.start, source.end, document.lines
    has_start = bool(SENTENCE_END.search(before))
    while not has_start and source.start - start < _MOST_WRAPS and _wraps(document, start - 1):
        start -= 1
        has_start = bool(SENTENCE_END.search(lines[start - 1]))
    has_end = bool(SENTENCE_END.search(source.quote[-3:] + after))
    while not has_end and end - source.end < _MOST_WRAPS and _wraps(document, end):
        end += 1
        has_end = bool(SENTENCE_END.search(lines[end - 1]))
    is_wider = (start, end) != (source.start, source.end)
    return source_at(document, start, end, source.quote) if is_wider else source


def _wraps(document: Document, number: int) -> bool:
    """Says whether a sentence runs from this line on to the next."""
    if not 1 <= number < len(document.lines):
        return False
    line, following = document.lines[number - 1 : number + 1]
    if not document.is_prose:
        if not COMMENT.match(line):
            return bool(_SENTENCE_OF_DOCSTRING.fullmatch(f"{line[:200]}\n{following[:200]}"))
        if not COMMENT.match(following):
            return False
        line, following = COMMENT.sub("", line, count=1), COMMENT.sub("", following, count=1)
    hangs = _depth(following) > _depth(line) if _ITEM.match(line) else _depth(following) > 0
    if hangs and len(line) in _WRAPPED_WIDTH and following.strip() and not _ITEM.match(following):
        return not SENTENCE_END.search(line.rstrip()[-4:]) and _depth(following) >= _depth(line)
    following = following.lstrip(" \t>")
    if _OPENS_BLOCK.match(following[:100]) or line.lstrip().startswith(("#", "|")):
        return False
    last = re.search(r"([\w'’]+|[,;(])[*_`)\]”\"]*\s*$", line[-80:])
    if not last:
        return False
    is_value = bool(re.search(r":\W*$", line[-80:][: last.start()]))  # as in "Against: none"
    is_open = last[1] in (",", *table("negations")["linking_words"]) or is_negation(last[1])
    is_wrapped = following[:1].islower() or len(line.rstrip()) in _WRAPPED_WIDTH
    return is_wrapped or (is_open and not is_value)


def is_negation(word: str) -> bool:
    return word.lower() in table("negations")["words"] or word.endswith(("n't", "n’t"))


def lines_above(source: Source, document: Document) -> list[int]:
    """Returns the lines that a source stands under, such as its headings or its function's head."""
    if not document.is_prose:
        found = [symbol.line for symbol in _definitions_around(source, document)]
        found += [1] if document.kind == "table" else _parents(document, source.start)
        return sorted({line for line in found if line < source.start})
    starts, trails = _heading_trails(document)
    at = bisect_right(starts, source.start)
    found = [*(trails[at - 1] if at else ()), *_parents(document, source.start)]
    return sorted({line for line in found if line < source.start})


def lines_to_judge(source: Source, document: Document) -> set[int]:
    """Returns the source's lines with those above it and, in code, the definition around it."""
    start, end = source.start, source.end
    if document.kind == "code":
        start, end = start - _NEAR_CODE, end + _NEAR_CODE
        for symbol in _definitions_around(source, document)[-1:]:
            if 0 < symbol.end - symbol.line <= _SHORT_DEFINITION:
                start, end = symbol.line - 2, max(symbol.end, source.end)
    lines = range(max(1, min(start, source.start)), min(end, len(document.lines)) + 1)
    return {*lines_above(source, document), *lines}


def _definitions_around(source: Source, document: Document) -> list[Symbol]:
    return [symbol for symbol in symbols(document) if symbol.line <= source.start <= symbol.end]


@per_document
def _heading_trails(document: Document) -> tuple[list[int], list[tuple[int, ...]]]:
    """Returns each heading's line, and the lines of the headings in force from there."""
    trails, open_ = [], list[tuple[int, int]]()
    for heading in document.outline.headings:
        open_ = [*(h for h in open_ if h[0] < heading.level), (heading.level, heading.line)]
        trails.append(tuple(line for _, line in open_))
    return [trail[-1] for trail in trails], trails


def _parents(document: Document, start: int) -> list[int]:
    """Returns the less indented lines above, the line that leads into a list, or a table's head."""
    line = document.lines[start - 1]
    numbers = range(start - 1, max(0, start - 1 - _LOOK_BACK), -1)
    if line.lstrip().startswith("|"):
        top = next((n for n in numbers if not document.lines[n - 1].lstrip().startswith("|")), 0)
        return [top + 1] if top or start <= _LOOK_BACK else []
    found, depth, in_list = [], _depth(line), bool(_ITEM.match(line))
    for number in numbers:
        if not (depth or in_list):
            break
        if not (text := document.lines[number - 1]).strip():
            continue
        is_item = bool(_ITEM.match(text))
        if _depth(text) < depth or (_depth(text) == depth == 0 and not is_item):
            found.append(number)
            depth, in_list = _depth(text), is_item and document.is_prose
    return [number for number in found if LINE_MARKS.sub("", document.lines[number - 1]).strip()]


def _depth(line: str) -> int:
    expanded = line[:200].expandtabs(4)
    return len(expanded) - len(expanded.lstrip())
