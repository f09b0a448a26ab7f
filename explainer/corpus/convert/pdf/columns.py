"""Reads lines that have wide gaps in them: as columns of prose, or as a table without rules."""

import re
from bisect import bisect
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from itertools import pairwise, takewhile

from explainer.corpus.convert.converted import SENTENCE_END
from explainer.corpus.convert.pdf.lines import Line, Page, Piece, Table, is_right_to_left

_Columns = list[tuple[float, float]]
"""Holds the left and right edge of each column."""

_LARGEST_STEP = 3.2  # font sizes from one line down to the next
_LARGEST_STEP_TO_ROW = 5  # where the next line fills only the columns that there are
_LARGEST_STEP_IN_CELL = 1.5
_WIDER_STEP = 1.25  # times the step between lines that belong together
_LEAST_GUTTER = 3  # font sizes; the spaces in a justified line are narrower
_MOST_LINES_IN_ROW = 30
_LEAST_ROWS = 3
_LEAST_WORDS = 2.5  # in a line of prose, on average
_LEAST_RUNNING_ON = 0.3  # the share of a column's lines that continue the sentence above
# A bullet, an item's or a line's number, or a label such as "Present:".
_MARKER = re.compile(r"\W{0,2}|\W?\w{1,4}(?:\.\w{1,3})*[.)]|\d{1,3}(?:\.(?:\d+|[a-z]{1,3}))*|.*:|o")


def arrange_pages(pages: list[Page]) -> Iterator[list[str | Table]]:
    """Yields each page in reading order. A table that goes on to the next keeps its columns."""
    header, width = None, 0
    for page in pages:
        items = _by_rows(page.items)
        arranged = list(_arrange(items))
        first = next(iter(items), None)
        if header and isinstance(first, Line) and _starts_row(first) and first.text != header.text:
            header = copy(header)
            header.y = header.last_y = first.y + first.size
            table, *rest = _arrange([header, *items])
            labels = table.rows[0] if isinstance(table, Table) else []
            if sum(map(bool, labels)) == len(header.pieces) and all(labels[1:]):
                assert isinstance(table, Table)
                # The header is not on this page, so it is only repeated if the columns differ.
                arranged = [replace(table, rows=table.rows[len(labels) == width :]), *rest]
        yield arranged
        header, width = None, 0
        if arranged and isinstance(arranged[-1], Table):
            header, width = arranged[-1].header, len(arranged[-1].rows[0])
        elif items and isinstance(last := items[-1], Line) and arranged[-1] == last.text:
            header = last if len(last.pieces) > 2 else None


def _arrange(items: list[Line | Table]) -> Iterator[str | Table]:
    """Yields lines and tables, with "" between two columns of prose."""
    items, start = _with_whole_cells(items), 0
    while start < len(items):
        if isinstance(first := items[start], Table):
            start += 1
            yield first
            continue
        lines, columns = _aligned(items, start)
        cells = [_cells(line, columns) for line in lines]
        full = [at for at, row in enumerate(cells) if sum(map(bool, row)) > 1]
        by_column = [list(filter(None, column)) for column in zip(*cells, strict=True)]
        if len(columns) > 1 and (_are_prose(cells) or _is_one_row(cells, columns, first.size)):
            is_backward = is_right_to_left(first.text)
            for index, column in enumerate(reversed(by_column) if is_backward else by_column):
                yield from [""] * (index > 0 and not _runs_on(by_column[index - 1][-1], column[0]))
                yield from column
        elif full and full[0]:
            lines = lines[: full[0]]  # the lines above may be wider than the table's first column
            yield from (line.text for line in lines)
        elif full and _is_table(rows := _under_headers(cells[: full[-1] + 1])):
            lines = lines[: len(rows)]
            rows = _unwrapped(_by_spacing(rows, lines))
            rows = [row[::-1] for row in rows] if is_right_to_left(first.text) else rows
            yield Table(rows, first, all(cell.count(" ") > 1 for cell in rows[0]))
        else:
            lines = lines[: full[-1] + 1] if full else lines
            yield from (line.text for line in lines)
        start += len(lines)


def _starts_row(line: Line) -> bool:
    return not all(_MARKER.fullmatch(piece.text) for piece in line.pieces[:-1])


def _from_last_row(items: list[Line | Table]) -> list[Line | Table]:
    rows = [at for at, item in enumerate(items) if isinstance(item, Line) and _starts_row(item)]
    return items[rows[-1] :] if rows else []


def _with_whole_cells(items: list[Line | Table]) -> list[Line | Table]:
    """Makes one line of each row whose cells are wrapped, and are stored one after another."""
    joined: list[Line | Table] = []
    start = 0
    while start < len(items):
        item, used = items[start], 1
        above = _from_last_row(joined[-_LEAST_ROWS:])
        if above and isinstance(item, Line) and isinstance(above[-1], Line):
            following = items[start + 1 : start + _MOST_LINES_IN_ROW]
            row, count = _wrapped_row(item, following, above[-1].last_y - item.y)
            if count > 1 and len(row.pieces) > 1 and row in _aligned([*above, row], 0)[0]:
                item, used = row, count
        joined.append(item)
        start += used
    return joined


def _wrapped_row(
    first: Line, following: list[Line | Table], space_above: float
) -> tuple[Line, int]:
    """Returns the row that starts with `first`, and how many lines it takes."""
    row, last, count, runs_on, is_unsure = copy(first), first, 1, False, False
    for line in following:
        if isinstance(line, Table) or line.angle:
            break
        cell, (piece, *others) = row.pieces[-1], line.pieces
        is_under = piece.left < cell.right and cell.left < piece.right
        if cell.right < piece.left and line.y >= row.last_y:
            row.pieces, added = row.pieces + line.pieces, line.pieces
        elif is_under and 0 < (step := last.y - line.y) < _LARGEST_STEP_IN_CELL * line.size:
            is_sentence = _continues(cell.text, piece.text)
            # With no space between rows, this may be the next one.
            is_unsure |= len(row.pieces) == 1 and not is_sentence and step > space_above - 1
            edges = min(cell.left, piece.left), max(cell.right, piece.right)
            row.pieces = [*row.pieces[:-1], Piece(f"{cell.text} {piece.text}", *edges), *others]
            runs_on, added = runs_on or is_sentence, others
        else:
            break
        if is_unsure and added and line.y < first.y - 1:
            return first, 1  # the cells beside it start lower, and so does their row
        is_unsure &= not added
        row.y, row.last_y = max(row.y, line.y), min(row.last_y, line.y)
        last, count = line, count + 1
    return (row, count) if runs_on and count < _MOST_LINES_IN_ROW else (first, 1)


def _by_rows(items: list[Line | Table]) -> list[Line | Table]:
    """Joins into rows the short cells of a table that is stored one column after another."""
    runs: list[list[Line | Table]] = []
    for item in items:
        above = runs[-1][-1] if runs else None
        if not (isinstance(above, Line) and isinstance(item, Line) and item.y < above.y):
            runs.append([])
        runs[-1].append(item)
    joined: list[Line | Table] = []
    level: dict[int, Line] = {}
    for run in runs:
        lines = [item for item in run if isinstance(item, Line) and not item.angle]
        pairs = list(takewhile(_is_beside, ((level.get(round(line.y)), line) for line in lines)))
        sides = ([line.text for line in side if line] for side in zip(*pairs, strict=True))
        if len(pairs) < _LEAST_ROWS or len(lines) < len(run) or not all(map(_is_cells, sides)):
            pairs = []
        for left, line in pairs:
            assert left
            left.pieces = left.pieces + line.pieces
        joined += run[len(pairs) :]
        level |= {round(line.y): line for line in lines[len(pairs) :]}
    return joined


def _is_beside(pair: tuple[Line | None, Line]) -> bool:
    return pair[0] is not None and pair[0].pieces[-1].right < pair[1].pieces[0].left


def _is_cells(column: list[str]) -> bool:
    running_on = sum(_runs_on(*pair) for pair in pairwise(column))
    return not _is_prose(column) and running_on < len(column) / 4


def _aligned(items: list[Line | Table], start: int) -> tuple[list[Line], _Columns]:
    """Returns the lines from `start` on that keep the same gaps clear, and their columns."""
    lines: list[Line] = []
    columns: _Columns = []
    widest = 0.0
    for line in map(items.__getitem__, range(start, len(items))):
        if isinstance(line, Table):
            break
        step = (lines[-1].last_y - line.y) / max(line.size, lines[-1].size) if lines else 1
        widened: _Columns = []
        for left, right in sorted([*columns, *((p.left, p.right) for p in line.pieces)]):
            if widened and left <= widened[-1][1]:
                widened[-1] = widened[-1][0], max(right, widened[-1][1])
            else:
                widened.append((left, right))
        edges = [left for left, _ in widened]
        is_clear = all(
            len({bisect(edges, left) for left in lefts}) == len(lefts)
            for lefts in ([left for left, _ in columns], [piece.left for piece in line.pieces])
        )
        is_wider = len(lines) > 1 and step > _WIDER_STEP * widest
        is_row = len(line.pieces) > 1 and len(widened) == len(columns) > 2 and not is_wider
        is_near = 0 < step < (_LARGEST_STEP_TO_ROW if is_row else _LARGEST_STEP)
        if lines and not (is_clear and is_near and line.angle == lines[0].angle):
            break
        is_apart = is_wider and len(lines) >= _LEAST_ROWS
        is_new = is_apart and len(line.pieces) > 1 and len(widened) > len(columns) > 1
        if is_new and not any(_lines_up(piece, columns) for piece in line.pieces):
            break  # another table, whose columns happen to fall between these
        widest = max(widest, step) if lines else 0
        lines.append(line)
        columns = widened
    return lines, columns


def _lines_up(piece: Piece, columns: _Columns) -> bool:
    return any(min(abs(piece.left - left), abs(piece.right - right)) < 1 for left, right in columns)


def _cells(line: Line, columns: _Columns) -> list[str]:
    cells, edges = [""] * len(columns), [left for left, _ in columns]
    for piece in line.pieces:
        at = bisect(edges, piece.left) - 1
        cells[at] = f"{cells[at]} {piece.text}".strip()
    return cells


def _runs_on(line: str, following: str) -> bool:
    return following[0].isalpha() and not following[0].isupper() and line[-1] not in ".!?:。"


def _is_prose(column: list[str]) -> bool:
    if len(column) < 2:
        return False
    words = sum(max(line.count(" ") + 1, len(line.encode()) / 10) for line in column) / len(column)
    # A name or a German noun may start a line, so a long line with no stop runs on as well.
    longest, has_stop = max(map(len, column)), SENTENCE_END.search(column[-1])
    running_on = sum(
        _runs_on(line, following)
        or bool(has_stop and line[-1].isalpha() and " " in line and len(line) > 0.75 * longest)
        for line, following in pairwise(column)
    )
    return words >= _LEAST_WORDS and running_on >= _LEAST_RUNNING_ON * (len(column) - 1)


def _are_prose(cells: list[list[str]]) -> bool:
    """Tells columns of prose from wrapped cells, which start together under short labels."""
    if not all(_is_prose(list(filter(None, column))) for column in zip(*cells, strict=True)):
        return False
    header, *rows = _unwrapped(cells)
    has_labels = all(cell.replace(" ", "", 1).isalpha() for cell in header)
    return not (has_labels and len(rows) > 1 and all(c[:1].isupper() for r in rows for c in r))


def _is_one_row(cells: list[list[str]], columns: _Columns, size: float) -> bool:
    """Tells whether a wrapped sentence has one line beside it, which would otherwise cut it."""
    left, *others = zip(*cells, strict=True)
    is_apart = columns[1][0] - columns[0][1] > _LEAST_GUTTER * size
    is_wrapped = 1 < len(left) <= _LEAST_ROWS and all(_continues(*p) for p in pairwise(left))
    return is_apart and is_wrapped and not any(cell for column in others for cell in column[1:])


def _under_headers(rows: list[list[str]]) -> list[list[str]]:
    """Joins a column that is only a header to the next, if that has none and is aligned apart."""
    columns: list[list[str]] = []
    for column in map(list, zip(*rows, strict=True)):
        if columns and not any(columns[-1][1:]) and not column[0]:
            columns[-1][1:] = column[1:]
        elif any(column):
            columns.append(column)
    return [list(row) for row in zip(*columns, strict=True)]


def _by_spacing(rows: list[list[str]], lines: list[Line]) -> list[list[str]]:
    """Joins the lines of each row, where rows stand further apart than the lines of a cell."""
    steps = [above.last_y - line.y for above, line in pairwise(lines)]
    groups = [rows[:1]]
    for row, line, step in zip(rows[1:], lines[1:], steps, strict=True):
        if step * _WIDER_STEP > steps[0] or step > _LARGEST_STEP_IN_CELL * line.size:
            groups.append([])
        groups[-1].append(row)
    cells = [[list(filter(None, cell)) for cell in zip(*group, strict=True)] for group in groups]
    # A gap below the header alone shows nothing, and close lines that fill two columns are rows.
    if len(groups) < _LEAST_ROWS or any(sum(len(c) > 1 for c in row) > 1 for row in cells):
        return rows
    for group, joined in zip(groups, cells, strict=True):
        if sum(any([text] in joined for text in line) for line in group) > 1:
            return rows  # the cells that are not wrapped would be level with one another
    return [[" ".join(cell) for cell in row] for row in cells]


def _unwrapped(rows: list[list[str]]) -> list[list[str]]:
    """Joins to the row above each line whose cells all continue a sentence in it."""
    joined = rows[:1]
    for row in rows[1:]:
        pairs = list(zip(joined[-1], row, strict=True))
        runs_on = (_continues(above, cell) and not above.islower() for above, cell in pairs if cell)
        is_header = len(joined) == 1 and any(cell.count(" ") < 2 for cell in joined[0])
        if not is_header and all(runs_on):
            joined[-1] = [f"{above} {cell}".strip() for above, cell in pairs]
        else:
            joined.append(row)
    return joined


def _continues(cell: str, line: str) -> bool:
    return " " in cell and line[:1].islower()


def _is_table(rows: list[list[str]]) -> bool:
    """Tells a table from a list or a form, whose first column only marks or labels the second."""
    filled = [row for row in rows if sum(map(bool, row)) > 1]
    if len(filled) < 2 or 3 * len(filled) < len(rows):
        return False
    labels = sum(all(_MARKER.fullmatch(cell) for cell in row[:-1]) for row in rows)
    return labels < 0.8 * len(rows) and (len(rows[0]) > 2 or len(filled) > 2)
