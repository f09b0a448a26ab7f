"""What may differ between a quote and its file, and what may not."""

import html
import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby, islice
from typing import Literal

Level = Literal["exact", "code", "prose"]
"""`exact` folds spacing and typography. `code` also comment marks, `prose` also inline markup."""

# Scripts written without spaces: Thai, Lao, Myanmar, Khmer, kana, Han and their punctuation.
UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff"
    "\U00020000-\U0003134f"
)
# These two take 10 ms to compile, so that waits until some text is not ASCII.
_IS_UNSPACED = f"[{UNSPACED}]"
_SPACE_BY_UNSPACED = f"(?<=[{UNSPACED}]) | (?=[{UNSPACED}])"
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ′‹›", "'")
    | dict.fromkeys("“”„‟″«»", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")
    | {"…": "..."}
)
# Ligatures and width variants. Full NFKC would also turn 10² into 102.
_COMPATIBLE = re.compile("[\ufb00-\ufb06\uff01-\uffef]+")
MAX_STACKED_MARKS = 30  # on one letter, as in Unicode's stream-safe form; sorting more is quadratic
_SYMBOL_RUN = re.compile(rf"[^\w\0-\x7f]{{{MAX_STACKED_MARKS},}}")

_LINE_MARKS = re.compile(r"^(?:\s*(?:>+|#+|//[/!]?|/\*+|[-*+•;]|--)(?=\s|$))+|^>+|^#{2,}")
_LINK = re.compile(r"\]\((?:[^()\s]|\([^()\s]{0,200}\)){0,2000}(?: \"[^\"]{0,200}\")?\)")
_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span|code|mark|kbd|abbr|small|tt)(?: [^<>]{0,500})?>")
_FOR_MACHINES = re.compile(
    r"(?<=\])\[[^\]\n]{0,80}\]|:[a-z:]{2,20}:(?=`)|(?<=`)~|</?(?:p|d[dt]|li)>"
)
_BREAK = re.compile(r"<br ?/?>")
_ESCAPE = re.compile(r"\\(?=[!-/:-@\[-`{-~])")
_ENTITY = re.compile(r"&#?\w{1,10};")
_HUGE_ENTITY = re.compile(r"&#[0-9]{100,};?")
_EMPHASIS = re.compile(r"\*+|_+")
_BRACKETS = str.maketrans("", "", "`[]")
# A word that a line wrap may have broken after its own hyphen.
_HYPHEN_SPACE = re.compile(r"(?<=[^\W\d]-) (?=[^\W\d])")
_NEGATIONS = "不未没沒無无非别別勿否"


def fold_line(line: str, level: Level) -> str:
    if level == "prose":
        line = _ENTITY.sub(lambda match: html.unescape(match[0]), line)
    if not line.isascii():
        line = _COMPATIBLE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), line)
        line = composed(line.translate(_TYPOGRAPHY))
    if level != "exact":
        line = _LINE_MARKS.sub("", line.strip()).replace("`", "")
    if level == "prose":
        line = strip_markup(line)
    line = " ".join(line.split())
    if level != "exact":
        line = _HYPHEN_SPACE.sub("", line)
    return line if line.isascii() else re.sub(_SPACE_BY_UNSPACED, "", line)


def composed(text: str) -> str:
    """In NFC."""
    if text.isascii() or unicodedata.is_normalized("NFC", text):
        return text
    return unicodedata.normalize("NFC", _SYMBOL_RUN.sub(_thin_marks, text))


def _thin_marks(run: re.Match[str]) -> str:
    groups = groupby(run[0], key=lambda char: unicodedata.category(char).startswith("M"))
    return "".join(
        "".join(islice(chars, MAX_STACKED_MARKS if are_marks else None))
        for are_marks, chars in groups
    )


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
    return " ".join(strip_markup(" ".join(_LINE_MARKS.sub("", line) for line in lines)).split())


def _drop_emphasis(match: re.Match[str]) -> str:
    text = match.string
    before, after = text[match.start() - 1 : match.start()], text[match.end() : match.end() + 1]
    if match[0] == "*" and before == after == " ":  # 2 * 3
        return match[0]
    if before.isdigit() and after.isdigit():  # 2**3
        return match[0]
    return match[0] if match[0][0] == "_" and before.isalnum() and after.isalnum() else ""


def fold_lines(lines: Iterable[str], level: Level) -> tuple[str, list[int]]:
    """The folded text, and the offset in it at which each line starts."""
    parts: list[str] = []
    starts, length, last = [], 0, ""
    for line in lines:
        folded = fold_line(line, level)
        if folded and last and _wraps_at_space(last, folded, level):
            parts.append(" ")
            length += 1
        starts.append(length)
        parts.append(folded)
        length += len(folded)
        last = folded or last
    return "".join(parts), starts


def _wraps_at_space(line: str, following: str, level: Level) -> bool:
    if level != "exact" and _HYPHEN_SPACE.search(f"{line[-2:]} {following[0]}"):
        return False
    return not _has_unspaced(line[-1] + following[0])


def stands_alone(text: str, start: int, end: int) -> bool:
    """Whether text[start:end] cuts no word, number or negation in two."""
    if start and text[start - 1] in _NEGATIONS and _has_unspaced(text[start]):
        return False
    if text[start].isdigit() and re.fullmatch(r"(?:^|\W)[-.]", text[max(0, start - 2) : start]):
        return False  # -5 or .5
    before = text[max(0, start - 2) : start]
    if before.endswith("'") and before[0] not in "nN":
        before = ""  # French d'une is two words; but n'est and can't hold a negation
    return not (_runs_on(text[start], before[::-1]) or _runs_on(text[end - 1], text[end : end + 2]))


def _runs_on(edge: str, beyond: str) -> bool:
    if not beyond or not _is_word(edge):
        return False
    if _is_word(beyond[0]):
        return True
    if len(beyond) < 2 or not _is_word(beyond[1]):
        return False
    in_number = beyond[0] in ".,:/" and edge.isdigit() and beyond[1].isdigit()
    return in_number or beyond[0] in "-'"


def _is_word(character: str) -> bool:
    if _has_unspaced(character):
        return False
    return character.isalnum() or character == "_" or unicodedata.category(character)[0] == "M"


def _has_unspaced(text: str) -> bool:
    return not text.isascii() and re.search(_IS_UNSPACED, text) is not None
