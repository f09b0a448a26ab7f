"""Bytes to text, in whatever encoding a person saved them."""

import codecs
import re
from itertools import islice

from explainer.corpus.characters import composed
from explainer.corpus.document import Unreadable

SAMPLE_BYTES = 8192

_MARKS = (  # UTF-32 first: its mark begins with UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TEXT_BYTES = b"\b\t\n\v\f\r\x1a\x1b" + bytes(range(32, 256))
_LATIN = ("cp1252", "cp1250", "cp1254")
_OTHER = ("gb18030", "cp932", "cp949", "big5hkscs", "euc_jis_2004", "cp1251", "cp1253", "cp1255")
_WESTERN_LETTERS = "À-ÖØ-öø-ÿŒœ"
_WESTERN_MARKS = "\xa0¡£¥§©«®°±²³µ·ºª»¼½¾¿×–—‘’„“”•…€™´"
_WESTERN_RUN = re.compile(
    f"[{_WESTERN_MARKS}]{{0,2}}[{_WESTERN_LETTERS}]{{0,3}}[{_WESTERN_MARKS}]{{0,2}}"
)
_NON_ASCII = re.compile(r"[^\x00-\x7f]+")
_ESCAPED = re.compile("[\udc80-\udcff]")
_ENOUGH_TO_TELL = 12  # non-ASCII bytes; with fewer, statistics cannot tell Latin alphabets apart


def decode(data: bytes) -> tuple[str, str | None]:
    """The text, and a remark where its encoding had to be worked out."""
    if encoding := _wide_encoding(data):
        try:
            return data.decode(encoding), None
        except UnicodeDecodeError:
            return data.decode(encoding, "replace"), "some characters are damaged"
    if is_binary(data):
        raise Unreadable("binary")
    data = data.removeprefix(codecs.BOM_UTF8).replace(b"\0", b"")
    try:
        return data.decode(), None
    except UnicodeDecodeError:
        return _decode_legacy(data)


def is_binary(head: bytes) -> bool:
    """By its share of control bytes, which no text encoding of 8 bits uses."""
    sample = head[:SAMPLE_BYTES]
    controls = len(sample.translate(None, _TEXT_BYTES))
    return controls > len(sample) // 100 + (b"\0" not in sample) and not _wide_encoding(head)


def normalise(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return composed(text)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:SAMPLE_BYTES]
    if b"\0" not in sample or b"\0\0\0" in sample or len(sample) % 2:
        return None
    # With no mark: in the right byte order, it is printable and has spaces or line ends.
    for encoding in ("utf-16-le", "utf-16-be"):
        text = sample.decode(encoding, "replace")[:-1]
        words = text.split()
        spaced = len(words) > 1 + len(text) // 200 or (text.isascii() and len(text) > 3)
        if spaced and "\ufffd" not in text and "".join(words).isprintable():
            return encoding
    return None


def _decode_legacy(data: bytes) -> tuple[str, str]:
    escaped = data.decode("utf-8", "surrogateescape")
    stray = len(_ESCAPED.findall(escaped))
    sound = len(escaped) - len(escaped.encode("ascii", "ignore")) - stray
    if sound:  # UTF-8 that was cut short, or had a line pasted in from elsewhere
        mended = _ESCAPED.sub(
            lambda m: bytes([ord(m[0]) & 0xFF]).decode("cp1252", "replace"), escaped
        )
        if sound >= 4 * stray or _looks_western(mended):
            return mended, f"read as UTF-8, with {stray} bytes that are not"
    western = _looks_western(data.decode("cp1252", "replace"))
    if western and stray < _ENOUGH_TO_TELL:
        return data.decode("cp1252"), "read as Windows-1252"
    import chardet

    # From the first line that is not ASCII, which may come late in a long file.
    first = re.search(rb"[\x80-\xff]", data)
    start = data.rfind(b"\n", 0, max(0, first.start() - 2000) if first else 0) + 1
    candidates = _LATIN if western else _LATIN + _OTHER
    guesses = chardet.detect_all(
        data[start : start + 4 * SAMPLE_BYTES], ignore_threshold=True, include_encodings=candidates
    )
    ranked = sorted(
        ((g["confidence"], g["encoding"]) for g in guesses if g["encoding"]),
        # A close call between Latin alphabets goes to the commonest.
        key=lambda guess: -guess[0] * (1.3 if western and guess[1] == "Windows-1252" else 1),
    )
    for _, encoding in ranked:
        text = data.decode(encoding, "replace")
        if text.count("\ufffd") <= stray // 100:
            return text, f"read as {encoding}"
    raise Unreadable("its encoding is not recognised; save it as UTF-8")


def _looks_western(text: str) -> bool:
    """Accented letters come one or two at a time, inside words. Other scripts misread do not."""
    odd = total = 0
    for run in islice(_NON_ASCII.finditer(text), 5000):
        beside = text[run.start() - 1 : run.start()] + text[run.end() : run.end() + 1]
        in_word = (
            len(run[0]) == 1 or any(map(str.isalpha, beside)) or not any(map(str.isalpha, run[0]))
        )
        odd += not (in_word and _WESTERN_RUN.fullmatch(run[0]))
        total += 1
    return odd <= total // 20 and "\ufffd" not in text
