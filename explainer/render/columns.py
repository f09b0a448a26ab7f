"""Lays text out in a terminal's columns, by the cells that each character takes."""

import io
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from rich.cells import cell_len

from explainer.model.report import Source
from explainer.render.blocks import Table
from explainer.render.text import one_line

if TYPE_CHECKING:
    from rich.console import Console

_GAP = "  "
_LONGEST_WORD = 20  # that is kept whole
_COMFORTABLE = 24


def wrap(text: str, width: int) -> list[str]:
    if cell_len(text) <= width:
        return [text]
    from rich.text import Text

    return [line.plain.rstrip() for line in Text(text).wrap(_console(), width)]


@cache
def _console() -> "Console":
    from rich.console import Console

    return Console(file=io.StringIO())


def lines(table: Table, width: int) -> Iterator[tuple[str, str]]:
    """Each line's text, and the source to end it with. Prose wraps; a source never does."""
    if not table.rows:
        return
    sourced = any(isinstance(row[-1], Source) for row in table.rows)
    columns = range(len(table.headers) - sourced)
    rows = [[_cell(cell) for cell in row] for row in table.rows]
    if any(table.headers):
        rows.insert(0, [header.upper() for header in table.headers[: len(columns)]] + [""])
    numeric = [any(isinstance(row[c], int) for row in table.rows) for c in columns]
    widths = [max(cell_len(row[c]) for row in rows) for c in columns]
    prose = [c for c in columns if (c or len(columns) == 1) and not numeric[c] and table.wraps]
    longest_word = {c: max(cell_len(w) for row in rows for w in row[c].split(" ")) for c in prose}
    for _ in range(sum(w + len(_GAP) for w in widths if w) - len(_GAP) - width):
        roomy = [c for c in prose if widths[c] > min(longest_word[c], _LONGEST_WORD)]
        if not roomy:
            break
        wordy = (c for c in roomy if widths[c] > _COMFORTABLE)
        widths[max(wordy, key=widths.__getitem__, default=roomy[-1])] -= 1
    indent = sum(w + len(_GAP) for w in widths[: prose[0] if prose else 0])
    for row in rows:
        cells = [wrap(row[c], widths[c]) for c in columns]
        texts = []
        for index in range(max(map(len, cells))):
            pieces = []
            for c in filter(widths.__getitem__, columns):
                text = "".join(cells[c][index : index + 1])
                padding = " " * (widths[c] - cell_len(text))
                pieces.append(padding + text if numeric[c] else text + padding)
            texts.append(_GAP.join(pieces).rstrip())
        place = row[-1] if sourced else ""
        if place and cell_len(texts[-1] + _GAP + place) > width:
            texts.append(" " * max(0, min(indent, width - cell_len(place))))
        elif place:
            texts[-1] += _GAP
        yield from ((text, "") for text in texts[:-1])
        yield texts[-1], place


def _cell(cell: str | int | Source) -> str:
    if isinstance(cell, int):
        return f"{cell:,}"
    return one_line(cell.place if isinstance(cell, Source) else cell)
