"""Source with its comments and literals blanked, so that a pattern can match only real code.

Offsets are kept. A comment becomes spaces, and a string becomes spaces between double quotes.
This is many times faster than parsing, and a syntax error affects nothing before it. Every
pattern accepts an unclosed literal: failing and retrying would take quadratic time.
"""

import re

_LINE = r"//[^\n]*"
_BLOCK = r"/\*(?s:.*?)(?:\*/|\Z)"


def _quoted(quote: str) -> str:
    return rf"{quote}(?:[^{quote}\\\n]++|\\(?s:.))*+{quote}?"


def _triple(quote: str) -> str:
    return rf"{quote * 3}(?:[^{quote}\\]++|\\(?s:.)|{quote}(?!{quote * 2}))*+(?:{quote * 3})?"


_STRINGS = _quoted('"') + "|" + _quoted("'")
_PYTHON = re.compile("|".join((r"#[^\n]*", _triple('"'), _triple("'"), _STRINGS)))
_GO = re.compile("|".join((_LINE, _BLOCK, r"`[^`]*+`?", _STRINGS)))
_JAVA = re.compile("|".join((_LINE, _BLOCK, _triple('"'), _STRINGS)))

_RUST = re.compile(
    rf"""{_LINE}|/\*|r(\#*+)"(?s:.*?)(?:"\1|\Z)|"(?:[^"\\]++|\\(?s:.))*+"?"""
    r"""|'(?:[^'\\]|\\.[\w{}]{0,9})'"""  # a character; a lifetime has no closing quote
)
_COMMENT_BRACKET = re.compile(r"/\*|\*/")

_SCRIPT = re.compile("|".join((_LINE, _BLOCK, _STRINGS, "`", "/")))
_SCRIPT_IN_TEMPLATE = re.compile(_SCRIPT.pattern + r"|\{|\}")
_TEMPLATE_TEXT = re.compile(r"(?:[^`\\$]++|\\(?s:.)|\$(?!\{))*+(`|\$\{)?")
_REGEX = re.compile(r"/(?:[^/\\\[\n]++|\\.|\[(?:[^\]\\\n]++|\\.)*+\]?)*+/?")
_BEFORE_REGEX = re.compile(r"(?:[(,=:\[!&|?{;]|=>|\b(?:return|typeof|case|yield))\Z")


def python(text: str) -> str:
    return _PYTHON.sub(_blank, text)


def go(text: str) -> str:
    return _GO.sub(_blank, text)


def java(text: str) -> str:
    return _JAVA.sub(_blank, text)


def rust(text: str) -> str:
    pieces = []
    at = 0
    while token := _RUST.search(text, at):
        pieces.append(text[at : token.start()])
        if token[0] == "/*":
            at = _nested_comment_end(text, token.start())
            pieces.append(" " * (at - token.start()))
        else:
            at = token.end()
            pieces.append(_blank(token))
    return "".join(pieces) + text[at:]


def javascript(text: str) -> str:
    """The code in a template's `${}` is kept."""
    pieces: list[str] = []
    braces: list[bool] = []  # inside a template: whether each open brace began a substitution
    at = 0
    while token := (_SCRIPT_IN_TEMPLATE if braces else _SCRIPT).search(text, at):
        before, start, piece = text[at : token.start()], token.start(), token[0]
        if piece == "{":
            braces.append(False)
        elif piece == "`" or (piece == "}" and braces.pop()):
            rest = _TEMPLATE_TEXT.match(text, token.end())
            assert rest  # it matches the empty string
            if rest[1] == "${":
                braces.append(True)
            whole = piece == rest[1] == "`"
            piece = _empty_string(rest.end() - start) if whole else "~" * (rest.end() - start)
        elif piece == "/":
            if _BEFORE_REGEX.search(before.rstrip()[-8:]) and (regex := _REGEX.match(text, start)):
                piece = "~" * len(regex[0])
        elif piece != "}":
            piece = _blank(token)
        pieces += before, piece
        at = start + len(piece)
    return "".join(pieces) + text[at:]


def _blank(token: re.Match[str]) -> str:
    text = token[0]
    return " " * len(text) if text[0] in "#/" else _empty_string(len(text))


def _empty_string(length: int) -> str:
    return f'"{" " * (length - 2)}"' if length > 1 else " "


def _nested_comment_end(text: str, start: int) -> int:
    depth = 0
    for bracket in _COMMENT_BRACKET.finditer(text, start):
        depth += 1 if bracket[0] == "/*" else -1
        if not depth:
            return bracket.end()
    return len(text)
