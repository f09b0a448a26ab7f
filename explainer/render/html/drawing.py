"""Draws the diagram of a folder's parts as inline SVG."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from rich.cells import cell_len

from explainer.render.diagram import Arrow, Part, type_only
from explainer.render.html.layers import Route, Slot, lay_out
from explainer.render.text import one_line

# Pixels for the boxes of a row, and columns for a line of a name. There are two drawings because
# the wide one, shrunk to a phone, is unreadable.
_SHAPES = {"wide": (760, 20), "narrow": (220, 13)}
_COLUMN = 7.9  # of the 13 px monospace that the style sheet sets
_LINE = 16
_NAME_LINES = 3
_PADDING = 10
_LEAST_WIDTH = 76
_ROW_GAP = 56
_HEAD = 7
_PORT = 10


class Line(NamedTuple):
    route: Route
    ends: str
    path: str
    head: str
    thickness: float
    is_dotted: bool


class Box(NamedTuple):
    part: Part
    lines: list[str]
    slot: Slot
    top: int
    first_baseline: float


class Drawing(NamedTuple):
    shape: str
    width: float
    height: int
    box_height: int
    lines: list[Line]
    boxes: list[Box]


def drawings(parts: Sequence[Part], arrows: list[Arrow]) -> list[Drawing]:
    return [_drawing(parts, arrows, shape) for shape in _SHAPES]


def _drawing(parts: Sequence[Part], arrows: list[Arrow], shape: str) -> Drawing:
    room, columns = _SHAPES[shape]
    labels = {part["path"]: _wrapped(one_line(str(part["name"])), columns) for part in parts}
    widths = {
        path: max(_LEAST_WIDTH, max(map(cell_len, lines)) * _COLUMN + 2 * _PADDING)
        for path, lines in labels.items()
    }
    for ends in (Counter(arrow[0] for arrow in arrows), Counter(arrow[1] for arrow in arrows)):
        for path, ports in ends.items():
            widths[path] = max(widths[path], (ports + 1) * _PORT)
    height = (max(map(len, labels.values())) + 1) * _LINE + _PADDING
    layout = lay_out(widths, arrows, per_row=max(2, int(room / fmean(widths.values()))))
    numbers = {path: number for number, path in enumerate(labels)}
    most = max([2, *(arrow[2] for arrow in arrows)])
    lines, boxes, dotted = [], [], type_only(parts)
    for route in layout.routes:
        source, target, imports = route.arrow
        pair, thickness = f"{numbers[source]} {numbers[target]}", math.log(max(imports, 1), most)
        course = _arrow(route, layout.routes, height)
        lines.append(Line(route, pair, *course, 1 + 1.75 * thickness, (source, target) in dotted))
    for part in parts:
        label, slot = labels[part["path"]], layout.boxes[part["path"]]
        top = slot.row * (height + _ROW_GAP)
        boxes.append(Box(part, label, slot, top, top + (height - len(label) * _LINE) / 2 + 4))
    down = layout.rows * (height + _ROW_GAP) - _ROW_GAP
    return Drawing(shape, layout.width, down, height, lines, boxes)


def _arrow(route: Route, routes: list[Route], height: int) -> tuple[str, str]:
    """Returns the line and its head. Lines bend only between rows, so none crosses a box."""
    top, *lanes, bottom = route.slots
    leaving = sorted((r for r in routes if r.slots[0] is top), key=lambda r: r.slots[1].x)
    arriving = sorted((r for r in routes if r.slots[-1] is bottom), key=lambda r: r.slots[-2].x)
    xs = [_port(top, route, leaving), *(lane.x for lane in lanes), _port(bottom, route, arriving)]
    pitch = height + _ROW_GAP
    start, end = top.row * pitch + height, bottom.row * pitch
    line = f"M{xs[0]:.1f} {start + _HEAD * route.climbs}"
    for row, (upper, lower) in enumerate(pairwise(xs), top.row):
        high, low = row * pitch + height + _HEAD, (row + 1) * pitch - _HEAD
        middle = (high + low) / 2
        line += f"V{high}C{upper:.1f} {middle} {lower:.1f} {middle} {lower:.1f} {low}"
    if route.climbs:
        line += f"V{end}"
    x, tip, base = (xs[0], start, start + _HEAD) if route.climbs else (xs[-1], end, end - _HEAD)
    return line, f"{x:.1f},{tip} {x - 4:.1f},{base} {x + 4:.1f},{base}"


def _port(box: Slot, route: Route, sharing: list[Route]) -> float:
    return box.x + box.width * ((sharing.index(route) + 1) / (len(sharing) + 1) - 0.5)


def _wrapped(name: str, columns: int) -> list[str]:
    """Breaks a name after its separators, and leaves out the middle of a very long one."""
    lines = [""]
    for word in re.findall(r"[^/_. -]+[/_. -]?|.", name):
        for piece in [word] if cell_len(word) <= columns else word:
            if cell_len(lines[-1] + piece) > columns:
                lines.append("")
            lines[-1] += piece
    if len(lines) <= _NAME_LINES:
        return lines
    end = name[-columns:]
    while cell_len(end) >= columns:
        end = end[1:]
    return [*lines[: _NAME_LINES - 1], f"…{end}"]
