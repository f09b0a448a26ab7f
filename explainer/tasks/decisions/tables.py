"""Reads the rows of pipe tables and of CSV and TSV files, for the dates and the offline rules."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from explainer.corpus.document import Document, per_document

Row = tuple[int, list[str]]
"""A row's first line, and its cells."""

_BAR = re.compile(r"(?<!\\)\|")


@per_document
def read_tables(document: Document) -> list[list[Row]]:
    """Returns each table's rows, its header first."""
    if document.kind == "table":
        return [rows] if (rows := list(_delimited(document.lines))) else []
    lines = enumerate((line.strip() for line in document.outline.prose), 1)
    tables = (
        [(n, _BAR.split(x[1:].removesuffix("|"))) for n, x in run if x.strip("|-=: +")]
        for is_table, run in groupby(lines, key=lambda line: line[1].startswith("|"))
        if is_table
    )
    return [rows for rows in tables if rows]


def _delimited(lines: list[str]) -> Iterator[Row]:
    delimiter = max(",;\t", key="".join(lines[:1]).count)
    reader, line = csv.reader((f"{text}\n" for text in lines), delimiter=delimiter), 1
    with suppress(csv.Error):  # A cell of over 128 KB is data, not minutes.
        for cells in reader:
            if sum(map(bool, cells)) > 1:
                yield line, cells
            line = reader.line_num + 1
