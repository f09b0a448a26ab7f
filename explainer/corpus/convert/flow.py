"""Paragraphs, lists and tables, as a parser meets them, laid out as Markdown."""

from dataclasses import dataclass, field
from io import StringIO
from itertools import groupby, pairwise
from typing import Literal

from explainer.corpus.convert import limits
from explainer.corpus.convert.converted import Converted, Writer, check_size, fenced, one_line

Kind = Literal["text", "heading", "item", "row", "code", "listing"]
"""Neighbouring `code` paragraphs share a fence; a `listing` has its own."""

_DEEPEST_HEADING = 6
_LONGEST_DATA_CELL = 2_000


@dataclass(slots=True)
class Block:
    kind: Kind = "text"
    level: int = 1
    text: str = ""


@dataclass(slots=True)
class _Row:
    start: int
    cells: list[int] = field(default_factory=list)
    """The index of each cell's first block."""
    holds_table: bool = False


class Flow:
    """Blocks stay in one flat list, in the order they open, so nesting costs no recursion."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.chars = 0
        self._open: list[tuple[Block, StringIO]] = []
        self._rows: list[_Row] = []

    @property
    def current(self) -> Block | None:
        return self._open[-1][0] if self._open else None

    def open(self, kind: Kind = "text", level: int = 1) -> Block:
        """Start a paragraph. One opened inside another, as a text box is, comes after it."""
        block = Block(kind, level)
        self.blocks.append(block)
        self._open.append((block, StringIO()))
        self._count(0)
        return block

    def add(self, text: str) -> None:
        if self._open:
            self._count(len(text))
            self._open[-1][1].write(text)

    def close(self) -> None:
        block, buffer = self._open.pop()
        if block.kind in ("code", "listing"):
            block.text = buffer.getvalue().rstrip()
        else:
            block.text = one_line(buffer.getvalue())
            if not block.text and self.blocks and self.blocks[-1] is block:
                self.blocks.pop()

    def open_row(self) -> None:
        if self._rows:
            self._rows[-1].holds_table = True
        self._rows.append(_Row(len(self.blocks)))

    def open_cell(self) -> None:
        if self._rows:
            self._rows[-1].cells.append(len(self.blocks))
            check_size(self.chars, len(self._rows[-1].cells))

    def span_cell(self, columns: int, *, repeat: bool = False) -> None:
        """Widen the cell that has just ended, so that later ones stay under their headers."""
        if columns < 2 or not self._rows or not self._rows[-1].cells:
            return
        content = self.blocks[self._rows[-1].cells[-1] :] if repeat else []
        for _ in range(min(columns, limits.MAX_REPEAT) - 1):
            self.open_cell()
            self._copy(content)

    def close_row(self, copies: int = 1) -> None:
        row = self._rows.pop()
        if row.holds_table:
            return
        bounds = pairwise([row.start, *row.cells[1:], len(self.blocks)])
        cells = [[block for block in self.blocks[a:b] if block.text] for a, b in bounds]
        if any(map(_is_layout, cells)) or (len(cells) == 1 and _has_structure(cells[0])):
            return
        del self.blocks[row.start :]
        if any(cells):
            texts = (one_line(" ".join(block.text for block in cell)) for cell in cells)
            line = "| " + " | ".join(text.replace("|", "\\|") for text in texts) + " |"
            self._count(3 * len(cells))
            self.blocks.append(Block("row", text=line))
            self._copy(self.blocks[-1:] * (min(copies, limits.MAX_REPEAT) - 1))

    def finish(self, *remarks: str | None) -> Converted:
        writer = Writer()
        for kind, blocks in groupby(self.blocks, key=lambda block: block.kind):
            if kind == "code":
                code = "\n".join(block.text for block in blocks)
                blocks = iter([Block("listing", text=code)])
            for index, block in enumerate(block for block in blocks if block.text.strip()):
                if index == 0 or kind not in ("item", "row"):
                    writer.gap()
                writer.write(_markdown(block), _locator(block))
        return writer.finish(*remarks)

    def _copy(self, blocks: list[Block]) -> None:
        self.blocks += blocks
        self._count(sum(len(block.text) for block in blocks))

    def _count(self, chars: int) -> None:
        self.chars += chars
        check_size(self.chars, len(self.blocks))


def count(value: str | None, default: int = 1) -> int:
    """A level, span or repeat count from an attribute, which may hold anything."""
    try:
        return max(0, int(value or ""))
    except ValueError:
        return default


def _is_layout(cell: list[Block]) -> bool:
    """A cell that holds a whole section would be unreadable as part of one line."""
    return len(cell) > 1 and (
        _has_structure(cell) or sum(len(block.text) for block in cell) > _LONGEST_DATA_CELL
    )


def _has_structure(cell: list[Block]) -> bool:
    return any(block.kind in ("heading", "listing") for block in cell)


def _markdown(block: Block) -> str:
    match block.kind:
        case "heading":
            return "#" * min(block.level, _DEEPEST_HEADING) + " " + block.text
        case "item":
            return "  " * min(block.level - 1, limits.MAX_LIST_INDENT) + "- " + block.text
        case "listing":
            return fenced(block.text.strip("\r\n"))
        case _:
            return block.text


def _locator(block: Block) -> str | None:
    if block.kind != "heading":
        return None
    if len(block.text) <= limits.MAX_LOCATOR_CHARS:
        return block.text
    # Between words where possible: half of a secret would no longer be recognised as one.
    start = block.text[: limits.MAX_LOCATOR_CHARS]
    return (start.rpartition(" ")[0] or start) + "…"
