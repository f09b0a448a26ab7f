"""Spells out in characters what a document says with formatting."""

import re
from functools import lru_cache
from typing import Literal

from explainer.runtime.resources import table

Shift = Literal["raised", "lowered"] | None

UNKNOWN = "\ufffd"
"""Stands for a symbol that has no known character."""
UNKNOWN_REMARK = f"some symbols cannot be read, and are shown as {UNKNOWN}"
HEADER, FOOTER = "Page header: ", "Page footer: "
NUMBER = "\ufdd8"
"""Stands on each side of a paragraph's automatic number, at the paragraph's start."""
APART = "\ufdd6"
"""Becomes a space between two digits, as in 1 1/2, and nothing elsewhere."""

# Unicode keeps these noncharacters for a program's own use.
_BRACKETS = {"raised": "\ufdd0\ufdd1", "lowered": "\ufdd2\ufdd3"}
_MARKS = re.compile("[\ufdd0-\ufdd8]")
_SHIFTED = re.compile("([\ufdd0\ufdd2])([^\ufdd0-\ufdd3]*+)[\ufdd1\ufdd3]")
_FRACTION = re.compile(r"(\d?)\ufdd0(\d++)\ufdd1[/⁄]\ufdd2(\d++)\ufdd3")
_TEX_FRACTION = re.compile(r"(\d?) ?\\[dt]?frac\{([^{}]*+)\}\{([^{}]*+)\}")
_TEX_SCRIPT = re.compile(r"([_^])\{([^{}]*+)\}")
_SYMBOL_FIELD = re.compile(r'\s*SYMBOL +(\d{1,5})\b.*?\\f +"([^"]+)"', re.DOTALL | re.IGNORECASE)
_FRACTION_FIELD = re.compile(r"\s*EQ +\\f ?\(([^,;\\]+)[,;]([^,;\\]+)\)\s*", re.IGNORECASE)
_DRAWN_FIELD = re.compile(r"\s*(?:SYMBOL|EQ|AUTONUM\w*|LISTNUM)\b", re.IGNORECASE)
_ONE_TERM = re.compile(r"[-−+]?\w+(?:[.,]\d+)*")
_PAGE_NUMBER = re.compile(table("formats")["page_number"], re.IGNORECASE)
_ROMAN = {1000: "m", 900: "cm", 500: "d", 400: "cd", 100: "c", 90: "xc", 50: "l", 40: "xl"}
_ROMAN |= {10: "x", 9: "ix", 5: "v", 4: "iv", 1: "i"}


def shifted(text: str, shift: Shift) -> str:
    """Marks text that is off the baseline. `spell_shifts` writes it out once its line is whole."""
    return _BRACKETS[shift][0] + text + _BRACKETS[shift][1] if shift else text


def spell_shifts(line: str) -> str:
    """Writes 10^3, log_2, 2/3, 4th and CO2, so that no two numbers run together."""
    if line.isascii() or not _MARKS.search(line):
        return line
    line = re.sub(rf"(?<=\d){APART}(?=\d)", " ", line)
    for brackets in _BRACKETS.values():
        line = line.replace(brackets[::-1], "")  # where one marked run meets the next
    return _MARKS.sub("", _SHIFTED.sub(_spell, _FRACTION.sub(_fraction, line)))


def _spell(match: re.Match[str]) -> str:
    is_raised, text = match[1] == _BRACKETS["raised"][0], match[2].strip()
    line, (start, end) = match.string, match.span()
    before, after = line[start - 1 : start], line[end : end + 1]
    runs_on = after.isalnum() and not match[2][-1:].isspace()
    if not any(map(str.isalnum, text)) or text[0] in "[(":
        return match[2]
    if is_raised and text in table("formats")["raised_endings"] and before.isalnum():
        return match[2]
    if not is_raised and text.isdigit() and before.isalpha() and not after.isdigit():
        return match[2]
    spelled = f"({text})" if runs_on else _grouped(text)
    return match[2].replace(text, ("^" if is_raised else "_") + spelled)


def _fraction(match: re.Match[str]) -> str:
    return f"{match[1]} ".lstrip() + f"{_grouped(match[2])}/{_grouped(match[3])}"


def _grouped(text: str) -> str:
    return text if _ONE_TERM.fullmatch(text) else f"({text})"


def formula(tex: str) -> str:
    """Writes a simple formula as people type it, and leaves any other in TeX."""
    typed = _TEX_SCRIPT.sub(lambda match: match[1] + _grouped(match[2]), tex)
    typed = _TEX_FRACTION.sub(_fraction, typed)
    return f"${tex}$" if "\\" in typed or "{" in typed else typed


def field_text(code: str) -> str | None:
    """Returns what a Word field draws in place of a stored result, or None for any other field."""
    if symbol := _SYMBOL_FIELD.match(code):
        return from_symbol_font(chr(int(symbol[1])), symbol[2])
    if fraction := _FRACTION_FIELD.fullmatch(code):
        return f"{APART}{_grouped(fraction[1])}/{_grouped(fraction[2])}"
    return UNKNOWN if _DRAWN_FIELD.match(code) else None


def box(is_ticked: bool) -> str:
    return "☑" if is_ticked else "☐"


def bullet_box(mark: str, font: str) -> str:
    """Returns a list's bullet if it is a box, which says something where a dot does not."""
    mark = from_symbol_font(mark, font) if is_symbol_font(font) else mark
    return mark if mark in ("☐", "☑", "☒") else ""


@lru_cache
def is_symbol_font(font: str) -> bool:
    return _font_key(font) in table("symbol_fonts")


def from_symbol_font(text: str, font: str) -> str:
    """Returns the characters that `font` draws for `text`, which holds codes from 20 or F020."""
    rows = table("symbol_fonts").get(_font_key(font), {})

    def drawn(character: str) -> str:
        code = ord(character) - 0xF000 if "\uf000" <= character <= "\uf0ff" else ord(character)
        if code <= 0x20 or code > 0xFF:
            return chr(code)
        return str(rows.get(f"{code & 0xF0:X}", UNKNOWN * 16)[code & 0xF])

    return "".join(map(drawn, text))


def from_private_codes(text: str, font: str = "") -> str:
    """As `from_symbol_font`, for text in which only the codes from F020 are symbols."""
    return re.sub("[\uf020-\uf0ff]+", lambda codes: from_symbol_font(codes[0], font), text)


def _font_key(font: str) -> str:
    """Reduces `'Wingdings 2', serif` or a PDF's `ABCDEF+SymbolMT` to its name in the table."""
    name = font.partition(",")[0].rpartition("+")[2].lower()
    return re.sub(r"[\W_]|mt$|regular$", "", name)


def list_number(number: int, style: str) -> str:
    """Writes a number in the style of `1`, `a`, `A`, `i` or `I`."""
    text = ""
    if style in ("a", "A") and number > 0:
        while number:
            number, letter = divmod(number - 1, 26)
            text = chr(ord("a") + letter) + text
    elif style in ("i", "I") and 0 < number < 4000:
        for value, letters in _ROMAN.items():
            times, number = divmod(number, value)
            text += letters * times
    return (text.upper() if style.isupper() else text) or str(number)


def is_page_number(text: str) -> bool:
    return _PAGE_NUMBER.fullmatch(text.strip()) is not None


def margin_line(label: str, paragraphs: list[str]) -> str:
    """Returns the one line for a page header or footer, or "" if it only numbers the page."""
    texts = (" ".join(spell_shifts(paragraph).split()) for paragraph in paragraphs)
    kept = [text for text in dict.fromkeys(texts) if text and not is_page_number(text)]
    return label + " · ".join(kept) if kept else ""
