"""The report's rows, for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator

from explainer.model.report import Report
from explainer.render.text import inert

# Spreadsheets run a cell that starts like this, also in its full-width form.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_TALLY = re.compile(r"\d{1,3}(?: ?[-/:] ?\d{1,3}){1,2}")  # they would take 5-2 for a date


def render(report: Report) -> str:
    out = io.StringIO()
    out.write("\ufeff")  # without it, Excel does not read UTF-8
    # All quoted, so that where the separator is `;` no cell can begin inside one of ours.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_cell(value) for value in row] for row in _rows(report))
    return out.getvalue()


def _rows(report: Report) -> Iterator[list[object]]:
    if report.task == "files":
        names = ["path", "state", "reason", "bytes", "tokens", "digest"]
        yield list(names)
        yield from ([getattr(file, name) for name in names] for file in report.coverage.files)
    elif "checks" in report.details:
        names = ["claim", "text", "state", "path", "start", "end"]
        yield [*names, "now"]
        for check in report.details["checks"]:
            now = check["now"] and f"{check['now']['path']}:{check['now']['start']}"
            yield [*(check[name] for name in names), now]
    elif "occurrences" in report.details:
        names = ["term", "form", "path", "line", "column", "context"]
        yield list(names)
        yield from ([found[name] for name in names] for found in report.details["occurrences"])
    else:
        names = list(dict.fromkeys(name for claim in report.claims for name in claim.fields))
        yield ["id", "text", "basis", *names, "sources", "quotes"]
        for claim in report.claims:
            places = "\n".join(source.place for source in claim.sources)
            quotes = "\n".join(" ".join(source.lines.split()) for source in claim.sources)
            yield [claim.id, claim.text, claim.basis, *map(claim.fields.get, names), places, quotes]


def _cell(value: object) -> object:
    if value is None or isinstance(value, int | float):
        return value
    text = inert(", ".join(map(str, value)) if isinstance(value, list) else str(value))
    if _TALLY.fullmatch(text):
        return re.sub("[-/:]", "–", text)
    return "'" + text if _FORMULA.match(text) else text
