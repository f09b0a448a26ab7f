"""OpenDocument text, as it reads with every tracked change accepted."""

import re
from collections.abc import Callable

from explainer.corpus.convert import limits
from explainer.corpus.convert.archive import ENCRYPTED, NO_TEXT, Archive, Attributes, Handler
from explainer.corpus.convert.converted import Converted
from explainer.corpus.convert.flow import Flow, count
from explainer.corpus.convert.styles import Style, StyleHandler, Styles
from explainer.corpus.document import Unreadable

_MANIFEST = "META-INF/manifest.xml"
_LEFT_OUT = {
    *("binary-data", "forms", "scripts", "number", "note-citation", "ruby-text"),
    *("table-of-content-source", "index-title-template", "hidden-text"),
}
_DRAWINGS = {"frame", "custom-shape"}
_XML_SPACE = re.compile(r"[ \t\r\n]+")


def read(data: bytes, tick: Callable[[], None]) -> Converted:
    archive = Archive(data, tick)
    if _MANIFEST in archive:
        archive.parse(_MANIFEST, _Manifest())
    styles = Styles()
    if "styles.xml" in archive:
        archive.parse("styles.xml", _StyleSheet(styles))
    body = _Body(styles)
    archive.parse("content.xml", body)
    converted = body.flow.finish("comments are not read" if body.has_comments else None)
    if not converted.text:
        raise Unreadable(NO_TEXT)
    return converted


class _Manifest(Handler):
    def start(self, name: str, attributes: Attributes, parent: str) -> bool:
        if name == "encryption-data":
            raise Unreadable(ENCRYPTED)
        return True


class _StyleSheet(StyleHandler):
    def start(self, name: str, attributes: Attributes, parent: str) -> bool:
        if name == "style":
            family, own = attributes.get("family"), attributes.get("name")
            style = self._style = self._styles.define(f"{family} {own}")
            if inherited := attributes.get("parent-style-name"):
                style.parent = f"{family} {inherited}"
            if (level := attributes.get("default-outline-level")) is not None:
                style.heading = count(level, 0)
            elif own == "Title":
                style.heading = 1
            if own == "Preformatted_20_Text":
                style.code = True
        elif name == "text-properties" and parent == "style":
            line = attributes.get("text-line-through-style")
            if line := line or attributes.get("text-line-through-type"):
                self._style.struck = line != "none"
            if display := attributes.get("display"):
                self._style.hidden = display == "none"
        # The automatic styles of headers and footers reuse the names of the body's.
        return (parent, name) != ("document-styles", "automatic-styles")


class _Body(_StyleSheet):
    def __init__(self, styles: Styles) -> None:
        super().__init__(styles)
        self.flow = Flow()
        self.has_comments = False
        self._formats = [Style()]
        self._repeats: list[int] = []
        self._list_depths = [0]
        self._prefix = ""
        self._notes = 0
        self._change = ""
        self._deletions: set[str] = set()
        self._open_deletions: set[str] = set()

    def start(self, name: str, attributes: Attributes, parent: str) -> bool:
        if name in _LEFT_OUT or (name in ("title", "desc") and parent not in ("p", "h", "span")):
            return False
        match name:
            case "p" | "h":
                self._open_paragraph(name, attributes)
            case "span":
                style = Style()
                style.inherit(self._styles.resolve(f"text {attributes.get('style-name')}"))
                style.inherit(self._formats[-1])
                self._formats.append(style)
            case "s":
                self._add(" " * min(count(attributes.get("c")), limits.MAX_REPEAT))
            case "tab":
                self._add("\t")
            case "line-break":
                self._add("\n")
            case "list":
                self._list_depths[-1] += 1
            case "note":
                if not self._is_live():
                    return False
                self._notes += 1
                self._add(f"[^{self._notes}]")
                self._prefix = f"[^{self._notes}]: "
                self._list_depths.append(0)
            case _ if name in _DRAWINGS:
                self._list_depths.append(0)
            case "table-row":
                self._repeats.append(count(attributes.get("number-rows-repeated")))
                self.flow.open_row()
            case "table-cell" | "covered-table-cell":
                self._repeats.append(count(attributes.get("number-columns-repeated")))
                self.flow.open_cell()
            case "section":
                return attributes.get("display") != "none"
            case "annotation":
                self.has_comments = True
                return False
            case "changed-region":
                self._change = attributes.get("id", "")
            case "deletion" | "insertion" | "format-change":
                if name == "deletion":
                    self._deletions.add(self._change)
                return False
            # Some writers leave deleted text in place, between these two marks.
            case "change-start" if attributes.get("change-id") in self._deletions:
                self._open_deletions.add(attributes["change-id"])
            case "change-end":
                self._open_deletions.discard(attributes.get("change-id", ""))
        return super().start(name, attributes, parent)

    def end(self, name: str) -> None:
        match name:
            case "p" | "h":
                self._formats.pop()
                self.flow.close()
            case "span":
                self._formats.pop()
            case "list":
                self._list_depths[-1] -= 1
            case _ if name == "note" or name in _DRAWINGS:
                self._list_depths.pop()
                self._prefix = ""
            case "table-row":
                self.flow.close_row(self._repeats.pop())
            case "table-cell" | "covered-table-cell":
                self.flow.span_cell(self._repeats.pop(), repeat=True)

    def text(self, text: str, parent: str) -> None:
        self._add(_XML_SPACE.sub(" ", text))

    def _open_paragraph(self, name: str, attributes: Attributes) -> None:
        style = self._styles.resolve(f"paragraph {attributes.get('style-name')}")
        self._formats.append(style)
        if name == "h" or style.heading:
            level = count(attributes.get("outline-level"), 0) or style.heading or 1
            self.flow.open("heading", level)
        elif self._list_depths[-1]:
            self.flow.open("item", self._list_depths[-1])
        else:
            self.flow.open("code" if style.code else "text")
        self.flow.add(self._prefix)
        self._prefix = ""

    def _is_live(self) -> bool:
        style = self._formats[-1]
        return not (style.struck or style.hidden or self._open_deletions)

    def _add(self, text: str) -> None:
        if self._is_live():
            self.flow.add(text)
