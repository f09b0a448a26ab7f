"""Reads WebVTT, SubRip and SubViewer captions, as one line for each speaker in each cue."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from io import StringIO

from explainer.corpus.convert.converted import (
    SENTENCE_END,
    Converted,
    Options,
    Writer,
    check_size,
    one_line,
)
from explainer.corpus.convert.transcript import clock
from explainer.corpus.decode import decode
from explainer.corpus.markup import unescape

_TIME = r"(?:(\d{1,4}):)?(\d{1,2}):(\d{1,2})(?:[.,]\d{1,6})?"
_TIMING = re.compile(rf"{_TIME}(?:\s*-->\s*|,(?=\d+:\d\d:)){_TIME}")
_NOT_A_CUE = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*+)?\s([^<>]{1,200})>")
_TIMING_TAG = re.compile(r"<\d[\d:.]{4,14}>")
_TAG = re.compile(
    r"</?(?:[cibuv]|ruby|rt|lang|font)(?:[.\s][^<>]*+)?>|<\d[\d:.]{4,14}>|\{\\[^{}]*+\}",
    re.IGNORECASE,
)
_NAME = re.compile(r"([^\W\d_][^:!?]{0,60}): ")
_MEET_NAME = re.compile(r"\(([^\W\d_][^()]{0,60})\)")
_LONGEST_PAUSE_SECONDS = 5
"""After this, a sentence counts as ended even in a transcript without punctuation."""
_LINES_PER_TICK = 5_000


@dataclass
class _Cue:
    start: int
    end: int
    lines: list[str]


def read(data: bytes, options: Options) -> Converted | None:
    text, remark = decode(data)
    rolling = _TIMING_TAG.search(text) is not None
    writer = Writer()
    speaker = ""
    mid_sentence = False
    previous = _Cue(0, 0, [])
    for cue in _cues(text, options):
        if cue.start - previous.end > _LONGEST_PAUSE_SECONDS:
            mid_sentence = False
        lines = cue.lines
        if rolling and cue.start == previous.end and _repeats(previous, cue):
            lines = lines[1:]
        # Meet names the speaker in brackets, on a line above the words. A sound is in lower case.
        if len(lines) > 1 and (meet := _MEET_NAME.fullmatch(lines[0])) and not options.legacy:
            lines = lines if meet[1].islower() else [f"<v {meet[1]}>", *lines[1:]]
        for name, words in _turns(lines):
            runs_on = mid_sentence and name == speaker
            writer.write(f"{name}: {words}" if name and not runs_on else words, clock(cue.start))
            speaker, mid_sentence = name, not SENTENCE_END.search(words[-8:])
        previous = cue
    converted = writer.finish(remark)
    return converted if converted.text else None


def _cues(text: str, options: Options) -> Iterator[_Cue]:
    cue = None
    # Lines after a blank one: the next cue's id, a note, or more of a SubRip cue.
    loose: list[str] | None = None
    is_vtt, line = text.lstrip().startswith("WEBVTT"), ""
    for number, raw in enumerate(StringIO(text, newline=None)):
        if number % _LINES_PER_TICK == 0:
            options.tick()
        line, is_spaced = raw.strip(), not line
        if timing := _TIMING.match(line):
            if cue:
                if loose is None and cue.lines and cue.lines[-1].isdigit() and not is_vtt:
                    cue.lines.pop()
                if loose and options.suffix != ".sbv":
                    is_id = options.legacy or _is_id(loose[-1], cue, is_spaced)
                    loose = loose[:-1] if is_id else loose
                cue.lines += loose or []
                yield cue
            times = [int(part or 0) for part in timing.groups()]
            cue, loose = _Cue(_seconds(*times[:3]), _seconds(*times[3:]), []), None
        elif not line:
            # Automatic captions start a cue with a line that holds one space.
            if loose is None and (raw == "\n" or not is_vtt):
                loose = []
        elif cue and is_vtt and loose == [] and _NOT_A_CUE.match(line):
            yield cue
            cue = None
        elif cue:
            lines = cue.lines if loose is None else loose
            lines.append(line)
            check_size(0, len(lines))
    if cue:
        cue.lines += loose or []
        yield cue


def _is_id(line: str, cue: _Cue, is_spaced: bool) -> bool:
    """Tells the next cue's id from the words of `cue` that a stray blank line has cut off."""
    return line.isdigit() or not (is_spaced or (not cue.lines and " " in line))


def _repeats(previous: _Cue, cue: _Cue) -> bool:
    """Automatic captions scroll: each cue starts with the last line of the one before."""
    return bool(previous.lines and cue.lines) and _plain(previous.lines[-1]) == cue.lines[0]


def _turns(lines: list[str]) -> Iterator[tuple[str, str]]:
    pieces = ["", *_VOICE.split(" ".join(lines))]
    for voice, marked_up in zip(pieces[::2], pieces[1::2], strict=True):
        name, words = _plain(voice), _plain(marked_up)
        if not name and (match := _NAME.match(words)):
            name, words = match[1], words[match.end() :]
        if words:
            yield name, words


def _plain(text: str) -> str:
    return one_line(unescape(_TAG.sub("", text)))


def _seconds(hours: int, minutes: int, seconds: int) -> int:
    return hours * 3600 + minutes * 60 + seconds
