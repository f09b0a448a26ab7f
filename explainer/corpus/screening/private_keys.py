"""Finds the body of a private key in PEM, PGP or PuTTY form."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

from explainer.corpus.screening.literals import Span

ANCHORS = ("private key-", "private key block", "private-lines")

_KEY_START = re.compile(
    r"-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----|Private-Lines: \d+"
)
_KEY_LINE = re.compile(r"[A-Za-z0-9+/]{32}")
_KEY_RUN = re.compile(r"(?<!\\)[A-Za-z0-9+/=]{2,}")
_KEY_HEADER_LINES = 4  # before the key itself, as in an encrypted or a PGP key


def secrets(text: str) -> Iterator[Span]:
    lines = text.split("\n")
    offsets = [0, *accumulate(len(line) + 1 for line in lines)]
    for first, line in enumerate(lines):
        if _KEY_START.search(line):
            for number, (start, end) in _key_block(lines, first):
                yield offsets[number] + start, offsets[number] + end


def _key_block(lines: list[str], first: int) -> Iterator[tuple[int, Span]]:
    """Yields the body of each key that starts on this line, also where its end is missing."""
    openings = list(_KEY_START.finditer(lines[first]))

    @cache  # a line may open any number of keys
    def ends_below(number: int) -> bool:
        return any("-----END" in line for line in lines[number + 1 : number + 3])

    for opening, following in zip(openings, [*openings[1:], None], strict=False):
        started = False
        for number in range(first, first + 1 if following else len(lines)):
            line, start = lines[number], opening.end() if number == first else 0
            limit = following.start() if following else len(line)
            closing = line.find("-----END", start, limit)
            end = closing if closing >= 0 else limit
            is_key = _KEY_LINE.search(line, start, end) is not None
            if is_key or (started and (closing >= 0 or ends_below(number))):
                started = True
                runs = list(_KEY_RUN.finditer(line, start, end))
                yield from [(number, (runs[0].start(), runs[-1].end()))] if runs else []
            elif (started and line.strip()) or (not started and number - first > _KEY_HEADER_LINES):
                break
            if closing >= 0 or (number > first and _opens_another(line)):
                break


def _opens_another(line: str) -> bool:
    return "-----BEGIN" in line or _KEY_START.search(line) is not None
