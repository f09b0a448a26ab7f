"""Tables whose sources open beneath their row, and bar charts."""

from explainer.model.report import Source
from explainer.render.blocks import Bars, Table
from explainer.render.html.excerpt import excerpt
from explainer.render.html.markup import element, text

Cell = str | int | Source


def table(block: Table) -> str:
    head = ""
    if any(block.headers):
        first = block.rows[0] if block.rows else []
        numeric = {column for column, cell in enumerate(first) if isinstance(cell, int)}
        cells = "".join(
            element("th", header, "number" if column in numeric else "")
            for column, header in enumerate(block.headers)
        )
        head = f"<thead><tr>{cells}</tr></thead>"
    rows = "\n".join(_row(row, block.headers) for row in block.rows)
    return f'<table class="rows">{head}<tbody>{rows}</tbody></table>'


def bars(block: Bars) -> str:
    most = max([1, *(number for _, number in block.rows)])
    # A width is an attribute in SVG, where in HTML it would be a style that the policy forbids.
    rows = "".join(
        f'<tr><th scope="row"><bdi>{text(name)}</bdi></th><td><svg aria-hidden="true">'
        f'<rect width="{max(100 * number / most, 1 if number else 0):.1f}%" height="100%" rx="2"/>'
        f'</svg></td><td class="number">{number:,}</td></tr>'
        for name, number in block.rows
    )
    return f'<table class="bars">{rows}</table>' if rows else '<p class="empty">None.</p>'


def _row(row: list[Cell], headers: list[str]) -> str:
    names = [*headers, *[""] * len(row)]
    cells = [_cell(cell, name) for cell, name in zip(row, names, strict=False)]
    if row and not any(headers) and isinstance(row[0], str) and row[0].isupper():
        cells[0] = f'<th scope="row">{text(row[0])}</th>'
    # A cell is too narrow for source lines. They get the next row, which the style sheet hides
    # while the cell's <details> is closed.
    excerpts = "".join(excerpt(cell) for cell in row if isinstance(cell, Source))
    beneath = f'<tr class="beneath"><td colspan="{len(row)}">{excerpts}</td></tr>'
    return f"<tr>{''.join(cells)}</tr>{beneath if excerpts else ''}"


def _cell(cell: Cell, header: str) -> str:
    if isinstance(cell, Source):
        place = element("span", cell.place, "place")
        return f'<td class="source"><details><summary>{place}</summary></details></td>'
    name = f' data-name="{text(header)}"' if header else ""
    if isinstance(cell, int):
        return f'<td class="number"{name}>{cell:,}</td>'
    return f'<td dir="auto"{name}>{text(cell)}</td>'
