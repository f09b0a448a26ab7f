"""Lays a small directed graph out in rows, after Sugiyama. Geometry only."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from statistics import fmean

from explainer.render.diagram import Arrow

_BOX_GAP = 18
_LANE_GAP = 10
_SWEEPS = 12


@dataclass(eq=False)
class Slot:
    """A place in a row: a box, or with no width a lane through which an arrow passes."""

    row: int
    width: float = 0
    x: float = 0
    above: list["Slot"] = field(default_factory=list)
    below: list["Slot"] = field(default_factory=list)


@dataclass(frozen=True)
class Route:
    arrow: Arrow
    slots: list[Slot]
    """From the top down, whichever way the arrow points."""
    climbs: bool
    """It closes a cycle, and so points up."""


@dataclass(frozen=True)
class Layout:
    boxes: dict[str, Slot]
    routes: list[Route]
    width: float
    rows: int


def lay_out(widths: Mapping[str, float], arrows: Sequence[Arrow], per_row: int) -> Layout:
    arrows = [arrow for arrow in arrows if arrow[0] != arrow[1]]
    row_of = _rows(list(widths), _without_cycles(arrows), per_row)
    boxes = {name: Slot(row, widths[name]) for name, row in row_of.items()}
    rows: list[list[Slot]] = [[] for _ in range(max(row_of.values(), default=-1) + 1)]
    for box in boxes.values():
        rows[box.row].append(box)
    routes = []
    for arrow in arrows:
        top, bottom = sorted((boxes[arrow[0]], boxes[arrow[1]]), key=lambda box: box.row)
        lanes = [Slot(row) for row in range(top.row + 1, bottom.row)]
        for lane in lanes:
            rows[lane.row].append(lane)
        for upper, lower in pairwise([top, *lanes, bottom]):
            upper.below.append(lower)
            lower.above.append(upper)
        routes.append(Route(arrow, [top, *lanes, bottom], climbs=top is boxes[arrow[1]]))
    width = _place(_untangled(rows))
    return Layout(boxes, routes, width, len(rows))


def _without_cycles(arrows: Sequence[Arrow]) -> dict[str, set[str]]:
    """All that lies below each node. Of a cycle, the weakest arrow is the one left out."""
    below: dict[str, set[str]] = defaultdict(set)
    for source, target, _ in sorted(arrows, key=lambda arrow: -arrow[2]):
        if source not in below[target]:
            gained = {target} | below[target]
            for name in [source, *(name for name in below if source in below[name])]:
                below[name] |= gained
    return below


def _rows(names: list[str], below: dict[str, set[str]], per_row: int) -> dict[str, int]:
    linked = {name for name in names if below[name]}.union(*below.values())
    row_of: dict[str, int] = {}
    # A node has more below it than any node below it has, so this order is topological.
    for name in sorted(names, key=lambda name: (name not in linked, -len(below[name]))):
        row = max((row_of[other] + 1 for other in row_of if name in below[other]), default=0)
        if name not in linked:
            row = max(row_of.values(), default=0)
        while list(row_of.values()).count(row) >= per_row:
            row += 1
        row_of[name] = row
    # What nothing imports sinks to just above what it does import, which shortens its arrows.
    for name in reversed(row_of):
        if below[name] and not any(name in below[other] for other in names):
            rows = range(row_of[name] + 1, min(row_of[other] for other in below[name]))
            free = (row for row in rows if list(row_of.values()).count(row) < per_row)
            row_of[name] = max(free, default=row_of[name])
    used = sorted(set(row_of.values()))
    return {name: used.index(row) for name, row in row_of.items()}


def _untangled(rows: list[list[Slot]]) -> list[list[Slot]]:
    """Sorts each row by where its neighbours are, down and up, and keeps the best order seen."""
    for row in rows:
        _number(row)
    tried = []
    for sweep in range(_SWEEPS):
        down = sweep % 2 == 0
        for row in rows if down else reversed(rows):
            row.sort(key=lambda slot: _middle(slot.above if down else slot.below, slot))
            _number(row)
        for row in rows:
            _swap_neighbours(row)
        tried.append((sum(map(_crossings, rows)), [list(row) for row in rows]))
    return min(tried, key=lambda attempt: attempt[0])[1]


def _swap_neighbours(row: list[Slot]) -> None:
    for at in range(len(row) - 1):
        left, right = row[at : at + 2]
        sides = ((left.above, right.above), (left.below, right.below))
        if sum((a.x > b.x) - (a.x < b.x) for one, other in sides for a in one for b in other) > 0:
            row[at : at + 2] = right, left
    _number(row)


def _number(row: list[Slot]) -> None:
    for at, slot in enumerate(row):
        slot.x = at - len(row) / 2


def _middle(neighbours: list[Slot], alone: Slot) -> float:
    return fmean(slot.x for slot in neighbours or [alone])


def _crossings(row: list[Slot]) -> int:
    pairs = combinations(row, 2)
    return sum(a.x > b.x for left, right in pairs for a in left.below for b in right.below)


def _place(rows: list[list[Slot]]) -> float:
    """Draws each slot towards its neighbours, within the width of the fullest row."""
    packed = [_packed(row) for row in rows]
    spans = [offsets[-1] + row[-1].width / 2 for row, offsets in zip(rows, packed, strict=True)]
    width = max(spans, default=0)
    lines = [(row, offsets, width - s) for row, offsets, s in zip(rows, packed, spans, strict=True)]
    for row, offsets, slack in lines:
        for slot, offset in zip(row, offsets, strict=True):
            slot.x = offset + slack / 2
    for row, offsets, slack in (lines + lines[::-1]) * _SWEEPS:
        wanted = [_middle(s.above + s.below, s) - at for s, at in zip(row, offsets, strict=True)]
        for slot, offset, shift in zip(row, offsets, _rising(wanted), strict=True):
            slot.x = offset + min(max(shift, 0), slack)
    return width


def _packed(row: list[Slot]) -> list[float]:
    centres = [row[0].width / 2]
    for left, right in pairwise(row):
        gap = _BOX_GAP if left.width or right.width else _LANE_GAP
        centres.append(centres[-1] + left.width / 2 + gap + right.width / 2)
    return centres


def _rising(values: list[float]) -> list[float]:
    """The nearest sequence that never falls, so that no slot is pushed into the next."""
    pools: list[list[float]] = []
    for value in values:
        pools.append([value])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    return [fmean(pool) for pool in pools for _ in pool]
