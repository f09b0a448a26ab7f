"""Turns anydoc's model of a document into Markdown, with locators."""

from collections.abc import Iterator

from anydoc import Block as Part
from anydoc import Cell, Document, Inline, List, Table

from explainer.corpus.convert import formatting
from explainer.corpus.convert.flow import Block, Flow
from explainer.corpus.convert.office.prepared import ROW, SLIDE, recoded

_NUMBER_STYLES = {"lower_alpha": "a", "upper_alpha": "A", "lower_roman": "i", "upper_roman": "I"}
_OPENING_RUNS = 8  # bookmarks may come before a paragraph's first text


class Renderer:
    def __init__(self, document: Document, legacy: bool) -> None:
        self.flow = Flow(legacy)
        self.has_pictures = False
        self._document = document
        self._notes = {note.id: note.blocks for note in document.notes}
        self._note_numbers: dict[str, int] = {}
        self._slide: str | None = None

    def add_blocks(self, parts: list[Part], depth: int = 0, number: str = "") -> None:
        """Adds paragraphs, lists and tables. `number` is that of the list item that they make."""
        for part in parts:
            if part.list:
                self._add_list(part.list, depth + 1)
            elif part.table:
                self._add_table(part.table)
            elif part.blocks is not None:
                if self._slide:
                    self._slide += ", notes"
                    self.flow.write("Speaker notes", Block("heading", 3, locator=self._slide))
                self.add_blocks(part.blocks, depth)
            elif part.kind == "code_block":
                self.flow.write(part.text or "", Block("listing"))
            elif part.kind == "math":
                self.flow.write(formatting.formula(part.text or ""), Block())
            elif part.content is not None:
                self._add_paragraph(part, depth, number)
                number = ""
        if number:  # an empty paragraph whose number is all that a table's cell shows
            self.flow.write("", Block("item", depth, number=number))

    def add_sheets(self, names: list[str]) -> None:
        name = names[0] if names else ""  # anydoc gives no heading to a workbook's only sheet
        for part in self._document.blocks:
            if part.table:
                self.flow.write(name, Block("heading", locator=f"sheet {name}"))
                self._add_table(part.table, name)
            elif part.kind == "heading":
                name = _typed(part.content or [])

    def _add_list(self, items: List, depth: int) -> None:
        marker = items.marker
        for at, item in enumerate(items.items, items.start):
            number = formatting.list_number(at, _NUMBER_STYLES.get(marker, "1")) + "."
            label = "" if marker == "bullet" else (item.marker_label or number).strip()
            self.add_blocks(item.blocks, depth, label)

    def _add_paragraph(self, part: Part, depth: int, number: str) -> None:
        inlines = part.content or []
        opening = _typed(inlines[:_OPENING_RUNS])
        if opening.startswith(SLIDE):
            self._slide = f"slide {opening[1:]}"
            self.flow.write(self._slide.capitalize(), Block("heading", locator=self._slide))
            return
        if opening.startswith((formatting.HEADER, formatting.FOOTER)):
            block = Block("margin")
        elif part.kind == "heading":
            block = Block("heading", part.level or 1, number=number, locator=self._slide)
        else:
            block = Block("item", depth, number=number) if depth else Block()
        self.flow.open(block)
        self._add_inlines(inlines)
        self.flow.close()

    def _add_inlines(self, inlines: list[Inline]) -> None:
        for inline in inlines:
            match inline.kind:
                case "text" if (style := inline.style) and self.flow.legacy:
                    self.flow.add(recoded(inline.text or "", False, False, style.strike))
                case "text":
                    # A symbol whose font was not found would be invisible.
                    self.flow.add(formatting.from_private_codes(_typed([inline])))
                case "link":
                    self._add_inlines(inline.content or [])
                case "line_break":
                    self.flow.add(" ")
                case "note_ref":
                    self._cite(inline.note_id or "")
                case "math":
                    self.flow.add(formatting.APART + formatting.formula(inline.text or ""))
                case "image":
                    self.has_pictures = True
                case "checkbox":
                    self.flow.add(formatting.box(bool(inline.checked)))

    def _cite(self, note_id: str) -> None:
        """Puts a note after the paragraph that first cites it, and so under the same heading."""
        note = self._notes.pop(note_id, None)
        if note and not formatting.spell_shifts(_text(note)).strip():
            return
        if note:
            self._note_numbers[note_id] = len(self._note_numbers) + 1
        if number := self._note_numbers.get(note_id):
            self.flow.add(f"[^{number}]")
        if note:
            self.flow.open(Block())
            self.flow.add(f"[^{number}]:")
            for inlines in _paragraphs(note):
                self.flow.add(" ")
                self._add_inlines(inlines)
            self.flow.close()

    def _add_table(self, table: Table, sheet: str | None = None) -> None:
        grid = [[slot.cell for slot in row] for row in table.grid]
        numbers = _take_row_numbers(grid) if sheet is not None else {}
        if sheet is not None:
            grid = _without_empty_columns(grid)
        self.flow.open_table()
        headers = set(_further_headers(grid, numbers))
        for index, row in enumerate(grid):
            if index in headers:
                self.flow.close_table()
                self.flow.open_table()
            self.flow.open_row()
            for cell in filter(None, row):
                self.flow.open_cell(cell.col_span, cell.row_span)
                self.add_blocks(cell.blocks)
            self.flow.close_row(
                f"sheet {sheet}, row {numbers[index]}" if index in numbers else None
            )
        self.flow.close_table()


def _take_row_numbers(grid: list[list[Cell | None]]) -> dict[int, int]:
    """Takes the added cells out of a sheet, and returns the number of each row that had one."""
    numbers: dict[int, int] = {}
    for index, row in enumerate(grid):
        for at in (0, -1):
            if row and (cell := row[at]) and (text := _text(cell.blocks)).startswith(ROW):
                # Equal rows are stored once, and so share the first one's number.
                numbers[index] = max(int(text[1:]), numbers.get(index - 1, 0) + 1)
                column = at
    for row in grid if numbers else ():
        del row[column : column + 1 or None]
    return numbers


def _further_headers(grid: list[list[Cell | None]], numbers: dict[int, int]) -> Iterator[int]:
    """Yields the rows that start another table: labels, after a gap, for columns not used yet."""
    used: set[int] = set()
    for index, number in numbers.items():
        cells = {at: cell for at, cell in enumerate(grid[index]) if cell and cell.blocks}
        is_apart = used and numbers.get(index - 1) != number - 1
        is_wider = len(cells) > 1 and cells.keys() - used
        if is_apart and is_wider and all(_text(c.blocks)[:1].isalpha() for c in cells.values()):
            yield index
        used.update(cells if len(cells) > 1 else ())


def _without_empty_columns(grid: list[list[Cell | None]]) -> list[list[Cell | None]]:
    used = {
        at
        for row in grid
        for at, cell in enumerate(row)
        if cell is None or cell.blocks or cell.col_span > 1
    }
    return [[cell for at, cell in enumerate(row) if at in used] for row in grid]


def typed_paragraphs(document: Document) -> list[str]:
    """Returns the paragraphs of a document as they were typed, with their line breaks."""
    return [formatting.spell_shifts(_typed(inlines)) for inlines in _paragraphs(document.blocks)]


def _text(parts: list[Part]) -> str:
    return "".join(map(_typed, _paragraphs(parts)))


def _paragraphs(parts: list[Part]) -> Iterator[list[Inline]]:
    for part in parts:
        if part.list:
            yield from _paragraphs([block for item in part.list.items for block in item.blocks])
        elif part.table:
            cells = (slot.cell for row in part.table.grid for slot in row)
            yield from _paragraphs([block for cell in cells if cell for block in cell.blocks])
        else:
            yield from _paragraphs(part.blocks) if part.blocks else [part.content or []]


def _typed(inlines: list[Inline]) -> str:
    text = ""
    for inline in inlines:
        run = "\n" if inline.kind == "line_break" else inline.text or _typed(inline.content or [])
        style = inline.style
        text += recoded(run, style.bold, style.italic, style.strike) if style else run
    return text
