"""Reads mail: one message in an .eml file, or many in an .mbox."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from email import message_from_bytes, policy
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.message import EmailMessage
from email.utils import parseaddr, parsedate_to_datetime
from itertools import groupby
from typing import cast

from explainer.corpus.convert.converted import (
    Converted,
    Options,
    Writer,
    fenced,
    one_line,
    shortened,
)
from explainer.corpus.convert.webpage import read_page
from explainer.corpus.decode import decode, normalise
from explainer.corpus.document import Unreadable
from explainer.runtime.resources import table

# As `mailbox` splits them, which needs a file on disk; but only where a header follows.
_NEXT_MESSAGE = re.compile(rb"From (?<![^\r\n]From )[^\r\n]*+(?:\r\n?|\n)(?=[!-9;-~]++:)")
_ESCAPED_FROM = re.compile(r"^>(?=From )", re.MULTILINE)
_QUOTING = {name: re.compile(pattern) for name, pattern in table("formats")["mail"].items()}
_SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_HEADER_LINES = 6  # within which a quoted message's date follows its sender


def read(data: bytes, options: Options) -> Converted | None:
    if data.startswith(codecs.BOM_UTF8) or b"\0" in data[:4]:  # saved by an editor
        data = decode(data)[0].encode()
    if b"\n" not in data:  # quoted-printable would take all that follows `=\r` for one line end
        data = data.replace(b"\r", b"\n")
    is_mbox = options.suffix == ".mbox"
    writer, remarks = Writer(), list[str]()
    for raw in filter(bytes.strip, _NEXT_MESSAGE.split(data) if is_mbox else [data]):
        message = message_from_bytes(raw.lstrip(), policy=policy.default)
        if not (message.keys() or is_mbox):
            return None
        is_digest = message.get_content_type() == "multipart/digest"
        enclosed = (
            p.get_payload(0) for p in message.iter_parts() if is_digest and p.is_multipart()
        )
        for each in (message, *enclosed):
            _write(cast(EmailMessage, each), writer, remarks, options)
    return writer.finish(*remarks)


def _write(message: EmailMessage, writer: Writer, remarks: list[str], options: Options) -> None:
    headers = {name: _header(message, name) for name in ("From", "To", "Cc", "Subject")}
    day = _day(_header(message, "Date"))
    if not day:
        remarks.append("a message has no date")
    sender = parseaddr(headers["From"])
    locator = ", ".join(filter(None, (sender[0] or sender[1], day[:10], headers["Subject"])))
    bodies, attached = list[str](), list[str]()
    for part in _shown_parts(message, is_top=True):
        if part.get_content_type() in _ENCRYPTED:
            remarks.append("an encrypted message is not read")
        elif part.get_content_type() in ("text/plain", "text/html") and not part.is_attachment():
            bodies.append(_text(part, remarks, options))
        elif part.get_content_type() not in _SIGNATURES:
            attached.append(one_line(part.get_filename() or part.get_content_type()))
            remarks.append("attachments are named but not read")
    headers["Attachments"] = ", ".join(attached)
    # The heading is the date alone: a subject such as "Next meeting, 4 May" would misdate it.
    writer.gap()
    writer.write(f"# {day or 'Undated message'}", shortened(locator))
    writer.gap()
    writer.write("\n".join(f"{name}: {value}" for name, value in headers.items() if value))
    for body in bodies:
        lines = body.strip().split("\n")
        for is_quoted, group in groupby(zip(_quoted(lines), lines, strict=True), lambda p: p[0]):
            if text := "\n".join(line.rstrip() for _, line in group).strip("\n"):
                writer.gap()
                writer.write(fenced(text, "quoted") if is_quoted else text)


def _header(message: EmailMessage, name: str) -> str:
    """Decodes a header as it is written. The parsed form drops what does not fit the standard."""
    raw = next((value for key, value in message.raw_items() if key.lower() == name.lower()), "")
    text = raw
    with suppress(ValueError, LookupError, HeaderParseError, Unreadable):
        text = decode(raw.encode("utf-8", "surrogateescape"))[0]
        text = str(make_header(decode_header(text))) if text.isascii() else text
    return one_line(text)


def _day(written: str) -> str:
    """Returns the date and time by the sender's clock, or "" if there is none."""
    for parse in (parsedate_to_datetime, datetime.fromisoformat):
        with suppress(ValueError, OverflowError):
            return f"{parse(written):%Y-%m-%d %H:%M %z}".strip()
    return ""


def _shown_parts(part: EmailMessage, is_top: bool = False) -> Iterator[EmailMessage]:
    """Yields the parts that a mail program shows. Of alternatives, that is the richest."""
    if part.get_content_maintype() != "multipart" or part.get_content_type() in _ENCRYPTED:
        yield part
    elif not part.is_multipart():  # its boundary is missing
        part.set_type("text/plain")
        yield part
    elif part.get_content_subtype() == "digest" and is_top:
        yield from (inner for inner in _parts(part) if not inner.is_multipart())
    elif part.get_content_subtype() == "alternative":
        choices = [list(_shown_parts(choice)) for choice in _parts(part)]
        yield from max(reversed(choices), key=_has_text, default=[])
    else:
        for inner in _parts(part):
            yield from _shown_parts(inner)


def _parts(part: EmailMessage) -> list[EmailMessage]:
    return cast(list[EmailMessage], list(part.iter_parts()))


def _has_text(parts: list[EmailMessage]) -> bool:
    return any(
        part.get_content_type() in ("text/plain", "text/html") and str(part.get_payload()).strip()
        for part in parts
    )


def _text(part: EmailMessage, remarks: list[str], options: Options) -> str:
    content = part.get_payload(decode=True)
    assert isinstance(content, bytes)
    try:
        # Mail that declares Latin-1 is written in Windows-1252, as web pages are.
        charset = part.get_content_charset("ascii")
        text = content.decode("cp1252" if charset == "iso-8859-1" else charset)
    except (LookupError, ValueError):
        try:
            text, remark = decode(content)
        except Unreadable:
            text, remark = "", "a message's text is damaged"
        remarks += filter(None, [remark])
    if part.get_content_subtype() == "html":
        with suppress(Unreadable):
            page = read_page(text, options, marks_quotes=True)
            return page.text if page else ""
        remarks.append("a message's text cannot be read")
        return ""
    text = normalise(text)
    if str(part.get_param("delsp")).lower() == "yes":
        text = re.sub(r"(?m)^([^>\n].*(?<!--)) \n", r"\1", text)
    return _ESCAPED_FROM.sub("", text) if options.suffix == ".mbox" else text


def _is_header(line: str, below: list[str]) -> bool:
    """Tells whether an earlier message's header starts here, by its labels or else by its shape."""
    if _QUOTING["sender"].match(line):
        return any(_QUOTING["sent"].match(other.strip()) for other in below)
    return _QUOTING["header"].match("\n".join([line, *below[:3]])) is not None


def _quoted(lines: list[str]) -> list[bool]:
    """Tells for each line whether it is from an earlier message, or introduces one that is."""
    marks = [bool(_QUOTING["mark"].match(line)) for line in lines]
    filled = [at for at, line in enumerate(lines) if line.strip()]
    for index, at in enumerate(filled):
        if marks[at]:
            if index and marks[filled[index - 1]]:
                marks[filled[index - 1] : at] = [True] * (at - filled[index - 1])
            continue
        line, following = lines[at].strip(), filled[index + 1 : index + 1 + _HEADER_LINES]
        if _QUOTING["separator"].fullmatch(line) or _is_header(line, [lines[n] for n in following]):
            return marks[:at] + [True] * (len(lines) - at)
        # A long introduction is wrapped onto a second line.
        for last in (at, at + 1):
            text = " ".join(map(str.strip, lines[at : last + 1]))
            is_wrapped = last > at and _QUOTING["attribution_start"].match(line)
            if (last == at or is_wrapped) and _QUOTING["attribution"].fullmatch(text):
                below = next((below for below in following if below > last), None)
                if below is not None and marks[below]:
                    marks[at : last + 1] = [True] * (last + 1 - at)
                elif _QUOTING["attribution_start"].match(line) and re.search(r"\d{4}", text):
                    return marks[:at] + [True] * (len(lines) - at)
                break
    return marks
