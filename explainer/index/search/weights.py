"""How much each kind of evidence counts. `benchmarks/questions.py` measures each by its absence."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    """The first four multiply BM25 scores that are scaled so that the best is 1."""

    passage: float = 1.0
    """The passage's own words."""
    file: float = 1.0
    """The whole file's words: a question's terms are often spread over several functions."""
    title: float = 0.5
    """The enclosing definitions or headings: where a thing is defined beats where it is used."""
    path: float = 0.25
    """Folder and file names. They are few words, so a chance match is likely."""
    background: float = 0.5
    """The share of its score left to a test, catalogue or the like that nobody asked about."""
    repeat: float = 0.8
    """The share left to a passage for each better one in its file, so that other files show."""
