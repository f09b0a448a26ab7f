"""One file to one screened document."""

import re
from pathlib import Path

from explainer.corpus.decode import decode, normalise
from explainer.corpus.disk import read_regular
from explainer.corpus.document import Document, Unreadable

MAX_TEXT_BYTES = 20 << 20

# How each of explainer's own outputs begins.
_OWN_OUTPUT = re.compile(
    rb'\{\s*"schema_version": \d+,\s*"generator": "explainer '
    rb'|\{"event": "start", "generator": "explainer '
    rb"|(?:<!doctype html>\n)?<!-- explainer report -->"
    rb"|explainer \w+ \xc2\xb7 "
)


def is_own_output(head: bytes) -> bool:
    return _OWN_OUTPUT.match(head) is not None


def read_document(file: Path, path: str) -> Document:
    data, status = read_regular(file, MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise Unreadable(f"over {MAX_TEXT_BYTES >> 20} MB; split it to have it read")
    if is_own_output(data):
        raise Unreadable("written by explainer")
    text, remark = decode(data)
    stamp = (status.st_size, status.st_mtime_ns)
    return Document(path, normalise(text), size=status.st_size, remark=remark, stamp=stamp)
