"""What kind of text each character of a document is in."""

import re
from typing import Literal, get_args

from explainer.corpus.document import PROSE_SUFFIXES, Document
from explainer.runtime.resources import table

Context = Literal["prose", "heading", "code", "url", "comment"]
NAMES: tuple[Context, ...] = get_args(Context)
PROSE, HEADING, CODE, URL, COMMENT = range(5)

_HTML_SUFFIXES = (".html", ".htm", ".xhtml")
_TABLE_SUFFIXES = (".csv", ".tsv")


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.MULTILINE | re.IGNORECASE)


# An opening with no end runs to the end of the text, so that nothing is scanned twice.
_ANY = r"[\s\S]*?"
_TAG = r"(?P<code9></?[a-z][\w-]*(?:\s[^<>]{0,2000})?/?>)"
_HTML = (
    rf"(?P<comment1><!--{_ANY}(?:-->|\Z))"
    rf"|(?P<code1><(?P<tag>pre|code|kbd|samp|tt|script|style)[\s>]{_ANY}(?:</(?P=tag)>|\Z))|{_TAG}"
)
_FENCE = (
    r"(?P<code2>^[ \t>]{0,80}+(?:[-*] )?(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+)"
    rf"{_ANY}(?:^[ \t>]*+(?P=fence)|\Z))"
)
_TICKS = (
    r"(?P<code3>(?<!`)(?P<ticks>`{1,3}+)(?!`)"
    r"(?:[^\n]|\n(?![ \t]*\n)){1,600}?(?<!`)(?P=ticks)(?!`))"
)
_INDENTED = r"(?:\n(?:[ \t]*$|(?P={0})[ \t].*))*+"  # the lines indented deeper than group {0}
_UNDERLINED = r"^(?![ \t]*[-=*~^#>|])\S.{0,200}(?=\n(?:={3,}|-{3,}|~{3,}|\^{3,})[ \t]*$)"
_HTML_HEADING = r"<h[1-6][\s>](?:[^<]|<(?!/?h[1-6])){0,2000}+"

# For each format: its headings, and then whatever is not prose, named by its group.
_MARKDOWN = (
    _compiled(rf"^ {{0,3}}#{{1,6}}(?:[ \t]|(?<=##)).*|{_UNDERLINED}|{_HTML_HEADING}"),
    _compiled(
        rf"(?P<code0>\A---\n(?=\w+:){_ANY}^---$)|{_FENCE}|{_TICKS}|{_HTML}"
        r"|(?P<url1>(?<=\])\([^()\s]{0,2000}(?:\([^()\s]{0,200}\)[^()\s]{0,200})?(?=[ )]))"
        r"|(?P<url2>^ {0,3}\[[^\]^\n]{1,200}\]:[ \t]*\S+)|(?P<url3>(?<=\])\[[^\]\n]{1,200}\])"
    ),
)
_RST = (
    _compiled(r"""^.{1,200}(?=\n([-=~^"'#*+`])\1{2,}[ \t]*$)"""),
    _compiled(
        r"(?P<code1>^(?P<a>[ \t]*+)\.\. "
        r"(?:code-block|code|sourcecode|literalinclude|math|raw|doctest)::.*"
        + _INDENTED.format("a")
        + r")|(?P<url1>^[ \t]*+\.\. _.*)"
        r"|(?P<code2>^[ \t]*+\.\. (?:\|[^|\n]{1,80}\| )?[\w:-]{1,60}::)"
        r"|(?P<comment1>^(?P<b>[ \t]*+)\.\.(?: (?!\[).*)?$" + _INDENTED.format("b") + ")"
        r"|(?P<code3>``[^`]{1,600}``|^[ \t]*+>>> .*)"
        r"|(?P<url2><[^<>\s]{1,500}>(?=`)|:(?:ref|doc):`[^`<]{1,300}`)"
        r"|(?P<code4>:(?!(?:ref|doc|term|abbr|dfn|emphasis|strong):)[\w:-]{1,30}:`[^`]{1,300}`)"
    ),
)
_ASCIIDOC = (
    _compiled(r"^={1,6} .*"),
    _compiled(
        rf"(?P<comment1>^/{{4,}}$\n{_ANY}(?:^/{{4,}}$|\Z)|^//.*)"
        rf"|(?P<code1>^(?P<bar>-{{4,}}|\.{{4,}}|\+{{4,}})$\n{_ANY}(?:^(?P=bar)$|\Z)|^\[.*\]$|^:[\w-]+:.*)"
        rf"|{_FENCE}|{_TICKS}|(?P<url1>\b(?:link|xref|image|include)::?[^\s\[]{{1,500}}|<<[^\s,>]{{1,200}})"
    ),
)
_PAGE = (
    _compiled(rf"{_HTML_HEADING}|<title>[^<]*"),
    _compiled(rf"{_HTML}|(?P<code2>\{{[{{%][^{{}}]{{0,500}}[%}}]\}})"),
)
_FORMATS = {".rst": _RST, ".adoc": _ASCIIDOC, ".asciidoc": _ASCIIDOC} | dict.fromkeys(
    _HTML_SUFFIXES, _PAGE
)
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
        (".sh", ".bash", ".yml", ".yaml", ".toml", ".ini", ".cfg", ".po", ".mk"), _LINE_COMMENTS
    )
    | dict.fromkeys((".sql", ".lua", ".hs"), _DASH_COMMENTS)
)
_CODE_NAMES = ("makefile", "dockerfile", "justfile", "gemfile", "rakefile")

_MAYBE_ADDRESS = re.compile(r"[/@#.:][\w/]")
_TOKEN_END = re.compile(r"""[^\s<>()\[\]"`|*\u3000-\u9fff\uac00-\ud7a3\uff00-\uffef]{0,2000}""")
_ADDRESS = re.compile(
    r"://|^(?:www\.|mailto:|[@#][a-z]|\.{0,2}/\w)|\w@[\w-]+\.|/[^/]*\.\w|/[a-z\d-]+/[a-z\d-]*[-/]"
    rf"|\w\.(?:{'|'.join(table('terms')['address_endings'])})(?![\w-])"
)


def is_prose(document: Document) -> bool:
    suffixes = (*PROSE_SUFFIXES, *_HTML_SUFFIXES, *_TABLE_SUFFIXES)
    is_script = document.text.startswith("#!") or document.name.lower().startswith(
        (".", *_CODE_NAMES)
    )
    return document.converted or (
        document.suffix in suffixes and (bool(document.suffix) or not is_script)
    )


def contexts(document: Document) -> bytearray:
    """For each character, an index into `NAMES`."""
    text = document.text
    prose = is_prose(document)
    kinds = bytearray([PROSE if prose else CODE]) * len(text)

    def paint(start: int, end: int, kind: int) -> None:
        kinds[start:end] = bytes([kind]) * (end - start)

    if not prose:
        comments = _COMMENTS.get(
            document.suffix, _SLASH_COMMENTS if document.suffix else _LINE_COMMENTS
        )
        for match in comments.finditer(text):
            if match.lastindex:
                paint(*match.span(), COMMENT)
        return kinds
    style = _MARKDOWN if document.converted else _FORMATS.get(document.suffix, _MARKDOWN)
    headings, others = style
    for match in headings.finditer(text):
        paint(*match.span(), HEADING)
    tags = []
    for match in others.finditer(text):
        group = str(match.lastgroup)
        paint(*match.span(), _KINDS[group[:-1]])
        tags += [match.span()] if group == "code9" else []
    if style is _RST or (style is _MARKDOWN and document.suffix.startswith((".md", ".markdown"))):
        for start, end in _literal_blocks(document, kinds, style is _RST):
            paint(start, end, CODE)
    for start, end in tags:
        for link in _LINK_ATTRIBUTE.finditer(text, start, end):
            paint(*link.span(), URL)
    at = 0
    while sign := _MAYBE_ADDRESS.search(text, at):
        start, at = _token(text, sign.start())
        if kinds[sign.start()] in (PROSE, HEADING) and _ADDRESS.search(text[start:at]):
            paint(start, at, URL)
    return kinds


_LINK_ATTRIBUTE = re.compile(r"""\b(?:href|src|action)=(?:"[^"]*"|'[^']*'|\S*)""", re.IGNORECASE)
_LIST_ITEM = re.compile(r"\s*(?:[-*+]|\d+[.)])\s")


def _token(text: str, inside: int) -> tuple[int, int]:
    before = _TOKEN_END.match(text[max(0, inside - 200) : inside][::-1])
    after = _TOKEN_END.match(text, inside)
    assert before and after
    return inside - before.end(), after.end()


def _literal_blocks(document: Document, kinds: bytearray, is_rst: bool) -> list[tuple[int, int]]:
    """Code marked by indentation alone: after `::` in reStructuredText, or outside a list."""
    spans, offset, blank = [], 0, True
    deeper_than: int | None = None
    in_list = False
    for line in document.lines:
        if words := line.lstrip():
            indent = len(line[: len(line) - len(words)].expandtabs(4))
            if not is_rst and blank and indent >= 4 and not in_list and kinds[offset] == PROSE:
                deeper_than = 3
            if deeper_than is not None and indent > deeper_than:
                spans.append((offset, offset + len(line)))
            else:
                opens = is_rst and line.rstrip().endswith("::") and not words.startswith("..")
                deeper_than = indent if opens else None
                in_list = bool(_LIST_ITEM.match(line)) or (in_list and (indent > 0 or not blank))
        blank, offset = not words, offset + len(line) + 1
    return spans
