"""One file to one screened document."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from explainer.corpus.convert import SUFFIXES, convert
from explainer.corpus.decode import decode, is_binary, normalise
from explainer.corpus.disk import read_regular
from explainer.corpus.document import Document, Unreadable
from explainer.corpus.secrets import mask
from explainer.errors import ExplainerError

MAX_TEXT_BYTES = 32 << 20
MAX_DOCUMENT_BYTES = 200 << 20

_FIRST_READ = 1 << 20  # enough for nearly every file, and to know a video for what it is
_PACKED = (".docx", ".odt", ".pdf", ".ipynb")  # mostly pictures, when they are large
_UNSUPPORTED = (".doc", ".rtf", ".pages", ".xls", ".xlsx", ".ods", ".ppt", ".pptx", ".odp", ".epub")
_MINIFIABLE = (".js", ".mjs", ".cjs", ".css", ".map")
_MINIFIED_LINE = 1000  # characters, on average

# How each of explainer's own outputs begins.
_OWN_OUTPUT = re.compile(
    rb'\{\s*"schema_version": \d+,\s*"generator": "explainer '
    rb'|\{"event": "start", "generator": "explainer '
    rb"|(?:<!doctype html>\n)?<!-- explainer report -->"
    rb'|\xef\xbb\xbf"(?:id","text","basis|claim","text","state|term","form","path|path","state","reason)",'
    rb"|explainer \w+ \xc2\xb7 "
)


def is_own_output(head: bytes) -> bool:
    return _OWN_OUTPUT.match(head) is not None


def read_document(file: str, path: str, tick: Callable[[], None], html_as_source: bool) -> Document:
    unread = Document(path, "")
    suffix = unread.suffix
    if unread.name.startswith(("~$", "._", ".~lock.")):
        raise Unreadable("an editor's or the system's side file")
    if suffix in _UNSUPPORTED:
        raise Unreadable(f"{suffix} is not supported; save it as .docx, .pdf, .csv or text")
    data, status = _read_bytes(file, suffix)
    if is_own_output(data):
        raise Unreadable("written by explainer")
    if data.startswith(b"version https://git-lfs"):
        raise Unreadable("a Git LFS pointer; run git lfs pull")
    as_source = html_as_source and "htm" in suffix
    converted = convert(suffix, data, tick) if suffix in SUFFIXES and not as_source else None
    if converted:
        text, remark, locators = converted.text, converted.remark, converted.locators
    else:
        text, remark = decode(data)
        text, locators = normalise(text), []
    if suffix in _MINIFIABLE and len(text) > _MINIFIED_LINE * (text.count("\n") + 1):
        raise Unreadable("minified; its source is the file to read")
    text, masked = mask(text, suffix)
    if masked:  # a heading that serves as a locator can hold the secret too
        locators = [(line, mask(place)[0]) for line, place in locators]
        remark = "; ".join(filter(None, (remark, "secrets masked")))
    stamp = (status.st_size, status.st_mtime_ns)
    document = Document(path, text, status.st_size, bool(converted), tuple(locators), remark, stamp)
    return document.measured()


def read_named_text(file: Path, option: str) -> str:
    """A file that the user named in an option, however it is encoded."""
    try:
        with open(file, "rb") as opened:
            return normalise(decode(opened.read(MAX_TEXT_BYTES))[0])
    except OSError as error:
        reason = str(error.strerror)
    except Unreadable as error:
        reason = str(error)
    raise ExplainerError(f"{option} {file} cannot be read: {reason}. Name a text file.")


def _read_bytes(file: str, suffix: str) -> tuple[bytes, os.stat_result]:
    data, status = read_regular(file, _FIRST_READ)
    if status.st_size <= len(data):
        return data, status
    if suffix not in SUFFIXES and is_binary(data):
        raise Unreadable("binary")
    limit = MAX_DOCUMENT_BYTES if suffix in _PACKED else MAX_TEXT_BYTES
    if status.st_size > limit:
        raise Unreadable(f"over {limit >> 20} MB; split it to have it read")
    return read_regular(file, limit)
