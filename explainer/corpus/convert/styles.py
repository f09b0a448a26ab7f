"""What the named styles of an office document say about structure and deletion."""

from dataclasses import dataclass, fields, replace

from explainer.corpus.convert import limits
from explainer.corpus.convert.archive import Handler
from explainer.corpus.document import Unreadable


@dataclass(slots=True)
class Style:
    """None leaves a property to the parent. A level of 0 is "not one"."""

    parent: str | None = None
    heading: int | None = None
    listed: bool | None = None
    indent: int | None = None
    code: bool | None = None
    struck: bool | None = None
    hidden: bool | None = None

    def inherit(self, other: "Style") -> None:
        for name in _PROPERTIES:
            if getattr(self, name) is None:
                setattr(self, name, getattr(other, name))


_PROPERTIES = [field.name for field in fields(Style) if field.name != "parent"]
_PLAIN = Style()


class Styles:
    def __init__(self) -> None:
        self._defined: dict[str, Style] = {}
        self._resolved: dict[str, Style] = {}

    def define(self, name: str) -> Style:
        if len(self._defined) >= limits.MAX_STYLES:
            raise Unreadable(f"over {limits.MAX_STYLES:,} styles; export it as PDF")
        style = self._defined[name] = Style()
        return style

    def resolve(self, name: str) -> Style:
        """The style with all that it inherits. It is shared, so do not change it."""
        if name not in self._defined:
            return _PLAIN
        if name not in self._resolved:
            style = ancestor = replace(self._defined[name])
            for _ in range(limits.MAX_STYLE_ANCESTORS):
                if ancestor.parent is None or ancestor.parent not in self._defined:
                    break
                ancestor = self._defined[ancestor.parent]
                style.inherit(ancestor)
            self._resolved[name] = style
        return self._resolved[name]


class StyleHandler(Handler):
    """Fills `styles` from a style sheet, one definition at a time."""

    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self._style = Style()
