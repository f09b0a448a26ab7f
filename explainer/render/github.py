"""Writes findings as GitHub workflow annotations."""

from collections import Counter
from typing import Any

from explainer.render.text import count, one_line
from explainer.render.view import View

_SHOWN = 10  # of each level, by GitHub, for one step


def render(view: View[Any], base: str | None) -> str:
    """`base` leads from the repository's top to PATH.

    The log drops an annotation's place, so those that GitHub will not show are also listed.
    """
    lines, rest, levels = [], [], Counter[str]()
    for level, text, path, place in view.annotations():
        file = ("" if "://" in (base or "://") else base or "").removeprefix("./") + path
        where = {"file": file} | place
        properties = ",".join(f"{name}={_property(value)}" for name, value in where.items())
        lines.append(f"::{level} {properties}::{_message(text)}")
        levels[level] += 1
        if levels[level] > _SHOWN:
            at = "".join(f":{place[name]}" for name in ("line", "col") if name in place)
            # The level comes first, so that no path can begin a workflow command.
            rest.append(_plain(f"{level} {file}{at} {text}"))
    if rest:
        totals = ", ".join(count(number, level) for level, number in levels.items())
        lines += [f"In all: {totals}. GitHub shows {_SHOWN} of each level. The rest:", *rest]
    return "".join(f"{line}\n" for line in lines)


def _plain(text: object) -> str:
    return one_line(str(text)).replace("##[", "## [")


def _message(text: object) -> str:
    return _plain(text).replace("%", "%25")


def _property(text: object) -> str:
    return _message(text).replace(":", "%3A").replace(",", "%2C")
