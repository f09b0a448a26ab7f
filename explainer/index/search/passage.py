"""What a search returns."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Passage:
    path: str
    start: int
    end: int
    """Both count from 1 and are included. Neither line is blank."""
    focus: tuple[int, int]
    """The few lines within it that match best, for a terminal."""
    title: str | None
    """The enclosing definition or heading."""
    score: float
    """Comparable only with the scores of the same search."""
