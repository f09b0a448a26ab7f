"""Reads the entries of glossaries, definition lists and glossary tables."""

import csv
import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from explainer.corpus.document import Document, per_document
from explainer.corpus.markup import readable, unescape
from explainer.runtime.resources import table
from explainer.tasks.terms.contexts import CODE_KINDS, expanded, markup_of
from explainer.tasks.terms.wording import wording

_LONGEST_NAME = 6  # words
_GLOSSARY = re.compile(wording()["glossary"], re.IGNORECASE)
_NOT_SHOWN = re.compile(
    r"</?\w[^<>]{0,200}>(?!`)|\{[#:][^{}]{0,200}\}|\(\(\([^()]{1,200}\)\)\)|(?<=`)\\ ?(?=\w)"
)
_DIRECTIVE = re.compile(r"^\.\. glossary::.*(?:\n(?:$|[ \t].*))*+|^[`:]++\{glossary\}", re.M)
_TEMPLATE = re.compile(r"\{[{%][^{}]{0,300}[%}]\}")
# Two words, or a script that has no spaces. "See X" only points to another entry.
_DEFINITION = re.compile(r"(?!See )(?:\S+ \S|.*[^\x00-\u2fff])")


class Entry(NamedTuple):
    names: list[str]
    body: str
    """The definition's first paragraph or cell, as it is written."""
    start: int
    term_end: int
    end: int
    """Offsets of the term's start and end, and of the end of the body or row."""
    in_glossary: bool
    is_title: bool = False
    """The term is the page's title, in its front matter."""


class _Row(NamedTuple):
    cells: list[str]
    start: int
    end: int


@per_document
def entries(document: Document) -> list[Entry]:
    """Returns the entries in order. Some may stand in code, which the caller has to rule out."""
    if document.kind in CODE_KINDS:
        return []
    found: dict[int, Entry] = {}
    for entry in (*_in_lists(document), *_in_tables(document)):
        if entry.names and _DEFINITION.match(shown(entry.body[:200])):
            found.setdefault(entry.start, entry)
    return [found[start] for start in sorted(found)]


def in_glossary(document: Document, offset: int) -> bool:
    """Says whether the file's path, or a heading or directive above `offset`, names a glossary."""
    return bisect_right(_glossary_edges(document), offset) % 2 == 1


def names_glossary(path_or_title: str) -> bool:
    return _GLOSSARY.search(path_or_title) is not None


def shown(text: str) -> str:
    """Returns the words that a reader sees, with … for what a template fills in."""
    text = re.sub(r":(pep|rfc):(?=`\d)", lambda role: f"{role[1].upper()} ", text)
    return " ".join(unescape(readable(_NOT_SHOWN.sub("", _TEMPLATE.sub("…", text)))).split())


def names_in(term: str) -> list[str]:
    """Reads `Single sign-on (SSO)`, `Wheel : format`, and several names on lines of their own."""
    lines = (shown(line.partition(" : ")[0]) for line in term.split("\n"))
    parts = (part for line in lines for part in re.split(r" \((?:or )?|\)$| / ", line))
    names = [name for part in parts if (name := part.strip(' "“”'))]
    is_sentence = any(n.count(" ") >= _LONGEST_NAME or n[-1] in ":,?!" for n in names)
    return [] if is_sentence else names


@per_document
def _glossary_edges(document: Document) -> list[int]:
    """Returns the offsets at which glossaries begin and end, in turns."""
    text = document.text
    if names_glossary(document.path):
        return [0]
    if not _GLOSSARY.search(text):
        return []
    starts = [0, *accumulate(len(line) + 1 for line in document.lines)]
    marks = [(starts[h.line - 1], h.level, h.title) for h in document.outline.headings]
    marks += [(m.start(), int(m[1]), m[2]) for m in re.finditer(r"<h([1-6])(.{0,200})", text)]
    # A directive ranks below any heading, and ends at the first line that is not indented.
    for block in _DIRECTIVE.finditer(text):
        marks.append((block.start(), 7, "glossary"))
        marks += [(block.end(), 7, "")] if block[0].startswith("..") else []
    edges: list[int] = []
    level = 0
    for start, rank, title in sorted(marks):
        if level and rank <= level:
            edges, level = [*edges, start], 0
        if not level and _GLOSSARY.search(title):
            edges, level = [*edges, start], rank
    return edges


def _in_lists(document: Document) -> Iterator[Entry]:
    for rule in _rules_for(document, "lists"):
        if rule.get("in_glossary") and not _glossary_edges(document):
            continue
        for match in _compiled(rule["pattern"]).finditer(document.text):
            start, is_title = match.start("term"), bool(rule.get("is_title"))
            inside = in_glossary(document, start)
            if (inside or not rule.get("in_glossary")) and not match["term"].endswith("."):
                names, body = names_in(match["term"]), match["body"]
                yield Entry(names, body, *match.span("term"), match.end("body"), inside, is_title)


def _in_tables(document: Document) -> Iterator[Entry]:
    for header, *rows in filter(None, _tables(document)):
        if column := _definition_column(document, header):
            for cells, start, end in (row for row in rows if len(row.cells) > column):
                term_end = start + len(cells[0])
                yield Entry(
                    names_in(cells[0]), cells[column].strip(), start, term_end + 1, end, True
                )


def _definition_column(document: Document, header: _Row) -> int | None:
    """Returns the column of definitions, if the table's header and place make it a glossary."""
    first, *others = (shown(cell[:200]).lower() for cell in header.cells)
    named = [
        n for n, title in enumerate(others, 1) if re.match(wording()["definition_columns"], title)
    ]
    has_terms = bool(re.fullmatch(f"(?:{wording()['term_columns']})s?", first))
    signs = has_terms + bool(named) + in_glossary(document, header.start)
    return [*named, 1][0] if signs >= 2 or names_glossary(document.path) else None


def _tables(document: Document) -> Iterator[list[_Row]]:
    if document.kind == "table":
        yield list(_csv_rows(document))
    for rule in _rules_for(document, "tables"):
        for block in _compiled(rule["table"]).finditer(document.text):
            rows: list[_Row] = []
            for row in _compiled(rule["row"]).finditer(document.text, *block.span()):
                cells = _compiled(rule["cell"]).split(row["cells"].rstrip())
                if cells[0].strip() or not rows:
                    rows.append(_Row(cells, row.start("cells"), row.start() + len(row[0].rstrip())))
                elif row.end() - rows[-1].start < 2000:
                    joined = [f"{a} {b}" for a, b in zip(rows[-1].cells, cells, strict=False)]
                    rows[-1] = _Row(joined, rows[-1].start, row.end())
            yield rows


def _csv_rows(document: Document) -> Iterator[_Row]:
    starts = [0, *accumulate(len(line) + 1 for line in document.lines)]
    delimiter = max(",;\t", key=document.text.partition("\n")[0].count)
    reader, done = csv.reader((line + "\n" for line in document.lines), delimiter=delimiter), 0
    with suppress(csv.Error):
        for cells in reader:
            if cells:
                yield _Row(cells, starts[done], starts[reader.line_num] - 1)
            done = reader.line_num


def _rules_for(document: Document, kind: str) -> list[dict[str, str]]:
    markup = markup_of(document)
    return [rule for rule in table("terms/entries")[kind] if markup in rule["markups"]]


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(expanded(pattern), re.MULTILINE)
