"""Tells what kind of text each character of a document is in."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import Literal, NamedTuple, get_args

from explainer.corpus.document import Document
from explainer.corpus.outline import Outline, read_outline
from explainer.runtime.resources import table
from explainer.tasks.terms.wording import wording

Context = Literal["prose", "heading", "code", "url", "comment"]
NAMES: tuple[Context, ...] = get_args(Context)
PROSE, HEADING, CODE, URL, COMMENT = range(5)
CODE_KINDS = ("code", "log")  # the words of a page or a table count as prose

_DEEPEST_BRACES = 8
_SPHINX = re.compile(r"\n\.\. (?:[\w-]+::|_[\w -]+:)|\s:[a-z]{2,12}:`")
_HTML_HEADING = re.compile(r"<h[1-6][\s>](?:[^<]|<(?!/?h[1-6])){0,2000}+|<title>[^<]*", re.I)
_MAYBE_ADDRESS = re.compile(r"[/@#.:][\w/]")
_TOKEN_END = re.compile(r"""[^\s<>()\[\]"`|*\u3000-\u9fff\uac00-\ud7a3\uff00-\uffef]{0,2000}""")
_ADDRESS = re.compile(
    r"://|^(?:www\.|mailto:|[@#][a-z]|\.{0,2}/\w)|\w@[\w-]+\.|/[^/]*\.\w|/[a-z\d-]+/[a-z\d-]*[-/]"
    rf"|\w\.(?:{'|'.join(wording()['address_endings'])})(?![\w-])"
)

Span = tuple[int, int, int]
"""Holds a start, an end and a context."""


def markup_of(document: Document) -> str:
    """Names the document's table in markup.toml. Sphinx sites may keep their pages in `.txt`."""
    if document.kind in ("rst", "asciidoc", "html"):
        return document.kind
    if document.kind == "text" and _SPHINX.search(document.text):
        return "rst"
    return "mdx" if document.suffix == ".mdx" else "markdown"


def contexts(document: Document) -> bytearray:
    """Gives each character an index into `NAMES`."""
    text, is_code = document.text, document.kind in CODE_KINDS
    kinds = bytearray([CODE if is_code else PROSE]) * len(text)
    for start, end, kind in _comments(document) if is_code else _spans(document):
        kinds[start:end] = bytes([kind]) * (end - start)
    at = 0
    while not is_code and (sign := _MAYBE_ADDRESS.search(text, at)):
        at = sign.end()
        if kinds[sign.start()] <= HEADING:
            start, at = _token(text, sign.start())
            if _ADDRESS.search(text[start:at]):
                kinds[start:at] = bytes([URL]) * (at - start)
    return kinds


def _comments(document: Document) -> Iterator[Span]:
    for match in _comment_pattern(document.suffix).finditer(document.text):
        if match.lastindex:
            yield *match.span(), COMMENT


def _spans(document: Document) -> Iterator[Span]:
    """Yields what is not plain prose. A later span is painted over an earlier one."""
    markup = markup_of(document)
    is_renamed = markup == "rst" and document.kind != "rst"
    outline = read_outline(document.lines, "rst") if is_renamed else document.outline
    starts = [0, *accumulate(len(line) + 1 for line in document.lines)]
    for heading in outline.headings:
        yield starts[heading.line - 1], starts[heading.line] - 1, HEADING
    regions, pieces, at = list(_regions(document, outline, starts)), list[str](), 0
    for start, end, _ in regions:  # they become blank lines, which no inline mark reaches across
        pieces += document.text[at:start], "\n" * (end - start)
        at = end
    text = "".join([*pieces, document.text[at:]])
    yield from ((*match.span(), HEADING) for match in _HTML_HEADING.finditer(text))
    yield from _rules(markup).spans(text, 0, len(text))
    yield from regions


def _regions(document: Document, outline: Outline, starts: list[int]) -> Iterator[Span]:
    for kind, first, last, language in outline.regions:
        start, end = starts[first - 1], starts[last] - 1
        if kind == "comment":  # it ends before any words that share its last line
            yield start, end - len(outline.prose[last - 1]), COMMENT
        elif kind == "fence" and language in table("terms/markup")["myst"]["prose_directives"]:
            opening = document.text.find("}", start, starts[first])
            yield start, end if opening < 0 else opening + 1, CODE
            if opening >= 0 and last > first:
                yield starts[last - 1], end, CODE
        # A converter indents prose, and MDX has no indented code.
        elif kind != "indented" or not (document.converted or document.suffix == ".mdx"):
            yield start, end, CODE


class _Rules(NamedTuple):
    pattern: re.Pattern[str]
    groups: dict[str | None, list[tuple[str, str]]]
    """For the empty group that ends each rule: the groups that it paints, and their contexts."""

    def spans(self, text: str, start: int, end: int) -> Iterator[Span]:
        for match in self.pattern.finditer(text, start, end):
            for group, name in self.groups[match.lastgroup]:
                if match.start(group) >= 0:
                    yield *match.span(group), CODE if name == "tag" else NAMES.index(name)
                    if name == "tag" and "=" in match[group]:
                        yield from _rules("attributes").spans(text, *match.span(group))


@cache
def _rules(markup: str) -> _Rules:
    """Joins a markup's rules into one pattern, in which each rule's groups get its number."""
    patterns, groups = [], dict[str | None, list[tuple[str, str]]]()
    for number, rule in enumerate(_listed(markup)):
        rule = re.sub(r"\(\?P[<=]\w+", rf"\g<0>_{number}", expanded(rule))
        patterns.append(f"(?:{rule})(?P<end_{number}>)")
        groups[f"end_{number}"] = re.findall(rf"P<((tag|{'|'.join(NAMES)})\d?_\d+)>", rule)
    starts = table("terms/markup")[markup].get("starts", "^")
    # Trying no rule in the middle of plain words is what keeps this fast.
    return _Rules(
        re.compile(rf"(?:(?=[^\w\s,.])|{starts}|^)(?:{'|'.join(patterns)})", re.M), groups
    )


def _listed(markup: str) -> list[str]:
    own = table("terms/markup")[markup]
    used = (rule for other in own.get("uses", ()) for rule in _listed(other))
    return [*own.get("rules", ()), *used, *own.get("last_rules", ())]


@cache
def _comment_pattern(suffix: str) -> re.Pattern[str]:
    markups = table("terms/markup")
    listing = (markup for markup in markups.values() if suffix in markup.get("suffixes", ()))
    return re.compile(expanded(next(listing, markups["slash_comments"])["pattern"]))


def expanded(rule: str) -> str:
    """Fills in the shorthands that markup.toml describes."""
    braces = r"\{[^{}]*+\}"
    for _ in range(_DEEPEST_BRACES):
        braces = rf"\{{(?:[^{{}}]++|{braces})*+\}}"
    deeper = r"(?:\n(?:[ \t]*+$|(?P=indent)[ \t].*))*+"
    return rule.replace("BRACES", braces).replace("ANY", r"(?s:.*?)").replace("DEEPER", deeper)


def _token(text: str, inside: int) -> tuple[int, int]:
    before = _TOKEN_END.match(text[max(0, inside - 200) : inside][::-1])
    after = _TOKEN_END.match(text, inside)
    assert before and after
    return inside - before.end(), after.end()
