"""Draws the diagram of a folder's parts as inline SVG."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from rich.cells import cell_len

from explainer.render.blocks import Diagram
from explainer.render.diagram import Arrow, Part, sketch, type_only
from explainer.render.html.layers import Route, Slot, lay_out
from explainer.render.html.markup import text
from explainer.render.text import count, one_line

# Pixels for the boxes of a row, and columns for a line of a name. There are two drawings because
# the wide one, shrunk to a phone, is unreadable.
_SHAPES = {"wide": (760, 20), "narrow": (220, 13)}
_COLUMN = 7.9  # of the 13 px monospace that the style sheet sets
_LINE = 16
_NAME_LINES = 3
_PADDING = 10
_LEAST_WIDTH = 76
_ROW_GAP = 56
_MARGIN = 4
_HEAD = 7
_PORT = 10


def render(block: Diagram) -> str:
    parts, arrows, note = sketch(block.parts)
    if not parts:
        return ""
    names = {part["path"]: part["name"] for part in parts}
    drawings = "".join(_svg(parts, arrows, shape) for shape in _SHAPES)
    caption = "An arrow points at what a part imports; the thicker, the more imports."
    caption += " A dashed arrow points upwards." if 'class="arrow climbs"' in drawings else ""
    dotted = type_only(parts).intersection(arrow[:2] for arrow in arrows)
    caption += " A dotted arrow imports only types." if dotted else ""
    caption += f" Shown: {note}." if note else ""
    listed = "".join(
        f"<li><bdi>{text(names[source])}</bdi> uses <bdi>{text(names[target])}</bdi>: "
        f"{count(number, 'import')}{', types only' * ((source, target) in dotted)}</li>"
        for source, target, number in arrows
    )
    return (
        f'<figure class="diagram">{drawings}<figcaption>{text(caption)}</figcaption></figure>'
        '<details class="more"><summary>The arrows as a list</summary>'
        f'<ul class="bullets">{listed}</ul></details>'
    )


def _svg(parts: Sequence[Part], arrows: list[Arrow], shape: str) -> str:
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
    shapes, dotted = [], type_only(parts)
    for route in layout.routes:
        source, target, imports = route.arrow
        line, head = _arrow(route, layout.routes, height)
        thickness = 1 + 1.75 * math.log(max(imports, 1), most)
        dots = ' stroke-dasharray="1 4"' if (source, target) in dotted else ""
        shapes.append(
            f'<g class="arrow{" climbs" * route.climbs}" '
            f'data-ends="{numbers[source]} {numbers[target]}">'
            f"<title>{text(source)} uses {text(target)}: {count(imports, 'import')}</title>"
            f'<path d="{line}" stroke-width="{thickness:.1f}"{dots}/>'
            f'<polygon points="{head}"/></g>'
        )
    for part in parts:
        path = part["path"]
        box = _box(part, labels[path], layout.boxes[path], height)
        shapes.append(f'<g class="part" data-part="{numbers[path]}">{box}</g>')
    across = layout.width + 2 * _MARGIN
    down = layout.rows * (height + _ROW_GAP) - _ROW_GAP + 2 * _MARGIN
    return (
        f'<svg class="{shape}" role="img" aria-label="Which part imports which" '
        f'width="{across:.0f}" viewBox="-{_MARGIN} -{_MARGIN} {across:.0f} {down}">'
        f"{''.join(shapes)}</svg>"
    )


def _box(part: Part, lines: list[str], slot: Slot, height: int) -> str:
    top = slot.row * (height + _ROW_GAP)
    first = top + (height - len(lines) * _LINE) / 2 + 4
    rows = [*(("name", line) for line in lines), ("size", count(part["files"], "file"))]
    return (
        f'<title>{text(part["path"])}</title><rect x="{slot.x - slot.width / 2:.1f}" y="{top}" '
        f'width="{slot.width:.1f}" height="{height}" rx="6"/>'
    ) + "".join(
        f'<text class="{kind}" x="{slot.x:.1f}" y="{first + n * _LINE:.0f}">{text(line)}</text>'
        for n, (kind, line) in enumerate(rows)
    )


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
