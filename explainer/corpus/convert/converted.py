"""The result of a conversion, and the writer that keeps its lines and locators in step."""

import re
from dataclasses import dataclass

from explainer.corpus.convert import limits
from explainer.corpus.decode import normalise
from explainer.corpus.document import Unreadable

# Control characters, soft hyphens and byte order marks hide inside words and spoil a search.
_INVISIBLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f\xad\ufeff\ufffe\uffff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SPACES = re.compile(r"\s{2,}|[^\S ]")


@dataclass
class Converted:
    text: str
    """In NFC, with `\\n` line ends."""
    locators: list[tuple[int, str]]
    """(first line, where a person finds it in the original), ascending. "" means nowhere."""
    remark: str | None = None


class Writer:
    def __init__(self) -> None:
        self._parts: list[str] = []
        self._locators: list[tuple[int, str]] = []
        self._lines = 0
        self._chars = 0

    def write(self, text: str, locator: str | None = None) -> None:
        """Add whole lines. Without a locator, the last one still holds."""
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
        remark = "; ".join(filter(None, remarks)) or None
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


def _clean(text: str) -> str:
    text = _INVISIBLE.sub("", text)
    if not text.isascii():
        text = _SURROGATE.sub("\ufffd", text)
    return normalise(text)
