"""Prepares the DrawingML text of slides, charts and diagrams, in whichever kind of document."""

import re
from contextlib import suppress
from datetime import date, timedelta

from explainer.corpus.convert import formatting
from explainer.corpus.convert.office.package import (
    Element,
    Package,
    attribute,
    child,
    find_all,
    is_on,
)
from explainer.corpus.convert.office.prepared import CHART_TITLE

_LITERAL = re.compile(r'"[^"]*"|\[[^]]*\]|\\.')  # in a number format


def prepare_drawings(package: Package, *parts: str) -> None:
    """Prepares the charts and diagrams, and the parts whose top element is one of `parts`."""
    for root in package.roots("chartSpace", "dataModel", *parts):
        for properties in find_all(root, "rPr", "defRPr"):
            _recode(properties)
    for chart in package.roots("chartSpace"):
        if (title := chart.find("{*}chart/{*}title//{*}t")) is not None:
            title.text = CHART_TITLE + (title.text or "")
        is_1904 = is_on(child(chart, "date1904"))
        for values in find_all(chart, "numCache", "numLit"):
            _format_values(values, date(1904, 1, 1) if is_1904 else date(1899, 12, 30))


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


def _format_values(values: Element, epoch: date) -> None:
    """Writes a chart's dates and percentages as such, where anydoc would give the stored number."""
    code = _LITERAL.sub("", values.findtext("{*}formatCode", "")).lower()
    for value in find_all(values, "v"):
        with suppress(ValueError, OverflowError):  # a point may hold an error such as #N/A
            if "%" in code:
                value.text = f"{float(value.text or '') * 100:g}%"
            elif "y" in code or "d" in code or "mmm" in code:
                value.text = str(epoch + timedelta(float(value.text or "")))
