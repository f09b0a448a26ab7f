"""Reads the visible text of an HTML page."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from lxml import etree

from explainer.corpus.convert import formatting, limits
from explainer.corpus.convert.converted import Converted, Options, one_line
from explainer.corpus.convert.flow import Block, Flow, Kind, count
from explainer.corpus.document import Unreadable

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_LISTS = {"ul", "ol", "menu", "dir"}
_LISTINGS = {"pre", "xmp", "listing", "plaintext"}
_BLOCKS = {
    *_HEADINGS,
    *_LISTS,
    *_LISTINGS,
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details"),
    *("dialog", "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header"),
    *("hr", "legend", "li", "main", "nav", "option", "p", "section", "summary"),
    *("table", "td", "th", "tr"),
}
_UNSEEN = {
    *("script", "style", "template", "title", "noscript", "noframes", "noembed", "iframe"),
    *("datalist", "rp", "rt", "desc", "metadata", "annotation", "xml"),
}
# libxml2 does not know that these are empty, and puts what follows inside them.
_VOID = {"embed", "source", "track", "wbr"}
_DELETED = {"del", "s", "strike"}
_CODE = {"code", "tt", "kbd", "samp"}
_SHIFTS: dict[str, formatting.Shift] = {"sup": "raised", "sub": "lowered"}
# What comes between the two parts of a MathML element, and how its second part is shifted.
_MATH: dict[str, tuple[str, formatting.Shift]] = {
    "mfrac": ("/", None),
    "msup": ("", "raised"),
    "msub": ("", "lowered"),
}
_SHOWN_INPUTS = {"text", "number", "date", "time", "email", "tel", "url"}
_STRUCK_STYLE = re.compile(r"text-decoration(?:-line)?\s*:[^;:]*line-through", re.IGNORECASE)
_SHIFT_STYLE = re.compile(
    r"vertical-align\s*:\s*(?:super|(?P<lowered>sub))\b"
    r"|position\s*:\s*relative\s*;\s*top\s*:\s*-(?:0?\.[3-9]\d*em|[3-9](?:\.\d+)?pt)",
    re.IGNORECASE,
)
_FONT_STYLE = re.compile(r"font-family\s*:([^;]{1,80})", re.IGNORECASE)
_NUMBER_STYLE = re.compile(r"list-style(?:-type)?\s*:\s*(none|(?:low|upp)er-\w+)")
_NUMBER_STYLES = {"lower-alpha": "a", "lower-latin": "a", "lower-roman": "i", "none": ""}
_NUMBER_STYLES |= {"upper-alpha": "A", "upper-latin": "A", "upper-roman": "I"}
_INDENT_STYLE = re.compile(r"border\s*:\s*(?:medium )?none(?!.*border-left)", re.IGNORECASE)
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_CLASS_SELECTOR = re.compile(r"(?:span)?\.([\w-]+)")
_CSS_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_PERMALINKS = {"headerlink", "anchorjs-link", "hash-link"}
_CHUNK_CHARS = 64 << 10


def read_page(
    text: str, options: Options, remark: str | None = None, *, marks_quotes: bool = False
) -> Converted | None:
    """With `marks_quotes`, the lines of a block quotation start with `>`."""
    page = _Page(options.legacy, marks_quotes)
    parser = etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True, no_network=True)
    if not text.strip():
        return None
    for start in range(0, len(text), _CHUNK_CHARS):
        options.tick()
        parser.feed(text[start : start + _CHUNK_CHARS].encode(errors="replace"))
    parser.close()
    converted = page.flow.finish(remark)
    if not converted.text and page.has_deletions:
        raise Unreadable("all of its text is struck out")
    return converted if converted.text else None


@dataclass(frozen=True, slots=True)
class _Context:
    kind: Kind = "text"
    level: int = 1
    lists: int = 0
    code: bool = False
    unseen: bool = False
    deleted: bool = False
    quoted: bool = False
    shift: formatting.Shift = None
    symbol_font: str = ""


@dataclass(slots=True)
class _Element:
    tag: str
    context: _Context
    attributes: Mapping[str, str]
    children: int = 0
    """How many it has had so far. For a numbered list, the number of its last item."""


class _Page:
    """A target for lxml's parser, which balances the tags. No tree is built."""

    def __init__(self, legacy: bool, marks_quotes: bool) -> None:
        self.flow = Flow(legacy)
        self.has_deletions = False
        self._marks_quotes = marks_quotes
        self._elements = [_Element("", _Context(), {})]
        self._class_styles: dict[str, str] = {}
        self._number = ""
        self._css: list[str] = []
        self._code: list[str] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._elements) > limits.MAX_DEPTH:
            raise Unreadable(f"nested over {limits.MAX_DEPTH:,} levels deep; print it to PDF")
        parent = self._elements[-1]
        outer = parent.context
        context = outer if tag in _VOID else self._enter(tag, attributes, outer)
        if not outer.unseen and outer.kind != "listing":
            if tag in _BLOCKS or tag == "br":
                self._break(tag, outer)
            if tag == "table":
                self.flow.open_table()
            elif tag == "tr":
                self.flow.open_row()
            elif tag in ("td", "th"):
                spans = (count(attributes.get(name)) for name in ("colspan", "rowspan"))
                self.flow.open_cell(*spans)
            elif not (context.unseen or self.flow.legacy):
                context = self._spell_out(tag, attributes, context, parent)
        elif tag == "br":
            self.data("\n")
        self._elements.append(_Element(tag, context, attributes))

    def end(self, _: str) -> None:
        if len(self._elements) == 1:
            return
        element = self._elements.pop()
        tag, context, outer = element.tag, element.context, self._elements[-1].context
        if tag == "style":
            self._read_css()
        if outer.unseen:
            return
        if outer.kind == "listing":
            if tag in ("div", "p", "li", "tr") and not context.unseen:
                self.data("\n")
            return
        if context.code and not outer.code:
            self._flush_code()
        if tag in _BLOCKS:
            self._break(tag, outer)
        if tag == "tr":
            self.flow.close_row()
        elif tag == "table":
            self.flow.close_table()
        elif tag == "li":
            self._number = ""
        elif tag == "mrow" and self._elements[-1].tag == "mfrac" and not self.flow.legacy:
            self.data(")")

    def data(self, text: str) -> None:
        tag, context = self._elements[-1].tag, self._elements[-1].context
        if tag == "style":
            self._css.append(text)
        if context.unseen:
            return
        if context.deleted:
            self.has_deletions |= not text.isspace()
            return
        if not self.flow.current:
            if not text.strip() and context.kind != "listing":
                return
            number, self._number = self._number, ""
            self.flow.open(Block(context.kind, context.level, "", number, None, context.quoted))
        if context.symbol_font and not self.flow.legacy:
            text = formatting.from_symbol_font(text.replace("\xa0", " "), context.symbol_font)
        if context.code and context.kind != "listing":
            self._code.append(text)
        else:
            self.flow.add(text, context.shift)

    def close(self) -> None:
        self._break("", _Context())

    def _enter(self, tag: str, attributes: Mapping[str, str], outer: _Context) -> _Context:
        style, classes = attributes.get("style", ""), attributes.get("class", "").split()
        # A page that hides its whole body does so until a script has loaded.
        hidden = attributes.get("hidden", "until-found") != "until-found"
        hidden = tag not in ("html", "body") and (hidden or bool(_HIDDEN_STYLE.search(style)))
        if tag in _UNSEEN or hidden or not _PERMALINKS.isdisjoint(classes):
            return replace(outer, unseen=True)
        style = ";".join([style, *(self._class_styles.get(name, "") for name in classes)])
        if tag in _DELETED or _STRUCK_STYLE.search(style):
            outer = replace(outer, deleted=True)
        if tag not in _BLOCKS and (shift := _SHIFT_STYLE.search(style)):
            outer = replace(outer, shift="lowered" if shift["lowered"] else "raised")
        elif tag in _SHIFTS or attributes.get("role") == "doc-noteref":
            outer = replace(outer, shift=_SHIFTS.get(tag, "raised"))
        family = _FONT_STYLE.search(style)
        if font := family[1] if family else attributes.get("face"):
            outer = replace(outer, symbol_font=font if formatting.is_symbol_font(font) else "")
        # Mail programs indent the sender's own words with a quotation that has no border.
        if tag == "blockquote" and self._marks_quotes and not _INDENT_STYLE.search(style):
            outer = replace(outer, quoted=True)
        if outer.kind == "listing":
            return outer
        if tag in _LISTINGS:
            return replace(outer, kind="listing")
        if tag in _HEADINGS:
            return replace(outer, kind="heading", level=_HEADINGS[tag])
        if tag in _LISTS:
            return replace(outer, lists=outer.lists + 1)
        if tag == "li":
            return replace(outer, kind="item", level=max(outer.lists, 1))
        if tag in _CODE:
            return replace(outer, code=True)
        if tag in ("p", "table") and outer.kind == "heading" and self.flow.current:
            # The heading's end tag is missing.
            return replace(outer, kind="text")
        return outer

    def _spell_out(
        self, tag: str, attributes: Mapping[str, str], context: _Context, parent: _Element
    ) -> _Context:
        """Writes what a browser draws for an element: a list's number, a box, a fraction's bar."""
        if tag == "li" and parent.tag == "ol":
            self._number = _next_number(parent, attributes)
        elif tag == "input":
            kind = attributes.get("type", "text").lower()
            if kind in ("checkbox", "radio") and "toggle" not in attributes.get("class", ""):
                self.data(f" {formatting.box('checked' in attributes)} ")
            elif kind in _SHOWN_INPUTS:
                self.data(f" {attributes.get('value', '')} ")
        elif tag == "option":
            self.data(f"{formatting.box('selected' in attributes)} ")
        elif tag == "mfrac":
            self.data(formatting.APART)
        if parent.tag in _MATH:
            parent.children += 1
            if parent.children == 2:
                self.data(_MATH[parent.tag][0])
                context = replace(context, shift=_MATH[parent.tag][1] or context.shift)
            self.data("(" * (tag == "mrow" and parent.tag == "mfrac"))
        return context

    def _break(self, tag: str, context: _Context) -> None:
        self._flush_code()
        if tag == "br" and context.kind != "text":
            self.flow.add(" ")
        elif self.flow.current:
            self.flow.close()

    def _flush_code(self) -> None:
        if not self._code:
            return
        text = "".join(self._code)
        self._code.clear()
        if code := one_line(text):
            code = f"`` {code} ``" if "`" in code else f"`{code}`"
            text = " " * text[0].isspace() + code + " " * text[-1].isspace()
        self.flow.add(text)

    def _read_css(self) -> None:
        """Keeps the classes by which word processors export struck-out and raised text."""
        css = "".join(self._css)
        self._css.clear()
        for rule in _CSS_COMMENT.sub("", css).split("}"):
            selectors, _, declarations = rule.partition("{")
            if found := _STRUCK_STYLE.search(declarations) or _SHIFT_STYLE.search(declarations):
                for selector in selectors.rpartition(";")[2].split(","):
                    if match := _CLASS_SELECTOR.fullmatch(selector.strip()):
                        self._class_styles[match[1]] = found[0]


def _next_number(items: _Element, attributes: Mapping[str, str]) -> str:
    following = items.children + 1 if items.children else count(items.attributes.get("start"))
    items.children = count(attributes.get("value"), following)
    named = _NUMBER_STYLE.search(items.attributes.get("style", ""))
    style = _NUMBER_STYLES.get(named[1], "1") if named else items.attributes.get("type", "1")
    # A list that counts down starts at its length, which is not known yet.
    is_known = style and "reversed" not in items.attributes
    return formatting.list_number(items.children, style) + "." if is_known else ""
