"""Holds what all readers share: their options, their result and the writer that builds it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module

from explainer.corpus.convert import limits
from explainer.corpus.decode import normalise
from explainer.corpus.document import Unreadable
from explainer.runtime.cancellation import Stopped

ENCRYPTED = "encrypted; save a copy without the password"
SENTENCE_END = re.compile(r"[.!?。！？؟।][\"'”’»)\]」]*(?:\^\w+)?\Z")

# Terminal colours, control characters, soft hyphens and byte order marks spoil a search.
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;?]*+[A-Za-z]|[\0-\x08\x0b\x0c\x0e-\x1f\x7f\xad\ufeff\ufffe\uffff]"
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_SPACES = re.compile(r"\s{2,}|[^\S ]")


@dataclass
class Converted:
    text: str
    """In NFC, with `\\n` line ends."""
    locators: list[tuple[int, str]]
    """(first line, where a person finds it in the original), ascending. "" means nowhere."""
    remark: str | None = None


def _never_stop() -> None:
    pass


@dataclass(frozen=True)
class Options:
    suffix: str
    legacy: bool = False
    """Asks for the text as release 0.1.0 read it, blind to layout and to most formatting, so that
    the sources in its reports can be checked."""
    tick: Callable[[], None] = _never_stop


def run_reader(reader: str, data: bytes, options: Options) -> Converted | None:
    """Calls `read` in the module named `reader`, and turns any failure into `Unreadable`."""
    try:
        converted: Converted | None = import_module(f"{__package__}.{reader}").read(data, options)
    except (Unreadable, Stopped):
        raise
    except ImportError as error:
        raise Unreadable(f"{error.name} cannot be loaded; reinstall explainer") from error
    except MemoryError:
        raise Unreadable("too large for the memory available; split it") from None
    except Exception as error:
        # Parsers meet broken input with an open-ended set of exceptions, whose messages can
        # quote text that has not been screened.
        raise damaged(options.suffix) from error
    return converted


def damaged(suffix: str) -> Unreadable:
    return Unreadable(f"damaged, or not a {suffix} file; save or export it again")


class Writer:
    def __init__(self) -> None:
        self._parts: list[str] = []
        self._locators: list[tuple[int, str]] = []
        self._lines = 0
        self._chars = 0

    def write(self, text: str, locator: str | None = None) -> None:
        """Adds whole lines. Without a locator, the last one still holds."""
        text = _clean(text) + "\n"
        if locator is not None:
            locator = _clean(locator)
            if not self._locators or self._locators[-1][1] != locator:
                self._locators.append((self._lines + 1, locator))
        self._lines += text.count("\n")
        self._chars += len(text)
        check_size(self._chars, self._lines)
        self._parts.append(text)

    def gap(self) -> None:
        if self._parts and self._parts[-1] != "\n":
            self.write("")

    def finish(self, *remarks: str | None) -> Converted:
        remark = "; ".join(dict.fromkeys(filter(None, remarks))) or None
        return Converted("".join(self._parts), self._locators, remark)


def check_size(chars: int, lines: int = 0) -> None:
    if chars > limits.MAX_TEXT_CHARS:
        raise Unreadable(f"over {limits.MAX_TEXT_CHARS:,} characters of text; split it")
    if lines > limits.MAX_LINES:
        raise Unreadable(f"over {limits.MAX_LINES:,} lines of text; split it")


def one_line(text: str) -> str:
    return _SPACES.sub(" ", text).strip()


def fenced(code: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in set(re.findall("```+", code)))])
    return f"{fence}{language}\n{code}\n{fence}"


def table_row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(one_line(cell).replace("|", "\\|") for cell in cells) + " |"


def shortened(locator: str) -> str:
    if len(locator) <= limits.MAX_LOCATOR_CHARS:
        return locator
    # Between words where possible: half of a secret would no longer be recognised as one.
    start = locator[: limits.MAX_LOCATOR_CHARS]
    return (start.rpartition(" ")[0] or start) + "…"


def _clean(text: str) -> str:
    text = _INVISIBLE.sub("", text)
    if not text.isascii():
        text = _SURROGATE.sub("\ufffd", text)
    return normalise(text)
