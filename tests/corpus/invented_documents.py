"""Builders of small documents in each format."""

import hashlib
import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

TRANSITIONAL = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"
_PASSWORD_PADDING = bytes.fromhex(
    "28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a"
)


def zipped(members, method=ZIP_DEFLATED):
    buffer = BytesIO()
    with ZipFile(buffer, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(content, properties=""):
    content = content if content.startswith("<") else run(content)
    return f"<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>"


def docx(body, *, namespace=TRANSITIONAL, prolog="", **parts):
    members = {"document": f"<w:body>{body}</w:body>", **parts}
    return zipped(
        {
            f"word/{name}.xml": f'{prolog}<w:{name} xmlns:w="{namespace}">{xml}</w:{name}>'
            for name, xml in members.items()
        }
    )


def odt(body, *, styles="", manifest=""):
    return zipped(
        {
            "META-INF/manifest.xml": f"<manifest:manifest>{manifest}</manifest:manifest>",
            "content.xml": "<office:document-content>"
            f"<office:automatic-styles>{styles}</office:automatic-styles>"
            f"<office:body><office:text>{body}</office:text></office:body>"
            "</office:document-content>",
        }
    )


def notebook(*cells):
    metadata = {"language_info": {"name": "python"}}
    return json.dumps({"nbformat": 4, "metadata": metadata, "cells": cells}).encode()


def pdf(*pages, password=None):
    """One page a text. With a `password`, even an empty one, the file is encrypted."""
    key, encryption = (None, b"") if password is None else _encryption(password)
    kids = b" ".join(b"%d 0 R" % (4 + 2 * index) for index in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[%s]/Count %d>>" % (kids, len(pages)),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for text in pages:
        number = len(objects) + 2
        lines = b" ".join(b"(%s) '" % line.encode() for line in text.splitlines())
        stream = b"BT /F 12 Tf 14 TL 72 720 Td %s ET" % lines
        if key:
            stream = _rc4(_md5(key + number.to_bytes(5, "little"))[:10], stream)
        objects += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]"
            b"/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>" % number,
            b"<</Length %d>>\nstream\n%s\nendstream" % (len(stream), stream),
        ]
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
