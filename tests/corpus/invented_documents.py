"""Builds small, invented documents in each format."""

import hashlib
import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from explainer.corpus.convert import convert
from explainer.corpus.convert.converted import Options, run_reader

_OOXML = "http://schemas.openxmlformats.org"
TRANSITIONAL = f"{_OOXML}/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"
_LINKS = f"{_OOXML}/officeDocument/2006/relationships"
_NAMESPACES = (
    f'xmlns:r="{_LINKS}" xmlns:mc="{_OOXML}/markup-compatibility/2006" '
    f'xmlns:m="{_OOXML}/officeDocument/2006/math" xmlns:v="urn:schemas-microsoft-com:vml" '
    f'xmlns:a="{_OOXML}/drawingml/2006/main" xmlns:p="{_OOXML}/presentationml/2006/main"'
)
_OPENDOCUMENT = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name or prefix}:1.0"'
    for prefix, _, name in (
        entry.partition("=")
        for entry in [
            "office",
            "text",
            "table",
            "style",
            "manifest",
            "form",
            "draw=drawing",
            "svg=svg-compatible",
            "fo=xsl-fo-compatible",
        ]
    )
)
_PASSWORD_PADDING = bytes.fromhex(
    "28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a"
)


def zipped(members, method=ZIP_DEFLATED):
    buffer = BytesIO()
    with ZipFile(buffer, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def links(*entries):
    """Each entry is a type and a target, and the target is also its id."""
    content = "".join(
        f'<Relationship Id="{target}" Type="{_LINKS}/{kind}" Target="{target}"/>'
        for kind, target in entries
    )
    return f'<Relationships xmlns="{_OOXML}/package/2006/relationships">{content}</Relationships>'


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(content, properties=""):
    content = content if content.startswith("<") else run(content)
    return f"<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>"


def docx(body, *, namespace=TRANSITIONAL, prolog="", **parts):
    """A part named like `hdr_2` is saved under that name, and its top element is `hdr`."""
    members = {
        f"word/{name}.xml": f'{prolog}<w:{top} xmlns:w="{namespace}" {_NAMESPACES}>{xml}</w:{top}>'
        for name, xml in {"document": f"<w:body>{body}</w:body>", **parts}.items()
        for top in name.split("_")[:1]
    }
    members["_rels/.rels"] = links(("officeDocument", "word/document.xml"))
    members["word/_rels/document.xml.rels"] = links(*((name, f"{name}.xml") for name in parts))
    return zipped(members)


def odt(body, *, styles="", manifest="", pages="", kind="text"):
    return zipped(
        {
            "mimetype": f"application/vnd.oasis.opendocument.{kind}",
            "META-INF/manifest.xml": f"<manifest:manifest {_OPENDOCUMENT}>{manifest}</manifest:manifest>",
            "styles.xml": f"<office:document-styles {_OPENDOCUMENT}>"
            f"<office:master-styles>{pages}</office:master-styles></office:document-styles>",
            "content.xml": f"<office:document-content {_OPENDOCUMENT}>"
            f"<office:automatic-styles>{styles}</office:automatic-styles>"
            f"<office:body><office:{kind}>{body}</office:{kind}></office:body>"
            "</office:document-content>",
        }
    )


def shape(runs, kind="body"):
    runs = runs if runs.startswith("<") else f"<a:r><a:t>{runs}</a:t></a:r>"
    place = f'<p:nvSpPr><p:nvPr><p:ph type="{kind}"/></p:nvPr></p:nvSpPr>'
    return f"<p:sp>{place}<p:txBody><a:p>{runs}</a:p></p:txBody></p:sp>"


def pptx(*slides):
    """Each slide is its shapes, its notes and its attributes. They are stored in reverse order."""
    names = [f"slide{len(slides) - at}.xml" for at in range(len(slides))]
    entries = "".join(f'<p:sldId id="{at}" r:id="{name}"/>' for at, name in enumerate(names))
    members = {
        "_rels/.rels": links(("officeDocument", "ppt/presentation.xml")),
        "ppt/presentation.xml": f"<p:presentation {_NAMESPACES}><p:sldIdLst>{entries}</p:sldIdLst></p:presentation>",
        "ppt/_rels/presentation.xml.rels": links(*(("slide", name) for name in names)),
    }
    tree = "<p:cSld><p:spTree>{}</p:spTree></p:cSld>".format
    for name, (shapes, notes, attributes) in zip(names, slides, strict=True):
        members[f"ppt/{name}"] = f"<p:sld {_NAMESPACES} {attributes}>{tree(shapes)}</p:sld>"
        members[f"ppt/notes-{name}"] = f"<p:notes {_NAMESPACES}>{tree(notes)}</p:notes>"
        members[f"ppt/_rels/{name}.rels"] = links(("notesSlide", f"notes-{name}"))
    return zipped(members)


def xlsx(sheets, styles="", hidden=()):
    top = f'xmlns="{_OOXML}/spreadsheetml/2006/main" xmlns:r="{_LINKS}"'
    entries = "".join(
        f'<sheet name="{name}" r:id="{name}.xml" state="{"hidden" if name in hidden else "visible"}"/>'
        for name in sheets
    )
    members = {
        f"xl/{name}.xml": f"<worksheet {top}>{xml}</worksheet>" for name, xml in sheets.items()
    }
    members["_rels/.rels"] = links(("officeDocument", "xl/workbook.xml"))
    members["xl/workbook.xml"] = f"<workbook {top}><sheets>{entries}</sheets></workbook>"
    members["xl/styles.xml"] = f"<styleSheet {top}>{styles}</styleSheet>"
    members["xl/_rels/workbook.xml.rels"] = links(*(("worksheet", f"{n}.xml") for n in sheets))
    return zipped(members)


def notebook(*cells):
    metadata = {"language_info": {"name": "python"}}
    return json.dumps({"nbformat": 4, "metadata": metadata, "cells": cells}).encode()


def at(x, y, text, size=12):
    return f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET "


def rule(x0, y0, x1, y1):
    return f"{x0} {y0} m {x1} {y1} l S "


def pdf(*pages, password=None, fields=(), annotations=()):
    """A page is lines of text, or a list of `at` and `rule`. `fields` go on the first page.

    With a `password`, even an empty one, the file is encrypted.
    """
    key, encryption = (None, b"") if password is None else _encryption(password)
    extras = [*(f"/Subtype/Widget{field}" for field in fields), *annotations]
    first = 4 + len(extras)
    kids = b" ".join(b"%d 0 R" % (first + 2 * index) for index in range(len(pages)))
    listed = b" ".join(b"%d 0 R" % number for number in range(4, first))
    form = b"/AcroForm<</Fields[%s]>>" % listed if fields else b""
    objects = [
        b"<</Type/Catalog/Pages 2 0 R%s>>" % form,
        b"<</Type/Pages/Kids[%s]/Count %d>>" % (kids, len(pages)),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
        *(f"<</Type/Annot{extra}>>".encode() for extra in extras),
    ]
    for page in pages:
        number = len(objects) + 2
        if isinstance(page, str):
            page = [at(72, 600 - 14 * row, line) for row, line in enumerate(page.splitlines())]
        stream = "".join(page).encode()
        if key:
            stream = _rc4(_md5(key + number.to_bytes(5, "little"))[:10], stream)
        objects += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Annots[%s]"
            b"/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>" % (listed, number),
            b"<</Length %d>>\nstream\n%s\nendstream" % (len(stream), stream),
        ]
        listed = b""
    body, table = b"%PDF-1.4\n", b"0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    size = len(objects) + 1
    trailer = b"trailer\n<</Size %d/Root 1 0 R%s>>\n" % (size, encryption)
    return b"%sxref\n0 %d\n%s%sstartxref\n%d\n%%%%EOF" % (body, size, table, trailer, len(body))


def _encryption(password):
    """Revision 2 of the standard security handler, with copying forbidden."""
    owner, permissions = b"o" * 32, (-64).to_bytes(4, "little", signed=True)
    key = _md5((password + _PASSWORD_PADDING)[:32] + owner + permissions + b"id")[:5]
    user = _rc4(key, _PASSWORD_PADDING).hex().encode()
    entries = b"/Filter/Standard/V 1/R 2/P -64/O(%s)/U<%s>" % (owner, user)
    return key, b"/ID[(id)(id)]/Encrypt<<%s>>" % entries


def _md5(data):
    return hashlib.md5(data, usedforsecurity=False).digest()


def _rc4(key, data):
    state, j = list(range(256)), 0
    for i in range(256):
        j = (j + state[i] + key[i % len(key)]) % 256
        state[i], state[j] = state[j], state[i]
    result, j = bytearray(), 0
    for position, byte in enumerate(data, 1):
        i = position % 256
        j = (j + state[i]) % 256
        state[i], state[j] = state[j], state[i]
        result.append(byte ^ state[(state[i] + state[j]) % 256])
    return bytes(result)


def read(suffix, data):
    """Returns the lines of the converted document that are not blank."""
    return [line for line in convert(suffix, data).text.split("\n") if line]


def read_here(reader, suffix, data):
    """Converts in this process, where a test's own limits hold."""
    return run_reader(reader, data, Options(suffix))
