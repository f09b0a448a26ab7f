"""Cuts minutes into a tree of headings, list items, paragraphs and rows, and rejoins lines."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from explainer.corpus.document import Document
from explainer.corpus.markup import strip_markup, unescape
from explainer.corpus.outline import QUOTE_MARKS
from explainer.tasks.decisions.offline.languages import LAYOUT, Wording
from explainer.tasks.decisions.tables import Row, read_tables

Span = tuple[int, int]

_LONGEST_SPAN = 11
INFORMAL_LEVEL = 9  # A heading that is only bold or in capitals ranks below every marked one.
_WRAPPED = range(55, 125)  # An editor broke a line of this length that stops mid-sentence.
_LONGEST_TITLE = 80
_REMEMBERED = 9  # earlier blocks that may hold a result's proposal or title
_TURNS = 3  # A name that starts this many lines is a speaker's.
_PROSE_FENCES = frozenset({"", "text", "txt", "log", "irc", "plain", "none", "md", "markdown"})
_GLYPHS = tuple("•◦▪●○■")  # A PDF loses its indents, but gives each level its own bullet.


@dataclass(eq=False, slots=True)
class TextBlock:
    shape: Literal["heading", "item", "paragraph", "row"]
    line: int
    depth: int  # a heading's level, or another block's indent
    text: str
    offsets: list[int] = field(default_factory=lambda: [0])  # where each line starts in `text`
    numbered: bool = False
    spoken: bool = False
    is_title: bool = False
    cells: list[tuple[str, str]] = field(default_factory=list)  # each after its column's name
    parent: "TextBlock | None" = None
    above: "tuple[TextBlock, ...]" = ()  # its parent, then that one's parent, and so on
    earlier: "tuple[TextBlock, ...]" = ()  # the last few with the same parent, nearest first
    children: "list[TextBlock]" = field(default_factory=list)

    def span(self, start: int = 0, end: int | None = None) -> Span:
        """Returns the lines that hold text[start:end]."""
        first = self.line + bisect_right(self.offsets, start) - 1
        last = self.line + bisect_right(self.offsets, max(start, (end or len(self.text)) - 1)) - 1
        return first, min(last, first + _LONGEST_SPAN - 1)


def sentences(text: str) -> Iterator[tuple[int, str]]:
    """Yields each sentence after its offset."""
    start = 0
    for end in LAYOUT["sentence_end"].finditer(text):
        last = text[max(0, end.start() - 6) : end.start()]
        if end[0][0] != "." or not LAYOUT["abbreviation"].search(last):
            yield start, text[start : end.end()].rstrip()
            start = end.end()
    yield start, text[start:]


def is_template(document: Document, wording: Wording) -> bool:
    """Says whether the document is named as a template, or has a blank where its date belongs."""
    opening = (line[:_LONGEST_TITLE] for line in document.lines[:20])
    name = document.name.rpartition(".")[0].replace("_", " ")
    return bool(wording.template.search(name)) or any(map(wording.blank_date.search, opening))


def read_blocks(document: Document, wording: Wording) -> list[TextBlock]:
    tables = read_tables(document)
    if document.kind == "table":  # Only a register has a column that is named like a label.
        registers = (x for x in tables if any(map(wording.labels.kind, x[0][1])))
        return [row for table in registers for row in _rows(table, wording) if row.text]
    rows = {row.line: row for table in tables for row in _rows(table, wording)}
    lines = _readable_lines(document, wording)
    bullets = "".join(dict.fromkeys(line[0] for line in lines if line.startswith(_GLYPHS)))
    headings = {heading.line: heading for heading in document.outline.headings}
    blocks: list[TextBlock] = []
    for number, line in enumerate(lines, 1):
        if heading := headings.get(number):
            blocks.append(TextBlock("heading", number, heading.level, _plain(heading.title)))
        elif number in rows:
            blocks.append(rows[number])
        elif any(map(str.isalnum, line)) and not wording.blank.kind(line):
            blocks.append(_read_line(number, line, bullets))
    names = {block: match[0] for block in blocks if (match := LAYOUT["speaker"].match(block.text))}
    turns = Counter(names.values())
    for block, name in names.items():
        if turns[name] >= _TURNS or document.suffix in (".vtt", ".srt"):
            block.spoken = block.shape in ("item", "paragraph") and not wording.labels.match(name)
    return _nest(_rejoined([block for block in blocks if block.text], lines))


def _readable_lines(document: Document, wording: Wording) -> list[str]:
    """Adds to the outline's prose the logs and plain text in fences, and drops quoted mail."""
    lines = document.outline.prose.copy()
    for kind, start, end, language in document.outline.regions:
        for index in range(start, end) if kind == "fence" else ():
            line = document.lines[index]
            is_mark = line.lstrip().startswith(("```", "~~~") if language else ("```", "~~~", "# "))
            if LAYOUT["chat"].match(line) or (language in _PROSE_FENCES and not is_mark):
                lines[index] = line
    is_reply = False
    for index, line in enumerate(lines):
        if line and line[0] != ">":
            is_reply = line[-1] == ":" and bool(wording.wrote.search(line))
        lines[index] = "" if is_reply else QUOTE_MARKS.sub("", line).expandtabs(4)
    return lines


def _rows(table: list[Row], wording: Wording) -> Iterator[TextBlock]:
    """Yields a block for each row. A form, whose first column holds labels, has no header."""
    keys = [_plain(cells[0]).lower().rstrip(":") for _, cells in table[1:4] or table]
    is_form = any(wording.labels.kind(x) or wording.mover.kind(x.removesuffix(" by")) for x in keys)
    header = [] if is_form and len(table[0][1]) < 4 else [_plain(cell) for cell in table[0][1]]
    for line, raw in table:
        cells = [_plain(cell) for cell in raw]
        is_blank = (header and line == table[0][0]) or any(map(wording.blank.kind, raw))
        text = "" if is_blank else ": ".join(filter(None, cells))
        yield TextBlock("row", line, 0, text, cells=list(zip(header, cells, strict=False)))


def _read_line(number: int, line: str, bullets: str) -> TextBlock:
    bare, indent = line.strip(), len(line) - len(line.lstrip())
    if match := LAYOUT["chat"].match(bare):
        return TextBlock("item", number, 0, f"chat: {_plain(bare[match.end() :])}", spoken=True)
    if match := LAYOUT["marker"].match(bare):
        text = _plain(bare[match.end() :])
        # The outline omits headings that are quoted, indented or fenced, or only in capitals.
        if match["level"] or (match["number"] and not indent and LAYOUT["shouted"].fullmatch(text)):
            return TextBlock("heading", number, len(match["level"] or "") or INFORMAL_LEVEL, text)
        indent += max(0, bullets.find(line[0]), 2 * len(match[0].split()) - 2)  # "- - " is nested.
        return TextBlock("item", number, indent, text, numbered=bool(match["number"]))
    text = _plain(bare)
    is_title = len(text) < _LONGEST_TITLE and not text.endswith(".") and ": " not in text
    stands_out = LAYOUT["bold"].fullmatch(bare) or LAYOUT["shouted"].fullmatch(text)
    if is_title and stands_out and not indent:
        return TextBlock("heading", number, INFORMAL_LEVEL, text)
    return TextBlock("paragraph", number, indent, text, spoken=text.startswith(("…", "...")))


def _plain(text: str) -> str:
    text = LAYOUT["bold_label"].sub(r"\1:", text)
    text = LAYOUT["box"].sub(lambda box: "☐" if box[1] == " " else "☑", text)
    text = unescape(strip_markup(LAYOUT["noise"].sub(" ", text)))
    return " ".join(text.replace("’", "'").split())


def _rejoined(blocks: list[TextBlock], lines: list[str]) -> list[TextBlock]:
    parts: dict[TextBlock, list[str]] = {}
    for block in blocks:
        first, width = next(reversed(parts), block), len(lines[block.line - 2])
        is_next = parts and block.line == first.line + len(parts[first])
        if is_next and (rest := _continuation(first, parts[first][-1], width, block)):
            first.offsets.append(first.offsets[-1] + len(parts[first][-1]) + 1)
            parts[first].append(rest)
        else:
            parts[block] = [block.text]
    for block, texts in parts.items():
        # A link's tag may have spanned lines. Blanks in its place keep the offsets.
        block.text = LAYOUT["open_tag"].sub(lambda tag: " " * len(tag[0]), " ".join(texts)).rstrip()
    return [block for block in parts if block.text]


def _continuation(first: TextBlock, before: str, width: int, block: TextBlock) -> str | None:
    """Returns what the line `block` adds to `first`, if it goes on from the line `before`."""
    text, is_ended = block.text, before.endswith((".", "!", "?", ":"))
    if block.shape != "paragraph" or first.shape not in ("paragraph", "item"):
        return None
    if (name := LAYOUT["speaker"].match(text)) and not (text[0].islower() and width in _WRAPPED):
        rest = text[name.end() :]
        goes_on = block.spoken and first.text.startswith(name[0]) and rest[:1].islower()
        return rest if goes_on and not is_ended else None
    is_hanging = first.shape == "item" and block.depth > first.depth and width >= _WRAPPED.start
    is_broken = text[0].islower() or LAYOUT["unfinished"].search(before[-4:]) or width in _WRAPPED
    return text if text[0] not in "#…" and (is_hanging or (is_broken and not is_ended)) else None


def _nest(blocks: list[TextBlock]) -> list[TextBlock]:
    above, outermost = list[TextBlock](), list[TextBlock]()
    for block in blocks:
        while above and not _holds(above[-1], block):
            above.pop()
        block.parent, block.above = above[-1] if above else None, tuple(reversed(above))
        siblings = block.parent.children if block.parent else outermost
        block.earlier = tuple(siblings[:-_REMEMBERED:-1])
        siblings.append(block)
        block.is_title = block.shape == "heading" and block.depth == 1 and not block.earlier
        above.append(block)
    return blocks


def _holds(outer: TextBlock, block: TextBlock) -> bool:
    if "heading" in (outer.shape, block.shape):
        return outer.shape == "heading" and (block.shape != "heading" or block.depth > outer.depth)
    if outer.shape == "row" or block.depth != outer.depth:
        return outer.shape != "row" and block.depth > outer.depth
    is_short = len(outer.text[:_LONGEST_TITLE].split()) <= 4 and outer.text[-1] != "."
    if block.shape == "paragraph":
        return is_short and outer.text.endswith(":") and not outer.children
    return outer.shape == "paragraph" and (is_short or outer.text.endswith(":"))
