"""The text layer of a PDF, page by page.

PDFium runs in a child process: it is native code that cannot be interrupted, is not thread-safe
and unpacks streams without a bound.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

from explainer.corpus.convert import limits
from explainer.corpus.convert.converted import Converted, Writer
from explainer.corpus.convert.hyphens import rejoin
from explainer.corpus.document import Unreadable

_FAILURES = {
    "encrypted": "encrypted; save a copy without the password",
    "damaged": "damaged, or not a .pdf file; save or export it again",
    "long": f"over {limits.MAX_TEXT_CHARS:,} characters or {limits.MAX_PDF_PAGES:,} pages; "
    "split it",
    "library": "pypdfium2 cannot be loaded; reinstall explainer",
}
_NEEDED_TO_START = ("SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")
_SECONDS_PER_TICK = 0.1
_MOST_RANGES_NAMED = 10


def read(data: bytes, tick: Callable[[], None]) -> Converted:
    pages: dict[int, str] = {}
    blank: list[int] = []
    damaged: list[int] = []
    for number, line in enumerate(_run_worker(data, tick).splitlines(), 1):
        tick()
        page = json.loads(line)
        if "failure" in page:
            raise Unreadable(_FAILURES[page["failure"]])
        if page["text"] is None:
            damaged.append(number)
        elif not any(map(str.isalnum, page["text"])):
            blank.append(number)
        else:
            pages[number] = page["text"].strip()
    writer = Writer()
    for number, text in zip(pages, rejoin(list(pages.values())), strict=True):
        writer.gap()
        writer.write(text, f"page {number}")
    converted = writer.finish(
        _remark(blank, "has no text (scanned?)", "have no text (scanned?)"),
        _remark(damaged, "is damaged", "are damaged"),
    )
    if converted.text:
        return converted
    if blank:
        raise Unreadable("no text (scanned, or its pages are damaged); run OCR or export it again")
    raise Unreadable(_FAILURES["damaged"])


def _run_worker(data: bytes, tick: Callable[[], None]) -> bytes:
    deadline = time.monotonic() + limits.MAX_PDF_SECONDS
    with _start_worker() as worker, ThreadPoolExecutor(1) as pool:
        try:
            exchange = pool.submit(worker.communicate, data)
            while not wait([exchange], _SECONDS_PER_TICK).done:
                tick()
                if time.monotonic() > deadline:
                    raise Unreadable(f"takes over {limits.MAX_PDF_SECONDS} s to read; split it")
        finally:
            worker.kill()
    if worker.returncode:
        size = limits.MAX_PDF_MEMORY_BYTES >> 20
        raise Unreadable(f"damaged, or needs over {size:,} MB to read; export it again or split it")
    return exchange.result()[0]


def _start_worker() -> subprocess.Popen[bytes]:
    library = find_spec("pypdfium2")
    if not library or not library.origin:
        raise Unreadable(_FAILURES["library"])
    environment = {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ}
    environment["PYTHONPATH"] = str(Path(library.origin).parent.parent)
    bounds = (
        limits.MAX_PDF_MEMORY_BYTES,
        limits.MAX_PDF_SECONDS,
        limits.MAX_TEXT_CHARS,
        limits.MAX_PDF_PAGES,
    )
    # -P keeps the script's folder, with its html.py, off the import path.
    script = [sys.executable, "-P", str(Path(__file__).with_name("pdf_worker.py"))]
    try:
        return subprocess.Popen(
            [*script, *map(str, bounds)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
        )
    except OSError as error:
        raise Unreadable(f"the PDF reader cannot start ({error.strerror}); try again") from error


def _remark(pages: list[int], singular: str, plural: str) -> str | None:
    if len(pages) < 2:
        return f"page {pages[0]} {singular}" if pages else None
    ranges: list[str] = []
    for _, group in groupby(enumerate(pages), key=lambda pair: pair[1] - pair[0]):
        run = [str(page) for _, page in group]
        ranges += [f"{run[0]}-{run[-1]}"] if len(run) > 2 else run
    more = f", … ({len(pages):,} in all)" if len(ranges) > _MOST_RANGES_NAMED else ""
    return f"pages {', '.join(ranges[:_MOST_RANGES_NAMED])}{more} {plural}"
