"""The report's rows, for a spreadsheet."""

import csv
import io
import re
from typing import Any

from explainer.render.text import inert
from explainer.render.view import View

# Spreadsheets run a cell that starts like this, also in its full-width form.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_TALLY = re.compile(r"\d{1,3}(?: ?[-/:] ?\d{1,3}){1,2}")  # they would take 5-2 for a date


def render(view: View[Any], _: str | None) -> str:
    out = io.StringIO()
    out.write("\ufeff")  # without it, Excel does not read UTF-8
    # All quoted, so that where the separator is `;` no cell can begin inside one of ours.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_cell(value) for value in row] for row in view.rows())
    return out.getvalue()


def _cell(value: object) -> object:
    if value is None or isinstance(value, int | float):
        return value
    text = inert(", ".join(map(str, value)) if isinstance(value, list) else str(value))
    if _TALLY.fullmatch(text):
        return re.sub("[-/:]", "–", text)
    return "'" + text if _FORMULA.match(text) else text
