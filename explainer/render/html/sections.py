"""Each kind of block as a section of the page."""

from itertools import groupby

from explainer.render.blocks import Bars, Block, Bullets, Claims, Diagram, Table, Verbatim
from explainer.render.html import claims, drawing, tables, timeline
from explainer.render.html.markup import element


def render(blocks: list[Block]) -> str:
    parts = []
    for are_charts, run in groupby(blocks, lambda block: isinstance(block, Bars)):
        sections = "\n".join(map(_section, run))
        parts.append(f'<div class="charts">{sections}</div>' if are_charts else sections)
    return "\n".join(parts)


def _section(block: Block) -> str:
    is_minor = isinstance(block, Bars) or (isinstance(block, Claims) and block.minor)
    heading = element("h3" if is_minor else "h2", block.title) if block.title else ""
    anchor = f' id="{block.anchor}"' if isinstance(block, Bullets) and block.anchor else ""
    return f"<section{anchor}>{heading}{_body(block)}</section>"


def _body(block: Block) -> str:
    match block:
        case Claims(timeline=True):
            return timeline.render(block)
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
