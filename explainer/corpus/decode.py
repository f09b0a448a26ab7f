"""Turns bytes into text, in whatever encoding a person saved them."""

import codecs
from contextlib import suppress

from explainer.corpus.characters import composed
from explainer.corpus.document import Unreadable


def decode(data: bytes) -> tuple[str, str | None]:
    """Returns the text, and a remark that names its encoding unless that is UTF-8."""
    # UTF-16 and ISO-2022 can pass for UTF-8, but not without these bytes.
    if b"\0" not in data and not (b"\x1b" in data and b"\x1b$" in data):
        with suppress(UnicodeDecodeError):
            return data.removeprefix(codecs.BOM_UTF8).decode(), None
    if (encoding := detect(data)) is None:
        raise Unreadable("binary")
    text = data.decode(encoding, "replace").replace("\0", "")
    doubt = "" if encoding.lower().startswith("utf") else " (if letters look wrong, save as UTF-8)"
    return text, f"read as {encoding}{doubt}" + "; some characters are damaged" * ("\ufffd" in text)


def detect(data: bytes) -> str | None:
    """Returns the name of the encoding, or None for a binary file."""
    # No text begins so, and this spares chardet most of the binary files in a repository.
    if b"\0\0\0" in data[:256] and not data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return None
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    return chardet.detect(data, encoding_era=era, prefer_superset=True)["encoding"]


def normalise(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return composed(text)
