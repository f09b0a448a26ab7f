"""Removes the inline marks of Markdown and its relatives from a line."""

import html
import re

LINE_MARKS = re.compile(r"^(?:\s*(?:>+|#+|//[/!]?|/\*+|[-*+•;]|--)(?=\s|$))+|^>+|^#{2,}")
_LINK = re.compile(r"\]\((?:[^()\s]|\([^()\s]{0,200}\)){0,2000}(?: \"[^\"]{0,200}\")?\)")
_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span|code|mark|kbd|abbr|small|tt)(?: [^<>]{0,500})?>")
_FOR_MACHINES = re.compile(
    r"(?<=\])\[[^\]\n]{0,80}\]|:[a-z:]{2,20}:(?=`)|(?<=`)~|</?(?:p|d[dt]|li)>"
)
_BREAK = re.compile(r"<br ?/?>")
_ESCAPE = re.compile(r"\\(?=[!-/:-@\[-`{-~])")
_HUGE_ENTITY = re.compile(r"&#[0-9]{100,};?")
_EMPHASIS = re.compile(r"\*+|_+")
_BRACKETS = str.maketrans("", "", "`[]")


def unescape(text: str) -> str:
    """As `html.unescape`, which raises on a character number of thousands of digits."""
    return html.unescape(_HUGE_ENTITY.sub("\ufffd", text))


def strip_markup(line: str) -> str:
    """Without emphasis, code marks and link targets. Strike-through stays: it changes the sense."""
    line = _ESCAPE.sub("", _BREAK.sub(" ", _TAG.sub("", _LINK.sub("", line))))
    return _EMPHASIS.sub(_drop_emphasis, line).translate(_BRACKETS)


def readable(text: str) -> str:
    """For showing, not for matching: also without link labels, roles and tags, on one line."""
    lines = _FOR_MACHINES.sub("", text).split("\n")
    return " ".join(strip_markup(" ".join(LINE_MARKS.sub("", line) for line in lines)).split())


def _drop_emphasis(match: re.Match[str]) -> str:
    text = match.string
    before, after = text[match.start() - 1 : match.start()], text[match.end() : match.end() + 1]
    if match[0] == "*" and before == after == " ":  # 2 * 3
        return match[0]
    if before.isdigit() and after.isdigit():  # 2**3
        return match[0]
    return match[0] if match[0][0] == "_" and before.isalnum() and after.isalnum() else ""
