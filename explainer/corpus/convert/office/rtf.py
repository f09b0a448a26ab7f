"""Prepares an RTF document."""

import re
from dataclasses import dataclass, replace

from anydoc import to_document

from explainer.corpus.convert import formatting
from explainer.corpus.convert.office.blocks import typed_paragraphs
from explainer.corpus.convert.office.prepared import (
    COMMENTS,
    EMBEDDED,
    TABS,
    Prepared,
    has_tabbed_table,
)

_TOKEN = re.compile(r"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'[0-9a-fA-F]{2}|\\.|[{}]|[^\\{}]+", re.S)
_FONT = re.compile(r"\\f(\d+)(?:\\[a-z]+-?\d* ?|\{[^{}]*+\}|\s)*+([\w ]{1,40})[;{]")
# anydoc knows a heading by its outline level, which some writers leave out of the built-in styles.
_HEADING_STYLE = re.compile(r"\{\\s(\d{1,4})\\[^{};]{0,1000} [Hh]eading ([1-9]);")
_WATERMARK = re.compile(r"\{\\sn gtextUNICODE\}\s*\{\\sv ([^{}]*)\}")
_LIST_LABEL = re.compile(r"[\da-zA-Z][.):]|\d|[a-zA-Z]{2}|[IVX☐☑☒]")  # and not a bullet
_FALLBACK = re.compile(r"\\'..|\?")  # follows a Unicode character, for readers that lack it
_RECODED = {
    **dict.fromkeys(("b", "i", "bin"), r"\ul0 "),  # not "", since it ends the word before it
    "super": r"\b\i0 ",
    "sub": r"\b0\i ",
    "nosupersub": r"\b0\i0 ",
}
_UNSEEN = ("v", "deleted")
_NOT_READ = {"annotation": COMMENTS, "objemb": EMBEDDED}
_MARGIN = re.compile("(header|footer)[lrf]?")
_BULLET = 23  # as the kind of number of a list
_UNSET = 25  # the value of a form field that has kept its default


@dataclass
class _Group:
    start: int = 0
    """Where it opens, among the pieces written."""
    name: str = ""
    """Its first control word."""
    font: str = ""
    is_text: bool = True


def prepare(data: bytes, legacy: bool) -> Prepared:
    source = data.decode("latin-1")
    has_labels = r"\listtext" in source
    headings = dict(_HEADING_STYLE.findall(source))
    fonts = {n: name for n, name in _FONT.findall(source) if formatting.is_symbol_font(name)}
    pieces: list[str] = []
    remarks: set[str] = set()
    groups, at, prolog = [_Group()], 0, ""
    switches = {"f": r"\titlepg" in source, "l": r"\facingp" in source}
    while token := _TOKEN.match(source, at):
        text, word, value, group, at = token[0], token[1], token[2], groups[-1], token.end()
        if text == "{":
            groups.append(replace(group, start=len(pieces), name=""))
        elif word:
            group.name = group.name or word
            if word == "bin":
                at += max(0, int(value or 0))
            elif word in ("f", "plain"):
                group.font = fonts.get(value, "")
            elif word in ("fonttbl", "stylesheet", "listtable", "fldinst", "pict"):
                group.is_text = False
            elif word == "s" and value in headings:
                text += rf"\outlinelevel{int(headings[value]) - 1} "
            elif word in ("levelnfc", "levelnfcn") and has_labels:
                text = rf"\{word}{_BULLET} "
            elif word in _UNSEEN:
                text = rf"\strike{value or ''} "
            elif word in ("up", "dn"):
                text = _RECODED[
                    "nosupersub" if value == "0" else "super" if word == "up" else "sub"
                ]
            elif word == "u" and group.font and group.is_text:
                symbol = formatting.from_symbol_font(chr(int(value or 0) % 0x10000), group.font)
                text = rf"\u{ord(symbol)} "
                if fallback := _FALLBACK.match(source, at):
                    text, at = text + fallback[0], fallback.end()
            elif word in _NOT_READ:
                remarks.add(_NOT_READ[word])
            text = _RECODED.get(word, text)
        elif text == "\\*" and group.name:
            text = ""  # misplaced, and anydoc would skip the rest of the group
        elif text == "\\*":
            group.is_text = False
        elif text != "}" and group.font and group.is_text:
            typed = chr(int(text[2:], 16)) if text.startswith("\\'") else text.strip("\\\r\n")
            text = _escaped(formatting.from_symbol_font(typed, group.font))
        pieces.append(text)
        if text == "}" and len(groups) > 1:
            prolog = "".join(pieces) if group.name == "fonttbl" and not prolog else prolog
            _rewrite(groups.pop(), pieces, prolog or r"{\rtf1", switches)
    tabbed = (part for part in re.split(r"\\(?:par|cell)\b", source) if r"\tab" in part)
    if has_tabbed_table(map(_plain, tabbed)):
        remarks.add(TABS)
    return Prepared("".join(pieces).encode("latin-1"), remarks)


def _rewrite(group: _Group, pieces: list[str], prolog: str, switches: dict[str, bool]) -> None:
    """Rewrites the group that has just closed, if it is a number, a field or a page header."""
    if group.name == "listtext":
        # This is the number as its writer showed it. anydoc's own count skips empty paragraphs.
        if _LIST_LABEL.search(label := _plain("".join(pieces[group.start :])).strip()):
            pieces[group.start :] = [_escaped(f"{formatting.NUMBER}{label}{formatting.NUMBER} ")]
    elif group.name == "field":
        if value := _field_value("".join(pieces[group.start :])):
            pieces[group.start :] = [value]
    # Those of the first page and of left pages are kept even when they are switched off.
    elif (margin := _MARGIN.fullmatch(group.name)) and switches.get(group.name[-1], True):
        pieces[group.start :] = [_margin(margin[1], pieces[group.start :], prolog)]


def _margin(name: str, pieces: list[str], prolog: str) -> str:
    """Reads a header as a document of its own. `prolog` has the code page and the fonts."""
    content = "".join(piece for piece in pieces if not _MARGIN.match(piece[1:]))
    watermarks = "".join(rf"{text}\par " for text in _WATERMARK.findall(content))
    document = to_document(f"{prolog}{watermarks}{content}}}".encode("latin-1"), "rtf")
    label = formatting.HEADER if name == "header" else formatting.FOOTER
    line = formatting.margin_line(label, typed_paragraphs(document))
    return rf"{{\pard\plain {_escaped(line)}\par}}" if line else ""


def _field_value(field: str) -> str:
    """Returns, in RTF, the symbol, box or choice that a field shows, or "" for other fields."""
    code, _, result = field.partition(r"\fldrslt")
    drawn = formatting.field_text(_plain(code))
    if drawn and (drawn != formatting.UNKNOWN or not _plain(result).strip()):
        return _escaped(drawn)
    values = {name: int(value) for name, value in re.findall(r"\\(ffres|ffdefres)(\d{1,3})", field)}
    chosen = values.get("ffres", _UNSET)
    chosen = values.get("ffdefres", 0) if chosen == _UNSET else chosen
    if "FORMCHECKBOX" in field:
        return _escaped(formatting.box(bool(chosen)) if "\\ff" in field else formatting.UNKNOWN)
    return "".join(re.findall(r"\\ffl ([^{}]*)", field)[chosen:][:1])


def _plain(source: str) -> str:
    """Returns the characters in a stretch of RTF, less those that need its code page."""
    text = ""
    for token in _TOKEN.finditer(source):
        if token[1] == "u" and token[2]:
            text += chr(int(token[2]) % 0x10000)
        elif token[1] == "tab":
            text += "\t"
        elif token[0] == "\\\\" or token[0][0] not in "\\{}":
            text += token[0].removeprefix("\\").strip("\r\n")
    return text


def _escaped(text: str) -> str:
    units = memoryview(text.encode("utf-16")[2:]).cast("h")
    characters = (chr(n) if 0x20 <= n < 0x7B and n != 0x5C else rf"\u{n} " for n in units)
    return r"{\uc0 " + "".join(characters) + "}"
