"""Cuts minutes into headings, list items and paragraphs, and rejoins wrapped lines."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from explainer.corpus.document import Document
from explainer.corpus.markup import strip_markup, unescape
from explainer.corpus.outline import QUOTE_MARKS, Heading, find_headings

Span = tuple[int, int]
Shape = Literal["heading", "item", "paragraph", "row", "chat"]

LONGEST_SPAN = 11
# A line of this length that stops mid-sentence was broken by an editor, not by its writer.
_WRAPPED = range(55, 125)
_LONGEST_TITLE = 80
_LONGEST_LEAD = 2000  # characters of a paragraph that are looked at again for each item below it
# Headings that are only bold or capitals rank below every marked heading.
INFORMAL_LEVEL = 9

_PROSE_FENCES = frozenset({"", "text", "txt", "log", "irc", "plain", "none", "md", "markdown"})
_RULE = re.compile(r"([-=~^*_+#])\1{2,}|[-|: +=]{3,}")
_BOLD = re.compile(r"(\*\*|__|''')((?:(?!\1).){2,100})\1:?")
_MARKER = re.compile(
    r"(?:[-*+]{1,4}\s|[•◦▪●○■□·ㅇ]\s|[•◦▪●○]|\(?(?:\d{1,2}|[a-z가나다라마])\\?[.)]\s)\s*"
)
_CHAT = re.compile(r"(?:\[?\d\d:\d\d(?::\d\d)?\]? +<[^<>]{1,30}>|<[@+]?[\w|-]{3,30}> ) *")
_BOT_STAMP = re.compile(r"\([\w|-]{1,30}, \d\d:\d\d(?::\d\d)?\)")
_STRUCK = re.compile(r"~~[^~]{1,2000}~~|<(del|s|strike)>[^<]{0,2000}</\1>")
_LAYOUT = re.compile(r"</?(?:p|ul|ol|li|td|th|tr|table|div|details|summary)\b[^<>]{0,200}>|'''")
_ATTRIBUTES = re.compile(r"\{:? ?[#.][^{}]{1,100}\}")
_FIELD = re.compile(r"[^\W\d][\w.'-]{0,24}(?: [\w.'#-]{1,24}){0,2} ?[:：](?:\s|$)|#[a-z]+ |…")
_COUNT = re.compile(r"[^\W\d][\w -]{0,20}[: ] ?\d{1,4}|\d{1,4} [\w-]{2,14}(?: \w{2,8})?")
_BOLD_LABEL = re.compile(r"^(\*\*\w{2,20}\*\*)(?= [A-Z])")
_SENTENCE_END = re.compile(r"[.!?。][\"'”»)]?\s+(?=[^\sa-zà-ÿ\d(])")
_ABBREVIATION = re.compile(r"(?:\b(?:\w|Mrs?|Ms|Dr|Sra?|Mme|MM|Nr|No|Art|St|vs|ca|bzw)|\s\d\d)$")


@dataclass(eq=False, slots=True)
class Block:
    shape: Shape
    line: int
    depth: int
    """A heading's level, or another block's indent."""
    parts: list[str]
    """One for each line, without markup."""
    text: str = ""
    offsets: list[int] = field(default_factory=list)
    """Where each line starts in `text`."""
    parent: "Block | None" = None
    heading: "Block | None" = None
    children: "list[Block]" = field(default_factory=list)

    def span(self, start: int = 0, end: int | None = None) -> Span:
        """Returns the lines that hold text[start:end]."""
        stop = len(self.text) if end is None else end
        first = self.line + bisect_right(self.offsets, start) - 1
        last = self.line + bisect_right(self.offsets, max(start, stop - 1)) - 1
        return first, min(last, first + LONGEST_SPAN - 1)

    def sentences(self, start: int = 0) -> Iterator[tuple[int, str]]:
        """Yields each sentence from `start` on, with its offset."""
        for end in _SENTENCE_END.finditer(self.text, start):
            before = self.text[max(0, end.start() - 5) : end.start()]
            if end[0][0] != "." or not _ABBREVIATION.search(before):
                yield start, self.text[start : end.end()].rstrip()
                start = end.end()
        yield start, self.text[start:]


def read_blocks(document: Document) -> list[Block]:
    lines = _readable_lines(document)
    # Minutes that are quoted, indented or in a fence have headings that the outline omits.
    headings = {h.line: h for h in find_headings([line.lstrip() for line in lines], document.kind)}
    blocks: list[Block] = []
    last: Block | None = None
    last_width = 0
    for number, line in enumerate(lines, 1):
        is_blank = not line.strip() or _RULE.fullmatch(line.strip())
        if is_blank or not (block := _read_line(number, line, headings.get(number))).parts[0]:
            last = None
        elif last and _continues(last, last_width, block, number):
            last.parts += block.parts
        else:
            blocks.append(last := block)
        last_width = len(line)
    for block in blocks:
        _join(block)
    _nest(blocks)
    return blocks


def _readable_lines(document: Document) -> list[str]:
    """Adds to the outline's prose the logs and plain text in fences, without shell comments."""
    lines = document.outline.prose.copy()
    for kind, start, end, language in document.outline.regions:
        for index in range(start, end) if kind == "fence" else ():
            line = document.lines[index]
            is_mark = line.lstrip().startswith(("```", "~~~") if language else ("```", "~~~", "# "))
            if _CHAT.match(line) or (language in _PROSE_FENCES and not is_mark):
                lines[index] = line
    return [QUOTE_MARKS.sub("", line).expandtabs(4) for line in lines]


def _read_line(number: int, line: str, heading: Heading | None) -> Block:
    bare = line.strip()
    indent = len(line) - len(line.lstrip())
    if heading:
        return Block("heading", number, heading.level, [_plain(heading.title)])
    if match := _CHAT.match(bare):
        return Block("chat", number, 0, [_plain(bare[match.end() :])])
    if bare.startswith("|"):
        return Block("row", number, indent, [_plain(bare.removeprefix("|").removesuffix("|"))])
    if match := _MARKER.match(bare):
        # Wikis nest by repeating the bullet.
        indent += max(0, match[0].count("*") - 1)
        return Block("item", number, indent, [_plain(bare[match.end() :])])
    text = _plain(bare)
    if bare.startswith("<li"):
        return Block("item", number, indent, [text])
    is_title = len(text) < _LONGEST_TITLE and not text.endswith(".") and ": " not in text
    is_title = is_title and not (_COUNT.fullmatch(text) and not text.isupper())
    if is_title and not indent and (_BOLD.fullmatch(bare) or (text.isupper() and text.isascii())):
        return Block("heading", number, INFORMAL_LEVEL, [text])
    return Block("paragraph", number, indent, [text])


def _plain(text: str) -> str:
    text = _BOLD_LABEL.sub(r"\1:", text)
    text = _LAYOUT.sub(" ", _ATTRIBUTES.sub("", _STRUCK.sub("", text)))
    return " ".join(unescape(strip_markup(text)).replace("’", "'").split())


def _continues(last: Block, width: int, block: Block, number: int) -> bool:
    before, text = last.parts[-1], block.parts[0]
    if number != last.line + len(last.parts):
        return False
    if last.shape == block.shape and _COUNT.fullmatch(before) and _COUNT.fullmatch(text):
        return True  # One vote, with a line for each side.
    if block.shape != "paragraph" or last.shape not in ("paragraph", "item"):
        return False
    if _FIELD.match(text) and not (text[0].islower() and width in _WRAPPED):
        return False
    if last.shape == "item" and block.depth > last.depth and width >= _WRAPPED.start:
        return True
    if before.endswith((".", "!", "?", ":")):
        return False
    return text[0].islower() or before.endswith(",") or width in _WRAPPED


def _join(block: Block) -> None:
    length = 0
    for part in block.parts:
        block.offsets.append(length)
        length += len(part) + 1
    text = " ".join(block.parts)
    # Blanked, not cut, so that the offsets hold.
    block.text = _BOT_STAMP.sub(lambda match: " " * len(match[0]), text).rstrip()


def _nest(blocks: list[Block]) -> None:
    headings: list[Block] = []
    open_blocks: list[Block] = []
    for block in blocks:
        if block.shape == "heading":
            open_blocks.clear()
            while headings and headings[-1].depth >= block.depth:
                headings.pop()
        while open_blocks and not _holds(open_blocks[-1], block):
            open_blocks.pop()
        block.heading = headings[-1] if headings else None
        block.parent = open_blocks[-1] if open_blocks else block.heading
        if block.parent:
            block.parent.children.append(block)
        (headings if block.shape == "heading" else open_blocks).append(block)


def _holds(outer: Block, block: Block) -> bool:
    if outer.shape not in ("item", "paragraph"):
        return False
    if block.depth > outer.depth:
        return True
    introduces = outer.text.endswith(":") or len(outer.text[:_LONGEST_LEAD].split()) <= 4
    return outer.shape == "paragraph" and block.shape == "item" and introduces
