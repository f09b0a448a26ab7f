"""Asks PDFium what is drawn on a page: words, straight rules and the values of form fields."""

import math
from collections import Counter
from collections.abc import Iterator
from ctypes import c_double, c_float, c_int, c_uint, c_ushort, create_string_buffer
from dataclasses import dataclass, field
from itertools import islice, pairwise
from string import ascii_letters
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from explainer.corpus.convert import formatting, limits
from explainer.corpus.convert.pdf.hyphens import BREAK
from explainer.corpus.convert.pdf.lines import RIGHT_TO_LEFT, Rule, Word

LIGATURES = dict(enumerate(("ff", "fi", "fl", "ffi", "ffl", "st", "st"), 0xFB00))

_Point = tuple[float, float]
_Box = tuple[float, float, float, float]
"""Holds a left, bottom, right and top edge."""

_HYPHENS = (0x02, 0xFFFE)  # what PDFium reports for a hyphen at a line's end
_THIN = 3.0  # points; a filled shape no thicker than this is a rule
# Font sizes from one character to the next, past which there may be a gap between them.
_WIDEST_LETTER, _WIDEST_MARK = 1.2, 0.45
_LARGEST_BOX, _MOST_BOXES = 17.0, 300  # points; and the tick boxes on one page
_LITTLE_TEXT = 30  # words
_SILENT_ANNOTATIONS = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_HIGHLIGHT)
_BOXES = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_TYPED = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)


@dataclass
class Drawn:
    """Places are turned so that most of the text is upright, with y rising up the page."""

    words: list[Word]
    bottom: float
    top: float
    rules: list[Rule] = field(default_factory=list)
    is_mostly_picture: bool = False
    remarks: set[str] = field(default_factory=set)


def read_page(page: pdfium.PdfPage) -> Drawn:
    words = list(_words(page.get_textpage()))
    angle = max(angles := Counter(word.angle for word in words), key=angles.__getitem__, default=0)
    for word in words:
        word.angle -= angle
    left, bottom, right, top = _turn_box(page.get_bbox(), angle)
    drawn, boxes, ticks = Drawn(words, bottom, top), list[_Box](), list[_Point]()
    for shape, matrix in islice(_shapes(page), limits.MAX_PDF_DRAWINGS):
        x0, y0, x1, y1 = _turn_box(matrix.on_rect(*shape.get_bounds()), angle)
        if shape.type == raw.FPDF_PAGEOBJ_IMAGE:
            is_large = (x1 - x0) * (y1 - y0) > (right - left) * (top - bottom) / 2
            drawn.is_mostly_picture |= is_large and len(words) < _LITTLE_TEXT
            continue
        rules = list(_rules(shape, matrix, angle, (x0, y0, x1, y1)))
        if not _THIN < min(x1 - x0, y1 - y0) <= max(x1 - x0, y1 - y0) < _LARGEST_BOX:
            drawn.rules += rules
        elif len(rules) >= 3 and abs((x1 - x0) - (y1 - y0)) < 1:
            boxes.append((x0, y0, x1, y1))
        elif raw.FPDFPath_CountSegments(shape) > 1 and not _is_rectangle(shape):
            ticks.append(((x0 + x1) / 2, (y0 + y1) / 2))
    _add_drawn_boxes(words, boxes[:_MOST_BOXES], ticks)
    _add_form_values(page, drawn, angle)
    return drawn


def _turn(x: float, y: float, angle: int) -> _Point:
    if not angle:
        return x, y
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos + y * sin, y * cos - x * sin


def _turn_box(box: tuple[float, ...], angle: int) -> _Box:
    (x0, y0), (x1, y1) = _turn(box[0], box[1], angle), _turn(box[2], box[3], angle)
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def _turn_rect(rect: Any, angle: int) -> _Box:
    return _turn_box((rect.left, rect.bottom, rect.right, rect.top), angle)


def _words(characters: pdfium.PdfTextPage) -> Iterator[Word]:
    """Yields runs of characters on one baseline, as stored. Right-to-left, a run is one glyph."""
    handle, x, y = characters.raw, c_double(), c_double()
    box, matrix = raw.FS_RECTF(), raw.FS_MATRIX()
    word: Word | None = None
    is_spaced, last, last_x = True, 0, 0.0

    def finish(word: Word) -> Word:
        raw.FPDFText_GetLooseCharBox(handle, last, box)
        word.right = max(word.left, _turn_rect(box, word.angle)[2])
        if not word.text.isascii():
            word.text = word.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return word

    for index in range(characters.count_chars()):
        if (text := _character(handle, index)).isspace():
            is_spaced = True
            continue
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        if word:
            left, baseline = _turn(x.value, y.value, word.angle)
            is_level = abs(baseline - word.y) < 0.05 * word.size
            is_backward = RIGHT_TO_LEFT.match(text) or word.is_right_to_left
            if is_level and is_backward and left == last_x and not is_spaced:
                word.text = text + word.text  # PDFium reverses the letters of a ligature too
                continue
            step = (left - last_x) / word.size
            widest = _WIDEST_LETTER if word.text[-1].isalnum() else _WIDEST_MARK
            if is_level and not (is_spaced or is_backward) and -0.5 < step < widest:
                # Asking for a font is slow, and a symbol seldom follows a Latin letter.
                is_plain = word.text[-1] in ascii_letters or text not in ascii_letters
                word.text += text if is_plain else _in_font(handle, index, text)
                word.lefts += [left] * len(text)
                last, last_x = index, left
                continue
            yield finish(word)
        raw.FPDFText_GetMatrix(handle, index, matrix)
        angle = 5 * round(math.degrees(math.atan2(matrix.b, matrix.a)) / 5) % 360
        size = abs(raw.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
        text = _in_font(handle, index, text) if text.isascii() else text
        last, (last_x, baseline) = index, _turn(x.value, y.value, angle)
        word = Word(text, last_x, last_x, baseline, max(size, 1), angle, is_spaced)
        word.is_right_to_left, is_spaced = bool(RIGHT_TO_LEFT.match(text)), False
    if word:
        yield finish(word)


def _character(handle: Any, index: int) -> str:
    code = raw.FPDFText_GetUnicode(handle, index)
    if 0x20 <= code < 0x7F or code in (0x09, 0x0A, 0x0D):
        return chr(code)
    if code in _HYPHENS and raw.FPDFText_IsHyphen(handle, index):
        return BREAK
    if 0xF020 <= code <= 0xF0FF or 0xA0 < code <= 0xFF:
        return _in_font(handle, index, chr(code))
    if code < 0x20 or code > 0x10FFFF or raw.FPDFText_HasUnicodeMapError(handle, index) == 1:
        return formatting.UNKNOWN
    return LIGATURES.get(code, chr(code))


def _in_font(handle: Any, index: int, character: str) -> str:
    """Returns what a symbol font draws for a character that PDFium has left as its code."""
    raw.FPDFText_GetFontInfo(handle, index, name := create_string_buffer(100), 100, None)
    font = name.value.decode("latin-1")
    is_letter = character in ascii_letters  # which no symbol font has
    if is_letter and "OpenSymbol" in font:  # it stands in for any of the others
        return formatting.UNKNOWN
    if character > "\xff" or ((is_letter or "dings" in font) and formatting.is_symbol_font(font)):
        return formatting.from_symbol_font(character, font)
    return character


def _shapes(page: pdfium.PdfPage) -> Iterator[tuple[pdfium.PdfObject, pdfium.PdfMatrix]]:
    """Yields each path and picture, with the matrix that takes its bounds to the page."""
    matrices = [pdfium.PdfMatrix()]  # one for each level of the groups that are open
    for shape in page.get_objects():
        if shape.type == raw.FPDF_PAGEOBJ_FORM:
            matrices[shape.level + 1 :] = [shape.get_matrix().multiply(matrices[shape.level])]
        elif shape.type in (raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE):
            yield shape, matrices[shape.level]


def _rules(shape: Any, outer: Any, angle: int, box: tuple[float, ...]) -> Iterator[Rule]:
    """Yields a thin shape as one rule, and the level and upright sides of an outlined one."""
    raw.FPDFPath_GetDrawMode(shape, c_int(), is_outlined := c_int())
    color = [c_uint() for _ in range(4)]
    (raw.FPDFPageObj_GetStrokeColor if is_outlined else raw.FPDFPageObj_GetFillColor)(shape, *color)
    if not color[3].value:
        return
    sides = [box]
    if min(box[2] - box[0], box[3] - box[1]) > _THIN:
        matrix = shape.get_matrix().multiply(outer)
        steps = pairwise(_points(shape) if is_outlined else ())
        sides = [
            _turn_box((*matrix.on_point(*start), *matrix.on_point(*end)), angle)
            for (start, _), (end, kind) in steps
            if kind == raw.FPDF_SEGMENT_LINETO
        ]
    for x0, y0, x1, y1 in sides:
        if y1 - y0 <= _THIN < x1 - x0:
            yield Rule(True, (y0 + y1) / 2, x0, x1)
        elif x1 - x0 <= _THIN < y1 - y0:
            yield Rule(False, (x0 + x1) / 2, y0, y1)


def _points(shape: Any) -> Iterator[tuple[_Point, int]]:
    """Yields each point of a path, with the kind of segment that leads to it."""
    x, y = c_float(), c_float()
    for index in range(raw.FPDFPath_CountSegments(shape)):
        raw.FPDFPathSegment_GetPoint(segment := raw.FPDFPath_GetPathSegment(shape, index), x, y)
        yield (x.value, y.value), raw.FPDFPathSegment_GetType(segment)


def _is_rectangle(shape: Any) -> bool:
    corners = {point for point, _ in _points(shape)}
    raw.FPDFPath_GetDrawMode(shape, is_filled := c_int(), c_int())
    return bool(is_filled) and len(corners) == 4 and len({x for x, _ in corners}) == 2


def _add_drawn_boxes(words: list[Word], boxes: list[_Box], ticks: list[_Point]) -> None:
    """Writes out the small squares beside words, which is how a form's tick boxes are printed."""
    for left, bottom, right, top in dict.fromkeys(boxes):
        level = [word for word in words if bottom - 2 < word.y < (bottom + top) / 2]
        gaps = [max(word.left - right, left - word.right) for word in level]
        if gaps and -1 < min(gaps) < _LARGEST_BOX:  # a letter inside it speaks for itself
            is_ticked = any(left < x < right and bottom < y < top for x, y in ticks)
            _insert(words, formatting.box(is_ticked), (left, bottom, right, top))


def _add_form_values(page: pdfium.PdfPage, drawn: Drawn, angle: int) -> None:
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kind, box = raw.FPDFAnnot_GetSubtype(annotation), raw.FS_RECTF()
        is_hidden = raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN
        if kind == raw.FPDF_ANNOT_WIDGET and page.formenv and not is_hidden:
            raw.FPDFAnnot_GetRect(annotation, box)
            if value := _form_value(page.formenv, annotation):
                _insert(drawn.words, value, _turn_rect(box, angle))
        elif kind == raw.FPDF_ANNOT_WIDGET and not is_hidden:
            drawn.remarks.add("the values in its form are not read; print it to PDF")
        elif kind not in _SILENT_ANNOTATIONS and not is_hidden:
            drawn.remarks.add("comments, stamps and marks added to it are not read")
        raw.FPDFPage_CloseAnnot(annotation)


def _form_value(form: Any, annotation: Any) -> str:
    kind = raw.FPDFAnnot_GetFormFieldType(form, annotation)
    if kind in _BOXES:
        return formatting.box(raw.FPDFAnnot_IsChecked(form, annotation))
    is_password = (
        raw.FPDFAnnot_GetFormFieldFlags(form, annotation) & raw.FPDF_FORMFLAG_TEXT_PASSWORD
    )
    if kind not in _TYPED or is_password:
        return ""
    options = range(raw.FPDFAnnot_GetOptionCount(form, annotation))
    chosen = [at for at in options if raw.FPDFAnnot_IsOptionSelected(form, annotation, at)]
    labels = (_string(raw.FPDFAnnot_GetOptionLabel, form, annotation, at) for at in chosen)
    return ", ".join(labels) or _string(raw.FPDFAnnot_GetFormFieldValue, form, annotation)


def _string(function: Any, *arguments: object) -> str:
    size = function(*arguments, None, 0)
    function(*arguments, buffer := (c_ushort * (size // 2))(), size)
    return " ".join(bytes(buffer).decode("utf-16-le", "replace").rstrip("\0").split())


def _insert(words: list[Word], value: str, box: tuple[float, ...]) -> None:
    """Puts a field's value beside the nearest word that is level with it, or else above it."""
    left, bottom, right, top = box

    def distance(at: int) -> tuple[float, float]:
        word = words[at]
        above = 0 if bottom - word.size / 2 <= word.y <= top else word.y - top
        return above if above >= 0 else math.inf, max(word.left - right, left - word.right)

    at = min(range(len(words)), key=distance, default=None)
    word = Word(value, left, right, bottom, 10, 0, True)
    if at is not None and distance(at)[0] == 0:
        word.y, word.size = words[at].y, words[at].size
        words[at].is_spaced |= words[at].left > left
        at -= words[at].left > left
    elif at is not None:
        while at + 1 < len(words) and words[at + 1].y == words[at].y:
            at += 1
    words.insert(0 if at is None else at + 1, word)
