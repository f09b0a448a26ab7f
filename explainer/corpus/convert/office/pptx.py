"""Prepares a PowerPoint presentation."""

from lxml import etree

from explainer.corpus.convert import formatting
from explainer.corpus.convert.office.package import (
    Element,
    Package,
    append,
    attribute,
    child,
    find_all,
    name_of,
)
from explainer.corpus.convert.office.prepared import COMMENTS, EMBEDDED, SLIDE, Prepared

_DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/main}"


def prepare(data: bytes, legacy: bool) -> Prepared:
    package = Package(data)
    parts = ("presentation", "sldMaster", "sldLayout", "sld", "notes")
    for root in package.roots(*parts):
        for properties in find_all(root, "rPr", "defRPr"):
            _recode(properties)
        for bullet in root.iterfind(".//{*}p/{*}pPr/{*}buChar"):
            font = attribute(child(properties := bullet.getparent(), "buFont"), "typeface")
            box = formatting.bullet_box(bullet.get("char", ""), font)
            if box and child(properties.getparent(), "r") is not None:
                properties.addnext(append(properties, "r/t", f"{box} "))
    if any(map(len, package.roots("cmLst"))):
        package.remarks.add(COMMENTS)
    footers: set[str] = {""}
    for presentation in package.roots("presentation"):
        slides = package.related(presentation)
        for number, entry in enumerate(presentation.iterfind("{*}sldIdLst/{*}sldId"), 1):
            link = next((value for key, value in entry.items() if key.endswith("}id")), "")
            slide = slides.get(link)
            if slide is None or (shapes := child(slide, "cSld/spTree")) is None:
                package.remarks.add(f"slide {number} is damaged")
                continue
            if find_all(slide, "oleObj"):
                package.remarks.add(EMBEDDED)
            if (footer := _footer(slide, package)) not in footers:
                footers.add(footer)
                _add_shape(shapes, footer)
            is_hidden = slide.get("show") in ("0", "false")
            _add_shape(shapes, f"{SLIDE}{number}" + ", hidden" * is_hidden)
    return Prepared(package.pack(), package.remarks)


def _recode(properties: Element) -> None:
    """Rewrites raised and lowered text as bold and italic, and spells out symbols."""
    baseline = properties.get("baseline", "0").strip("0.%")
    properties.set("b", str(int(bool(baseline) and not baseline.startswith("-"))))
    properties.set("i", str(int(baseline.startswith("-"))))
    if (text := child(properties.getparent(), "t")) is not None and text.text:
        font, symbols = (attribute(child(properties, n), "typeface") for n in ("latin", "sym"))
        if formatting.is_symbol_font(font):
            text.text = formatting.from_symbol_font(text.text, font)
        text.text = formatting.from_private_codes(text.text, symbols)


def _footer(slide: Element, package: Package) -> str:
    """Returns the slide's footer, with the fixed text that its layout and master put on it."""
    texts, part = list[str](), slide
    for name in ("sldLayout", "sldMaster"):
        below = [found for found in package.related(part).values() if name_of(found) == name]
        if not below or part.get("showMasterSp") in ("0", "false"):
            break
        part = below[0]
        texts += (_text(s) for s in find_all(part, "sp") if child(s, "nvSpPr/nvPr/ph") is None)
    for shape in find_all(slide, "sp"):
        if attribute(child(shape, "nvSpPr/nvPr/ph"), "type") in ("ftr", "dt"):
            texts.append(_text(shape))
    return formatting.margin_line(formatting.FOOTER, texts)


def _text(shape: Element) -> str:
    """Leaves out fields, which show the slide's number or the day on which it is opened."""
    lines = find_all(shape, "p")
    return " ".join("".join(t.text or "" for t in line.iterfind("{*}r/{*}t")) for line in lines)


def _add_shape(shapes: Element, text: str) -> None:
    shape = append(shapes, "sp/txBody")
    append(etree.SubElement(shape[0], f"{_DRAWING}p"), "r/t", text)
    shapes.insert(0, shape)
