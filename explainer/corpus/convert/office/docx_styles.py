"""Resolves the formatting that the styles of a Word document give to its runs of text."""

import re
from collections.abc import Iterator

from explainer.corpus.convert import formatting
from explainer.corpus.convert.flow import count
from explainer.corpus.convert.office.package import (
    Element,
    Package,
    append,
    attribute,
    child,
    find_all,
    is_on,
    name_of,
    tag_beside,
    value,
)
from explainer.corpus.convert.office.prepared import LEAST_SHIFT

_Formats = dict[str, bool | str]

_UNSEEN = ("strike", "dstrike", "vanish")
_SHIFTS = {"b": "superscript", "i": "subscript"}
_MOST_ANCESTORS = 32  # this also ends a cycle
# A built-in style's id, for files that use one without defining it.
_HEADING = re.compile(r"heading ?([1-9])|title", re.IGNORECASE)


def set_value(parent: Element, name: str, text: str) -> None:
    """Gives `parent` a child that holds `text`, in place of any that it has."""
    if (element := child(parent, name)) is None:
        element = append(parent, name)
    element.set(tag_beside(parent, "val"), text)


class Styles:
    def __init__(self, package: Package) -> None:
        styles = [style for root in package.roots("styles") for style in find_all(root, "style")]
        self._styles = {attribute(style, "styleId"): style for style in styles}
        self._formats: dict[str, _Formats] = {}
        for name in self._styles:
            self._formats[name] = {}
            for style in reversed(list(self.chain(name))):
                self._formats[name] |= _formats(child(style, "rPr"))
        for root in package.roots("styles"):
            for properties in find_all(root, "rPr"):
                properties.clear()

    def chain(self, name: str) -> Iterator[Element]:
        for _ in range(_MOST_ANCESTORS):
            if (style := self._styles.get(name)) is None:
                return
            yield style
            name = value(style, "basedOn")

    def apply(self, root: Element, legacy: bool) -> None:
        """Leaves each run only the properties that matter, under the names that anydoc reports."""
        for paragraph in find_all(root, "p"):
            style = child(paragraph, "pPr/pStyle")
            heading = _HEADING.fullmatch(name := attribute(style, "val"))
            if style is not None and heading and child(paragraph, "pPr/outlineLvl") is None:
                set_value(style.getparent(), "outlineLvl", str(count(heading[1]) - 1))
            for run in find_all(paragraph, "r"):
                if next(run.iterancestors("{*}p")) is paragraph:  # and not a text box's
                    self._recode(run, self._formats.get(name, {}), legacy)

    def _recode(self, run: Element, inherited: _Formats, legacy: bool) -> None:
        properties = child(run, "rPr")
        styled = self._formats.get(value(properties, "rStyle"), {})
        formats = inherited | styled | _formats(properties)
        formats["strike"] = any(formats.get(name) for name in _UNSEEN)
        if not legacy and formatting.is_symbol_font(font := str(formats.get("font", ""))):
            for text in run.findall("{*}t"):
                text.text = formatting.from_symbol_font(text.text or "", font)
        if properties is not None:
            run.remove(properties)
        if names := [name for name in ("strike", *_SHIFTS) if formats.get(name)]:
            run.insert(0, properties := append(run, "rPr"))
            for name in names:
                append(properties, name)


def _formats(properties: Element | None) -> _Formats:
    formats: _Formats = {}
    for element in () if properties is None else properties:
        if (name := name_of(element)) in _UNSEEN:
            formats[name] = is_on(element)
        elif name == "vertAlign":
            formats |= {key: attribute(element, "val") == shift for key, shift in _SHIFTS.items()}
        elif name == "rFonts" and (
            font := attribute(element, "ascii") or attribute(element, "asciiTheme")
        ):
            formats["font"] = font
        elif name == "position":
            position = attribute(element, "val")
            if count(position.removeprefix("-"), 0) >= LEAST_SHIFT:
                formats["i" if position.startswith("-") else "b"] = True
    return formats
