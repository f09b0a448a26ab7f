"""Prepares a Word document."""

import re
from collections.abc import Iterator

from lxml import etree

from explainer.corpus.convert import formatting
from explainer.corpus.convert.flow import count
from explainer.corpus.convert.office.docx_numbering import make_bullets, write_numbers
from explainer.corpus.convert.office.docx_styles import Styles, set_value
from explainer.corpus.convert.office.drawings import prepare_drawings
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
    remove,
    tag_beside,
    value,
)
from explainer.corpus.convert.office.prepared import (
    COMMENTS,
    EMBEDDED,
    TABS,
    Prepared,
    has_tabbed_table,
    recoded,
)

_NOT_READ = {"commentReference": COMMENTS, "altChunk": EMBEDDED, "subDoc": EMBEDDED}
_NOT_READ |= {"OLEObject": EMBEDDED}
_DELETED = ("del", "moveFrom", "rt", "pPrChange", "rPrChange", "trPrChange", "tcPrChange")
_SYMBOL_CODE = re.compile("(?:[0-9a-cef][0-9a-f])?[2-9a-f][0-9a-f]|2[0-9a-f]{3}", re.IGNORECASE)
# A field that shows the day on which the file is opened or printed.
_TODAY = re.compile(r"\s*(?:DATE|TIME|PRINTDATE)\b", re.IGNORECASE)


def prepare(data: bytes, legacy: bool) -> Prepared:
    package = Package(data)
    styles = Styles(package)
    for root in package.roots("document", "footnotes", "endnotes", "hdr", "ftr"):
        package.remarks |= {_NOT_READ[name_of(found)] for found in find_all(root, *_NOT_READ)}
        _accept_changes(root)
        _unwrap(root)
        if legacy:
            _run_formulas_together(root)
        styles.apply(root, legacy)
        if not legacy:
            _spell_symbols(root)
            _spell_form_fields(root)
            _spell_drawn_fields(root)
        for element in find_all(root, "noBreakHyphen"):
            _make_text(element, "-")
    prepare_drawings(package)
    if not legacy:
        write_numbers(package, styles)
        for root in package.roots("document"):
            if has_tabbed_table(map(_with_tabs, root.iterfind("{*}body/{*}p"))):
                package.remarks.add(TABS)
            _add_margins(package, root)
    make_bullets(package)
    return Prepared(package.pack(), package.remarks)


def _with_tabs(paragraph: Element) -> str:
    """Returns a paragraph's text with its tabs, which anydoc turns into spaces."""
    parts = (part for run in paragraph.iterchildren("{*}r") for part in find_all(run, "t", "tab"))
    return "".join("\t" if name_of(part) == "tab" else part.text or "" for part in parts)


def _make_text(element: Element, text: str) -> None:
    element.tag = tag_beside(element, "t")
    empty(element, text)


def _accept_changes(root: Element) -> None:
    for element in find_all(root, *_DELETED, "showingPlcHdr"):
        parent = element.getparent()
        is_placeholder = name_of(element) == "showingPlcHdr" and is_on(element)
        if name_of(element) in ("del", "moveFrom") and name_of(parent.getparent()) == "pPr":
            # The paragraph's end is deleted, so it no longer has a number of its own.
            etree.strip_elements(parent.getparent(), "{*}numPr")
            set_value(append(parent.getparent(), "numPr"), "numId", "0")
        is_deleted_row = name_of(element) == "del" and name_of(parent) == "trPr"
        remove(parent.getparent() if is_placeholder or is_deleted_row else element)


def _unwrap(root: Element) -> None:
    """Frees content from the wrappers that anydoc does not look into."""
    for ruby in find_all(root, "ruby"):
        _make_text(ruby, "".join(text.text or "" for text in find_all(ruby, "t")))
    etree.strip_elements(root, "{*}sdtPr", "{*}sdtEndPr", "{*}proofErr")
    etree.strip_tags(root, "{*}sdt", "{*}sdtContent", "{*}customXml", "{*}ins", "{*}moveTo")
    # A text box would cut the sentence that it is anchored in, so it goes to the paragraph's end.
    for box in find_all(root, "txbxContent"):
        if (run := next(box.iterancestors("{*}r"), None)) is not None:
            drawing = next(above for above in box.iterancestors() if above.getparent() is run)
            append(run.getparent(), "r").append(drawing)
    for table in reversed(find_all(root, "tbl")):
        while name_of(parent := table.getparent()) in ("p", "r"):
            parent.addnext(table)


def _run_formulas_together(root: Element) -> None:
    for formula in find_all(root, "oMathPara", "oMath"):
        text = "".join(part.text or "" for part in find_all(formula, "t"))
        formula.tag = tag_beside(root, "r")
        empty(formula)
        append(formula, "t", text)


def _spell_symbols(root: Element) -> None:
    for symbol in find_all(root, "sym"):
        code = attribute(symbol, "char")
        character = chr(int(code, 16)) if _SYMBOL_CODE.fullmatch(code) else formatting.UNKNOWN
        _make_text(symbol, formatting.from_symbol_font(character, attribute(symbol, "font")))


def _spell_form_fields(root: Element) -> None:
    for form in find_all(root, "ffData"):
        if (box := child(form, "checkBox")) is not None:
            state = child(box, "checked")
            shown = formatting.box(is_on(child(box, "default") if state is None else state))
        elif (choices := child(form, "ddList")) is not None:
            default = count(value(choices, "default"), 0)
            chosen = count(value(choices, "result"), default)
            entries = find_all(choices, "listEntry")[chosen:]
            shown = attribute(entries[0], "val") if entries else ""
        else:
            continue
        field_start = form.getparent()
        field_start.addprevious(append(field_start.getparent(), "t", shown))


def _spell_drawn_fields(root: Element) -> None:
    """Writes the symbols and fractions that Word draws from a field's code alone."""
    for field in find_all(root, "fldSimple"):
        if not len(field) and (text := formatting.field_text(attribute(field, "instr"))):
            field.addnext(append(field, "r/t", text))
    code = ""
    for element in find_all(root, "instrText", "fldChar"):
        if attribute(element, "fldCharType") == "end" and (text := formatting.field_text(code)):
            element.addnext(append(element, "t", text))
        code = code + (element.text or "") if name_of(element) == "instrText" else ""


def _add_margins(package: Package, document: Element) -> None:
    """Writes each page header and footer at the start of the first section that shows it."""
    if (body := child(document, "body")) is None or not len(body):
        return
    parts, start, seen = package.related(document), body[0], {""}
    has_even = any(is_on(child(root, "evenAndOddHeaders")) for root in package.roots("settings"))
    for section in body.xpath("*[local-name()='sectPr'] | */*/*[local-name()='sectPr']"):
        is_shown = {"first": is_on(child(section, "titlePg")), "even": has_even}
        for name, label in (("header", formatting.HEADER), ("footer", formatting.FOOTER)):
            for link in find_all(section, f"{name}Reference"):
                part = parts.get(attribute(link, "id"))
                if part is not None and is_shown.get(attribute(link, "type"), True):
                    line = formatting.margin_line(label, list(_margin_paragraphs(part)))
                    if line not in seen and start is not None:
                        seen.add(line)
                        start.addprevious(append(body, "p/r/t", line))
        if section.getparent() is not body:
            start = section.getparent().getparent().getnext()


def _margin_paragraphs(part: Element) -> Iterator[str]:
    yield from (attribute(watermark, "string") for watermark in find_all(part, "textpath"))
    for field in find_all(part, "fldSimple"):
        if _TODAY.match(attribute(field, "instr")):
            remove(field)
    for paragraph in find_all(part, "p"):
        text, is_today = "", False
        for run in find_all(paragraph, "r"):
            is_own = next(run.iterancestors("{*}p")) is paragraph  # and not a text box's
            for element in run if is_own and not is_on(child(run, "rPr/strike")) else ():
                match name_of(element):
                    case "instrText" if _TODAY.match(element.text or ""):
                        is_today = True
                    case "fldChar" if attribute(element, "fldCharType") == "end":
                        is_today = False
                    case "t" if not is_today:
                        bold, italic = (is_on(child(run, f"rPr/{name}")) for name in "bi")
                        text += recoded(element.text or "", bold, italic)
                    case "tab" | "ptab" | "br":
                        text += "\t"
        yield from text.split("\t")
