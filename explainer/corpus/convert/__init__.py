"""Documents in other formats to Markdown-like text. A format's code loads on first use."""

from collections.abc import Callable
from importlib import import_module

from explainer.corpus.convert.converted import Converted
from explainer.corpus.document import Unreadable
from explainer.runtime.cancellation import Stopped

__all__ = ["SUFFIXES", "Converted", "convert"]

_MODULES = {
    ".docx": "docx",
    ".htm": "html",
    ".html": "html",
    ".ipynb": "notebook",
    ".odt": "odt",
    ".pdf": "pdf",
    ".srt": "subtitles",
    ".vtt": "subtitles",
    ".xhtml": "html",
}
SUFFIXES = frozenset(_MODULES)


def convert(suffix: str, data: bytes, tick: Callable[[], None] = lambda: None) -> Converted | None:
    """The text of a document, or None where the file is better read as plain text.

    Raises `Unreadable`, or the `Stopped` of `tick`, which is called about once a page.
    """
    if suffix not in _MODULES or not data:
        return None
    tick()
    try:
        module = import_module(f"{__name__}.{_MODULES[suffix]}")
        converted: Converted | None = module.read(data, tick)
    except (Unreadable, Stopped):
        raise
    except ImportError as error:
        raise Unreadable(f"{error.name} cannot be loaded; reinstall explainer") from error
    except MemoryError:
        raise Unreadable("too large for the memory available; split it") from None
    except Exception as error:
        # Parsers meet broken input with an open-ended set of exceptions, whose messages can
        # quote text that has not been screened.
        raise Unreadable(f"damaged, or not a {suffix} file; save or export it again") from error
    return converted
