"""Bytes to text."""

import unicodedata

from explainer.corpus.document import Unreadable


def decode(data: bytes) -> tuple[str, str | None]:
    """The text, and a remark where its encoding was a guess."""
    if b"\0" in data:
        raise Unreadable("binary")
    try:
        return data.decode("utf-8-sig"), None
    except UnicodeDecodeError:
        raise Unreadable("not UTF-8; save it as UTF-8") from None


def normalise(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text if text.isascii() else unicodedata.normalize("NFC", text)
