"""The visible text of an HTML page."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from lxml import etree  # type: ignore[import-untyped]

from explainer.corpus.convert import limits
from explainer.corpus.convert.converted import Converted, one_line
from explainer.corpus.convert.flow import Flow, Kind, count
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
_STRUCK_STYLE = re.compile(r"text-decoration(?:-line)?\s*:[^;:]*line-through", re.IGNORECASE)
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_CLASS_SELECTOR = re.compile(r"(?:span)?\.([\w-]+)")
_CSS_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_PERMALINKS = {"headerlink", "anchorjs-link", "hash-link"}
_CHUNK_CHARS = 64 << 10


def read_page(text: str, remark: str | None, tick: Callable[[], None]) -> Converted | None:
    page = _Page()
    parser = etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True, no_network=True)
    if not text.strip():
        return None
    for start in range(0, len(text), _CHUNK_CHARS):
        tick()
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


class _Page:
    """A target for lxml's parser, which balances the tags. No tree is built."""

    def __init__(self) -> None:
        self.flow = Flow()
        self.has_deletions = False
        self._elements = [("", 1, _Context())]
        self._struck_classes: set[str] = set()
        self._css: list[str] = []
        self._code: list[str] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._elements) > limits.MAX_DEPTH:
            raise Unreadable(f"nested over {limits.MAX_DEPTH:,} levels deep; print it to PDF")
        outer = self._elements[-1][2]
        context = outer if tag in _VOID else self._enter(tag, attributes, outer)
        if not outer.unseen and outer.kind != "listing":
            if tag in _BLOCKS or tag == "br":
                self._break(tag, outer)
            if tag == "tr":
                self.flow.open_row()
            elif tag in ("td", "th"):
                self.flow.open_cell()
        elif tag == "br":
            self.data("\n")
        columns = count(attributes.get("colspan")) if tag in ("td", "th") else 1
        self._elements.append((tag, columns, context))

    def end(self, _: str) -> None:
        if len(self._elements) == 1:
            return
        tag, columns, context = self._elements.pop()
        outer = self._elements[-1][2]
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
        self.flow.span_cell(columns)

    def data(self, text: str) -> None:
        tag, _, context = self._elements[-1]
        if tag == "style":
            self._css.append(text)
        if context.unseen:
            return
        if context.deleted:
            self.has_deletions |= not text.isspace()
            return
        if not self.flow.current:
            if text.isspace() and context.kind != "listing":
                return
            self.flow.open(context.kind, context.level)
        if context.code and context.kind != "listing":
            self._code.append(text)
        else:
            self.flow.add(text)

    def comment(self, text: str) -> None:
        pass

    def close(self) -> None:
        self._break("", _Context())

    def _enter(self, tag: str, attributes: Mapping[str, str], outer: _Context) -> _Context:
        style, classes = attributes.get("style", ""), attributes.get("class", "").split()
        # A page that hides its whole body does so until a script has loaded.
        hidden = attributes.get("hidden", "until-found") != "until-found"
        hidden = tag not in ("html", "body") and (hidden or bool(_HIDDEN_STYLE.search(style)))
        if tag in _UNSEEN or hidden or not _PERMALINKS.isdisjoint(classes):
            return replace(outer, unseen=True)
        struck = _STRUCK_STYLE.search(style) or not self._struck_classes.isdisjoint(classes)
        if tag in _DELETED or struck:
            outer = replace(outer, deleted=True)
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
        """Word processors export struck-out text as a class."""
        css = "".join(self._css)
        self._css.clear()
        if "line-through" not in css:
            return
        for rule in _CSS_COMMENT.sub("", css).split("}"):
            selectors, _, declarations = rule.partition("{")
            if _STRUCK_STYLE.search(declarations):
                for selector in selectors.rpartition(";")[2].split(","):
                    if match := _CLASS_SELECTOR.fullmatch(selector.strip()):
                        self._struck_classes.add(match[1])
