"""Finds a source whose lines an earlier release masked differently."""

import re

from explainer.corpus.document import Document
from explainer.corpus.secrets import MASK
from explainer.evidence.quotes import source_at
from explainer.model.report import Source


def remasked(source: Source, document: Document) -> Source | None:
    """Returns the source if its lines, and those around them, differ from today's only in masks.

    A mask stands for any text, so the caller must have reason to think the file unchanged.
    """
    if not 1 <= source.start <= source.end <= len(document.lines):
        return None
    now = source_at(document, source.start, source.end)
    then, today = (f"{s.before}\n{s.lines}\n{s.after}".split("\n") for s in (source, now))
    if len(then) == len(today) and all(map(_alike, then, today)):
        return now
    return None


def _alike(one: str, other: str) -> bool:
    return one == other or _fits(one, other) or _fits(other, one)


def _fits(masked: str, plain: str) -> bool:
    """Tells whether `plain` is `masked` with something in the place of each mask."""
    if MASK not in masked:
        return False
    first, *middle, last = map(re.escape, masked.split(MASK))
    pattern = first + "".join(f"(?>.+?{part})" for part in middle) + f".+{last}"
    return re.fullmatch(pattern, plain) is not None
