"""Converts documents in other formats to Markdown. A format's code loads on first use."""

from collections.abc import Callable

from explainer.corpus.convert.converted import Converted, Options, run_reader
from explainer.corpus.convert.isolation import run_isolated

__all__ = ["ISOLATED", "SUFFIXES", "Converted", "convert"]

_READERS = {
    **dict.fromkeys((".docx", ".doc", ".odt", ".rtf", ".pptx", ".xlsx", ".ods"), "office"),
    **dict.fromkeys((".htm", ".html", ".xhtml"), "html"),
    **dict.fromkeys((".sbv", ".srt", ".vtt"), "subtitles"),
    **dict.fromkeys((".eml", ".mbox"), "mail"),
    ".ipynb": "notebook",
    ".pdf": "pdf",
}
SUFFIXES = frozenset(_READERS)
ISOLATED = frozenset(s for s, reader in _READERS.items() if reader in ("office", "mail", "pdf"))
"""The formats whose libraries cannot be interrupted, and so run in a process of their own."""


def convert(
    suffix: str, data: bytes, tick: Callable[[], None] = lambda: None, *, legacy: bool = False
) -> Converted | None:
    """Returns the text of a document, or None where the file is better read as plain text.

    Raises `Unreadable`, or the `Stopped` of `tick`, which is called several times a second.
    """
    if suffix not in _READERS or not data:
        return None
    tick()
    if suffix not in ISOLATED:
        return run_reader(_READERS[suffix], data, Options(suffix, legacy, tick))
    return run_isolated(_READERS[suffix], data, Options(suffix, legacy), tick)
