"""Reads documents, slides and workbooks with anydoc, as they look with tracked changes accepted.

anydoc resolves styles, numbering, tables and number formats, but of a run of text it reports only
bold, italic and strike-through. So each format has a `prepare` step, which rewrites a copy of the
file in memory. Bold and italic are dropped, and then stand for raised and lowered text. Hidden and
deleted text becomes struck out. Symbols, form values and page headers become ordinary text.

Only `to_document` is ever called, and it has no way to reach anydoc's hosted OCR.
"""

from anydoc import EncryptedError, ResourceLimitError, format_from_bytes, to_document

from explainer.corpus.convert import transcript
from explainer.corpus.convert.converted import ENCRYPTED, Converted, Options, damaged
from explainer.corpus.convert.flow import Block
from explainer.corpus.convert.formatting import UNKNOWN, UNKNOWN_REMARK
from explainer.corpus.convert.office import doc, docx, opendocument, pptx, rtf, xlsx
from explainer.corpus.convert.office.blocks import Renderer, typed_paragraphs
from explainer.corpus.document import Unreadable

_PREPARE = {
    "doc": doc.prepare,
    "docx": docx.prepare,
    "ods": opendocument.prepare,
    "odt": opendocument.prepare,
    "pptx": pptx.prepare,
    "rtf": rtf.prepare,
    "xlsx": xlsx.prepare,
}
_NO_TEXT = "no text (empty, all deleted, or scanned); run OCR on it if it is a scan"


def read(data: bytes, options: Options) -> Converted:
    if data.startswith(doc.SIGNATURE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise Unreadable(ENCRYPTED)
    # By content first: many a .doc is really RTF.
    kind = format_from_bytes(data) or options.suffix[1:]
    if kind not in _PREPARE:
        raise damaged(options.suffix)
    prepared = _PREPARE[kind](data, options.legacy)
    try:
        document = to_document(prepared.data, kind)  # type: ignore[arg-type]
    except EncryptedError:
        raise Unreadable(ENCRYPTED) from None
    except ResourceLimitError:
        raise Unreadable("too large or too deeply nested to read; split it") from None
    renderer = Renderer(document, options.legacy)
    for line in dict.fromkeys(prepared.margins):
        renderer.flow.write(line, Block("margin"))
    if kind in ("xlsx", "ods"):
        renderer.add_sheets(prepared.sheets)
    else:
        renderer.add_blocks(document.blocks)
    converted = renderer.flow.finish()
    may_be_talk = not options.legacy and kind in ("doc", "docx", "odt", "rtf")
    if may_be_talk and (talk := transcript.read_turns(typed_paragraphs(document))):
        converted = talk  # its pictures are the speakers' faces
    elif renderer.has_pictures and converted.text:
        prepared.remarks.add("pictures are not read")
    remarks = sorted(prepared.remarks | ({UNKNOWN_REMARK} if UNKNOWN in converted.text else set()))
    if not converted.text:
        raise Unreadable("; ".join([_NO_TEXT, *remarks]))
    converted.remark = "; ".join(remarks) or None
    return converted
