"""Tells what kind of text each character of a document is in."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Literal, get_args

from explainer.corpus.document import Document
from explainer.runtime.resources import table

Context = Literal["prose", "heading", "code", "url", "comment"]
NAMES: tuple[Context, ...] = get_args(Context)
PROSE, HEADING, CODE, URL, COMMENT = range(5)
CODE_KINDS = ("code", "log")  # the words of a page or a table count as prose


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.MULTILINE | re.IGNORECASE)


# An opening with no end runs to the end of the text, so that nothing is scanned twice.
_ANY = r"[\s\S]*?"
_TAG = r"(?P<code9></?[a-z][\w-]*(?:\s[^<>]{0,2000})?/?>)"
_HTML = (
    rf"(?P<comment1><!--{_ANY}(?:-->|\Z))"
    rf"|(?P<code1><(?P<tag>pre|code|kbd|samp|tt|script|style)[\s>]{_ANY}(?:</(?P=tag)>|\Z))|{_TAG}"
)
_TICKS = (
    r"(?P<code3>(?<!`)(?P<ticks>`{1,3}+)(?!`)"
    r"(?:[^\n]|\n(?![ \t]*\n)){1,600}?(?<!`)(?P=ticks)(?!`))"
)
_INDENTED = r"(?:\n(?:[ \t]*$|(?P={0})[ \t].*))*+"  # the lines indented deeper than group {0}
_HTML_HEADING = _compiled(r"<h[1-6][\s>](?:[^<]|<(?!/?h[1-6])){0,2000}+|<title>[^<]*")

# For each format, whatever the outline leaves that is not prose, named by its group.
_MARKDOWN = _compiled(
    rf"{_TICKS}|{_HTML}"
    r"|(?P<url1>(?<=\])\([^()\s]{0,2000}(?:\([^()\s]{0,200}\)[^()\s]{0,200})?(?=[ )]))"
    r"|(?P<url2>^ {0,3}\[[^\]^\n]{1,200}\]:[ \t]*\S+)|(?P<url3>(?<=\])\[[^\]\n]{1,200}\])"
)
_RST = _compiled(
    r"(?P<code1>^(?P<a>[ \t]*+)\.\. "
    r"(?:code-block|code|sourcecode|literalinclude|math|raw|doctest)::.*"
    + _INDENTED.format("a")
    + r")|(?P<url1>^[ \t]*+\.\. _.*)"
    r"|(?P<code2>^[ \t]*+\.\. (?:\|[^|\n]{1,80}\| )?[\w:-]{1,60}::)"
    r"|(?P<comment1>^(?P<b>[ \t]*+)\.\.(?: (?!\[).*)?$" + _INDENTED.format("b") + ")"
    r"|(?P<code3>``[^`]{1,600}``|^[ \t]*+>>> .*)"
    r"|(?P<url2><[^<>\s]{1,500}>(?=`)|:(?:ref|doc):`[^`<]{1,300}`)"
    r"|(?P<code4>:(?!(?:ref|doc|term|abbr|dfn|emphasis|strong):)[\w:-]{1,30}:`[^`]{1,300}`)"
)
_ASCIIDOC = _compiled(
    rf"(?P<comment1>^//.*)|(?P<code1>^\[.*\]$|^:[\w-]+:.*)|{_TICKS}"
    r"|(?P<url1>\b(?:link|xref|image|include)::?[^\s\[]{1,500}|<<[^\s,>]{1,200})"
)
_PAGE = _compiled(rf"{_HTML}|(?P<code2>\{{[{{%][^{{}}]{{0,500}}[%}}]\}})")
_FORMATS = {"rst": _RST, "asciidoc": _ASCIIDOC, "html": _PAGE}
_KINDS = {"code": CODE, "url": URL, "comment": COMMENT}

_STRINGS = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?"""
_DOCSTRING = rf'"""{_ANY}(?:"""|\Z)' + rf"|'''{_ANY}(?:'''|\Z)"
_HASH_COMMENTS = re.compile(rf"({_DOCSTRING}|#.*)|{_STRINGS}")
_SLASH_COMMENTS = re.compile(
    rf"((?<!:)//.*|/\*{_ANY}(?:\*/|\Z)|<!--{_ANY}(?:-->|\Z))|"
    + r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.){0,200}+'"""
)
_LINE_COMMENTS = re.compile(r"#(?<!\S#)().*+(?:\n#.*+)*+")
_DASH_COMMENTS = re.compile(r"(--.*)")
_COMMENTS = (
    dict.fromkeys((".py", ".pyi", ".rb", ".pl", ".r", ".ex", ".exs"), _HASH_COMMENTS)
    | dict.fromkeys(
        ("", ".sh", ".bash", ".yml", ".yaml", ".toml", ".ini", ".cfg", ".po", ".mk", ".txt"),
        _LINE_COMMENTS,
    )
    | dict.fromkeys((".sql", ".lua", ".hs"), _DASH_COMMENTS)
)

_MAYBE_ADDRESS = re.compile(r"[/@#.:][\w/]")
_TOKEN_END = re.compile(r"""[^\s<>()\[\]"`|*\u3000-\u9fff\uac00-\ud7a3\uff00-\uffef]{0,2000}""")
_ADDRESS = re.compile(
    r"://|^(?:www\.|mailto:|[@#][a-z]|\.{0,2}/\w)|\w@[\w-]+\.|/[^/]*\.\w|/[a-z\d-]+/[a-z\d-]*[-/]"
    rf"|\w\.(?:{'|'.join(table('terms')['address_endings'])})(?![\w-])"
)


def contexts(document: Document) -> bytearray:
    """Gives each character an index into `NAMES`."""
    text, is_code = document.text, document.kind in CODE_KINDS
    kinds = bytearray([CODE if is_code else PROSE]) * len(text)

    def paint(start: int, end: int, kind: int) -> None:
        kinds[start:end] = bytes([kind]) * (end - start)

    if is_code:
        comments = _COMMENTS.get(document.suffix, _SLASH_COMMENTS)
        for match in comments.finditer(text):
            if match.lastindex:
                paint(*match.span(), COMMENT)
        return kinds
    starts = [0, *accumulate(len(line) + 1 for line in document.lines)]
    for heading in document.outline.headings:
        paint(starts[heading.line - 1], starts[heading.line] - 1, HEADING)
    for match in _HTML_HEADING.finditer(text):
        paint(*match.span(), HEADING)
    edges = [0]  # of the stretches between regions, since no inline mark reaches across one
    for region in document.outline.regions:
        # A converter indents prose, and a comment ends before any words that share its last line.
        if not (region.kind == "indented" and document.converted):
            rest = document.outline.prose[region.end - 1] if region.kind == "comment" else ""
            edges += starts[region.start - 1], starts[region.end] - 1 - len(rest)
            paint(edges[-2], edges[-1], COMMENT if region.kind == "comment" else CODE)
    for start, end in zip(edges[::2], [*edges[1::2], len(text)], strict=True):
        for match in _FORMATS.get(document.kind, _MARKDOWN).finditer(text, start, end):
            paint(*match.span(), _KINDS[str(match.lastgroup)[:-1]])
            if match.lastgroup == "code9":
                for link in _LINK_ATTRIBUTE.finditer(text, *match.span()):
                    paint(*link.span(), URL)
    for line in _literal_lines(document.lines) if document.kind == "rst" else ():
        paint(starts[line - 1], starts[line] - 1, CODE)
    at = 0
    while sign := _MAYBE_ADDRESS.search(text, at):
        start, at = _token(text, sign.start())
        if kinds[sign.start()] in (PROSE, HEADING) and _ADDRESS.search(text[start:at]):
            paint(start, at, URL)
    return kinds


_LINK_ATTRIBUTE = re.compile(r"""\b(?:href|src|action)=(?:"[^"]*"|'[^']*'|\S*)""", re.IGNORECASE)


def _token(text: str, inside: int) -> tuple[int, int]:
    before = _TOKEN_END.match(text[max(0, inside - 200) : inside][::-1])
    after = _TOKEN_END.match(text, inside)
    assert before and after
    return inside - before.end(), after.end()


def _literal_lines(lines: list[str]) -> Iterator[int]:
    """Yields the lines of reStructuredText that are code because they are indented below `::`."""
    deeper_than: int | None = None
    for number, line in enumerate(lines, 1):
        if words := line.lstrip():
            indent = len(line[: len(line) - len(words)].expandtabs(4))
            if deeper_than is not None and indent > deeper_than:
                yield number
            else:
                opens = line.rstrip().endswith("::") and not words.startswith("..")
                deeper_than = indent if opens else None
