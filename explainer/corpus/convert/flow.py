"""Lays out paragraphs, lists and tables as Markdown, in the order that a parser meets them."""

import re
from dataclasses import dataclass, field
from io import StringIO
from itertools import pairwise
from typing import Literal

from explainer.corpus.convert import formatting, limits
from explainer.corpus.convert.converted import (
    Converted,
    Writer,
    check_size,
    fenced,
    one_line,
    shortened,
    table_row,
)

Kind = Literal["text", "margin", "heading", "item", "row", "listing"]
"""A `margin` is a page header or footer."""

_DEEPEST_HEADING = 6
_LONGEST_DATA_CELL = 2_000
_MARKDOWN_NUMBER = re.compile(r"\d{1,2}[.)]")


@dataclass(slots=True)
class Block:
    kind: Kind = "text"
    level: int = 1
    text: str = ""
    number: str = ""
    """The automatic number of a list item, such as `b)` or `Motion 7:`."""
    locator: str | None = None
    is_quoted: bool = False
    columns: int = 0
    """The width of a row that heads its table, and 0 for any other block."""

    @property
    def numbered(self) -> str:
        return f"{self.number} {self.text}".strip() if self.number else self.text


@dataclass(slots=True)
class _Table:
    width: int = 0
    """That of its header, and 0 until it has one."""
    above: dict[int, tuple[int, list[Block]]] = field(default_factory=dict)
    """For each column that a merged cell reaches down into: the rows left, and its content."""


@dataclass(slots=True)
class _Row:
    start: int
    cells: list[tuple[int, int, int]] = field(default_factory=list)
    """For each cell: the index of its first block, and the columns and rows that it spans."""
    holds_table: bool = False


class Flow:
    """Blocks stay in one flat list, in the order they open, so nesting costs no recursion."""

    def __init__(self, legacy: bool = False) -> None:
        self.legacy = legacy
        self._blocks: list[Block] = []
        self._chars = 0
        self._open: list[tuple[Block, StringIO]] = []
        self._tables = [_Table()]
        self._rows: list[_Row] = []

    @property
    def current(self) -> Block | None:
        return self._open[-1][0] if self._open else None

    def open(self, block: Block) -> None:
        """Starts a paragraph. One opened inside another, as a footnote is, comes after it."""
        if self.legacy:
            block.number = ""
        self._blocks.append(block)
        self._open.append((block, StringIO()))
        self._count(len(block.number))

    def add(self, text: str, shift: formatting.Shift = None) -> None:
        if self._open:
            self._count(len(text))
            self._open[-1][1].write(text if self.legacy else formatting.shifted(text, shift))

    def close(self) -> None:
        block, buffer = self._open.pop()
        text = buffer.getvalue()
        if text.startswith(formatting.NUMBER):
            block.number, _, text = text[1:].partition(formatting.NUMBER)
        text = formatting.spell_shifts(text)
        block.text = text.rstrip() if block.kind == "listing" else one_line(text)
        if not block.numbered and self._blocks and self._blocks[-1] is block:
            self._blocks.pop()

    def write(self, text: str, block: Block) -> None:
        self.open(block)
        self.add(text)
        self.close()

    def open_table(self) -> None:
        self._tables.append(_Table())

    def close_table(self) -> None:
        self._tables.pop()

    def open_row(self) -> None:
        if self._rows:
            self._rows[-1].holds_table = True
        self._rows.append(_Row(len(self._blocks)))

    def open_cell(self, columns: int = 1, rows: int = 1) -> None:
        if self._rows:
            columns = min(max(columns, 1), limits.MAX_COLUMN_SPAN)
            self._rows[-1].cells.append((len(self._blocks), columns, rows))
            self._count(columns)

    def close_row(self, locator: str | None = None) -> None:
        row, table = self._rows.pop(), self._tables[-1]
        bounds = pairwise([row.start, *(cell[0] for cell in row.cells[1:]), len(self._blocks)])
        own = [[block for block in self._blocks[a:b] if block.numbered] for a, b in bounds]
        cells = self._fill_merged(table, own, [cell[1:] for cell in row.cells] or [(1, 1)])
        is_single = len(own) == 1 and len(cells) == 1
        if row.holds_table or any(map(_is_layout, own)) or (is_single and _has_structure(own[0])):
            return
        del self._blocks[row.start :]
        if not any(own):
            return
        texts = [" ".join(block.numbered for block in cell) for cell in cells]
        filled = [at for at, cell in enumerate(cells) if cell]
        is_one_cell = all(cells[at] is cells[filled[0]] for at in filled)
        if is_one_cell:  # a title or a section's label, which need not be said in every column
            texts = [text if at == filled[0] else "" for at, text in enumerate(texts)]
        block = Block("row", locator=locator, is_quoted=cells[filled[0]][0].is_quoted)
        block.text = table_row(texts + [""] * (table.width - len(texts)))
        if not (table.width or self.legacy):
            if is_one_cell and (filled != [1] or len(texts) > 2):
                block.kind, block.text = "text", one_line(texts[filled[0]])
            else:
                block.columns = table.width = len(texts)
        self._blocks.append(block)
        self._count(max(0, len(block.text) - sum(len(b.text) for cell in own for b in cell)))

    def finish(self, *remarks: str | None) -> Converted:
        writer, previous = Writer(), Block()
        for block in (block for block in self._blocks if block.numbered.strip()):
            is_next = block.kind == previous.kind and block.kind in ("item", "row")
            if block.columns or not (is_next or previous.kind == "margin"):
                writer.gap()
            text, locator = _markdown(block), block.locator
            if block.is_quoted:
                text = "> " + text.replace("\n", "\n> ")
            if locator is None and block.kind == "heading":
                locator = block.text
            writer.write(text, locator and shortened(locator))
            previous = block
        return writer.finish(*remarks)

    def _fill_merged(
        self, table: _Table, own: list[list[Block]], spans: list[tuple[int, int]]
    ) -> list[list[Block]]:
        """Returns the content of each column. A merged cell's stands in all that it covers."""
        cells: list[list[Block]] = []
        above, table.above = table.above, {}

        def place(content: list[Block], rows: int, is_copy: bool) -> None:
            if rows > 1:
                table.above[len(cells)] = (rows - 1, content)
            cells.append([] if is_copy and self.legacy else content)
            self._count(is_copy * (1 + sum(len(block.text) for block in content)))

        def place_from_above() -> None:
            rows, content = above.pop(len(cells), (1, []))
            place([] if _is_layout(content) else content, rows, is_copy=True)

        for content, (columns, rows) in zip(own, spans, strict=True):
            while len(cells) in above:
                place_from_above()
            for column in range(columns):
                place(content, rows, is_copy=column > 0)
        for _ in range(len(cells), max(above, default=-1) + 1):
            place_from_above()
        return cells

    def _count(self, chars: int) -> None:
        self._chars += chars
        check_size(self._chars, len(self._blocks))


def count(value: str | None, default: int = 1) -> int:
    """Reads a level, span or repeat count from an attribute, which may hold anything."""
    try:
        return max(0, int(value or ""))
    except ValueError:
        return default


def _is_layout(cell: list[Block]) -> bool:
    """Tells whether a cell holds a whole section, which would be unreadable in one line."""
    return len(cell) > 1 and (
        _has_structure(cell) or sum(len(block.text) for block in cell) > _LONGEST_DATA_CELL
    )


def _has_structure(cell: list[Block]) -> bool:
    return any(block.kind in ("heading", "listing") for block in cell)


def _markdown(block: Block) -> str:
    match block.kind:
        case "heading":
            return "#" * min(block.level, _DEEPEST_HEADING) + " " + block.numbered
        case "item":
            bullet = "" if _MARKDOWN_NUMBER.fullmatch(block.number) else "- "
            return "  " * min(block.level - 1, limits.MAX_LIST_INDENT) + bullet + block.numbered
        case "listing":
            return fenced(block.text.strip("\r\n"))
        case "row" if block.columns:
            return block.text + "\n" + table_row(["---"] * block.columns)
        case _:
            return block.numbered
