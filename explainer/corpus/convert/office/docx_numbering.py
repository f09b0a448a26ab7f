"""Counts a Word document's automatic numbers.

anydoc counts each list apart, where Word has one counter for all the lists of one definition. A
list that was restarted or continued would get wrong numbers, so anydoc is left only the nesting.
"""

import re

from explainer.corpus.convert import formatting
from explainer.corpus.convert.flow import count
from explainer.corpus.convert.office.docx_styles import Styles, set_value
from explainer.corpus.convert.office.package import (
    Element,
    Package,
    append,
    attribute,
    child,
    find_all,
    is_on,
    value,
)

_LEVELS = 9
_STYLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_PLAIN_STYLES = ("", "bullet", "decimal", "decimalZero", "none")


def write_numbers(package: Package, styles: Styles) -> None:
    for numbering in package.roots("numbering"):
        for part in package.roots("document", "footnotes", "endnotes"):
            counter = _Counter(numbering, styles, package.remarks)
            for properties in part.findall(".//{*}p/{*}pPr"):
                if label := counter.next(properties):
                    text = f"{formatting.NUMBER}{label}{formatting.NUMBER} "
                    properties.addnext(append(properties, "r/t", text))


def make_bullets(package: Package) -> None:
    for numbering in package.roots("numbering"):
        for level in find_all(numbering, "lvl"):
            set_value(level, "numFmt", "bullet")


class _Counter:
    def __init__(self, numbering: Element, styles: Styles, remarks: set[str]) -> None:
        self._styles = styles
        self._remarks = remarks
        self._lists = {attribute(e, "numId"): e for e in numbering.iterchildren("{*}num")}
        definitions = list(numbering.iterchildren("{*}abstractNum"))
        linked = {value(e, "styleLink"): e for e in definitions if value(e, "styleLink")}
        self._definitions = {
            attribute(e, "abstractNumId"): linked.get(value(e, "numStyleLink"), e)
            for e in definitions
        }
        self._counts: dict[Element, dict[int, int]] = {}
        self._restarted: set[Element] = set()

    def next(self, properties: Element) -> str:
        """Returns the number of the paragraph with these properties, or "" if it has none."""
        chain = list(self._styles.chain(value(properties, "pStyle")))
        places = [properties, *(child(style, "pPr") for style in chain)]
        list_id, stated = (
            next(filter(None, (value(place, f"numPr/{name}") for place in places)), "")
            for name in ("numId", "ilvl")
        )
        entry = self._lists.get(list_id)
        definition = self._definitions.get(value(entry, "abstractNumId"))
        if entry is None or definition is None:
            return ""
        found = find_all(definition, "lvl") + find_all(entry, "lvl")
        levels = {count(attribute(level, "ilvl"), 0): level for level in found}
        by_style = {value(level, "pStyle"): at for at, level in levels.items()}
        bound = [by_style[n] for style in chain if (n := attribute(style, "styleId")) in by_style]
        # A level that names the paragraph's style outranks the level that the style names.
        is_bound = bound and not value(properties, "numPr/ilvl")
        depth = min(bound[0] if is_bound else count(stated, 0), _LEVELS - 1)
        counts = self._counts.setdefault(definition, {})
        self._advance(counts, levels, depth)
        for override in entry.iterchildren("{*}lvlOverride"):
            is_due = (
                count(attribute(override, "ilvl"), 0) == depth and override not in self._restarted
            )
            if is_due and (start := value(override, "startOverride")):
                self._restarted.add(override)
                counts[depth] = count(start)
        if value(levels.get(depth), "numFmt") not in (*_STYLES, *_PLAIN_STYLES):
            self._remarks.add("some automatic numbers, such as ordinals, are shown as plain digits")
        return _label(counts, levels, depth)

    def _advance(self, counts: dict[int, int], levels: dict[int, Element], depth: int) -> None:
        for at in range(_LEVELS):
            if at <= depth and at not in counts:
                counts[at] = count(value(levels.get(at), "start"), 0)
            elif at == depth:
                counts[at] += 1
            elif at > depth and depth < count(value(levels.get(at), "lvlRestart"), _LEVELS):
                counts.pop(at, None)


def _label(counts: dict[int, int], levels: dict[int, Element], depth: int) -> str:
    def written(place: re.Match[str]) -> str:
        at = int(place[1]) - 1
        style, number = value(levels.get(at), "numFmt"), counts.get(at, 0)
        if style in ("none", "bullet"):
            return ""
        if style == "decimalZero":
            return f"{number:02}"
        is_legal = is_on(child(levels.get(depth), "isLgl"))
        return formatting.list_number(number, "1" if is_legal else _STYLES.get(style, "1"))

    if value(levels.get(depth), "numFmt") == "bullet":
        font = attribute(child(levels.get(depth), "rPr/rFonts"), "ascii")
        return formatting.bullet_box(value(levels.get(depth), "lvlText"), font)
    pattern = attribute(
        child(levels.get(depth), "lvlText"), "val", f"%{depth + 1}." * (depth in levels)
    )
    return re.sub(r"%([1-9])", written, pattern).strip()
