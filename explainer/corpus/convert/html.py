"""Reads an HTML file as a page, unless it is a template and so source code."""

import re

from explainer.corpus.convert.converted import Converted, Options
from explainer.corpus.decode import decode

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


def read(data: bytes, options: Options) -> Converted | None:
    text, remark = decode(data)
    if _is_template(text):
        return None
    # Late, so that a project whose HTML is all templates never pays for loading the parser.
    from explainer.corpus.convert.webpage import read_page

    return read_page(text, options, remark)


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
