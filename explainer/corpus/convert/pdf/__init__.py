"""Reads the text layer of a PDF in the order that a person would, page by page."""

import re
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby, pairwise

import pypdfium2 as pdfium

from explainer.corpus.convert import limits
from explainer.corpus.convert.converted import (
    ENCRYPTED,
    SENTENCE_END,
    Converted,
    Options,
    Writer,
    check_size,
    damaged,
    table_row,
)
from explainer.corpus.convert.formatting import UNKNOWN, UNKNOWN_REMARK
from explainer.corpus.convert.pdf import hyphens
from explainer.corpus.convert.pdf.columns import arrange_pages
from explainer.corpus.convert.pdf.grids import with_ruled_tables
from explainer.corpus.convert.pdf.lines import Line, Page, Table, make_lines
from explainer.corpus.convert.pdf.margins import take_interruptions, take_margins
from explainer.corpus.convert.pdf.page import LIGATURES, read_page
from explainer.corpus.document import Unreadable

_MOST_RANGES_NAMED = 10
_OPEN_SENTENCE = re.compile(r" \S+ .*?(?<!\S)([^\W\d]+)[,\ufffe]?(?:\^\w+)?\Z")
_SIDE_BY_SIDE = "text side by side, read as a table though it may be columns"


def read(data: bytes, options: Options) -> Converted:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        is_locked = error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        raise (Unreadable(ENCRYPTED) if is_locked else damaged(".pdf")) from None
    with closing(document):
        if len(document) > limits.MAX_PDF_PAGES:
            raise Unreadable(f"over {limits.MAX_PDF_PAGES:,} pages; split it")
        return _read_as_stored(document) if options.legacy else _read_as_laid_out(document)


def _read_as_stored(document: pdfium.PdfDocument) -> Converted:
    writer = Writer()
    for number, page in enumerate(document, 1):
        with closing(page):
            text = page.get_textpage().get_text_range().translate(LIGATURES)
        writer.gap()
        writer.write(re.sub("[\x02\ufffe]", "-", text).strip(), f"page {number}")
    return writer.finish()


def _read_as_laid_out(document: pdfium.PdfDocument) -> Converted:
    pages: list[Page] = []
    blank, scanned, broken = list[int](), list[int](), list[int]()
    remarks: set[str] = set()
    if document.get_formtype() == pdfium.raw.FORMTYPE_ACRO_FORM:
        document.init_forms()
    elif document.get_formtype() != pdfium.raw.FORMTYPE_NONE:
        remarks.add("the values in its XFA form are not read; print it to PDF")
    if document.count_attachments():
        remarks.add("attached files are not read")
    chars = 0
    for number in range(1, len(document) + 1):
        try:
            with closing(document[number - 1]) as page:
                drawn = read_page(page)
        except pdfium.PdfiumError:
            broken.append(number)
            continue
        check_size(chars := chars + sum(len(word.text) + 1 for word in drawn.words))
        remarks |= drawn.remarks
        if not any(character.isalnum() for word in drawn.words for character in word.text):
            blank.append(number)
            continue
        scanned += [number] * drawn.is_mostly_picture
        items = with_ruled_tables(make_lines(drawn.words), drawn.rules)
        for line in (item for item in items if isinstance(item, Line)):
            line.forget_words()
        pages.append(Page(number, drawn.bottom, drawn.top, items))
    if not pages:
        scan = "no text (scanned, or its pages are damaged); run OCR or export it again"
        raise Unreadable(scan) if blank else damaged(".pdf")
    margins = {n: [(line, n) for line in lines] for n, lines in take_margins(pages).items()}
    for before, after in pairwise(pages):
        margins[after.number][:0] = take_interruptions(before, after)
    arranged = dict(zip((page.number for page in pages), arrange_pages(pages), strict=True))
    unsure = [
        number
        for number, items in arranged.items()
        if any(isinstance(item, Table) and item.may_be_prose for item in items)
    ]
    writer = Writer()
    for text, number in hyphens.rejoin(list(_lines(arranged, margins))):
        remarks.add(UNKNOWN_REMARK * (UNKNOWN in text))
        if text:
            writer.write(text, f"page {number}")
        else:
            writer.gap()
    remarks |= {
        _remark(blank, "has no text (scanned?)", "have no text (scanned?)"),
        _remark(scanned, "is mostly a picture (scanned?)", "are mostly pictures (scanned?)"),
        _remark(unsure, f"has {_SIDE_BY_SIDE}", f"have {_SIDE_BY_SIDE}"),
        _remark(broken, "is damaged", "are damaged"),
    }
    return writer.finish(*sorted(remarks))


def _lines(
    pages: dict[int, list[str | Table]], margins: dict[int, list[tuple[str, int]]]
) -> Iterator[tuple[str, int]]:
    """Yields each line with its page, and "" for a gap. Sentences and tables run over pages."""
    waiting: list[tuple[str, int]] = []  # page headers, until a sentence or a table has ended
    header: list[str] = []  # of the table that is still open
    last = ""
    for page, items in pages.items():
        waiting += margins[page]
        for index, item in enumerate(items):
            if isinstance(item, Table):
                rows = item.rows
                if not index and len(rows[0]) == len(header):
                    rows = rows[rows[0] == header :]
                else:
                    header, rows = rows[0], [rows[0], ["---"] * len(rows[0]), *rows[1:]]
                    yield from [("", 0), *waiting, ("", 0)]
                    waiting = []
                yield from ((table_row(row), page) for row in rows)
                last = ""
                continue
            has_ended = last[-1:] in ":" or SENTENCE_END.search(last[-20:])
            is_open = not has_ended and (not item[:1].isupper() or _is_unfinished(last))
            if header or not (is_open or (index and not waiting)):
                yield from [("", 0), *waiting]
                waiting, header = [], []
            yield item, page
            last = item
    yield from [("", 0), *waiting] if waiting else ()


def _is_unfinished(line: str) -> bool:
    """Tells whether a line of several words stops in the middle of a sentence."""
    ending = _OPEN_SENTENCE.search(line[-200:])
    return ending is not None and not ending[1][0].isupper()


def _remark(pages: list[int], singular: str, plural: str) -> str:
    if len(pages) < 2:
        return f"page {pages[0]} {singular}" if pages else ""
    ranges: list[str] = []
    for _, group in groupby(enumerate(pages), key=lambda pair: pair[1] - pair[0]):
        run = [str(page) for _, page in group]
        ranges += [f"{run[0]}-{run[-1]}"] if len(run) > 2 else run
    more = f", … ({len(pages):,} in all)" if len(ranges) > _MOST_RANGES_NAMED else ""
    return f"pages {', '.join(ranges[:_MOST_RANGES_NAMED])}{more} {plural}"
