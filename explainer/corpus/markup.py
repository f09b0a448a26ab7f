"""Removes the inline marks of Markdown and its relatives from a line."""

import html
import re

LINE_MARKS = re.compile(r"^(?:\s*(?:>+|#+|//[/!]?|/\*+|[-*+•;]|--)(?=\s|$))+|^>+|^#{2,}")
_LINK = re.compile(r"\]\((?:[^()\s]|\([^()\s]{0,200}\)){0,2000}(?: \"[^\"]{0,200}\")?\)")
_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span|code|mark|kbd|abbr|small|tt)(?: [^<>]{0,500})?>")
_FOR_MACHINES = re.compile(
    r"(?<=\])\[[^\]\n]{0,80}\]|:[a-z:]{2,20}:(?=`)|(?<=`)~|</?(?:p|d[dtf]n?|li)>"
    r"|\s<[^<>`]{1,500}>(?=`)|\{[a-z:]{2,20}\}(?=`)"
)
_BREAK = re.compile(r"<br ?/?>")
_ESCAPE = re.compile(r"\\(?=[!-/:-@\[-`{-~])")
_HUGE_ENTITY = re.compile(r"&#[0-9]{100,};?")
_EMPHASIS = re.compile(r"\*+|_+")
_BRACKETS = str.maketrans("", "", "`[]")


def unescape(text: str) -> str:
    """Does as `html.unescape`, but does not raise on a character number of thousands of digits."""
    return html.unescape(_HUGE_ENTITY.sub("\ufffd", text))


def strip_markup(line: str) -> str:
    """Removes emphasis, code marks and link targets, but not strike-through, which has meaning."""
    line = _ESCAPE.sub("", _BREAK.sub(" ", _TAG.sub("", _LINK.sub("", line))))
    return _EMPHASIS.sub(_drop_emphasis, line).translate(_BRACKETS)


def readable(text: str) -> str:
    """Returns the text on one line, also without link labels and roles. It is for showing only."""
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
