"""The report as GitHub-flavoured Markdown."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any
from urllib.parse import quote

from explainer.model.report import Claim, Source
from explainer.render import diagram, prose, wording
from explainer.render.blocks import (
    Bars,
    Block,
    Bullets,
    Calls,
    Claims,
    Diagram,
    Links,
    Page,
    Prose,
    Table,
    Verbatim,
)
from explainer.render.text import inert, one_line
from explainer.render.view import View

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SPECIAL = re.compile(r"[\\`*_\[\]<>&|~$#]")
# GitHub makes links of bare addresses, mentions and references, but not inside a code span.
_AUTOLINKED = re.compile(r"://|www\.|@|#\d|mailto:|xmpp:", re.IGNORECASE)


def render(view: View[Any], link_base: str | None) -> str:
    """`link_base` is put before each source's path: a relative folder or a permalink's start."""
    report = view.report
    parts = ["<!-- explainer report -->", f"# {_text(wording.title(report))}"]
    if subtitle := wording.subtitle(report):
        parts.append(f"**{_text(subtitle)}**")
    parts += _sections(view.blocks(), link_base)
    parts += ["---", "\\\n".join(map(_text, wording.footer(report)))]
    return "\n\n".join(parts) + "\n"


def page(page: Page, link_base: str | None) -> str:
    return "\n\n".join([f"# {_text(page.title)}", *_sections(page.blocks, link_base)]) + "\n"


def _sections(blocks: list[Block], base: str | None) -> Iterator[str]:
    numbering = prose.Numbering()
    for block in blocks:
        yield from [f"## {_sentence(block.title)}"] if block.title else []
        yield from (
            _prose(block, numbering, base) if isinstance(block, Prose) else [_block(block, base)]
        )


def _prose(block: Prose, numbering: prose.Numbering, base: str | None) -> Iterator[str]:
    listed = len(numbering.sources)
    for paragraph in numbering.paragraphs(block.claims):
        sentences = []
        for claim, sources in paragraph:
            caveat = wording.caveat(claim, support := block.support.get(claim.id))
            term = f"**{_text(str(claim.fields['term']))}:** " if claim.fields.get("term") else ""
            links = " ".join(
                _link(source, base, str(n).translate(_RAISED)) for n, source in sources
            )
            mark = wording.mark(support) if block.lists_sources else ""
            sentences.append(f"{term}{_sentence(claim.text)}&nbsp;{links}{mark}")
            sentences += (
                [f"**⚠ {_text(caveat)}**" if wording.doubt(support) else f"*({caveat})*"]
                if caveat
                else []
            )
        yield " ".join(sentences)
        if source := prose.shown_code(paragraph):
            yield _fenced(prose.dedented(source), re.sub(r"\W", "", source.path.rpartition(".")[2]))
    if block.lists_sources:
        yield from (
            [_text(wording.MARKS)] if any(c.id in block.support for c in block.claims) else []
        )
        for number, source in list(numbering.sources.values())[listed:]:
            yield f"{str(number).translate(_RAISED)} {_link(source, base)}"
            yield _fenced(prose.dedented(source), "text")


def _sentence(text: str) -> str:
    """As `_text`, but what stands between backticks is set as code."""
    written = [
        _code(piece)
        if is_code
        else " " * piece.startswith(" ")
        + _text(piece)
        + " " * (piece.endswith(" ") and piece != " ")
        for is_code, piece in prose.pieces(one_line(text).replace("``", "` `"))
    ]
    return "".join(written)


def _block(
    block: Bars | Claims | Table | Bullets | Verbatim | Diagram | Calls | Links, base: str | None
) -> str:
    match block:
        case Claims(timeline=True) if block.claims:
            return "\n\n".join(_timeline(block, base))
        case Claims():
            items = (_claim(n, claim, block, base) for n, claim in enumerate(block.claims, 1))
            return "\n\n".join(items) or "No claims."
        case Bullets():
            return "\n".join(f"- {_text(item)}" for item in block.items)
        case Verbatim():
            return _fenced(block.text, "text")
        case Bars():
            return _block(Table("", ["", "uses"], [[name, n] for name, n in block.rows]), base)
        case Diagram():
            drawn = _fenced(diagram.mermaid(block.parts), "mermaid")
            return f"{drawn}\n\n{diagram.PARTS_CAPTION}"
        case Calls():
            drawn = _fenced(diagram.mermaid_sequence(block.steps), "mermaid")
            return f"{drawn}\n\n{diagram.STEPS_CAPTION}"
        case Links():
            return "\n".join(f"- [{_text(title)}]({quote(file)})" for title, file in block.pages)
        case Table():
            rows = [
                [_text(header) for header in block.headers],
                ["---"] * len(block.headers),
                *([_cell(cell, base) for cell in row] for row in block.rows),
            ]
            return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _timeline(block: Claims, base: str | None) -> Iterator[str]:
    for year, of_year in groupby(block.claims, lambda claim: wording.held_on(claim)[:4]):
        yield f"## {_text(year) or 'No date'}"
        for day, claims in groupby(of_year, wording.held_on):
            yield from [f"### {_text(day)}"] if day else []
            for number, claim in enumerate(claims, 1):
                yield _claim(
                    number, replace(claim, fields=claim.fields | {"date": None}), block, base
                )


def _claim(number: int, claim: Claim, block: Claims, base: str | None) -> str:
    head = _text(claim.text)
    support, own = block.support.get(claim.id), wording.labels(claim)
    labels = [f"**{_text(label)}**" for label in own[:1]]
    labels += map(_text, wording.labels(claim, support)[len(labels) :])
    head += "\\\n" + " · ".join(labels) if labels else ""
    if doubt := wording.doubt(support):
        head += f"\\\n⚠ **{_text(doubt)}**"
    parts = [head]
    if block.brief:
        parts[0] += " " + ", ".join(_link(source, base) for source in claim.sources)
    else:
        parts += _sources(claim, base)
    if successor := block.successors.get(claim.id):
        parts += [f"*{_text(wording.replacement(successor))}*", *_sources(successor, base)]
    prefix = f"{number}. "
    indent = " " * len(prefix)
    lines = "\n\n".join(parts).split("\n")
    return prefix + "\n".join([lines[0], *(indent + line if line else "" for line in lines[1:])])


def _sources(claim: Claim, base: str | None) -> list[str]:
    return [
        f"{_link(source, base)}\n\n{_fenced(prose.dedented(source), 'text')}"
        for source in claim.sources
    ]


def _cell(cell: str | int | Source, base: str | None) -> str:
    if isinstance(cell, int):
        return f"{cell:,}"
    text = _link(cell, base) if isinstance(cell, Source) else _text(cell)
    return re.sub(r"(?<!\\)\|", r"\\|", text)  # a code span does not hide a pipe from a table


def _link(source: Source, base: str | None, label: str = "") -> str:
    label = label or _code(one_line(source.place))
    if base is None:
        return label
    target = quote(base, safe="/:%@", errors="replace") + quote(source.path, errors="replace")
    if source.locator is None:
        # GitHub shows line anchors in a rendered format only with ?plain=1.
        target += "?plain=1" if source.path.lower().endswith((".md", ".rst", ".adoc")) else ""
        to = "-" if "/-/blob/" in base else "-L"  # as GitLab and GitHub write a range
        target += f"#L{source.start}" + (f"{to}{source.end}" if source.end > source.start else "")
    return f"[{label}]({target})"


def _text(text: str) -> str:
    words = (
        _code(word) if _AUTOLINKED.search(word) else _SPECIAL.sub(r"\\\g<0>", word)
        for word in one_line(text).split(" ")
    )
    return re.sub(r"^(\d+(?=[.)])|(?=[-+=]))", r"\1\\", " ".join(words))  # would start a list


def _code(text: str) -> str:
    ticks = "`" * (_longest_run(text) + 1)
    space = " " if "`" in text else ""
    return f"{ticks}{space}{text}{space}{ticks}"


def _fenced(text: str, language: str) -> str:
    fence = "`" * max(3, _longest_run(text) + 1)
    return f"{fence}{language}\n{inert(text)}\n{fence}"


def _longest_run(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)
