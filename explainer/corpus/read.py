"""Reads one file into one screened document."""

import os
import posixpath
import re
from collections.abc import Callable, Container
from pathlib import Path

from explainer.corpus.convert import ISOLATED, SUFFIXES, Converted, convert, slack, transcript
from explainer.corpus.decode import decode, detect, normalise
from explainer.corpus.disk import read_regular
from explainer.corpus.document import Document, Unreadable
from explainer.corpus.secrets import mask
from explainer.errors import ExplainerError

MAX_TEXT_BYTES = 32 << 20
MAX_DOCUMENT_BYTES = 200 << 20

_FIRST_READ = 1 << 20  # enough for nearly every file, and to know a video for what it is
_PACKED = ISOLATED | {".ipynb"}  # mostly pictures and attachments, when they are large
_SAVE_AS = {
    **dict.fromkeys((".pages", ".epub"), ".docx or .pdf"),
    **dict.fromkeys((".xls", ".xlsb", ".xlsm", ".numbers"), ".xlsx"),
    **dict.fromkeys((".ppt", ".odp"), ".pptx"),
    ".pst": ".mbox",
}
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


def read_document(
    file: str,
    path: str,
    tick: Callable[[], None] = lambda: None,
    html_as_source: bool = False,
    *,
    taken: Container[str] = (),
    legacy: bool = False,
) -> Document:
    """`taken` holds the paths that may be read beside this one. `legacy` is as in `Options`."""
    unread = Document(path, "")
    suffix = unread.suffix
    if unread.name.startswith(("~$", "._", ".~lock.")):
        raise Unreadable("an editor's or the system's side file")
    if suffix in _SAVE_AS:
        raise Unreadable(f"{suffix} is not supported; save it as {_SAVE_AS[suffix]}")
    data, status = _read_bytes(file, suffix)
    if is_own_output(data):
        raise Unreadable("written by explainer")
    if data.startswith(b"version https://git-lfs"):
        raise Unreadable("a Git LFS pointer; run git lfs pull")
    as_source = html_as_source and "htm" in suffix
    is_raw = as_source or (legacy and suffix in (".eml", ".mbox", ".sbv"))
    converted = None if is_raw else convert(suffix, data, tick, legacy=legacy)
    remark, locators = None, []
    if not converted:
        text, remark = decode(data)
        text = normalise(text)
        converted = None if legacy else _convert_export(text, suffix, file, path, taken)
    if converted:
        text, remark, locators = converted.text, converted.remark or remark, converted.locators
    if suffix in _MINIFIABLE and len(text) > _MINIFIED_LINE * (text.count("\n") + 1):
        raise Unreadable("minified; its source is the file to read")
    text, masked = mask(text, suffix, tick)
    if masked:  # a heading that serves as a locator can hold the secret too
        locators = [(line, mask(place)[0]) for line, place in locators]
        remark = "; ".join(filter(None, (remark, "secrets masked")))
    stamp = (status.st_size, status.st_mtime_ns)
    document = Document(path, text, status.st_size, bool(converted), tuple(locators), remark, stamp)
    return document.measured()


def _convert_export(
    text: str, suffix: str, file: str, path: str, taken: Container[str]
) -> Converted | None:
    """Converts the exports that only their content tells from other text and JSON."""
    if suffix == ".txt" and transcript.may_open(text):
        return transcript.read_turns(text.split("\n"))
    if suffix == ".json" and slack.is_day(path):
        has_users = posixpath.normpath(f"{path}/../../users.json") in taken
        return slack.read_day(text, Path(file), has_users and file.endswith(path))
    return None


def read_named_text(file: Path, option: str) -> str:
    """Reads a file that the user named in an option, however it is encoded."""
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
    if suffix not in SUFFIXES and not detect(data):
        raise Unreadable("binary")
    limit = MAX_DOCUMENT_BYTES if suffix in _PACKED else MAX_TEXT_BYTES
    if status.st_size > limit:
        raise Unreadable(f"over {limit >> 20} MB; split it to have it read")
    return read_regular(file, limit)
