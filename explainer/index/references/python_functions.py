"""Finds Python's functions by their indentation, so that those not needed are never parsed.

Every pattern accepts an unclosed literal, since failing and retrying would take quadratic time.
"""

import re
from collections.abc import Iterator

from explainer.index.parsing import Span

_TRIPLE = r"QQQ(?:[^Q\\]++|\\(?s:.)|Q(?!QQ))*+(?:QQQ)?"
_SINGLE = r"Q(?:[^Q\\\n]++|\\(?s:.))*+Q?"
_STRINGS = [form.replace("Q", quote) for form in (_TRIPLE, _SINGLE) for quote in "\"'"]
_WITHIN_LINE = "|".join((r"""[^"'#\n\\]++""", *_STRINGS, r"#[^\n]*+", r"\\(?s:.)?"))
_NEXT_LINE = r"\n(?:[ \t\f]*+(?:#[^\n]*+)?\n)*(?P=indent)"
# A statement goes on over the lines that are indented further, or that close a bracket.
_REST = rf"(?:{_WITHIN_LINE}|{_NEXT_LINE}(?=[ \t]++\S|[)\]}}]))*+"
_DEF = r"(?:async[ \t]++)?def[ \t]++"
_LITERAL = re.compile("|".join((r"#[^\n]*+", *_STRINGS)).encode())
_FORMATTED = re.compile(rb"""[fFtT](?<!\w\w\w)[rR]?["']""")
_UP_TO_FUNCTION = re.compile(
    (
        rf"(?:{_WITHIN_LINE}|\n(?![ \t]*+(?:@|{_DEF})))*+"
        rf"(?:\n(?P<indent>[ \t]*+)(?P<whole>(?:@{_REST}(?:{_NEXT_LINE}(?=[@\w]))?)*+"
        rf"(?:{_DEF}(?P<name>[\w\x80-\xff]++){_REST})?))?"
    ).encode()
)


def outermost_functions(source: bytes) -> Iterator[tuple[Span, str]]:
    """Yields the span, with decorators, and the name of each function that is inside no other.

    Where a line within brackets is indented too little, a span ends early. What is left of the
    file then has a stray bracket, by which the caller can tell.
    """
    for found in _UP_TO_FUNCTION.finditer(b"\n" + source):
        if found["name"]:
            start, end = found.span("whole")
            yield (start - 1, end - 1), found["name"].decode(errors="replace")


def without_prose(code: bytes) -> bytes:
    """Takes out comments and strings. Code that may have an f-string is returned as it is."""
    return code if _FORMATTED.search(code) else _LITERAL.sub(b" ", code)
