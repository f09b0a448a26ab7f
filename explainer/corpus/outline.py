"""Finds a document's headings, and the regions of it that are not running text."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

Kind = Literal["markdown", "rst", "asciidoc", "text", "log", "html", "table", "code"]
RegionKind = Literal["front_matter", "fence", "indented", "comment"]

QUOTE_MARKS = re.compile(r"^( {0,8})(?:> ?)++", re.MULTILINE)
_FRONT_MATTER = re.compile(r"(---|\+\+\+) *\n(?:#.*\n)*+[\w-]+ *[:=].*\n(?:.*\n)*?\1 *$", re.M)
# Tildes that underline a title, draw a rule or strike words out do not open a fence.
_NO_FENCE = re.compile(r"~{5,}+ *$|~++ *\n *$|~++.*~", re.MULTILINE)
# Five dashes or more directly below text are an underline.
_ASCIIDOC_BLOCK = re.compile(
    r"(?:(?<=[\n\]:]\n)|^(?!-{5}))([-.+/]{4,}+|```)(\w*+)\n(?:.*+\n)*?(?:\1$|.*\Z)", re.MULTILINE
)
# Beside CommonMark's own: `##Title`, and `== Title ==` from wikis and AsciiDoc.
_MARKED = re.compile(r"( *)(#{1,6}(?=\s)|#{2,6}|#(?=[A-Z][a-z])|={1,6}(?= )|={2,6})(?![#=>])(.+)")
_UNDERLINE = re.compile(r"""([-=~^*+#_`"'])\1{2,}""")
_NO_TITLE = re.compile(r"\s|[-*+] |[>|]|\W*$")
_LONGEST_TITLE = 160
_INDENT_BELOW_BLANK = re.compile(r"\n[ \t]*+\n(?: {4}| {0,3}\t)")
# What is indented below a component, an admonition, a tab, a definition or a footnote is its body.
_CONTAINER = re.compile(
    r"""^([ \t]*+)(?:<[A-Z]|!!! |\?\?\?\+? |=== "|:::|: |\[\^[\w-]{1,80}\]:).*+"""
    r"(?:\n(?:[ \t]*+$|\1[ \t].*+))++",
    re.MULTILINE,
)
_REGION_KINDS: dict[str, RegionKind] = {
    "fence": "fence",
    "code_block": "indented",
    "html_block": "comment",
}


class Heading(NamedTuple):
    line: int
    level: int
    title: str
    """The title keeps its inline markup."""


class Region(NamedTuple):
    kind: RegionKind
    start: int
    end: int
    """Lines count from 1, and both ends are included, with any delimiters."""
    language: str = ""


class Outline(NamedTuple):
    headings: list[Heading]
    regions: list[Region]
    prose: list[str]
    """Every line, but blank in front matter, fences and comments. Indented text is often prose."""


def read_outline(lines: list[str], kind: Kind) -> Outline:
    regions = list(_regions("\n".join(lines), kind))
    prose = lines.copy()
    for region_kind, start, end, _ in regions:
        if region_kind != "indented":
            rest = lines[end - 1].partition("-->")[2] if region_kind == "comment" else ""
            prose[start - 1 : end] = [""] * (end - start) + [rest]
    return Outline(list(find_headings(prose, kind)), regions, prose)


def find_headings(lines: list[str], kind: Kind) -> Iterator[Heading]:
    # reStructuredText ranks underlines by first use, and indents its code by as little as it likes.
    ranks, most_indent = ([], 0) if kind == "rst" else (["=", "-"], 3)
    padded = ["", *map(str.rstrip, lines), ""]
    for number in range(1, len(lines) + 1):
        above, line, below = padded[number - 1 : number + 2]
        if (marked := _MARKED.match(line)) and len(marked[1]) <= most_indent:
            if title := marked[3].strip("#= \t"):
                yield Heading(number, len(marked[2]), title)
        elif _UNDERLINE.fullmatch(below) and _is_title(line, above, below):
            if below[0] not in ranks:
                ranks.append(below[0])
            yield Heading(number, ranks.index(below[0]) + 1, line.strip())


def _is_title(line: str, above: str, underline: str) -> bool:
    """Tells a title from the end of a paragraph or list that has a rule below it."""
    may_indent = above == underline or not (above or line.startswith(("    ", "\t")))
    if _NO_TITLE.match(line.lstrip() if may_indent else line) or len(line) > _LONGEST_TITLE:
        return False
    stands_out = not above or _UNDERLINE.fullmatch(above) or len(underline) > len(line)
    return len(underline) == len(line) or bool(stands_out and not line.endswith("."))


def _regions(text: str, kind: Kind) -> Iterator[Region]:
    if front := _FRONT_MATTER.match(text):
        breaks = front[0].count("\n")
        yield Region("front_matter", 1, breaks + 1)
        text = "\n" * breaks + text[front.end() :]
    if kind == "asciidoc":
        line, counted = 1, 0
        for block in _ASCIIDOC_BLOCK.finditer(text):
            line, counted = line + text.count("\n", counted, block.start()), block.start()
            end = line + block[0].count("\n")
            yield Region("comment" if block[1][0] == "/" else "fence", line, end, block[2])
    elif kind in ("markdown", "text"):
        # The parser takes quadratic time on some quotations, so their marks go first.
        yield from _markdown_regions(QUOTE_MARKS.sub(r"\1", text), indents_code=kind == "markdown")


def _markdown_regions(text: str, indents_code: bool) -> Iterator[Region]:
    # The parser is slow to load and to run, so it is spared a text in which it can find nothing.
    may_indent = indents_code and _INDENT_BELOW_BLANK.search("\n\n" + text)
    if not (may_indent or any(mark in text for mark in ("```", "~~~", "<!--"))):
        return
    text = _CONTAINER.sub(lambda block: re.sub(r"\n[ \t]+", "\n" + block[1], block[0]), text)
    parser, tokens, lines_above = _parser(), _RegionTokens(), ["", *text.split("\n")]
    parser.block.parse(text, parser, {}, tokens)
    for token in tokens:
        start, end = token.map or (0, 0)
        # Word processors export indented prose inside lists and directly below headings.
        is_set_apart = indents_code and token.level == 0 and not lines_above[start].strip(" \t")
        if token.type != "code_block" or is_set_apart:
            language = re.split(r"[^\w+#-]", token.info.strip(" {.").lower())[0]
            yield Region(_REGION_KINDS[token.type], start + 1, end, language)


class _RegionTokens(list["Token"]):
    """Drops the other tokens as they are made. They would take a hundred times the text's size."""

    def append(self, token: "Token") -> None:
        if token.type in _REGION_KINDS:
            super().append(token)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt, rules_block

    def fence(state: rules_block.StateBlock, line: int, end: int, silent: bool) -> bool:
        refused = _NO_FENCE.match(state.src, state.bMarks[line] + state.tShift[line])
        return not refused and rules_block.fence(state, line, end, silent)

    def comment(state: rules_block.StateBlock, line: int, end: int, silent: bool) -> bool:
        """Takes no other HTML, which would hide a fence directly below a tag."""
        opens = state.src.startswith("<!--", state.bMarks[line] + state.tShift[line])
        return opens and rules_block.html_block(state, line, end, silent)

    parser = MarkdownIt("zero", {"html": True, "maxNesting": 100})
    parser.block.ruler.at("fence", fence, {"alt": ["paragraph", "list"]})
    parser.block.ruler.at("html_block", comment, {"alt": ["paragraph"]})
    return parser.enable(["code", "fence", "list", "html_block", "heading"])
