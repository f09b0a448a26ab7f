"""Each kind of block as a section of the page."""

from itertools import groupby

from explainer.model.report import Report
from explainer.render.blocks import Bars, Block, Bullets, Claims, Diagram, Table, Verbatim
from explainer.render.html import claims, drawing, tables, timeline
from explainer.render.html.markup import element

_DROPPED = "dropped"


def render(report: Report, blocks: list[Block]) -> str:
    parts = []
    for are_charts, run in groupby(blocks, lambda block: isinstance(block, Bars)):
        sections = "\n".join(_section(report, block) for block in run)
        parts.append(f'<div class="charts">{sections}</div>' if are_charts else sections)
    return "\n".join(parts)


def dropped_anchor(blocks: list[Block]) -> str | None:
    return _DROPPED if any(map(_lists_dropped, blocks)) else None


def _lists_dropped(block: Block) -> bool:
    return isinstance(block, Bullets) and block.title.startswith("Dropped:")


def _section(report: Report, block: Block) -> str:
    # These stand under the heading of the term that they describe.
    is_minor = isinstance(block, Bars) or block.title == "Defined as"
    heading = element("h3" if is_minor else "h2", block.title) if block.title else ""
    opening = f'<section id="{_DROPPED}">' if _lists_dropped(block) else "<section>"
    return f"{opening}{heading}{_body(report, block)}</section>"


def _body(report: Report, block: Block) -> str:
    match block:
        case Claims() if report.task == "decisions" and block.claims is report.claims:
            return timeline.render(block, report.aside.get("filtered_out", []))
        case Claims():
            return claims.render(block)
        case Table():
            return tables.table(block)
        case Bars():
            return tables.bars(block)
        case Diagram():
            return drawing.render(block)
        case Verbatim():
            return element("pre", block.text)
        case Bullets():
            items = "".join(element("li", item) for item in block.items)
            return f'<ul class="bullets">{items}</ul>' if items else ""
