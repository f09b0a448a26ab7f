"""Holds a file that has been rewritten for anydoc, and what the rewriting found out."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from explainer.corpus.convert.formatting import shifted

SLIDE = "\ufdd4"
"""Opens the paragraph that is put at the start of each slide."""

ROW = "\ufdd5"
"""Opens the cell that is added to each row of a sheet, and holds the row's number."""

CHART_TITLE = "\ufdd9"
"""Opens a chart's title, which anydoc makes bold though it is not raised."""

LEAST_SHIFT = 4
"""Half-points. A smaller change of position only lines the text up."""

COMMENTS = "comments are not read"
EMBEDDED = "embedded documents are not read"
HIDDEN_CELLS = "hidden sheets, rows and columns are not read"
TABS = "columns that are lined up with tabs are not kept"
TEXT_BOXES = "text boxes are not read"

_ROWS_BELOW_LABELS = 5


@dataclass
class Prepared:
    data: bytes
    remarks: set[str]
    sheets: list[str] = field(default_factory=list)
    """The names of a workbook's visible sheets."""
    margins: list[str] = field(default_factory=list)
    """Page headers and footers that could not be written into the file."""


def has_tabbed_table(paragraphs: Iterable[str]) -> bool:
    """Tells whether only tabs show in which column a value stands, under a row of labels."""
    rows = [[cell.strip() for cell in text.rstrip().split("\t")] for text in paragraphs]
    return any(
        "" in row[1:] and 1 < sum(map(bool, row)) < sum(map(bool, above)) > 2
        for at, row in enumerate(rows)
        for above in rows[max(0, at - _ROWS_BELOW_LABELS) : at]
    )


def recoded(text: str, bold: object, italic: object, strike: object = False) -> str:
    """Returns a run of a prepared file, in which bold means raised and italic means lowered."""
    if text.startswith(CHART_TITLE):
        return text[1:]
    return "" if strike else shifted(text, "raised" if bold else "lowered" if italic else None)
