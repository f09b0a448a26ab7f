"""Removes the differences that are allowed between a quote and its file."""

import html
import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

from explainer.corpus.characters import UNSPACED, composed
from explainer.corpus.markup import LINE_MARKS, strip_markup

Level = Literal["exact", "code", "prose", "layout"]
"""`exact` ignores spacing and typography, `code` also comment marks, `prose` also inline markup,
and `layout` also footnote marks, dashes and the edges of table cells."""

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

_ENTITY = re.compile(r"&#?\w{1,10};")
# A word that a line wrap may have broken after its own hyphen.
_HYPHEN_SPACE = re.compile(r"(?<=[^\W\d]-) (?=[^\W\d])")
# Footnote marks, direction marks, and the number of a nested item. After a short word or a digit,
# a raised digit is a power.
_UNSEEN = re.compile(
    r"\[\^[\w-]{1,30}\](?!:)|[\u061c\u202a-\u202e\u2066-\u2069]|^\s{2,}(?:\d\d?|[a-z])[.)](?= )"
    r"|(?:(?<=[^\W\d]{4})|(?<=[^\W\d][.,]))(?:[¹²³⁴-⁹][⁰¹²³⁴-⁹]?|<sup>\d\d?</sup>|\[\d\d?\](?!\())"
)
# A dash that is neither a minus sign, nor inside a range or a word such as non–binding.
_BREAK = re.compile(
    r"(?:(?<=[^\s\d])|(?=[—―–-]+[^\d—―–-]))(?<!\bnon)(?<!\bun)(?:[—―–]|(?<=\w)--(?=\w))"
    r"|(?<=\D) --? | --? (?=\D)|\|"
)
_BULLET = re.compile(r"(?<=\s)[*+•◦](?=\s)")
_NEGATIONS = "不未没沒無无非别別勿否"


def normalize_line(line: str, level: Level) -> str:
    if level == "layout":
        return normalize_line(_BREAK.sub(" ", _UNSEEN.sub("", line)), "prose")
    if level == "prose":
        line = _ENTITY.sub(lambda match: html.unescape(match[0]), line)
    if not line.isascii():
        line = _COMPATIBLE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), line)
        line = composed(line.translate(_TYPOGRAPHY))
    if level != "exact":
        line = LINE_MARKS.sub("", line.strip()).replace("`", "")
    if level == "prose":
        line = strip_markup(line)
    line = " ".join(line.split())
    if level != "exact":
        line = _HYPHEN_SPACE.sub("", line)
    return line if line.isascii() else re.sub(_SPACE_BY_UNSPACED, "", line)


def normalize_quote(quote: str, level: Level) -> str:
    """At the loosest level, a bullet in a quote stands for the line break that it followed."""
    lines = re.split(r"\r\n|\r|\n", _BULLET.sub("\n", quote) if level == "layout" else quote)
    return normalize_lines(lines, level)[0]


def normalize_lines(lines: Iterable[str], level: Level) -> tuple[str, list[int]]:
    """Returns the normalised text, and the offset in it at which each line starts."""
    parts: list[str] = []
    starts, length, last = [], 0, ""
    for line in lines:
        normal = normalize_line(line, level)
        if normal and last and _wraps_at_space(last, normal, level):
            parts.append(" ")
            length += 1
        starts.append(length)
        parts.append(normal)
        length += len(normal)
        last = normal or last
    return "".join(parts), starts


def _wraps_at_space(line: str, following: str, level: Level) -> bool:
    if level != "exact" and _HYPHEN_SPACE.search(f"{line[-2:]} {following[0]}"):
        return False
    return not _has_unspaced(line[-1] + following[0])


def stands_alone(text: str, start: int, end: int) -> bool:
    """Tells whether text[start:end] cuts no word, number or negation in two."""
    if start and text[start - 1] in _NEGATIONS and _has_unspaced(text[start]):
        return False
    if text[start].isdigit() and re.fullmatch(r"(?:^|\W)[-.]", text[max(0, start - 2) : start]):
        return False  # -5 or .5
    if text[end - 1].isdigit() and re.match(r" 0\d\d(?!\d)", text[end : end + 5]):
        return False  # 15 000
    before = text[max(0, start - 2) : start]
    if before.endswith("'") and before[0] not in "nN":
        before = ""  # French d'une is two words; but n'est and can't hold a negation
    return not (
        _word_continues(text[start], before[::-1])
        or _word_continues(text[end - 1], text[end : end + 2])
    )


def _word_continues(edge: str, beyond: str) -> bool:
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
