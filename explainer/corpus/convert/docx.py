"""Word documents, as they read with every tracked change accepted."""

import posixpath
import re
from collections.abc import Callable
from urllib.parse import unquote

from explainer.corpus.convert.archive import NO_TEXT, Archive, Attributes, Handler
from explainer.corpus.convert.converted import Converted, check_size
from explainer.corpus.convert.flow import Flow, count
from explainer.corpus.convert.styles import Style, StyleHandler, Styles
from explainer.corpus.document import Unreadable

# A built-in style's id is translated with Word's interface, but its stored name is not.
_HEADING = re.compile(r"heading ?([1-9])|title", re.IGNORECASE)
_LIST = re.compile(r"list ?(?:bullet|number) ?([1-9])?", re.IGNORECASE)
_CODE = {"code", "source code", "sourcecode", "html preformatted", "preformatted text"}
_BODY_OUTLINE_LEVEL = 9
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_FORMER_PROPERTIES = {"pPrChange", "rPrChange", "trPrChange", "tcPrChange"}
_LEFT_OUT = {"del", "moveFrom", "rt", *_FORMER_PROPERTIES}
_NOT_READ = {
    "commentReference": "comments are not read",
    "altChunk": "an embedded document is not read",
}
_PARTS = {"officeDocument", "styles", "footnotes", "endnotes"}

_Notes = dict[tuple[str, str], str]


def read(data: bytes, tick: Callable[[], None]) -> Converted:
    archive = Archive(data, tick)
    main = _related(archive, "").get("officeDocument", "word/document.xml")
    parts = _related(archive, main)
    styles = Styles()
    if "styles" in parts:
        archive.parse(parts["styles"], _StyleSheet(styles))
    notes: _Notes = {}
    for kind in ("footnotes", "endnotes"):
        if kind in parts:
            archive.parse(parts[kind], _NoteList(styles, notes))
    body = _Body(styles, notes)
    archive.parse(main, body)
    converted = body.flow.finish(*sorted(body.remarks))
    if not converted.text:
        raise Unreadable("; ".join([NO_TEXT, *sorted(body.remarks)]))
    return converted


def _related(archive: Archive, part: str) -> dict[str, str]:
    """The parts that `part` refers to, by type: their names are only a convention."""
    folder, name = posixpath.split(part)
    found = {kind: posixpath.join(folder, f"{kind}.xml") for kind in _PARTS}

    class Relationships(Handler):
        def start(self, name: str, attributes: Attributes, parent: str) -> bool:
            if (kind := attributes.get("Type", "").rpartition("/")[2]) in _PARTS:
                target = posixpath.join(folder, unquote(attributes.get("Target", "")))
                found[kind] = posixpath.normpath(target).lstrip("/")
            return True

    if (index := posixpath.join(folder, "_rels", f"{name}.rels")) in archive:
        archive.parse(index, Relationships())
    return {kind: path for kind, path in found.items() if path in archive}


def _is_on(attributes: Attributes) -> bool:
    return attributes.get("val") not in ("0", "false", "off")


def _set_property(style: Style, name: str, attributes: Attributes) -> None:
    match name:
        case "strike" | "dstrike":
            style.struck = style.struck or _is_on(attributes)
        case "vanish":
            style.hidden = _is_on(attributes)
        case "outlineLvl":
            level = count(attributes.get("val"), _BODY_OUTLINE_LEVEL)
            style.heading = level + 1 if level < _BODY_OUTLINE_LEVEL else 0
        case "numId":
            style.listed = attributes.get("val") != "0"
        case "ilvl":
            style.indent = count(attributes.get("val"), 0)


def _set_by_name(style: Style, name: str) -> None:
    if match := _HEADING.fullmatch(name):
        style.heading = count(match[1])
    elif match := _LIST.fullmatch(name):
        style.listed, style.indent = True, count(match[1]) - 1
    elif name.lower() in _CODE:
        style.code = True


class _StyleSheet(StyleHandler):
    def start(self, name: str, attributes: Attributes, parent: str) -> bool:
        if name == "style":
            self._style = self._styles.define(attributes.get("styleId", ""))
        elif name == "name":
            _set_by_name(self._style, attributes.get("val", ""))
        elif name == "basedOn":
            self._style.parent = attributes.get("val")
        else:
            _set_property(self._style, name, attributes)
        return name not in _FORMER_PROPERTIES


class _Body(Handler):
    def __init__(self, styles: Styles, notes: _Notes) -> None:
        self.flow = Flow()
        self.remarks: set[str] = set()
        self._styles = styles
        self._notes = notes
        self._notes_cited = 0
        # Stacks, because a text box puts whole paragraphs and tables inside a run.
        self._paragraphs = [Style()]
        self._runs = [Style()]
        self._spans = [1]
        self._alternatives: list[int] = []
        self._row_deleted = False
        self._placeholder = False

    def start(self, name: str, attributes: Attributes, parent: str) -> bool:
        if name in _LEFT_OUT:
            self._row_deleted |= name == "del" and parent == "trPr"
            return False
        if parent == "rPr":
            if name == "rStyle":
                self._runs[-1].parent = attributes.get("val")
            _set_property(self._runs[-1], name, attributes)
            return False
        match name:
            case "r":
                self._runs.append(Style())
            case "rPr":
                # Elsewhere it formats a paragraph mark or a control, not any text.
                return parent == "r"
            case "p":
                self._paragraphs.append(Style())
                self.flow.open()
            case "pStyle":
                style, style_id = self._paragraphs[-1], attributes.get("val", "")
                style.inherit(self._styles.resolve(style_id))
                if style.heading is None:
                    _set_by_name(style, style_id)
            case "outlineLvl" | "numId" | "ilvl":
                _set_property(self._paragraphs[-1], name, attributes)
            case "tr":
                self.flow.open_row()
            case "gridBefore":
                if columns := count(attributes.get("val"), 0):
                    self.flow.open_cell()
                    self.flow.span_cell(columns)
            case "tc":
                if self._row_deleted:
                    return False
                self._spans.append(1)
                self.flow.open_cell()
            case "gridSpan":
                self._spans[-1] = count(attributes.get("val"))
            case "AlternateContent":
                self._alternatives.append(self.flow.chars)
            case "Choice" | "Fallback" if parent == "AlternateContent":
                # The same content for different readers: take the first that gives text.
                return self.flow.chars == self._alternatives[-1]
            case "sdt" | "showingPlcHdr":
                self._placeholder = name == "showingPlcHdr" and _is_on(attributes)
            case "sdtContent":
                return not self._placeholder
            case "footnoteReference" | "endnoteReference":
                self._cite(name.removesuffix("Reference"), attributes.get("id", ""))
            case _ if name in _NOT_READ:
                self.remarks.add(_NOT_READ[name])
            case _ if name in _CHARACTERS and parent == "r":
                self.text(_CHARACTERS[name], "t")
        return True

    def end(self, name: str) -> None:
        match name:
            case "r":
                self._runs.pop()
            case "p":
                self._close_paragraph(self._paragraphs.pop())
            case "tc":
                self.flow.span_cell(self._spans.pop())
            case "tr":
                self._row_deleted = False
                self.flow.close_row()
            case "AlternateContent":
                self._alternatives.pop()

    def text(self, text: str, parent: str) -> None:
        if parent == "t" and self._is_live():
            self.flow.add(text)

    def _is_live(self) -> bool:
        run = self._runs[-1]
        if run.parent:
            run.inherit(self._styles.resolve(run.parent))
        run.inherit(self._paragraphs[-1])
        return not (run.struck or run.hidden)

    def _close_paragraph(self, style: Style) -> None:
        if block := self.flow.current:
            if style.heading:
                block.kind, block.level = "heading", style.heading
            elif style.listed:
                block.kind, block.level = "item", (style.indent or 0) + 1
            elif style.code:
                block.kind = "code"
        self.flow.close()

    def _cite(self, kind: str, note_id: str) -> None:
        """A note follows the paragraph that cites it, and so has the same heading."""
        if self._is_live() and (note := self._notes.pop((kind, note_id), "")):
            self._notes_cited += 1
            self.flow.add(f"[^{self._notes_cited}]")
            self.flow.open()
            self.flow.add(f"[^{self._notes_cited}]: {note}")
            self.flow.close()


class _NoteList(_Body):
    def __init__(self, styles: Styles, notes: _Notes) -> None:
        super().__init__(styles, {})
        self._found = notes
        self._id = ""

    def start(self, name: str, attributes: Attributes, parent: str) -> bool:
        if name in ("footnote", "endnote"):
            self._id = attributes.get("id", "")
        return super().start(name, attributes, parent)

    def end(self, name: str) -> None:
        super().end(name)
        if name in ("footnote", "endnote"):
            self._found[name, self._id] = " ".join(block.text for block in self.flow.blocks)
            self.flow.blocks.clear()
            check_size(self.flow.chars, len(self._found))
