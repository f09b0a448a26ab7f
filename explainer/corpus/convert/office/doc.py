"""Prepares a Word 97-2003 document, by the layout in Microsoft's [MS-DOC] specification."""

import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import accumulate, islice, pairwise
from struct import iter_unpack, unpack_from

from olefile import OleFileIO

from explainer.corpus.convert import formatting
from explainer.corpus.convert.converted import ENCRYPTED
from explainer.corpus.convert.office.prepared import (
    COMMENTS,
    EMBEDDED,
    LEAST_SHIFT,
    TABS,
    TEXT_BOXES,
    Prepared,
    has_tabbed_table,
    recoded,
)
from explainer.corpus.document import Unreadable

_Properties = dict[bytes, bytes]

SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"

# Places in the file's header.
_VERSION, _FLAGS, _STORY_LENGTHS = 0x02, 0x0A, 0x4C
_STYLES, _HEADER_BOUNDS, _FORMAT_PAGES, _FONTS, _PIECES = 0xA2, 0xF2, 0xFA, 0x112, 0x1A2
_WORD_97, _IS_ENCRYPTED, _USES_TABLE_1, _IS_NARROW = 0xC0, 0x100, 0x200, 1 << 30
_PARAGRAPH_PAGES, _SETTINGS, _DRAWINGS, _LISTS = 0x102, 0x192, 0x22A, 0x2E2
_PAGE_BYTES, _FONT_NAME, _UNUSED_BYTES = 512, 39, 128 * 512
_HAS_TITLE_PAGE = b"\x0a\x30\x01"
_OF_PARAGRAPH, _OF_CHARACTERS = 1, 2  # kinds of style
_SEPARATORS = 6  # the stories of footnote separators, which come before those of the headers
# Character properties, as they are stored.
_BOLD, _ITALIC, _STRIKE, _SMALL_CAPS = b"\x35\x08", b"\x36\x08", b"\x37\x08", b"\x3a\x08"
_DELETED, _HIDDEN, _DOUBLE_STRIKE = b"\x00\x08", b"\x3c\x08", b"\x53\x2a"
_SHIFT, _POSITION, _SYMBOL, _FONT = b"\x48\x2a", b"\x45\x48", b"\x09\x6a", b"\x4f\x4a"
_STYLE, _LIST = b"\x30\x4a", b"\x0b\x46"
_OPERAND_BYTES = (1, 1, 2, 4, 2, 2, 0, 3)
_TICKED_BULLET = re.compile(rb"\x01\0(?:[\x11\x12]\x26|[\xfd\xfe]\xf0)")
_SHAPE_OPTIONS, _WORDART = b"\x0b\xf0", 0xC0C0
# The code of a field, and the whole of one that shows the day on which the file is opened.
_FIELD = re.compile(r"\x13 *(?:DATE|TIME|PRINTDATE)\b[^\x13\x15]*+|\x13[^\x13\x14\x15]*+")
_FORMS = "ticked boxes and drop-down choices are not read; save it as .docx"
_NUMBERS = "automatic numbers may be missing or too low; save it as .docx"
_SYMBOLS = "some symbols are left out or shown as ?; save it as .docx"


def prepare(data: bytes, legacy: bool) -> Prepared:
    buffer = BytesIO(data)
    file = OleFileIO(buffer, write_mode=True)
    main = bytearray(file.openstream("WordDocument").read())
    (version,), (flags,) = unpack_from("<H", main, _VERSION), unpack_from("<H", main, _FLAGS)
    if flags & _IS_ENCRYPTED:
        raise Unreadable(ENCRYPTED)
    if version < _WORD_97:
        raise Unreadable("saved by Word 95 or earlier; save it as .docx")
    table_name = "1Table" if flags & _USES_TABLE_1 else "0Table"
    table = bytearray(file.openstream(table_name).read())

    def structure(place: int) -> slice:
        start, length = unpack_from("<II", main, place)
        return slice(start, start + length)

    styles = dict(_recode_styles(table, structure(_STYLES).start))
    pieces = list(_pieces(table[structure(_PIECES)]))
    fonts, lacks_symbols = _font_names(table[structure(_FONTS)]), False
    runs = list(_runs(main, table[structure(_FORMAT_PAGES)]))
    for start, end, at in runs:
        is_wide = any(a <= start < b and is_wide for a, b, is_wide in pieces)
        own = dict(_properties(main, at + 1, main[at]))
        properties = styles.get(own.get(_STYLE, b""), {}) | own
        lacks_symbols |= not _spell_symbols(main, slice(start, end), properties, fonts, is_wide)
    looks = {at: _recode(main, at) for at in {properties for _, _, properties in runs}}
    file.write_stream("WordDocument", bytes(main))
    file.write_stream(table_name, bytes(table))

    text = "".join(_text(main[start:end], is_wide) for start, end, is_wide in pieces)
    bounds = list(accumulate(unpack_from("<8I", main, _STORY_LENGTHS), initial=0))
    look_at = {at: looks[p] for start, end, p in runs if any(looks[p]) for at in range(start, end)}
    places = (at for start, end, is_wide in pieces for at in range(start, end, 1 + is_wide))
    margins = [
        recoded(character, *look_at[at]) if at in look_at and character >= " " else character
        for character, at in islice(zip(text, places, strict=False), bounds[2], bounds[3])
    ]
    body, _, _, _, comments, _, boxes, more_boxes = (text[a:b] for a, b in pairwise(bounds))
    found = {
        COMMENTS: comments.strip(),
        TEXT_BOXES: any(map(str.isalnum, boxes + more_boxes)),
        TABS: has_tabbed_table(body.split("\r")),
        EMBEDDED: "\x13 EMBED " in body,
        _FORMS: re.search("FORMCHECKBOX|FORMDROPDOWN", body)
        or _TICKED_BULLET.search(table, structure(_LISTS).start or len(table)),
        _NUMBERS: re.search("\x13 *(?:AUTONUM|LISTNUM)", body)
        or _has_empty_item(main, table[structure(_PARAGRAPH_PAGES)]),
        _SYMBOLS: lacks_symbols or re.search("\x13 *(?:SYMBOL|EQ) ", body),
    }
    remarks = {remark for remark, is_found in found.items() if is_found}
    has_even, has_first = table[structure(_SETTINGS)][0] & 1, _HAS_TITLE_PAGE in main
    shown = (has_even, True, has_even, True, has_first, has_first)
    lines = [formatting.margin_line(formatting.HEADER, _word_art(table[structure(_DRAWINGS)]))]
    lines += _margin_lines(margins, table[structure(_HEADER_BOUNDS)], shown)
    # Some writers leave out the unused sectors at the end, which anydoc takes for damage.
    return Prepared(buffer.getvalue() + bytes(_UNUSED_BYTES), remarks, margins=lines)


def _numbers(data: bytearray) -> tuple[int, ...]:
    return unpack_from(f"<{len(data) // 4}I", data)


def _pieces(table: bytearray) -> Iterator[tuple[int, int, bool]]:
    """Yields where each piece of the text is stored, and whether a character takes two bytes."""
    at = 0
    while table[at] == 1:  # a list of properties; the pieces come after these
        at += 3 + unpack_from("<H", table, at + 1)[0]
    count = (unpack_from("<I", table, at + 1)[0] - 4) // 12
    for index, (start, end) in enumerate(pairwise(unpack_from(f"<{count + 1}I", table, at + 5))):
        (place,) = unpack_from("<I", table, at + 5 + 4 * (count + 1) + 8 * index + 2)
        is_wide = not place & _IS_NARROW
        place = place if is_wide else (place - _IS_NARROW) // 2
        yield place, place + (end - start) * (1 + is_wide), is_wide


def _text(stored: bytearray, is_wide: bool) -> str:
    """Decodes to one character for each position, which is how the stories are measured."""
    if is_wide:
        return "".join(map(chr, unpack_from(f"<{len(stored) // 2}H", stored)))
    return stored.decode("cp1252", "replace")


def _font_names(table: bytearray) -> list[str]:
    names, at = [], 4
    while at < len(table):
        name = table[at + 1 + _FONT_NAME : at + 1 + table[at]].decode("utf-16-le", "replace")
        names.append(name.partition("\0")[0])
        at += 1 + table[at]
    return names


def _runs(main: bytearray, index: bytearray, entry: int = 1) -> Iterator[tuple[int, int, int]]:
    """Yields where each formatted run starts and ends, and where its properties are.

    `entry` is the bytes that a run takes in a page's list: 1 for characters, 13 for paragraphs.
    """
    numbers = _numbers(index)
    for page in (number * _PAGE_BYTES for number in numbers[len(numbers) // 2 + 1 :]):
        offsets = page + 4 * (main[page + _PAGE_BYTES - 1] + 1)
        for at, (start, end) in enumerate(pairwise(_numbers(main[page:offsets]))):
            if offset := main[offsets + at * entry]:
                yield start, end, page + 2 * offset


def _properties(data: bytearray, at: int, length: int) -> Iterator[tuple[bytes, bytes]]:
    end = at + length
    while at + 2 < end:
        size = _OPERAND_BYTES[data[at + 1] >> 5] or 1 + data[at + 2]
        yield bytes(data[at : at + 2]), bytes(data[at + 2 : min(at + 2 + size, end)])
        at += 2 + size


def _recode_styles(table: bytearray, at: int) -> Iterator[tuple[bytes, _Properties]]:
    """Rewrites each style as `_recode` does a run. Yields its number and its own properties."""
    header, count, fixed = unpack_from("<3H", table, at)
    at += 2 + header
    for number in range(count):
        start, at = at + 2, at + 2 + unpack_from("<H", table, at)[0]
        if start == at or (kind := table[start + 2] & 0xF) not in (_OF_PARAGRAPH, _OF_CHARACTERS):
            continue
        place = start + fixed + 2 * unpack_from("<H", table, start + fixed)[0] + 4  # past its name
        if kind == _OF_PARAGRAPH:
            place += 2 + (unpack_from("<H", table, place)[0] + 1) // 2 * 2
        length = unpack_from("<H", table, place)[0] if place < at else 0
        properties = list(_properties(table, place + 2, length))
        stored = b"".join(_in_style(name, operand) for name, operand in properties)
        table[place + 2 : place + 2 + len(stored)] = stored
        yield number.to_bytes(2, "little"), dict(properties)


def _in_style(name: bytes, operand: bytes) -> bytes:
    """Rewrites one property at the same length, since a style cannot move."""
    if name == _SHIFT and operand in (b"\1", b"\2"):
        return (_BOLD if operand == b"\1" else _ITALIC) + b"\1"
    if name in (_HIDDEN, _DOUBLE_STRIKE) and operand[0] & 1:
        return _STRIKE + b"\1"
    return (_SMALL_CAPS if name in (_BOLD, _ITALIC) else name) + operand


def _has_empty_item(main: bytearray, index: bytearray) -> bool:
    """Tells whether a list has a paragraph with no text, whose number anydoc does not count."""
    for start, end, at in _runs(main, index, entry=13):
        at += not main[at]  # a padding byte
        is_empty = bytes(main[start:end]).strip(b"\0") in (b"\r", b"\x07")
        if is_empty and any(dict(_properties(main, at + 3, 2 * main[at] - 3)).get(_LIST, b"")):
            return True
    return False


def _word_art(drawings: bytearray) -> list[str]:
    """Returns the text of the shapes that are drawn from words, as a watermark is."""
    texts = []
    for record in re.finditer(b"(?s)(..)" + _SHAPE_OPTIONS + b"..\0\0", drawings):
        count = int.from_bytes(record[1], "little") >> 4
        options = drawings[record.end() : record.end() + 6 * count]
        at = record.end() + len(options)  # the long values follow, in order
        for name, size in iter_unpack("<HI", options) if len(options) == 6 * count else ():
            if name == _WORDART:
                texts.append(drawings[at : at + size].decode("utf-16-le", "replace").strip("\0"))
            at += size * (name >> 15)
    return texts


def _spell_symbols(
    main: bytearray, run: slice, properties: _Properties, fonts: list[str], is_wide: bool
) -> bool:
    """Overwrites a run in a symbol font with what it shows. Tells whether all of that fitted."""
    symbol = properties.get(_SYMBOL)
    number = symbol or properties.get(_FONT)
    font = "".join(fonts[int.from_bytes(number[:2], "little") :][:1]) if number else ""
    if not (symbol or formatting.is_symbol_font(font)):
        return True
    text = _text(main[run], is_wide)
    if symbol:
        text = text.replace("(", chr(int.from_bytes(symbol[2:], "little")))
    text = formatting.from_symbol_font(text, font)
    stored = (
        text.encode("utf-16-le", "surrogatepass") if is_wide else text.encode("cp1252", "replace")
    )
    main[run.start : run.start + len(stored)] = stored
    return is_wide or b"?" not in stored


def _recode(main: bytearray, start: int) -> list[bool]:
    """Rewrites one run's properties as anydoc's bold, italic and strike, and returns those."""
    kept: dict[bytes, bytes] = {}
    for name, operand in _properties(main, start + 1, main[start]):
        if name in (_STRIKE, _DELETED, _HIDDEN, _DOUBLE_STRIKE) and operand[0] & 1:
            kept[_STRIKE] = b"\1"
        elif name == _SHIFT and operand[0]:
            kept[_BOLD if operand[0] == 1 else _ITALIC] = b"\1"
        elif name == _POSITION and abs(rise := unpack_from("<h", operand)[0]) >= LEAST_SHIFT:
            kept[_BOLD if rise > 0 else _ITALIC] = b"\1"
        elif name not in (_BOLD, _ITALIC):
            kept.setdefault(name, operand)
    stored = b"".join(name + operand for name, operand in kept.items())
    main[start : start + 1 + len(stored)] = bytes([len(stored)]) + stored
    return [kept.get(name) == b"\1" for name in (_BOLD, _ITALIC, _STRIKE)]


def _margin_lines(stories: list[str], bounds: bytearray, shown: Sequence[object]) -> Iterator[str]:
    for index, (start, end) in enumerate(pairwise(_numbers(bounds)[_SEPARATORS:-1])):
        # Each section has six: even and odd header, even and odd footer, first header and footer.
        label = formatting.HEADER if index % 6 in (0, 1, 4) else formatting.FOOTER
        text = re.sub("[\x14\x15]", "", _FIELD.sub("", "".join(stories[start:end])))
        if shown[index % 6]:
            yield formatting.margin_line(label, re.split("[\0-\x1f]", text))
