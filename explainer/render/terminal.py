"""The report for a terminal. Rich is given Text only, never a string that it would parse."""

import io
import textwrap
from functools import cache
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.style import Style

from explainer.render import outline
from explainer.render.outline import Bullets, Claims, Table, Verbatim
from explainer.render.text import inert, one_line
from explainer.report import Report, Source

if TYPE_CHECKING:
    from rich.console import Console

_COLOURS = {"adopted": "green", "rejected": "red", "deferred": "yellow", "unresolved": "magenta"}
_GAP = "  "


def render(report: Report, width: int = 80, colour: bool = False) -> str:
    page = _Page(width, colour)
    page.line(one_line(outline.title(report)), "bold")
    if subtitle := outline.subtitle(report):
        page.wrapped(one_line(subtitle), style="" if report.status == "complete" else "yellow")
    for block in outline.blocks(report):
        page.line("")
        if block.title:
            page.wrapped(one_line(block.title), style="bold")
        match block:
            case Claims():
                page.claims(block)
            case Table():
                page.table(block)
            case Bullets():
                for item in block.items:
                    page.wrapped(one_line(item), "- ", "  ")
            case Verbatim():
                page.line(inert(block.text))
    page.line("")
    for line in outline.footer(report):
        page.wrapped(one_line(line), style="dim")
    return page.text.getvalue()


class _Page:
    def __init__(self, width: int, colour: bool) -> None:
        self.text = io.StringIO()
        self._width, self._colour = max(width, 30), colour

    def line(self, text: str, style: str = "", lead: str = "") -> None:
        styled = Style.parse(style).render(text) if style and self._colour else text
        print((lead + styled).rstrip(), file=self.text)

    def wrapped(self, text: str, first: str = "", rest: str = "", style: str = "") -> None:
        for number, line in enumerate(self._wrap(text, self._width - len(first))):
            self.line(line, style, rest if number else first)

    def claims(self, block: Claims) -> None:
        claims = block.claims
        if not claims:
            self.line("No claims.")
        for number, claim in enumerate(claims, 1):
            if number > 1 and not block.brief:
                self.line("")
            lead = f"{number}.".ljust(len(str(len(claims))) + 2)
            indent = " " * len(lead)
            self.wrapped(one_line(claim.text), lead, indent, "" if block.brief else "bold")
            if labels := outline.labels(claim):
                colour = _COLOURS.get(str(claim.fields.get("outcome")), "")
                self.wrapped(one_line(" · ".join(labels)), indent, indent, colour)
            for source in claim.sources:
                self.source(source, indent, block.brief)
            if successor := block.successors.get(claim.id):
                self.wrapped(one_line(outline.replacement(successor)), indent, indent, "yellow")
                for source in successor.sources:
                    self.source(source, indent, block.brief)

    def source(self, source: Source, indent: str, brief: bool) -> None:
        self.line(
            one_line(source.place), "cyan", indent
        )  # never wrapped, so that it can be clicked
        if brief:
            return
        for line in textwrap.dedent(inert(source.lines).expandtabs(4)).split("\n"):
            self.wrapped(line, indent + "│ ", indent + "│ ", "dim")

    def table(self, table: Table) -> None:
        """Prose wraps. A place never does: if the row is too wide, it goes on a line below."""
        rows = [[_cell(cell) for cell in row] for row in table.rows]
        columns = range(len(table.headers))
        rows = [[header.upper() for header in table.headers], *rows] if any(table.headers) else rows
        widths = [max((cell_len(row[c]) for row in rows), default=0) for c in columns]
        numeric = [any(isinstance(row[c], int) for row in table.rows) for c in columns]
        places = [c for c in columns if any(isinstance(row[c], Source) for row in table.rows)]
        below: list[int] = []
        prose = sum(min(widths[c], 30) + len(_GAP) for c in columns if c not in places)
        if prose + sum(widths[c] for c in places) > self._width:
            below = places
        kept = [c for c in columns if c not in below and widths[c]]
        flexible = [c for c in kept if c not in places and not numeric[c] and table.wraps]
        while flexible and sum(widths[c] + len(_GAP) for c in kept) - len(_GAP) > self._width:
            widest = max(flexible, key=lambda c: widths[c])
            if widths[widest] <= 8:
                break
            widths[widest] -= 1
        for number, row in enumerate(rows):
            is_header = number == 0 and any(table.headers)
            cells = {c: self._wrap(row[c], widths[c]) for c in kept}
            for index in range(max(map(len, cells.values()), default=0)):
                parts = []
                for c, lines in cells.items():
                    text = lines[index] if index < len(lines) else ""
                    padding = " " * (widths[c] - cell_len(text))
                    parts.append(padding + text if numeric[c] else text + padding)
                self.line(_GAP.join(parts).rstrip(), "dim" if is_header else "")
            for c in below:
                if row[c] and not is_header:
                    self.line(row[c], "cyan", "    ")

    def _wrap(self, text: str, width: int) -> list[str]:
        if cell_len(text) <= width:
            return [text]
        from rich.text import Text

        return [line.plain.rstrip() for line in Text(text).wrap(_console(), width)]


@cache
def _console() -> "Console":
    from rich.console import Console

    return Console(file=io.StringIO())


def _cell(cell: str | int | Source) -> str:
    if isinstance(cell, int):
        return f"{cell:,}"
    return one_line(cell.place if isinstance(cell, Source) else cell)
