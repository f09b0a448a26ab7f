"""Finds what straight rules say about a page's text: the cells of tables, and struck-out words."""

from bisect import bisect, bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from explainer.corpus.convert.pdf.lines import (
    Line,
    Rule,
    Table,
    Word,
    is_right_to_left,
    make_lines,
)

_Cell = tuple[int, int]
"""Holds a row, counted from the top, and a column."""

_NEAR = 3.0  # points within which two rules are one, or touch
_ALIGNED = 1.2  # points within which a strike starts or ends with a character
_MOST_RULES = 1_000  # of each direction; a page with more is a drawing
_LONGEST_CELL = 500  # words
_LONGEST_BULLET = 3  # characters
_SHORTEST_STRIKE = 1.5  # font sizes, for a part of a word
_STRIKE_HEIGHTS = 0.18, 0.45  # font sizes above the baseline


def with_ruled_tables(lines: list[Line], rules: list[Rule]) -> list[Line | Table]:
    """Returns the lines with each ruled table in the place of its first, and marks struck words."""
    _mark_struck(lines, sorted(rule for rule in rules if rule.is_level))
    level, upright = (_merged(r for r in rules if r.is_level == kind) for kind in (True, False))
    items: list[Line | Table] = list(lines)
    if max(len(level), len(upright)) <= _MOST_RULES:
        for grid in _grids(level, upright):
            items = grid.gather(items)
    return items


def _mark_struck(lines: list[Line], level: list[Rule]) -> None:
    heights = [rule.at for rule in level]
    for line in lines if level else ():
        low, high = (bisect_left(heights, line.y + share * line.size) for share in _STRIKE_HEIGHTS)
        for rule in level[low:high] if not line.angle else ():
            words = [part for word in line.words for part in _cut(word, rule)]
            under = [w for w in words if rule.start < (w.left + w.right) / 2 < rule.end]
            # A strike ends with its words, where a chart's or a table's rule goes on.
            slack = line.size
            if under and under[0].left - slack < rule.start and rule.end < under[-1].right + slack:
                line.words = words
                for word in under:
                    word.is_struck = rule.end - rule.start > 0.8 * (word.right - word.left)


def _cut(word: Word, rule: Rule) -> Iterator[Word]:
    """Splits a word where a rule starts or ends, since a correction may follow with no space."""
    lefts = [word.left, *word.lefts, word.right]
    places = range(len(word.text) if len(lefts) == len(word.text) + 1 else 0)
    cuts = {at for at in places for x in (rule.start, rule.end) if abs(lefts[at] - x) < _ALIGNED}
    # A short dash in a drawing can cross a letter or two by chance.
    if not cuts or (word.text.isalpha() and rule.end - rule.start < _SHORTEST_STRIKE * word.size):
        yield word
        return
    for start, end in pairwise(sorted({0, *cuts, len(word.text)})):
        part = replace(word, text=word.text[start:end], lefts=word.lefts[start : end - 1])
        part.left, part.right = lefts[start], lefts[end]
        part.is_spaced &= not start
        yield part


def _merged(rules: Iterable[Rule]) -> list[Rule]:
    """Joins the rules that continue one another, as a table's are drawn cell by cell."""
    bands: list[list[Rule]] = []
    for rule in sorted(rules):
        if not bands or rule.at - bands[-1][0].at > _NEAR:
            bands.append([])
        bands[-1].append(rule)
    merged: list[Rule] = []
    for band in bands:
        for index, rule in enumerate(sorted(band, key=lambda rule: rule.start)):
            if index and rule.start <= merged[-1].end + _NEAR:
                merged[-1] = merged[-1]._replace(end=max(rule.end, merged[-1].end))
            else:
                merged.append(rule._replace(at=band[0].at))
    return merged


def _crosses(one: Rule, other: Rule) -> bool:
    return (
        one.start - _NEAR <= other.at <= one.end + _NEAR
        and other.start - _NEAR <= one.at <= other.end + _NEAR
    )


def _grids(level: list[Rule], upright: list[Rule]) -> Iterator["_Grid"]:
    """Yields each set of rules that touch one another."""
    groups: list[tuple[set[Rule], list[Rule]]] = []
    for rule in upright:
        crossed, others = {other for other in level if _crosses(rule, other)}, [rule]
        for group in [group for group in groups if not group[0].isdisjoint(crossed)]:
            groups.remove(group)
            crossed, others = crossed | group[0], others + group[1]
        groups += [(crossed, others)] if crossed else []
    return (_Grid(list(crossed), others) for crossed, others in groups)


class _IsFrame(Exception):
    """The rules only frame parts of the page, which have a layout of their own."""


class _Grid:
    def __init__(self, level: list[Rule], upright: list[Rule]) -> None:
        self._xs, self._ys = _edges(upright, level), _edges(level, upright)
        self._rules: dict[tuple[bool, float], list[Rule]] = defaultdict(list)
        for rule in (*level, *upright):
            self._rules[rule.is_level, rule.at].append(rule)

    def gather(self, items: list[Line | Table]) -> list[Line | Table]:
        """Replaces the words inside the grid with a table, if that is what they make."""
        if len(self._xs) < 3 or len(self._ys) < 2:
            return items
        inside: list[tuple[_Cell, Word]] = []
        rest: list[Line | Table] = []
        place = None
        for item in items:
            if isinstance(item, Table) or item.angle or not self._ys[0] < item.y < self._ys[-1]:
                rest.append(item)
                continue
            cells = [(self._cell(word, item), word) for word in item.words]
            inside += ((cell, word) for cell, word in cells if cell)
            place = len(rest) if place is None and inside else place
            rest += make_lines(word for cell, word in cells if not cell)
        try:
            rows = [row for row in self._rows(inside) if any(row)]
        except _IsFrame:
            return items
        columns = [column for column, _ in groupby(zip(*rows, strict=True)) if any(column)]
        if is_right_to_left("".join(word.text for _, word in inside)):
            columns.reverse()
        rows = [list(row) for row in zip(*columns, strict=True)]
        if place is None or not any(len(set(row) - {""}) > 1 for row in rows):
            return items
        if place and (header := self._header(rest[place - 1], len(rows[0]))):
            rows.insert(0, header)
            del rest[(place := place - 1)]
        # Rows that span the table above its header are its title.
        while len(set(rows[0])) == 1:
            title = rows.pop(0)[0]
            rest.insert(
                place, Line([Word(title, self._xs[0], self._xs[-1], self._ys[-1], 1, 0, True)])
            )
            place += 1
        rows = [row if len(set(row)) > 1 else row[:1] + [""] * (len(row) - 1) for row in rows]
        return [*rest[:place], Table(rows), *rest[place:]]

    def _header(self, above: Line | Table, width: int) -> list[str]:
        """Returns the cells of a header that stands just above the rules, or none."""
        if isinstance(above, Table) or not 0 < above.y - self._ys[-1] < 1.5 * above.size:
            return []
        columns = [self._column(piece.left, piece.right) for piece in above.pieces]
        return [piece.text for piece in above.pieces] if columns == list(range(width)) else []

    def _column(self, left: float, right: float) -> int:
        return bisect(self._xs, (left + right) / 2) - 1

    def _cell(self, word: Word, line: Line) -> _Cell | None:
        column = self._column(word.left, word.right)
        row = len(self._ys) - 1 - bisect(self._ys, line.y + line.size / 4)
        return (row, column) if 0 <= column < len(self._xs) - 1 and row >= 0 else None

    def _is_ruled(self, is_level: bool, at: float, start: float, end: float) -> bool:
        return any(r.start < (start + end) / 2 < r.end for r in self._rules[is_level, at])

    def _rows(self, inside: list[tuple[_Cell, Word]]) -> Iterator[list[str]]:
        # A merged cell is known by the first of the cells that it covers.
        first: dict[_Cell, _Cell] = {}
        bands = list(pairwise(reversed(self._ys)))
        for row, (top, bottom) in enumerate(bands):
            for column, (left, right) in enumerate(pairwise(self._xs)):
                if column and not self._is_ruled(False, left, bottom, top):
                    first[row, column] = first[row, column - 1]
                elif row and not self._is_ruled(True, top, left, right):
                    first[row, column] = first[row - 1, column]
                else:
                    first[row, column] = row, column
        words: dict[_Cell, list[Word]] = defaultdict(list)
        order: dict[int, list[_Cell]] = defaultdict(list)
        for cell, word in inside:
            words[first[cell]].append(word)
            order[first[cell][0]].append(first[cell])
        lines = {cell: make_lines(found) for cell, found in words.items()}
        if any(
            len(words[cell]) > _LONGEST_CELL or self._has_columns(lines[cell]) for cell in lines
        ):
            raise _IsFrame
        if any(len(words.get(cell, ())) * size > _LONGEST_CELL for cell, size in _ragged(first)):
            raise _IsFrame  # the space between boxes, whose words would fill every cell around them
        for row in range(len(bands)):
            cells = [first[row, column] for column in range(len(self._xs) - 1)]
            own = {cell: lines[cell] for cell in cells if cell[0] == row and cell in lines}
            # Columns with no rule between them are not one cell if their words stand apart.
            is_spread = any(
                len({self._column(piece.left, piece.right) for piece in line.pieces}) > 1
                for found in own.values()
                for line in found
            )
            if is_spread or _holds_several_rows(own, order[row]):
                yield from self._split(own.values())
            else:
                yield [" ".join(line.text for line in lines.get(cell, ())) for cell in cells]

    def _has_columns(self, lines: list[Line]) -> bool:
        """Tells whether several lines stand beside others within one column of the grid."""
        places = Counter(
            (round(line.y), self._column(piece.left, piece.right))
            for line in lines
            for piece in line.pieces
            if len(piece.text) > _LONGEST_BULLET
        )
        return sum(count > 1 for count in places.values()) > 2

    def _split(self, cells: Iterable[list[Line]]) -> Iterator[list[str]]:
        pieces = [(line, piece) for lines in cells for line in lines for piece in line.pieces]
        words = [Word(p.text, p.left, p.right, line.y, line.size, 0, True) for line, p in pieces]
        for line in make_lines(sorted(words, key=lambda word: -word.y)):
            row = [""] * (len(self._xs) - 1)
            for word in sorted(line.words, key=lambda word: word.left):
                column = self._column(word.left, word.right)
                row[column] = f"{row[column]} {word.text}".strip()
            yield row


def _ragged(first: dict[_Cell, _Cell]) -> Iterator[tuple[_Cell, int]]:
    """Yields each merged cell that is no rectangle, and the number of cells that it covers."""
    covered: dict[_Cell, list[_Cell]] = defaultdict(list)
    for cell, merged in first.items():
        covered[merged].append(cell)
    for merged, cells in covered.items():
        rows, columns = map(set, zip(*cells, strict=True))
        if len(cells) < len(rows) * len(columns):
            yield merged, len(cells)


def _edges(rules: list[Rule], crossing: list[Rule]) -> list[float]:
    """Returns where the rules lie, and the ends of a table that has no outer border."""
    edges = sorted({rule.at for rule in rules})
    start, end = min(rule.start for rule in crossing), max(rule.end for rule in crossing)
    return [start] * (start < edges[0] - _NEAR) + edges + [end] * (end > edges[-1] + _NEAR)


def _holds_several_rows(cells: dict[_Cell, list[Line]], order: list[_Cell]) -> bool:
    """Tells rows with no rule between them from one row whose cells are wrapped."""
    if sum(len(lines) > 1 for lines in cells.values()) < 2:
        return False
    is_stored_by_line = len(list(groupby(order))) > len(cells) + 1
    figures = [
        lines
        for lines in cells.values()
        if len(lines) > 2 and not any(c.isalpha() for line in lines for c in line.text)
    ]
    return is_stored_by_line or bool(figures)
