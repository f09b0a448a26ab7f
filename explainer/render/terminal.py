"""The report for a terminal. Rich is given Text only, never a string that it would parse."""

import io
import re
import textwrap
from typing import Any

from rich.style import Style

from explainer.corpus.document import Document
from explainer.index.languages import language_of
from explainer.model.report import Source
from explainer.render import columns, prose, wording
from explainer.render.blocks import (
    Bars,
    Bullets,
    Calls,
    Claims,
    Diagram,
    Links,
    Prose,
    Table,
    Verbatim,
)
from explainer.render.text import inert, one_line
from explainer.render.view import View

_BAR = 12
_COLOURS = {"adopted": "green", "rejected": "red", "deferred": "yellow", "unresolved": "magenta"}


def render(view: View[Any], _: str | None = None, width: int = 80, colour: bool = False) -> str:
    report, page = view.report, _Page(width, colour)
    page.line(one_line(wording.title(report)), "bold")
    if subtitle := wording.subtitle(report):
        page.wrapped(one_line(subtitle), style="" if report.status == "complete" else "yellow")
    for block in view.blocks(brief=True):
        if isinstance(block, Diagram | Calls | Links):
            continue  # a table or the text says the same
        page.line("")
        if block.title:
            page.wrapped(one_line(block.title), style="bold")
        match block:
            case Claims():
                page.claims(block)
            case Prose():
                page.prose(block)
            case Table():
                page.table(block)
            case Bars():
                most = max((number for _, number in block.rows), default=0) or 1
                bars = Table("", ["", "", ""], wraps=False)
                for name, number in block.rows:
                    bars.rows.append([number, "█" * round(_BAR * number / most) or "▏", name])
                page.table(bars)
            case Bullets():
                for item in block.items:
                    page.wrapped(one_line(item), "- ", "  ")
            case Verbatim():
                page.line(inert(block.text))
    page.line("")
    for line in wording.footer(report):
        page.wrapped(one_line(line), style="dim")
    return page.text.getvalue()


class _Page:
    def __init__(self, width: int, colour: bool) -> None:
        self.text = io.StringIO()
        self._width, self._colour = max(width, 30), colour

    def line(self, text: str, style: str = "", prefix: str = "") -> None:
        styled = Style.parse(style).render(text) if style and self._colour else text
        print((prefix + styled).rstrip(), file=self.text)

    def wrapped(self, text: str, first: str = "", rest: str = "", style: str = "") -> None:
        for number, line in enumerate(columns.wrap(text, self._width - len(first))):
            self.line(line, style, rest if number else first)

    def claims(self, block: Claims) -> None:
        claims = block.claims
        if not claims:
            self.line("No claims.")
        for number, claim in enumerate(claims, 1):
            if number > 1 and not block.brief:
                self.line("")
            prefix = f"{number}.".ljust(len(str(len(claims))) + 2)
            indent = " " * len(prefix)
            self.wrapped(one_line(claim.text), prefix, indent, "" if block.brief else "bold")
            if doubt := wording.doubt(support := block.support.get(claim.id)):
                self.wrapped(one_line(doubt), indent + "! ", indent + "  ", "bold yellow")
            if labels := wording.labels(claim, support):
                colour = _COLOURS.get(str(claim.fields.get("outcome")), "dim" if support else "")
                self.wrapped(one_line(" · ".join(labels)), indent, indent, colour)
            for source in claim.sources:
                self.source(source, indent, block.brief)
            if successor := block.successors.get(claim.id):
                self.wrapped(one_line(wording.replacement(successor)), indent, indent, "yellow")
                for source in successor.sources:
                    self.source(source, indent, block.brief)

    def prose(self, block: Prose) -> None:
        numbering = prose.Numbering()
        for paragraph in numbering.paragraphs(block.claims):
            sentences = []
            for claim, sources in paragraph:
                caveat = wording.caveat(claim, support := block.support.get(claim.id))
                warns = "⚠ " if wording.doubt(support) else ""
                numbers = ",".join(str(number) for number, _ in sources) + wording.mark(support)
                sentences.append(
                    f"{claim.text} [{numbers}]" + (f" ({warns}{caveat})" if caveat else "")
                )
            self.wrapped(one_line(" ".join(sentences)))
            self.line("")
        if any(claim.id in block.support for claim in block.claims):
            self.wrapped(wording.MARKS, style="dim")
        width = len(str(len(numbering.sources))) + 3
        for number, source in numbering.sources.values():
            self.source(source, " " * width, brief=False, first=f"[{number}]".ljust(width))

    def source(self, source: Source, indent: str, brief: bool, first: str = "") -> None:
        self.line(
            one_line(source.place), "cyan", first or indent
        )  # unwrapped, so that it can be clicked
        if brief:
            return
        text = textwrap.dedent(inert(source.lines).expandtabs(4))
        if language_of(Document(source.path, "")):  # its line breaks and spaces have meaning
            for line in text.split("\n"):
                self.line(line, "dim", indent + "│ ")
            return
        if max(map(len, text.split("\n"))) > self._width - len(indent) - 2:
            text = re.sub(r"\n(?=[^\W\d]|[\[(])", " ", text)  # wrapped twice, prose is hard to read
        for line in text.split("\n"):
            self.wrapped(line, indent + "│ ", indent + "│ ", "dim")

    def table(self, table: Table) -> None:
        for number, (text, place) in enumerate(columns.lines(table, self._width)):
            if place:
                self.line(place, "cyan", text)
            else:
                self.line(text, "dim" if number == 0 and any(table.headers) else "")
