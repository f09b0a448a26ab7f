"""Gathers the words of a page into lines, and writes a line's text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from explainer.corpus.convert import formatting

RIGHT_TO_LEFT = re.compile(
    "[\u200c\u0590-\u065f\u066d-\u06ef\u06fa-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc]"
)

# These distances are in font sizes.
_SAME_LINE = 0.6
_RAISED, _LOWERED = 0.15, 0.08
_WORD_GAP = 0.15
_WIDE_GAP = 0.9
_ARABIC_FORMS = re.compile("[\ufb50-\ufdcf\ufe70-\ufefc]+")
_LONGEST_MARK = 3  # characters
_FULL_SIZE = 0.85  # of the largest letters in a line
# What keeps its own order in a right-to-left line: a word or number, marked text, or one mark.
_ATOM = re.compile(r"[\ufdd0\ufdd2].*|~~.*|\w(?:\S*\w)?%?|.")
_MIRRORED = re.compile(r"(?<!\S)\)([^()]+)\(")  # PDFium mirrors brackets that were stored right
_STRIKE_MARKS = re.compile("~~( ?)~~")


@dataclass(slots=True)
class Word:
    text: str
    left: float
    right: float
    y: float
    """The height of its baseline."""
    size: float
    angle: int
    is_spaced: bool
    """Whether a space is stored before it."""
    is_right_to_left: bool = False
    is_struck: bool = False
    lefts: list[float] = field(default_factory=list)
    """Where each character after the first starts."""


class Rule(NamedTuple):
    is_level: bool
    at: float
    """The height of a level rule, or how far across the page an upright one stands."""
    start: float
    end: float


class Piece(NamedTuple):
    """Words of one line with no wide gap between them."""

    text: str
    left: float
    right: float


class Line:
    def __init__(self, words: list[Word]) -> None:
        main = _main(words)
        self.y, self.size, self.angle = main.y, main.size, main.angle
        self.last_y = self.y  # lower, for a row whose cells are wrapped
        self.words = words

    @cached_property
    def pieces(self) -> list[Piece]:
        """From left to right."""
        words = self.words
        if is_mixed := any(word.is_right_to_left for word in words):
            words = sorted(words, key=lambda word: word.left)
        runs = [[words[0]]]
        for word in words[1:]:
            gap = (word.left - runs[-1][-1].right) / self.size
            if is_mixed or abs(word.y - runs[-1][-1].y) > _LOWERED * self.size:
                word.is_spaced = gap > _WORD_GAP
            is_stacked = gap < -_WORD_GAP and word.text[0].isdigit() and runs[-1][-1].text != "⁄"
            word.is_spaced |= gap > 2 * _WORD_GAP or is_stacked
            if gap > _WIDE_GAP or word.right < runs[-1][0].left:
                runs.append([])
            runs[-1].append(word)
        pieces = (Piece(_text(run), run[0].left, max(w.right for w in run)) for run in runs)
        return sorted(pieces, key=lambda piece: piece.left)

    @property
    def text(self) -> str:
        texts = [piece.text for piece in self.pieces]
        return " ".join(reversed(texts) if is_right_to_left("".join(texts)) else texts)

    def forget_words(self) -> None:
        """Keeps only the pieces, since a long document has millions of words."""
        self.pieces, self.words = self.pieces, []


@dataclass
class Table:
    rows: list[list[str]]
    header: Line | None = None
    """Where the columns stand, if no rules show that."""
    may_be_prose: bool = False


@dataclass
class Page:
    number: int
    bottom: float
    top: float
    items: list[Line | Table]


def make_lines(words: Iterable[Word]) -> list[Line]:
    """Keeps the order in which the words are stored, which is nearly always that of reading."""
    lines: list[list[Word]] = []
    main: Word | None = None
    for word in words:
        is_level = main and abs(word.y - main.y) < _SAME_LINE * max(word.size, main.size)
        if not (main and is_level and word.angle == main.angle):
            lines.append([])
            main = word
        lines[-1].append(word)
        main = word if word.size > main.size else main
    return list(map(Line, lines))


def is_right_to_left(text: str) -> bool:
    return not text.isascii() and 2 * len(RIGHT_TO_LEFT.findall(text)) > sum(map(str.isalpha, text))


def _main(words: list[Word]) -> Word:
    """Returns a word on the baseline that the others are raised or lowered from."""
    largest = max(word.size for word in words)
    lengths = Counter[int]()
    for word in words:
        lengths[round(word.y)] += len(word.text) * (word.size > _FULL_SIZE * largest)
    return max(words, key=lambda word: (lengths[round(word.y)], -word.y))


def _text(words: list[Word]) -> str:
    main, parts = _main(words), []
    for word in words:
        rise, text = (word.y - main.y) / main.size, word.text
        is_word = word.is_spaced and len(text) > _LONGEST_MARK  # of another style, set beside it
        is_small = word.size < main.size or (rise < -_RAISED and text.isdigit())
        if rise > _RAISED and word.size <= main.size and not is_word:
            text = formatting.shifted(text, "raised")
        elif rise < -_LOWERED and is_small and not word.is_spaced:
            text = formatting.shifted(text, "lowered")
        parts += [" " * word.is_spaced, f"~~{text}~~" if word.is_struck else text]
    text = "".join(parts)
    if any(word.is_right_to_left for word in words):
        parts = [atom for part in parts for atom in _ATOM.findall(part)]
        text = _MIRRORED.sub(r"(\1)", "".join(_in_reading_order(parts)))
    return _STRIKE_MARKS.sub(r"\1", formatting.spell_shifts(text)).strip()


def _in_reading_order(parts: list[str]) -> Iterator[str]:
    """Orders glyphs and words, given from left to right, some of which read the other way."""
    is_backward = is_right_to_left("".join(parts))
    strong = [
        (at, bool(RIGHT_TO_LEFT.search(part)))
        for at, part in enumerate(parts)
        if RIGHT_TO_LEFT.search(part) or any(map(str.isalnum, part))
    ]
    backward = [is_backward] * len(parts)
    for direction, group in groupby(strong, key=lambda pair: pair[1]):
        places = [at for at, _ in group]
        # Numbers with only spaces between them are read in the direction of the line.
        has_letters = direction or any(re.search(r"[^\W\d]", parts[at]) for at in places)
        for at in range(places[0], places[-1] + 1):
            backward[at] = direction if has_letters or parts[at] != " " else is_backward
    runs = [
        [part for _, part in group][:: -1 if direction else 1]
        for direction, group in groupby(zip(backward, parts, strict=True), key=lambda pair: pair[0])
    ]
    for run in reversed(runs) if is_backward else runs:
        yield _ARABIC_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), "".join(run))
