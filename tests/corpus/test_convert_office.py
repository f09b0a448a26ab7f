import ast
import inspect
import re
import struct
from io import BytesIO
from zipfile import ZIP_BZIP2, ZipFile

import anydoc
import pytest

from explainer.corpus.convert import convert, limits
from explainer.corpus.document import Document, Unreadable
from tests.corpus.invented_documents import (
    STRICT,
    TRANSITIONAL,
    docx,
    links,
    odt,
    paragraph,
    pptx,
    read,
    read_here,
    run,
    shape,
    xlsx,
    zipped,
)
from tests.harness import ROOT


def row(*cells, properties=""):
    content = "".join(f"<w:tc>{cell}</w:tc>" for cell in cells)
    return f"<w:tr><w:trPr>{properties}</w:trPr>{content}</w:tr>"


def test_docx_headings_in_any_language_become_locators():
    styles = (
        '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
        '<w:style w:styleId="a"><w:pPr><w:outlineLvl w:val="1"/></w:pPr></w:style>'
        '<w:style w:styleId="b"><w:basedOn w:val="a"/></w:style>'
    )
    body = (
        paragraph("Vorwort")
        + paragraph("Cafe\u0301", '<w:pStyle w:val="berschrift1"/>')
        + paragraph("Preise", '<w:pStyle w:val="b"/>')
        + paragraph("Text", '<w:pStyle w:val="b"/><w:outlineLvl w:val="9"/>')
    )
    converted = convert(".docx", docx(body, styles=styles))
    assert converted.text == "Vorwort\n\n# Café\n\n## Preise\n\nText\n"
    assert converted.locators == [(3, "Café"), (5, "Preise")]


def test_docx_deletions_are_not_live_text():
    content = (
        run("Pay ")
        + f"<w:del>{run('10')}</w:del><w:moveFrom>{run('11')}</w:moveFrom>"
        + run("12", "<w:strike/>")
        + run("13", '<w:dstrike/><w:strike w:val="0"/>')
        + run("14", '<w:rStyle w:val="gone"/>')
        + run("15", "<w:vanish/>")
        + f"<w:ins>{run('20')}</w:ins>"
        + run(" euros", '<w:rStyle w:val="gone"/><w:strike w:val="false"/>')
        + run(" now", "<w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>")
    )
    styles = '<w:style w:styleId="gone"><w:rPr><w:strike/></w:rPr></w:style>'
    body = paragraph(content, "<w:rPr><w:strike/><w:del/></w:rPr>")
    assert read(".docx", docx(body, styles=styles)) == ["Pay 20 euros now"]


def test_docx_tables_keep_columns_and_lose_deleted_rows():
    table = (
        row('<w:tcPr><w:gridSpan w:val="2"/></w:tcPr>' + paragraph("Wide"), paragraph("Owner"))
        + row(paragraph("old"), properties="<w:del/>")
        + row(paragraph("a|b"), "<w:p/>", paragraph("Ines") + paragraph("Olu"))
    )
    assert read(".docx", docx(f"<w:tbl>{table}</w:tbl>")) == [
        "| Wide | Wide | Owner |",
        "| --- | --- | --- |",
        "| a\\|b |  | Ines Olu |",
    ]


def test_docx_text_box_appears_once_after_its_paragraph():
    box = f"<w:pict><w:txbxContent>{paragraph('Boxed')}</w:txbxContent></w:pict>"
    both = f"<mc:Choice Requires='v'>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    content = f"{run('Be')}<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>{run('d')}"
    assert read(".docx", docx(paragraph(content))) == ["Bed", "Boxed"]


def test_docx_lists_notes_and_controls_in_strict_xml_with_a_bom():
    def control(text, properties=""):
        content = f"<w:sdtContent>{paragraph(text)}</w:sdtContent>"
        return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr>{content}</w:sdt>"

    item = '<w:numPr><w:ilvl w:val="{}"/><w:numId w:val="3"/></w:numPr>'.format
    cited = run("Inner") + '<w:r><w:footnoteReference w:id="7"/><w:commentReference/></w:r>'
    body = paragraph("Outer", item(0)) + paragraph(cited, item(1))
    body += control("Click here", "<w:showingPlcHdr/>") + control("Filled in")
    notes = "".join(f'<w:footnote w:id="{n}">{paragraph(f"Note {n}")}</w:footnote>' for n in (6, 7))
    numbering = definition(("bullet", "o"), ("bullet", "o")) + numbered_list(3)
    data = docx(body, namespace=STRICT, prolog="\ufeff", footnotes=notes, numbering=numbering)
    assert read(".docx", data) == ["- Outer", "  - Inner[^1]", "[^1]: Note 7", "Filled in"]
    assert convert(".docx", data).remark == "comments are not read"


def test_docx_main_part_is_found_by_its_relationship():
    main = (
        f'<w:document xmlns:w="{TRANSITIONAL}"><w:body>{paragraph("Found")}</w:body></w:document>'
    )
    data = zipped({"_rels/.rels": links(("officeDocument", "/word/b.xml")), "word/b.xml": main})
    assert read(".docx", data) == ["Found"]


def test_odt_structure_and_deletions():
    styles = (
        '<style:style style:name="T1" style:family="text">'
        '<style:text-properties style:text-line-through-style="solid"/></style:style>'
    )
    body = """<text:tracked-changes><text:changed-region text:id="c"><text:deletion>
      <text:p>stored</text:p></text:deletion></text:changed-region></text:tracked-changes>
    <text:h text:outline-level="2">Plan</text:h>
    <text:p>Pay<text:s text:c="999999999999"/><text:span text:style-name="T1">10</text:span>
      <text:change-start text:change-id="c"/>11<text:change-end text:change-id="c"/>20<text:note>
      <text:note-citation>i</text:note-citation><text:note-body><text:p>Net</text:p>
      </text:note-body></text:note><draw:frame><svg:title>alt</svg:title><draw:text-box>
      <text:p>Boxed</text:p></draw:text-box></draw:frame></text:p>
    <text:list><text:list-item><text:p>a</text:p><text:list><text:list-item><text:p>b</text:p>
      </text:list-item></text:list></text:list-item></text:list>
    <table:table><table:table-row><table:table-cell table:number-columns-repeated="2"><text:p>x</text:p>
      </table:table-cell><table:table-cell><text:p>y</text:p></table:table-cell></table:table-row></table:table>"""
    assert read(".odt", odt(body, styles=styles)) == [
        *(
            "## Plan",
            "Pay 20[^1]",
            "[^1]: Net",
            "Boxed",
            "- a",
            "  - b",
            "| x | x | y |",
            "| --- | --- | --- |",
        )
    ]


ENDLESS_TABLE = (
    '<table:table><table:table-row table:number-rows-repeated="999999999">'
    '<table:table-cell table:number-columns-repeated="999999999"><text:p>x</text:p>'
    "</table:table-cell></table:table-row></table:table>"
)
OLE = bytes.fromhex("d0cf11e0a1b11ae1")
REFUSED = [
    (".docx", OLE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    (".doc", OLE + bytes(99), "damaged"),
    (".xlsx", OLE + bytes(99), "old binary"),
    (".odt", odt("", manifest="<manifest:encryption-data/>"), "encrypted"),
    (".docx", docx(paragraph("cut"))[:-30], "damaged"),
    (".docx", docx("<w:p>"), "damaged"),
    (".rtf", b"not RTF", "damaged"),
    (".docx", zipped({"word/document.xml": paragraph("x")}, ZIP_BZIP2), "damaged"),
    (".docx", docx("<w:p><w:r><w:drawing/></w:r></w:p>"), "scanned"),
    (".docx", docx(paragraph("&a;"), prolog='<!DOCTYPE d [<!ENTITY a "b">]>'), "entities"),
    (".docx", docx("<w:p>" * 50_000 + "</w:p>" * 50_000), "damaged"),
    (".ods", odt(ENDLESS_TABLE, kind="spreadsheet"), "too large"),
]


@pytest.mark.parametrize(("suffix", "data", "reason"), REFUSED, ids=[case[2] for case in REFUSED])
def test_refusals_give_the_reason(suffix, data, reason):
    with pytest.raises(Unreadable, match=reason):
        convert(suffix, data)


@pytest.mark.parametrize("limit", ["MAX_UNPACKED_BYTES", "MAX_TEXT_CHARS", "MAX_LINES"])
def test_limits(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(Unreadable, match="split it"):
        read_here("office", ".docx", docx(paragraph("word") * 200))


def test_a_header_that_understates_the_size_is_damage():
    data = bytearray(docx(paragraph("x" * 1_000_000)))
    struct.pack_into("<I", data, data.index(b"PK\x01\x02") + 24, 500)
    with pytest.raises(Unreadable, match="damaged"):
        convert(".docx", bytes(data))


RAISED, LOWERED = '<w:vertAlign w:val="superscript"/>', '<w:vertAlign w:val="subscript"/>'


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        (["250", ("1", RAISED), ("2", RAISED), " a year"], "250^12 a year"),
        (["10", ("-3", RAISED), "kg"], "10^(-3)kg"),
        (["the 4", ("th", RAISED), " of May", ("*", RAISED)], "the 4th of May*"),
        (["CO", ("2", LOWERED), " and log", ("2", LOWERED), "8"], "CO2 and log_(2)8"),
        (["1", ("2", RAISED), "/", ("3", LOWERED)], "1 2/3"),
        (["20", ("1", '<w:rStyle w:val="mark"/>'), ("5", '<w:position w:val="1"/>')], "20^(1)5"),
        ([("bold 1", "<w:b/>"), ("2", "<w:i/>")], "bold 12"),
        (["5 ", ("m", '<w:rFonts w:ascii="Symbol"/>'), "g"], "5 µg"),
        (["5 ", ("m", '<w:rStyle w:val="greek"/>'), "g"], "5 µg"),
        ([("a", '<w:rFonts w:ascii="Marlett"/>'), " done, \uf0b1"], "✓ done, \ufffd"),
        (["77", ("8", '<w:position w:val="-8"/>')], "77_8"),
        ([("shown", '<w:rStyle w:val="unhidden"/>')], "shown"),
    ],
)
def test_docx_meaning_in_a_runs_formatting(runs, expected):
    styles = (
        f'<w:style w:styleId="mark"><w:rPr>{RAISED}</w:rPr></w:style>'
        '<w:style w:styleId="greek"><w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr></w:style>'
        '<w:style w:styleId="hidden"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="unhidden"><w:basedOn w:val="hidden"/><w:rPr><w:vanish w:val="0"/></w:rPr></w:style>'
    )
    content = "".join(run(part) if isinstance(part, str) else run(*part) for part in runs)
    assert read(".docx", docx(paragraph(content), styles=styles)) == [expected]


def test_docx_form_fields_and_unknown_symbols():
    def field(data):
        start = (
            f'<w:r><w:fldChar w:fldCharType="begin"><w:ffData>{data}</w:ffData></w:fldChar></w:r>'
        )
        return f'{start}<w:r><w:fldChar w:fldCharType="end"/></w:r>{run(" ")}'

    content = (
        field('<w:checkBox><w:default w:val="1"/></w:checkBox>')
        + field('<w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>')
        + field(
            '<w:ddList><w:result w:val="1"/><w:listEntry w:val="Won"/><w:listEntry w:val="Lost"/></w:ddList>'
        )
        + '<w:r><w:sym w:font="Odd Pictures" w:char="F041"/></w:r>'
    )
    converted = convert(".docx", docx(paragraph(content)))
    assert converted.text == "☑ ☐ Lost \ufffd\n"
    assert "symbols cannot be read" in converted.remark


def definition(*levels):
    content = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for at, (style, text) in enumerate(levels)
    )
    return f'<w:abstractNum w:abstractNumId="0">{content}</w:abstractNum>'


def numbered_list(number, overrides=""):
    return f'<w:num w:numId="{number}"><w:abstractNumId w:val="0"/>{overrides}</w:num>'


def test_docx_numbers_count_as_in_word():
    def item(text, number=1, level=0, mark=""):
        place = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{number}"/></w:numPr>'
        return paragraph(text, place + mark)

    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'
    numbering = definition(("decimal", "%1."), ("lowerRoman", "%1(%2)"))
    numbering += numbered_list(1) + numbered_list(2) + numbered_list(3, restart)
    body = item("Gate") + item("Hinge", level=1) + item("Latch", level=1)
    body += item(f"<w:del>{run('Deleted')}</w:del>", mark="<w:rPr><w:del/></w:rPr>")
    body += item("Another list of the definition", 2) + item("Restarted", 3) + item("Goes on")
    body += f"<w:tbl>{row(item('<w:r/>'), paragraph('In a table'))}</w:tbl>"
    assert read(".docx", docx(body, numbering=numbering))[:-1] == [
        *("1. Gate", "  - 1(i) Hinge", "  - 1(ii) Latch", "2. Another list of the definition"),
        *("7. Restarted", "8. Goes on", "| 9. | In a table |"),
    ]


def test_docx_headers_that_are_shown_open_their_sections():
    def section(**kinds):
        content = "".join(
            f'<w:headerReference w:type="{k}" r:id="{v}.xml"/>' for k, v in kinds.items()
        )
        return f"<w:sectPr>{content}</w:sectPr>"

    today = f'<w:fldSimple w:instr="DATE">{run("1 May 2030")}</w:fldSimple>'
    data = docx(
        paragraph("March", section(default="hdr_1", first="hdr_off"))
        + paragraph("April")
        + section(default="hdr_2"),
        hdr_1=paragraph(
            '<w:r><w:pict><v:textpath string="DRAFT"/></w:pict></w:r>' + run("4 March 2026")
        ),
        hdr_2=paragraph("1 April 2026") + paragraph("Page 2 of 2") + paragraph(today),
        hdr_off=paragraph("Never shown"),
    )
    assert read(".docx", data) == [
        "Page header: DRAFT · 4 March 2026",
        "March",
        "Page header: 1 April 2026",
        "April",
    ]


def test_a_damaged_part_is_said():
    converted = convert(".docx", docx(paragraph("Sound"), footnotes="<w:footnote>"))
    assert (converted.text, converted.remark) == ("Sound\n", "a damaged part of it is not read")


def test_odt_formatting_forms_and_page_header():
    styles = '<style:style style:name="T" style:family="text"><style:text-properties style:text-position="super 58%" fo:font-style="italic"/></style:style>'
    body = """<office:forms><form:form><form:checkbox form:id="c" form:label="Carried" form:current-state="checked"/></form:form></office:forms>
    <draw:frame><draw:text-box><text:p>On the page</text:p></draw:text-box></draw:frame>
    <text:p>£250<text:span text:style-name="T">1</text:span><draw:control draw:control="c"/></text:p>"""
    pages = "<style:master-page><style:header><text:p>DRAFT<text:tab/><text:page-number>1</text:page-number></text:p></style:header></style:master-page>"
    assert read(".odt", odt(body, styles=styles, pages=pages)) == [
        "Page header: DRAFT",
        "On the page",
        "£250^1 ☑ Carried",
    ]


def test_raised_text_in_an_rtf_page_header_stays_apart():
    data = rb"{\rtf1{\header Limit 10{\super 6}{\strike  old}\par}\pard Text\par}"
    assert read(".rtf", data) == ["Page header: Limit 10^6", "Text"]


def test_a_slides_bullets_that_are_boxes_are_kept():
    bullet = '<a:pPr><a:buFont typeface="Wingdings"/><a:buChar char="þ"/></a:pPr>'
    data = pptx((shape(f"{bullet}<a:r><a:t>Audit</a:t></a:r>"), "", ""))
    assert read(".pptx", data) == ["# Slide 1", "- ☑ Audit"]


def test_slides_are_located_with_their_notes():
    fee = '<a:r><a:rPr b="1"/><a:t>Fee 250</a:t></a:r><a:r><a:rPr baseline="30000"/><a:t>1</a:t></a:r>'
    data = pptx(
        (shape("Budget", "title") + shape(fee) + shape("DRAFT", "ftr"), shape("Say why"), ""),
        ("", "", ""),
        (shape("Spare") + shape("DRAFT", "ftr"), "", 'show="0"'),
    )
    assert read(".pptx", data) == [
        *(
            "# Slide 1",
            "Page footer: DRAFT",
            "## Budget",
            "Fee 250^1",
            "### Speaker notes",
            "Say why",
        ),
        *("# Slide 2", "# Slide 3, hidden", "Spare"),
    ]
    places = [place for _, place in convert(".pptx", data).locators]
    assert places == ["slide 1", "slide 1, notes", "slide 2", "slide 3, hidden"]


def located(suffix, data):
    converted = convert(suffix, data)
    document = Document("a", converted.text, locators=tuple(converted.locators))
    lines = [(line, document.locator(n)) for n, line in enumerate(document.lines, 1) if line]
    return lines, converted.remark


REGISTER = [
    ("# Log", "sheet Log"),
    ("Register", "sheet Log, row 2"),
    ("| Date | Share | Status |", "sheet Log, row 4"),
    ("| --- | --- | --- |", "sheet Log, row 4"),
    ("| 2026-03-04 | 25% | Approved |", "sheet Log, row 5"),
    ("| 2026-03-05 |  | Approved |", "sheet Log, row 6"),
    ("| Late |  | Lost |", "sheet Log, row 9"),
]


def test_xlsx_rows_keep_their_numbers_dates_and_formats():
    def cells(number, *values, more=""):
        content = "".join(
            f'<c r="{column}{number}" t="inlineStr"><is><t>{value}</t></is></c>'
            if isinstance(value, str)
            else f'<c r="{column}{number}" s="{value[1]}"><v>{value[0]}</v></c>'
            for column, value in zip("BCD", values, strict=False)
            if value
        )
        return f'<row r="{number}" {more}>{content}</row>'

    rows = cells(2, "Register") + cells(4, "Date", "Share", "Status")
    rows += cells(5, (46085, 1), (0.25, 2), "Approved") + cells(6, (46086, 1))
    rows += cells(7, "Hidden", more='hidden="1"') + cells(9, "Late", (99, 3), "Lost")
    sheet = f'<cols><col min="5" max="16384" hidden="1"/></cols><sheetData>{rows}</sheetData><mergeCells><mergeCell ref="D5:D6"/></mergeCells>'
    styles = '<fonts><font/><font><strike/></font></fonts><cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="9"/><xf fontId="1"/></cellXfs>'
    data = xlsx(
        {"Private": f"<sheetData>{cells(1, 'Pay')}</sheetData>", "Log": sheet}, styles, ["Private"]
    )
    assert located(".xlsx", data) == (REGISTER, "hidden sheets, rows and columns are not read")


def test_xlsx_red_numbers_keep_their_sign_and_east_asian_dates_are_dates():
    styles = (
        '<numFmts><numFmt numFmtId="164" formatCode="0;[Red]0"/>'
        '<numFmt numFmtId="165" formatCode="0;[Red](0)"/></numFmts>'
        '<cellXfs><xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="31"/></cellXfs>'
    )
    cells = "".join(f'<c s="{at}"><v>{value}</v></c>' for at, value in enumerate((-4, -5, 46085)))
    data = xlsx({"Sum": f"<sheetData><row>{cells}</row></sheetData>"}, styles)
    assert "| -4 | (5) | 2026-03-04 |" in read(".xlsx", data)


def test_a_sheets_header_is_found_below_its_preamble():
    rows = {1: ("Kept by", "Ana"), 3: ("Item", "Owner", "Status"), 5: ("Gate", "Bo", "Lost")}
    cell = '<c t="inlineStr"><is><t>{}</t></is></c>'.format
    xml = "".join(f'<row r="{at}">{"".join(map(cell, row))}</row>' for at, row in rows.items())
    assert read(".xlsx", xlsx({"Log": f"<sheetData>{xml}</sheetData>"}))[-3:] == [
        *("| Item | Owner | Status |", "| --- | --- | --- |", "| Gate | Bo | Lost |")
    ]


def test_xlsx_formula_without_a_result_is_said():
    cells = "<c><v>2</v></c><c><v>3</v></c><c><f>A1+B1</f><v/></c>"
    converted = convert(".xlsx", xlsx({"Sum": f"<sheetData><row>{cells}</row></sheetData>"}))
    assert "| 2 | 3 |" in converted.text
    assert "formulas have no saved result" in converted.remark


def test_ods_rows_keep_their_numbers_and_dates_are_not_ambiguous():
    def cell(text, more=""):
        return f"<table:table-cell {more}>{text and f'<text:p>{text}</text:p>'}</table:table-cell>"

    def cells(*content, more=""):
        return f"<table:table-row {more}>{''.join(content)}</table:table-row>"

    def day(number):
        return cell(
            f"03/0{number}/26", f'office:value-type="date" office:date-value="2026-03-0{number}"'
        )

    rows = cells(cell("")) + cells(cell("Register")) + cells(cell(""))
    rows += cells(*map(cell, ("Date", "Share", "Status")))
    rows += cells(day(4), cell("25%"), cell("Approved", 'table:number-rows-spanned="2"'))
    rows += cells(day(5), cell(""), "<table:covered-table-cell/>")
    rows += cells(cell("Hidden"), more='table:visibility="collapse" table:number-rows-repeated="2"')
    rows += cells(cell("Late"), cell(""), cell("Lost"))
    data = odt(f'<table:table table:name="Log">{rows}</table:table>', kind="spreadsheet")
    assert located(".ods", data) == (REGISTER, "hidden sheets, rows and columns are not read")


def test_rtf_under_any_name():
    data = (
        rb"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}{\f1\fcharset2 Symbol;}}"
        rb"{\header DRAFT caf\'e9\par}{\headerf Never shown\par}"
        rb"\pard\outlinelevel0 Fees\par\pard\plain\b Pay\b0  \'a3250{\super 1} {\deleted not }{\v hidden }for 5 {\f1 m}g\par "
        rb"{\field{\*\fldinst FORMCHECKBOX{\*\formfield{\fftype1\ffres25\ffdefres1}}}{\fldrslt}} Carried\par}"
    )
    for suffix in (".rtf", ".doc"):
        assert read(suffix, data) == [
            "Page header: DRAFT café",
            "# Fees",
            "Pay £250^1 for 5 µg",
            "☑ Carried",
        ]
    assert convert(".rtf", data).locators == [(2, "Fees")]


def test_doc():
    converted = convert(".doc", (ROOT / "tests/samples/formatting.doc").read_bytes())
    assert converted.text.startswith(
        "Page header: DRAFT minutes, 4 March 2026\nMinutes of the 4th meeting\n\n"
        "Fee £250^1. Water 10^3 l, CO2, 1 2/3 cups.\n\nPay twenty.\n\n50 µg µg ☑ Carried ☐ Lost\n"
    )
    assert "| 2 | Sell the old mower | Approved |" in converted.text
    assert converted.remark.startswith("ticked boxes and drop-down choices are not read")


def test_doc_styles_and_watermark_and_what_is_said():
    converted = convert(".doc", (ROOT / "tests/samples/styles.doc").read_bytes())
    assert converted.text.startswith("Page header: DRAFT\n")
    assert "and £20^2 and bold 305" in converted.text
    assert "We shall pay 5 µg." in converted.text
    assert all(loss in converted.remark for loss in ("numbers", "tabs", "ticked boxes"))


def test_rtf_numbers_headings_and_watermark_are_as_its_writer_showed_them():
    data = (
        rb"{\rtf1{\stylesheet{\s1\b Heading 1;}}{\header{\shp{\*\shpinst{\sp{\sn gtextUNICODE}{\sv DRAFT}}}}}"
        rb"\pard\s1 Votes\par\pard{\listtext Motion 7:\tab}\par\pard{\listtext Motion 8:\tab}Sell\par}"
    )
    assert read(".rtf", data) == ["Page header: DRAFT", "# Votes", "Motion 7:", "Motion 8: Sell"]


@pytest.mark.parametrize(
    ("code", "shown"),
    [(r"EQ \f(2,3)", "1 2/3"), (r'SYMBOL 179 \f "Symbol"', "1≥"), ("AUTONUM", "1\ufffd")],
)
def test_fields_that_store_no_result(code, shown):
    begin, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "end"))
    field = f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{end}"
    assert read(".docx", docx(paragraph(run("1") + field))) == [shown]
    rtf = r"{\rtf1 1{\field{\*\fldinst CODE}{\fldrslt}}}".replace(
        "CODE", code.replace("\\", "\\\\")
    )
    assert read(".rtf", rtf.encode()) == [shown]


@pytest.mark.parametrize(
    ("lines", "is_said"),
    [(["Name\tFor\tAgainst", "Bo\t\tX"], True), (["Present:\t\tAna", "Absent:\t\tBo"], False)],
)
def test_a_table_made_of_tabs_is_said(lines, is_said):
    body = "".join(paragraph(run(line).replace("\t", "</w:t><w:tab/><w:t>")) for line in lines)
    assert ("tabs" in (convert(".docx", docx(body)).remark or "")) == is_said


def test_odt_bullets_that_are_boxes_are_kept():
    styles = '<text:list-style style:name="L"><text:list-level-style-bullet text:level="1" text:bullet-char="☑"/></text:list-style>'
    body = '<text:list text:style-name="L"><text:list-item><text:p>Audit</text:p></text:list-item></text:list>'
    assert read(".odt", odt(body, styles=styles)) == ["- ☑ Audit"]


def test_a_slide_is_read_from_the_top_and_text_side_by_side_is_said():
    def box(text, x, y):
        place = f'<a:xfrm><a:off x="{x}" y="{y}"/><a:ext cx="9" cy="9"/></a:xfrm>'
        return shape(text, "obj").replace("<p:txBody>", f"<p:spPr>{place}</p:spPr><p:txBody>")

    shapes = box("c", 0, 10) + box("a", 0, 0) + box("b", 10, 0) + box("d", 10, 10)
    converted = convert(".pptx", pptx((shapes, "", "")))
    assert re.findall(r"\b[a-d]\b", converted.text) == list("abcd")
    assert "side by side" in converted.remark


def test_a_charts_title_dates_and_shares():
    def cache(code, number):
        point = f'<c:formatCode>{code}</c:formatCode><c:pt idx="0"><c:v>{number}</c:v></c:pt>'
        return f"<c:numRef><c:numCache>{point}</c:numCache></c:numRef>"

    drawing = "http://schemas.openxmlformats.org/drawingml/2006"
    names = f'xmlns:c="{drawing}/chart" xmlns:a="{drawing}/main"'
    series = f"<c:cat>{cache('d mmm', 46023)}</c:cat><c:val>{cache('0%', 0.155)}</c:val>"
    title = "<c:title><c:tx><c:rich><a:p><a:r><a:t>Dues</a:t></a:r></a:p></c:rich></c:tx></c:title>"
    chart = f"{title}<c:plotArea><c:barChart><c:ser>{series}</c:ser></c:barChart></c:plotArea>"
    frame = f'<a:graphic><a:graphicData><c:chart xmlns:c="{drawing}/chart" r:id="c.xml"/></a:graphicData></a:graphic>'
    with ZipFile(BytesIO(pptx((f"<p:graphicFrame>{frame}</p:graphicFrame>", "", "")))) as slides:
        members = {name: slides.read(name) for name in slides.namelist()}
    members["ppt/_rels/slide1.xml.rels"] = links(("chart", "c.xml"))
    members["ppt/c.xml"] = f"<c:chartSpace {names}><c:chart>{chart}</c:chart></c:chartSpace>"
    lines = read(".pptx", zipped(members))
    assert lines[1:3] == ["Dues", "| 2026-01-01 | 15.5% |"]


def test_a_picture_is_said():
    data = rb"{\rtf1 The votes: {\pict\pngblip 89504e470d0a1a0a}\par}"
    assert convert(".rtf", data).remark == "pictures are not read"


def test_a_sheets_first_page_header_counts_only_when_it_is_switched_on():
    margins = "<firstHeader>&amp;CDRAFT</firstHeader><evenHeader>Off</evenHeader>"
    cells = '<sheetData><row r="1"><c r="A1"><v>1</v></c></row></sheetData>'
    data = xlsx({"Log": f'{cells}<headerFooter differentFirst="1">{margins}</headerFooter>'})
    assert read(".xlsx", data)[:2] == ["Page header: DRAFT", "# Log"]


def test_only_the_call_that_has_no_hosted_ocr_is_used():
    texts = (file.read_text() for file in (ROOT / "explainer").rglob("*.py"))
    trees = (ast.parse(text) for text in texts if "anydoc" in text)
    imports = [
        node
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom)
    ]
    names = {
        alias.name
        for node in imports
        for alias in node.names
        if "anydoc" in (getattr(node, "module", None) or alias.name)
    }
    assert {name for name in names if not name[0].isupper()} == {"format_from_bytes", "to_document"}
    assert list(inspect.signature(anydoc.to_document).parameters) == ["data", "format"]
