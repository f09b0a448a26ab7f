"""A script: a PDF on standard input, and one line of JSON a page on standard output.

It imports nothing from explainer, to start quickly. Arguments: the limits on memory, seconds,
characters and pages.
"""

import json
import sys
from contextlib import closing, suppress

_REPLACED = {
    # PDFium has two marks for a hyphen at a line end.
    0x02: "\ufffe",
    **dict(enumerate(("ff", "fi", "fl", "ffi", "ffl", "st", "st"), 0xFB00)),
}


def _restrict(memory: int, seconds: int) -> None:
    if sys.platform != "win32":
        import resource

        # The CPU limit ends a worker whose parent is gone. A stricter limit may be in place.
        for kind, value in (
            (resource.RLIMIT_AS, memory),
            (resource.RLIMIT_CPU, seconds + 1),
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (value, value))


def _send(**record: object) -> None:
    print(json.dumps(record))


def main(memory: int, seconds: int, chars_left: int, most_pages: int) -> None:
    _restrict(memory, seconds)
    try:
        import pypdfium2 as pdfium  # type: ignore[import-untyped]
    except (ImportError, OSError):
        _send(failure="library")
        return
    try:
        document = pdfium.PdfDocument(sys.stdin.buffer.read())
    except pdfium.PdfiumError as error:
        locked = error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        _send(failure="encrypted" if locked else "damaged")
        return
    for index in range(min(len(document), most_pages + 1)):
        try:
            with closing(document[index]) as page, closing(page.get_textpage()) as characters:
                chars_left -= characters.count_chars()
                if chars_left < 0 or index == most_pages:
                    _send(failure="long")
                    return
                _send(text=characters.get_text_range().translate(_REPLACED))
        except pdfium.PdfiumError:
            _send(text=None)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
