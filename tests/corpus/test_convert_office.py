import struct
from zipfile import ZIP_BZIP2

import pytest

from explainer.corpus.convert import convert, limits
from explainer.corpus.document import Unreadable
from tests.corpus.invented_documents import STRICT, docx, odt, paragraph, run, zipped


def lines(suffix, data):
    return [line for line in convert(suffix, data).text.split("\n") if line]


def row(*cells, properties=""):
    content = "".join(f"<w:tc>{cell}</w:tc>" for cell in cells)
    return f"<w:tr><w:trPr>{properties}</w:trPr>{content}</w:tr>"


def test_docx_headings_in_any_language_become_locators():
    styles = (
        '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
        '<w:style w:styleId="a"><w:pPr><w:outlineLvl w:val="1"/></w:pPr></w:style>'
        '<w:style w:styleId="b"><w:basedOn w:val="a"/></w:style>'
        '<w:style w:styleId="loop"><w:basedOn w:val="loop"/></w:style>'
    )
    body = (
        paragraph("Vorwort", '<w:pStyle w:val="loop"/>')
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
    assert lines(".docx", docx(body, styles=styles)) == ["Pay 20 euros now"]


def test_docx_tables_keep_columns_and_lose_deleted_rows():
    table = (
        row('<w:tcPr><w:gridSpan w:val="2"/></w:tcPr>' + paragraph("Wide"), paragraph("Owner"))
        + row(paragraph("old"), properties="<w:del/>")
        + row(paragraph("a|b"), "<w:p/>", paragraph("Ines") + paragraph("Olu"))
    )
    assert lines(".docx", docx(f"<w:tbl>{table}</w:tbl>")) == [
        "| Wide |  | Owner |",
        "| a\\|b |  | Ines Olu |",
    ]


def test_docx_text_box_appears_once_after_its_paragraph():
    box = f"<w:txbxContent>{paragraph('Boxed')}</w:txbxContent>"
    both = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    content = f"{run('Be')}<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>{run('d')}"
    assert lines(".docx", docx(paragraph(content))) == ["Bed", "Boxed"]


def test_docx_lists_notes_and_controls_in_strict_xml_with_a_bom():
    def control(text, properties=""):
        content = f"<w:sdtContent>{paragraph(text)}</w:sdtContent>"
        return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr>{content}</w:sdt>"

    item = '<w:numPr><w:ilvl w:val="{}"/><w:numId w:val="3"/></w:numPr>'.format
    cited = run("Inner") + '<w:r><w:footnoteReference w:id="7"/><w:commentReference/></w:r>'
    body = paragraph("Outer", item(0)) + paragraph(cited, item(1))
    body += control("Click here", "<w:showingPlcHdr/>") + control("Filled in")
    notes = "".join(f'<w:footnote w:id="{n}">{paragraph(f"Note {n}")}</w:footnote>' for n in (6, 7))
    data = docx(body, namespace=STRICT, prolog="\ufeff", footnotes=notes)
    assert lines(".docx", data) == ["- Outer", "  - Inner[^1]", "[^1]: Note 7", "Filled in"]
    assert convert(".docx", data).remark == "comments are not read"


def test_docx_main_part_is_found_by_its_relationship():
    index = '<r><Relationship Type="x/officeDocument" Target="/word/document2.xml"/></r>'
    data = zipped({"_rels/.rels": index, "word/document2.xml": paragraph("Found")})
    assert lines(".docx", data) == ["Found"]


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
    <table:table-row><table:table-cell table:number-columns-repeated="2"><text:p>x</text:p>
      </table:table-cell><table:table-cell><text:p>y</text:p></table:table-cell></table:table-row>"""
    assert lines(".odt", odt(body, styles=styles)) == [
        *("## Plan", "Pay 20[^1]", "[^1]: Net", "Boxed", "- a", "  - b", "| x | x | y |")
    ]


def test_odt_repeats_are_capped():
    body = (
        '<table:table-row table:number-rows-repeated="999999999">'
        '<table:table-cell table:number-columns-repeated="999999999"><text:p>x</text:p>'
        "</table:table-cell></table:table-row>"
    )
    assert convert(".odt", odt(body)).text.count("x") == limits.MAX_REPEAT**2


OLE = bytes.fromhex("d0cf11e0a1b11ae1")
REFUSED = [
    (".docx", OLE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    (".docx", OLE + bytes(99), "old binary"),
    (".odt", odt("", manifest="<manifest:encryption-data/>"), "encrypted"),
    (".docx", docx(paragraph("cut"))[:-30], "damaged"),
    (".docx", docx("<w:p>"), "damaged"),
    (".odt", docx(paragraph("other format")), "damaged"),
    (".docx", zipped({"word/document.xml": paragraph("x")}, ZIP_BZIP2), "damaged"),
    (".docx", docx("<w:p><w:r><w:drawing/></w:r></w:p>"), "scanned"),
    (".docx", docx(paragraph("&a;"), prolog='<!DOCTYPE d [<!ENTITY a "b">]>'), "entities"),
    (".docx", docx("<w:p>" * 50_000), "nested"),
    (".docx", docx("".join(f"<n{n}/>" for n in range(50_000))), "damaged"),
    (".docx", docx(paragraph("x", f'<a b="{"c" * (9 << 20)}"/>')), "damaged"),
]


@pytest.mark.parametrize(("suffix", "data", "reason"), REFUSED, ids=[case[2] for case in REFUSED])
def test_refusals_give_the_reason(suffix, data, reason):
    with pytest.raises(Unreadable, match=reason):
        convert(suffix, data)


@pytest.mark.parametrize("limit", ["MAX_UNPACKED_BYTES", "MAX_TEXT_CHARS", "MAX_LINES"])
def test_limits(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(Unreadable, match="split it"):
        convert(".docx", docx(paragraph("word") * 200))


def test_a_header_that_understates_the_size_is_damage():
    data = bytearray(docx(paragraph("x" * 1_000_000)))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 500)
    with pytest.raises(Unreadable, match="damaged"):
        convert(".docx", bytes(data))


def test_nesting_beyond_the_recursion_limit_is_read():
    body = "<text:p>" + "<text:span>" * 1500 + "deep" + "</text:span>" * 1500 + "</text:p>"
    assert lines(".odt", odt(body)) == ["deep"]
