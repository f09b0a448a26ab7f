"""Reads the transcripts that Teams, Zoom and Meet save as text or as a Word document."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from explainer.corpus.convert.converted import Converted, Writer, one_line
from explainer.runtime.resources import table

_TIME = re.compile(r"\d:\d\d?\b")
_NAMED = re.compile(r"[^\W\d][^:]{0,60}: ")
_END = "\ufdd7"  # follows a paragraph of several lines, in which Teams keeps a whole turn
_OPENING_CHARS = 3_000
_OPENING_LINES = 40  # of title and attendees, before the first turn


class _Turn(NamedTuple):
    seconds: int
    name: str
    """The speaker, or "" where each line names its own."""
    lines: list[str]


def may_open(text: str) -> bool:
    """Rules out most text files cheaply."""
    return _TIME.search(text, 0, _OPENING_CHARS) is not None


def read_turns(paragraphs: Sequence[str]) -> Converted | None:
    """Returns `Name: words` for each thing said, or None if the text is not a transcript."""
    typed = "\n".join(f"{p}\n{_END}" if "\n" in p.strip() else p for p in paragraphs)
    lines = [line for line in map(str.strip, typed.split("\n")) if line]
    for pattern in _patterns():
        matches = (pattern.fullmatch(line) for line in lines[:_OPENING_LINES])
        first, opening = next(((at, match) for at, match in enumerate(matches) if match), (0, None))
        if not opening or not _is_talk(turns := list(_turns(lines[first:], pattern))):
            continue
        writer = Writer()
        title = [*lines[:first], opening.groupdict().get("day")]
        for line in (line for line in title if line and line != _END):
            writer.write(one_line(line))
            writer.gap()
        for seconds, name, said in turns:
            for words in map(one_line, said):
                if words == _END:
                    name = ""
                else:
                    writer.write(f"{one_line(name)}: {words}" if name else words, clock(seconds))
        return writer.finish()
    return None


def clock(seconds: int) -> str:
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"


@cache
def _patterns() -> list[re.Pattern[str]]:
    return [re.compile(pattern) for pattern in table("formats")["transcripts"]["turns"]]


def _turns(lines: list[str], pattern: re.Pattern[str]) -> Iterator[_Turn]:
    starts = [(at, match) for at, line in enumerate(lines) if (match := pattern.fullmatch(line))]
    ends = [at for at, _ in starts[1:]] + [len(lines)]
    for (start, match), end in zip(starts, ends, strict=True):
        parts = match.groupdict()
        said = list(filter(None, [parts.get("words"), *lines[start + 1 : end]]))
        name = parts["name"] if "name" in parts else said.pop(0) if len(said) > 1 else ""
        units = reversed(parts["time"].split(":"))
        yield _Turn(sum(int(unit) * 60**at for at, unit in enumerate(units)), name, said)


def _is_talk(turns: list[_Turn]) -> bool:
    """Tells a conversation from an agenda or a log, whose lines also have times."""
    spoken = [turn for turn in turns if turn.lines]
    if len(spoken) < max(2, 0.8 * len(turns)):
        return False
    if not any(turn.name for turn in spoken):
        lines = [line for turn in spoken for line in turn.lines if line != _END]
        return sum(bool(_NAMED.match(line)) for line in lines) > len(lines) / 2
    # Speakers come back, where an agenda's items do not, and a recording starts at 0:00.
    return len({turn.name for turn in spoken}) <= len(spoken) * 2 / 3 or spoken[0].seconds < 60
