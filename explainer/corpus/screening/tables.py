"""Finds secrets in the columns and rows of CSV files, pipe tables and SQL `INSERT` statements."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from explainer.corpus.screening.literals import Span, quoted_at, secret_at, secret_in
from explainer.corpus.screening.names import Name, secret_name
from explainer.corpus.screening.words import listed, words_of

_HEADING = 60  # characters
_SEPARATED = re.compile(
    r"""(?:[\w "-]{1,60}([,;\t])(?! ))(?:[\w "-]{0,60}\1(?! ))*+[\w "-]{1,60}"""
)
_INSERT = re.compile(r"into\s+\S{1,100}?\s*\(([^()]{1,2000})\)\s*values\s*(?=\()", re.IGNORECASE)
_SQL_CELL = re.compile(
    r"\s*+((?:'(?:\\.|[^'\\])*+'|\([^()]*+\)|[^,()']++){0,20}+)(,|\)(?:\s*,\s*\()?)"
)


def in_rows(text: str, names: list[Span], suffix: str) -> Iterator[Span]:
    """Yields the secrets of each table in which one of `names` stands."""
    if suffix in (".csv", ".tsv", ".psv"):
        sample = text[:4000]
        delimiter = max("\t;,|", key=lambda d: sum(d in line for line in sample.split("\n")))
        yield from _secrets(text, _rows(text, 0, len(text), delimiter))
        return
    done = 0
    for at, _ in names:
        if at < done:
            continue
        start = text.rfind("\n", 0, at) + 1
        end = text.find("\n", at) % (len(text) + 1)
        separated = _SEPARATED.fullmatch(text, start, end)
        if separated or text.find("|", start, end) >= 0:
            delimiter = separated[1] if separated else "|"
            while start > done + 1:
                above = text.rfind("\n", 0, start - 1) + 1
                if delimiter not in text[above:start]:
                    break
                start = above
            below = re.compile(rf"(?:\n(?:[^\n{delimiter}]*+[{delimiter}].*|\+[-=+]+))*+")
            end = lines.end() if (lines := below.match(text, end)) else end
            if text.find("\n", start, end) >= 0 or text.startswith("|", start):
                yield from _secrets(text, _rows(text, start, end, delimiter))
        done = end


def in_inserts(text: str) -> Iterator[Span]:
    at = 0
    while insert := _INSERT.search(text, at):
        names = [secret_name(column.strip()[:_HEADING]) for column in insert[1].split(",")]
        at, column = insert.end() + 1, 0
        while any(names) and (cell := _SQL_CELL.match(text, at)):
            name = names[column] if column < len(names) else None
            quote = text.find("'", *cell.span(1))  # also inside `md5('…')`
            if name and quote >= 0 and (literal := quoted_at(text, quote)):
                yield from secret_in(text, literal.start, literal.end, name, True)
            at, column = cell.end(), column + 1 if cell[2] == "," else 0
            if cell[2] == ")":
                break


def _secrets(text: str, rows: Iterable[list[Span]]) -> Iterator[Span]:
    """Yields the secrets below a heading that names one, and beside a label that does."""
    columns: dict[int, tuple[Name, bool]] = {}
    values: set[int] = set()
    widest = 0
    for row in rows:
        filled = {n: span for n, span in enumerate(row) if text[slice(*span)].strip("-:= ")}
        # A title may stand above the headings, in a row with fewer cells.
        width = len({text[slice(*span)] for span in filled.values()})  # a merged cell counts once
        is_heading = width > widest
        if is_heading and widest < 2:
            columns.clear()
        widest = max(widest, width)
        label: Name | None = None
        for position, (n, span) in enumerate(filled.items()):
            cell = text[slice(*span)]
            if n in columns and (found := list(_cell(text, span, *columns[n]))):
                yield from found
            elif name := _heading(cell):
                if n in columns:  # the headings are repeated, or the password is "password"
                    continue
                label, given = name, not is_heading and len(filled) == 2
                if n + 1 in filled and (found := list(_cell(text, filled[n + 1], name, given))):
                    yield from found
                elif is_heading or position:  # a sheet may hold a second table further down
                    columns[n] = name, is_heading
            elif is_heading and cell.lower() in listed("value_fields"):
                values.add(n)
            elif label and n in values:
                yield from _cell(text, span, label, True)


def _heading(cell: str) -> Name | None:
    """Reads "Password (admin)" and "Password for the router" as "Password"."""
    if len(cell) > _HEADING:
        return None
    words = words_of(cell.partition("(")[0])
    end = next((n for n, word in enumerate(words) if word in listed("prepositions")), len(words))
    return secret_name(cell if " " not in cell else " ".join(words[:end])) if end <= 4 else None


def _cell(text: str, span: Span, name: Name, given: bool) -> Iterator[Span]:
    if whole := list(secret_in(text, *span, name, given)):
        yield from whole
    elif " " in text[slice(*span)]:  # a remark may follow the secret
        yield from (s for s in secret_at(text, span[0], name, False, word=True) if s[1] <= span[1])


def _rows(text: str, start: int, end: int, delimiter: str) -> Iterator[list[Span]]:
    row: list[Span] = []
    for cell in _cells(delimiter).finditer(text, start, end):
        first, last = cell.span("quoted" if cell["quoted"] is not None else "plain")
        value = text[first:last]
        marks = " *`" if delimiter == "|" and value.strip()[:1] in ("*", "`") else " "
        first += len(value) - len(value.lstrip(marks))
        row.append((first, first + len(value.strip(marks))))
        if cell["end"] != delimiter:
            yield row
            row = []


@cache
def _cells(delimiter: str) -> re.Pattern[str]:
    inside = r'[^"\n]' if delimiter == "|" else '[^"]'
    return re.compile(
        rf'(?: *+"(?P<quoted>(?:{inside}|""){{0,4000}}+)" *+'
        rf"|(?P<plain>(?:\\\||[^\n{delimiter}])*+))(?P<end>[\n{delimiter}]|\Z)"
    )
