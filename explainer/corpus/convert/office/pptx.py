"""Prepares a PowerPoint presentation."""

from itertools import combinations
from typing import NamedTuple

from lxml import etree

from explainer.corpus.convert import formatting
from explainer.corpus.convert.flow import count
from explainer.corpus.convert.office.drawings import prepare_drawings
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
_MOST_SHAPES = 100  # on one slide, whose places are compared
_SIDE_BY_SIDE = "text boxes that stand side by side are read one after another"


class _Box(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int


def prepare(data: bytes, legacy: bool) -> Prepared:
    package = Package(data)
    parts = ("presentation", "sldMaster", "sldLayout", "sld", "notes")
    prepare_drawings(package, *parts)
    for root in package.roots(*parts):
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
            if _order_shapes(shapes):
                package.remarks.add(_SIDE_BY_SIDE)
            if (footer := _footer(slide, package)) not in footers:
                footers.add(footer)
                _add_shape(shapes, footer)
            is_hidden = slide.get("show") in ("0", "false")
            _add_shape(shapes, f"{SLIDE}{number}" + ", hidden" * is_hidden)
    return Prepared(package.pack(), package.remarks)


def _order_shapes(shapes: Element) -> bool:
    """Sorts text that is stored out of order. Tells whether it stands in rows and columns."""
    boxes = {}
    for shape in shapes.iterchildren("{*}sp"):
        corner, size = child(shape, "spPr/xfrm/off"), child(shape, "spPr/xfrm/ext")
        if corner is not None and size is not None and _text(shape).strip():
            left, top = count(corner.get("x"), 0), count(corner.get("y"), 0)
            boxes[shape] = _Box(
                top, left, top + count(size.get("cy")), left + count(size.get("cx"))
            )
    pairs = list(combinations(list(boxes.values())[:_MOST_SHAPES], 2))
    if any(b.bottom <= a.top and b.left < a.right and a.left < b.right for a, b in pairs):
        places = [shapes.index(shape) for shape in boxes]
        children = list(shapes)
        for place, shape in zip(places, sorted(boxes, key=boxes.__getitem__), strict=True):
            children[place] = shape
        shapes[:] = children
    level = [(a, b) for a, b in pairs if a.top < b.bottom and b.top < a.bottom]
    return len({min(a, b).top for a, b in level if a.right <= b.left or b.right <= a.left}) > 1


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
