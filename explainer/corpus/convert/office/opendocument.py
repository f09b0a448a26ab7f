"""Prepares an OpenDocument text or spreadsheet."""

import re
from collections.abc import Iterator

from lxml import etree

from explainer.corpus.convert import formatting
from explainer.corpus.convert.flow import count
from explainer.corpus.convert.office.package import (
    Element,
    Package,
    attribute,
    child,
    empty,
    find_all,
    name_of,
    tag_beside,
)
from explainer.corpus.convert.office.prepared import (
    COMMENTS,
    HIDDEN_CELLS,
    ROW,
    TABS,
    TEXT_BOXES,
    Prepared,
    has_tabbed_table,
    recoded,
)

_DRAW, _FO, _STYLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("drawing", "xsl-fo-compatible", "style", "text")
)
_UNSEEN = ("annotation", "ruby-text", "hidden-text", "binary-data", "number")
_UNSIGNED = re.compile(r"[^-−(]*?[1-9][^-−(]*")
_CELLS = ("{*}table-cell", "{*}covered-table-cell")


def prepare(data: bytes, legacy: bool) -> Prepared:
    package = Package(data)
    roots = package.roots("document-styles") + package.roots("document-content")
    sheets: list[str] = []
    for root in roots:
        for style in find_all(root, "text-properties"):
            _recode(style)
        if find_all(root, "annotation"):
            package.remarks.add(COMMENTS)
        etree.strip_elements(root, *(f"{{*}}{name}" for name in _UNSEEN), with_tail=False)
    for content in package.roots("document-content"):
        _accept_changes(content)
        if legacy:
            for frame in (formula.getparent() for formula in find_all(content, "object")):
                frame.tag = f"{_TEXT}span"
        else:
            _spell_symbols(content, roots)
        if (text := child(content, "body/text")) is not None:
            _unwrap(text, roots)
            if not legacy:
                _spell_form_fields(text)
                _spell_box_bullets(text, roots)
            for tab in find_all(text, "tab"):
                tab.text = "\t"
            if has_tabbed_table(map(_text, text.iterchildren("{*}p"))):
                package.remarks.add(TABS)
        for sheet in content.findall("{*}body/{*}spreadsheet/{*}table"):
            sheets += _prepare_sheet(sheet, roots, package.remarks)
    for root in roots if legacy else ():
        etree.strip_elements(root, "{*}outline-style")
    margins = [] if legacy else list(_margins(roots))
    return Prepared(package.pack(), package.remarks, sheets, margins)


def _paragraph(text: str) -> Element:
    paragraph = etree.Element(f"{_TEXT}p")
    paragraph.text = text
    return paragraph


def _text(element: Element) -> str:
    return "".join(element.itertext())


def _styles(roots: list[Element]) -> Iterator[Element]:
    return (style for root in roots for style in root.iter(f"{_STYLE}style"))


def _recode(style: Element) -> None:
    """Rewrites the properties that matter under the names that anydoc reports."""
    etree.strip_attributes(style, f"{_FO}font-weight", f"{_FO}font-style")
    if position := attribute(style, "text-position").partition(" ")[0]:
        is_lowered = position == "sub" or position.startswith("-")
        is_raised = not is_lowered and position.strip("0.%")
        style.set(f"{_FO}font-weight", "bold" if is_raised else "normal")
        style.set(f"{_FO}font-style", "italic" if is_lowered else "normal")
    is_struck = attribute(style, "text-line-through-type", "none") != "none"
    if is_struck or attribute(style, "display") == "none":
        style.set(f"{_STYLE}text-line-through-style", "solid")


def _is_struck(style: Element | None) -> bool:
    return attribute(style, "text-line-through-style", "none") != "none"


def _accept_changes(content: Element) -> None:
    """Removes deleted text that was left in place between two marks, as some writers leave it."""
    deletions = {attribute(found.getparent(), "id") for found in find_all(content, "deletion")}
    open_deletions: set[str] = set()
    for event, element in etree.iterwalk(content, ("start", "end")) if deletions else ():
        if name_of(element) == "change-start":
            open_deletions |= deletions & {attribute(element, "change-id")}
        elif name_of(element) == "change-end":
            open_deletions.discard(attribute(element, "change-id"))
        if open_deletions:
            setattr(element, "text" if event == "start" else "tail", None)


def _spell_symbols(content: Element, roots: list[Element]) -> None:
    faces = find_all(content, "font-face")
    families = {attribute(face, "name"): attribute(face, "font-family") for face in faces}
    fonts = {
        attribute(style, "name"): attribute(child(style, "text-properties"), "font-name")
        for style in _styles(roots)
    }
    for span in find_all(content, "span", "p"):
        is_cell = name_of(span) == "p" and name_of(span.getparent()) == "table-cell"
        name = attribute(span, "style-name") or attribute(span.getparent(), "style-name") * is_cell
        font = fonts.get(name, "")
        font = families.get(font, font)
        if span.text and formatting.is_symbol_font(font):
            span.text = formatting.from_symbol_font(span.text, font)


def _unwrap(text: Element, roots: list[Element]) -> None:
    """Rewrites the containers that anydoc passes over, or runs together, as ones that it reads."""
    for section in find_all(text, "section"):
        if attribute(section, "display") == "none":
            empty(section)
    for element in find_all(text, "numbered-paragraph", "table-index", "user-index"):
        element.tag = f"{_TEXT}section"
    for shape in list(text.iter(f"{_DRAW}*")):
        if name_of(shape) not in ("text-box", "image") and (inside := shape.findall(f"{_TEXT}*")):
            shape.tag = f"{_DRAW}frame"
            etree.SubElement(shape, f"{_DRAW}text-box").extend(inside)
    for drawing in text.findall(f"{_DRAW}*"):  # anchored to the page
        drawing.addprevious(paragraph := _paragraph(""))
        paragraph.append(drawing)
    levels = {"Title": "1"}
    for style in _styles(roots):
        inherited = levels.get(attribute(style, "parent-style-name"), "")
        levels.setdefault(
            attribute(style, "name"), attribute(style, "default-outline-level", inherited)
        )
    for paragraph in text.iter(f"{_TEXT}p"):
        if level := count(levels.get(attribute(paragraph, "style-name")), 0):
            paragraph.tag = f"{_TEXT}h"
            paragraph.set(f"{_TEXT}outline-level", str(level))
            paragraph.set(f"{_TEXT}is-list-header", "true")


def _spell_form_fields(text: Element) -> None:
    controls = {attribute(control, "id"): control for control in text.iterfind("{*}forms//*")}
    for place in text.iter(f"{_DRAW}control"):
        if (control := controls.get(attribute(place, "control"))) is None:
            continue
        if name_of(control) in ("checkbox", "radio"):
            state = attribute(control, "current-state", attribute(control, "current-selected"))
            value = f"{formatting.box(state in ('checked', 'true'))} {attribute(control, 'label')}"
        else:
            chosen = (o for o in control if attribute(o, "current-selected") == "true")
            value = attribute(control, "current-value") or attribute(next(chosen, None), "label")
        empty(place, f" {value} ")
    for field in find_all(text, "fieldmark", "fieldmark-start"):
        values = [(attribute(param, "name"), attribute(param, "value")) for param in field]
        if attribute(field, "type").endswith("FORMCHECKBOX"):
            empty(field, formatting.box(("Checkbox_Checked", "true") in values))
        elif entries := [value for name, value in values if name == "Dropdown_ListEntry"]:
            empty(field, "".join(entries[count(dict(values).get("Dropdown_Selected"), 0) :][:1]))


def _spell_box_bullets(text: Element, roots: list[Element]) -> None:
    boxes = {
        (attribute(level.getparent(), "name"), attribute(level, "level")): formatting.bullet_box(
            attribute(level, "bullet-char"), attribute(child(level, "text-properties"), "font-name")
        )
        for root in roots
        for level in find_all(root, "list-level-style-bullet")
    }
    for paragraph in text.iterfind(".//{*}list-item/{*}p[1]") if any(boxes.values()) else ():
        lists = list(paragraph.iterancestors("{*}list"))
        if lists and (box := boxes.get((attribute(lists[-1], "style-name"), str(len(lists))))):
            paragraph.text = f"{box} {paragraph.text or ''}"


def _margins(roots: list[Element]) -> Iterator[str]:
    """Yields the headers and footers of the page styles that the document uses."""
    pages = [page for root in roots for page in find_all(root, "master-page")]
    used = {attribute(style, "master-page-name") for style in _styles(roots)}
    styles = {attribute(style, "name"): style for style in _styles(roots[:1])}
    used |= {
        attribute(page, "next-style-name") for page in pages if attribute(page, "name") in used
    }
    for page in pages[:1] + [page for page in pages[1:] if attribute(page, "name") in used]:
        for part in (part for part in page if attribute(part, "display") != "false"):
            for field in find_all(part, "date", "time", "print-date", "sheet-name"):
                if attribute(field, "fixed") != "true":  # it shows the day on which it is opened
                    empty(field)
            for space in find_all(part, "s", "tab", "line-break"):
                space.text = " " if name_of(space) == "s" else "\t"
            for span in find_all(part, "span"):
                style = child(styles.get(attribute(span, "style-name")), "text-properties")
                bold, italic = attribute(style, "font-weight"), attribute(style, "font-style")
                looks = bold == "bold", italic == "italic", _is_struck(style)
                empty(span, recoded(_text(span), *looks))
            texts = map(_text, find_all(part, "p", "h"))
            label = formatting.HEADER if "header" in name_of(part) else formatting.FOOTER
            yield formatting.margin_line(label, "\t".join(texts).split("\t"))


def _prepare_sheet(sheet: Element, roots: list[Element], remarks: set[str]) -> list[str]:
    """Numbers the rows, writes dates in ISO form and drops what is hidden. Returns its name."""
    styles = {attribute(style, "name"): style for style in _styles(roots)}
    properties = child(styles.get(attribute(sheet, "style-name")), "table-properties")
    if attribute(properties, "display") == "false":
        remarks.add(HIDDEN_CELLS)
        sheet.getparent().remove(sheet)
        return []
    if any(shape.findall(f"{_TEXT}p") for shape in sheet.iter(f"{_DRAW}*")):
        remarks.add(TEXT_BOXES)
    hidden, column = list[range](), 0
    for element in find_all(sheet, "table-column"):
        start, column = column, column + count(attribute(element, "number-columns-repeated"))
        if attribute(element, "visibility", "visible") != "visible":
            hidden.append(range(start, column))
    number = 1
    for row in find_all(sheet, "table-row"):
        is_hidden, column = attribute(row, "visibility", "visible") != "visible", 0
        for cell in row.iterchildren(*_CELLS):
            style = child(styles.get(attribute(cell, "style-name")), "text-properties")
            is_unseen = is_hidden or any(column in columns for columns in hidden)
            if len(cell) and (is_unseen or _is_struck(style)):
                remarks.update([HIDDEN_CELLS] * is_unseen)
                empty(cell)
                etree.strip_attributes(cell, "{*}value-type")
            elif day := attribute(cell, "date-value"):
                cell[:] = [_paragraph(day.removesuffix("T00:00:00").replace("T", " "))]
            elif attribute(cell, "value").startswith("-") and _UNSIGNED.fullmatch(_text(cell)):
                cell[:] = [_paragraph(f"-{_text(cell)}")]  # only its colour shows the sign
            column += count(attribute(cell, "number-columns-repeated"))
        if any(len(cell) or attribute(cell, "value-type") for cell in row):
            row.insert(0, first := etree.Element(tag_beside(row, "table-cell")))
            first.append(_paragraph(f"{ROW}{number}"))
        elif len(row) and any(name_of(cell) == "covered-table-cell" for cell in row):
            row.insert(0, etree.Element(tag_beside(row, "table-cell")))
        number += count(attribute(row, "number-rows-repeated"))
    return [attribute(sheet, "name")]
