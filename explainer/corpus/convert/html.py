"""HTML files: their encoding, and whether they are pages or source code."""

import codecs
import re
from collections.abc import Callable

from explainer.corpus.convert.converted import Converted
from explainer.corpus.decode import decode

_PRESCAN_BYTES = 8 << 10
_BOMS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_CHARSET = re.compile(
    rb"<!--.*?(?:-->|\Z)|<(?:meta|\?xml)\s[^<>]*?(?:charset|encoding)\s*=[\s\"']*([\w:.-]+)",
    re.IGNORECASE | re.DOTALL,
)
# Where a page may hold template syntax without being a template. An unclosed one runs to the
# end, so that nothing is scanned twice.
_QUOTED = re.compile(
    r"<!--.*?(?:-->|\Z)"
    r"|<(script|style|pre|code|tt|kbd|samp|textarea)(\s[^<>]*+|(?=>)).*?(?:</\1|\Z)",
    re.IGNORECASE | re.DOTALL,
)
_TEMPLATE_TAG = re.compile(
    r"\{%[-+]?\s*+[a-z]|\{\{[^{}]{1,200}+\}\}|\{#\s|<%|<\?php"
    r"|\s(?:v-(?:if|for|else-if|show|model|bind|on|slot|html)|\*ng[A-Z]\w{1,9}|th:\w{1,9})[=:]"
)
_STATEMENT_LINE = re.compile(r"^[ \t]*+\{%[-+]?[ \t]*+[a-z].{0,500}%\}[ \t\r]*+$", re.MULTILINE)
_SCRIPT_OR_STYLE = re.compile(r"<(?:script|style)[\s>]", re.IGNORECASE)
_WORD_END = re.compile(r"\w[,:;]? ?\Z")
_MARKUP_CHARS_PER_TAG = 2_000


def read(data: bytes, tick: Callable[[], None]) -> Converted | None:
    text, remark = _decode(data)
    if _is_template(text):
        return None
    # Late, so that a project whose HTML is all templates never pays for loading the parser.
    from explainer.corpus.convert.webpage import read_page

    return read_page(text, remark, tick)


def _decode(data: bytes) -> tuple[str, str | None]:
    if data.startswith(_BOMS) or b"\0" in data[:_PRESCAN_BYTES]:
        return decode(data)
    # Valid UTF-8 outranks a declaration, which editors leave behind when they convert a file.
    # ISO-2022 text is valid too, and is told by its escapes.
    if b"\x1b$" not in data:
        try:
            return data.decode(), None
        except UnicodeDecodeError:
            pass
    import webencodings  # type: ignore[import-untyped]

    label = next(filter(None, _CHARSET.findall(data[:_PRESCAN_BYTES])), b"")
    encoding = webencodings.lookup(label.decode())
    if encoding and not encoding.name.startswith(("utf-", "replacement")):
        try:
            return encoding.codec_info.decode(data)[0], None
        except UnicodeDecodeError:
            text = encoding.codec_info.decode(data, "replace")[0]
            return text, f"some bytes are not valid {encoding.name}"
    return decode(data)


def _is_template(text: str) -> bool:
    if not _TEMPLATE_TAG.search(text):
        return False
    markup = _QUOTED.sub(lambda quoted: f"<{quoted[2] or ''}>", text)
    if _STATEMENT_LINE.search(markup):
        return True
    starts = (tag.start() for tag in _TEMPLATE_TAG.finditer(markup))
    if _SCRIPT_OR_STYLE.search(text):
        # Taking such a page for source would let its scripts through, so a tag that a sentence
        # only mentions is no evidence.
        starts = (
            at
            for at in starts
            if markup[at] != "{" or not _WORD_END.search(markup[max(at - 3, 0) : at])
        )
    return sum(1 for _ in starts) * _MARKUP_CHARS_PER_TAG >= len(markup)
