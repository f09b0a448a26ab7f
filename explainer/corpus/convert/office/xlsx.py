"""Prepares an Excel workbook."""

import re
from collections.abc import Iterator
from string import ascii_uppercase

from explainer.corpus.convert import formatting
from explainer.corpus.convert.flow import count
from explainer.corpus.convert.office.package import (
    Element,
    Package,
    append,
    attribute,
    child,
    empty,
    find_all,
    is_on,
    name_of,
    value,
)
from explainer.corpus.convert.office.prepared import (
    COMMENTS,
    EMBEDDED,
    HIDDEN_CELLS,
    ROW,
    TEXT_BOXES,
    Prepared,
)
from explainer.corpus.document import Unreadable

_SHIFTS: dict[str, formatting.Shift] = {"superscript": "raised", "subscript": "lowered"}
_COLUMN = re.compile(r"[A-Z]+")
_MARGIN_CODE = re.compile(r'&(?:S.*?(?:&S|$)|"[^"]*"|K[\w+-]{6}|\d+|[^&])')
# A number format that shows a negative number by its colour alone.
_RED_NEGATIVE = re.compile(r"(?i)^[^;<>]*;\[red\](?:[_*].)*+(?=(?:\[.*?\]|_.|[^-(;])*+(?:;|$))")
# The built-in date formats of Chinese, Japanese, Korean and Thai, which anydoc shows as numbers.
_LOCAL_DATES, _DATE = {*range(27, 32), 36, *range(50, 55), 57, 58, *range(71, 75), 81}, "14"
_NO_RESULTS = "some formulas have no saved result; open it in a spreadsheet program and save it"


def prepare(data: bytes, legacy: bool) -> Prepared:
    if not data.startswith(b"PK"):
        raise Unreadable("an old binary workbook under a newer name; save it as .xlsx")
    package = Package(data)
    if package.roots("comments", "ThreadedComments"):
        package.remarks.add(COMMENTS)
    if any(find_all(drawing, "t") for drawing in package.roots("wsDr")):
        package.remarks.add(TEXT_BOXES)
    if package.roots("chartSpace"):
        package.remarks.add("charts are not read")
    for root in package.roots("sst", "worksheet"):
        for string in {run.getparent() for run in find_all(root, "r")}:
            text = formatting.spell_shifts("".join(map(_run_text, string.findall("{*}r"))))
            empty(string)
            append(string, "t", text)
    for style in (s for root in package.roots("styleSheet") for s in find_all(root, "numFmt")):
        style.set("formatCode", _RED_NEGATIVE.sub(r"\g<0>-", style.get("formatCode", "")))
    fonts = [font for root in package.roots("styleSheet") for font in root.iterfind("{*}fonts/*")]
    formats = [f for root in package.roots("styleSheet") for f in root.iterfind("{*}cellXfs/*")]
    for cell_format in formats:
        if count(cell_format.get("numFmtId")) in _LOCAL_DATES:
            cell_format.set("numFmtId", _DATE)
    font_of = {
        str(style): font
        for style, cell_format in enumerate(formats)
        for font in fonts[count(cell_format.get("fontId"), 0) :][:1]
        if is_on(child(font, "strike")) or formatting.is_symbol_font(value(font, "name"))
    }
    strings = [string for root in package.roots("sst") for string in root]
    names, margins = list[str](), list[str]()
    for workbook in package.roots("workbook"):
        parts = package.related(workbook)
        for entry in find_all(workbook, "sheet"):
            if entry.get("state", "visible") != "visible":
                package.remarks.add(HIDDEN_CELLS)
                continue
            names.append(entry.get("name", ""))
            if (sheet := parts.get(attribute(entry, "id"))) is not None:
                _apply_fonts(sheet, font_of, strings)
                package.remarks |= _losses(sheet)
                margins += _margins(sheet)
                _number_rows(sheet)
    return Prepared(package.pack(), package.remarks, names, margins)


def _run_text(run: Element) -> str:
    properties, text = child(run, "rPr"), run.findtext("{*}t", "")
    if formatting.is_symbol_font(font := value(properties, "rFont")):
        text = formatting.from_symbol_font(text, font)
    shift = _SHIFTS.get(value(properties, "vertAlign"))
    return "" if is_on(child(properties, "strike")) else formatting.shifted(text, shift)


def _apply_fonts(sheet: Element, font_of: dict[str, Element], strings: list[Element]) -> None:
    """Empties the cells that are struck out, and spells out those in a symbol font."""
    for cell in find_all(sheet, "c") if font_of else ():
        if (font := font_of.get(cell.get("s", "0"))) is None:
            continue
        if is_on(child(font, "strike")):
            empty(cell)
        elif cell.get("t") in ("s", "str", "inlineStr") and len(cell):
            stored = cell.findtext("{*}v") or cell.findtext("{*}is/{*}t", "")
            text = strings[int(stored)].findtext("{*}t", "") if cell.get("t") == "s" else stored
            _set_text(cell, formatting.from_symbol_font(text, value(font, "name")))


def _set_text(cell: Element, text: str) -> None:
    empty(cell)
    cell.set("t", "inlineStr")
    append(cell, "is/t", text)


def _margins(sheet: Element) -> Iterator[str]:
    for margin in sheet.iterfind("{*}headerFooter/*"):
        name = name_of(margin)
        switch = {"first": "differentFirst", "even": "differentOddEven"}.get(name[:-6])
        if not switch or margin.getparent().get(switch) in ("1", "true"):
            label = formatting.HEADER if name.endswith("Header") else formatting.FOOTER
            parts = re.split("&[LCR]", (margin.text or "").replace("&&", "\0"))
            texts = [_MARGIN_CODE.sub("", part).replace("\0", "&") for part in parts]
            yield formatting.margin_line(label, texts)


def _losses(sheet: Element) -> set[str]:
    formulas = (formula.getparent() for formula in find_all(sheet, "f"))
    cells = (cell for cell in formulas if cell.tag.endswith("}c") and cell.get("t") != "str")
    found = {
        HIDDEN_CELLS: any(e.get("hidden") in ("1", "true") for e in find_all(sheet, "row", "col")),
        EMBEDDED: find_all(sheet, "oleObject"),
        _NO_RESULTS: any(not cell.findtext("{*}v") for cell in cells),
    }
    return {remark for remark, is_found in found.items() if is_found}


def _number_rows(sheet: Element) -> None:
    """Writes each row's number in a new last column, since anydoc leaves rows out."""
    rows = [row for row in find_all(sheet, "row") if row.getparent().tag.endswith("sheetData")]
    places = [cell.get("r", "") for row in rows for cell in row if len(cell)]
    places += [merged.get("ref", "") for merged in find_all(sheet, "mergeCell")]
    columns = set(_COLUMN.findall(" ".join(places)))
    unnamed = max((len(row) for row in rows if len(row) and row[-1].get("r") is None), default=0)
    last = max([unnamed, *map(_column_number, columns)]) + 1
    for hidden in find_all(sheet, "col"):
        if count(hidden.get("min")) >= last:
            hidden.set("hidden", "0")
        hidden.set("max", str(min(count(hidden.get("max")), last - 1)))
    number = 0
    for row in rows:
        number = count(row.get("r"), number + 1)
        if any(map(len, row)):
            cell = append(row, "c")
            cell.set("r", f"{formatting.list_number(last, 'A')}{number}")
            _set_text(cell, f"{ROW}{number}")


def _column_number(letters: str) -> int:
    return sum((ascii_uppercase.index(c) + 1) * 26**at for at, c in enumerate(reversed(letters)))
