"""Findings as GitHub workflow annotations."""

from typing import Any

from explainer.render.text import one_line
from explainer.render.view import View


def render(view: View[Any], base: str | None) -> str:
    """`base` leads from the repository's top to PATH."""
    lines = []
    for level, text, path, place in view.annotations():
        where = {"file": (base or "").removeprefix("./") + path} | place
        properties = ",".join(f"{name}={_property(value)}" for name, value in where.items())
        lines.append(f"::{level} {properties}::{_message(text)}\n")
    return "".join(lines)


def _message(text: object) -> str:
    return one_line(str(text)).replace("%", "%25").replace("##[", "## [")


def _property(text: object) -> str:
    return _message(text).replace(":", "%3A").replace(",", "%2C")
