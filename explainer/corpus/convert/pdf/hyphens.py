"""Puts together the words that a line's end has split, and keeps the hyphens that are their own."""

import re
from collections.abc import Container, Iterator
from functools import cache

from explainer.runtime.resources import table

BREAK = "\ufffe"
"""Stands for a hyphen at the end of a line."""

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_SPLIT = re.compile(rf"(?<!\w)(\w++){BREAK} ?(?=(\w++))")
_LISTS = table("formats")["hyphens"]
_LEAST_EVIDENCE = 3
_SHORT_PART = 3  # letters


def rejoin(lines: list[tuple[str, int]]) -> Iterator[tuple[str, int]]:
    """Takes and yields lines with their pages. Where it cannot be told, the hyphen stays."""
    lines = list(_with_whole_words(lines))
    splits = [(a.lower(), b.lower()) for text, _ in lines for a, b in _SPLIT.findall(text)]
    whole = (re.sub(rf"(?<!\w)\w++{BREAK} ?\w*", " ", text) for text, _ in lines if splits)
    words = {word for text in whole for word in _WORD.findall(text.lower())}
    words |= {part for word in words for part in word.split("-")}
    # Word processors break a word only at its own hyphen, unless they are told otherwise.
    joined = sum(a + b in words or b in _LISTS["endings"] for a, b in splits)
    breaks_words = joined >= max(_LEAST_EVIDENCE, len(splits) / 4)

    def is_broken(head: str, tail: str) -> bool:
        if f"{head}-{tail}" in words or not (head + tail).isalpha():
            return False
        if head + tail in words or tail in _LISTS["endings"]:
            return True
        if _is_english_word(head, tail):
            return True
        is_compound = head in _LISTS["before"] or tail in _LISTS["after"] or {head, tail} <= words
        return breaks_words and not is_compound

    def mend(match: re.Match[str]) -> str:
        head, tail = match.groups()
        is_same_case = tail.islower() or (head + tail).isupper()
        if tail in _LISTS["conjunctions"] and (head + tail).lower() not in words:
            return f"{head}- "  # as in "pre- and post-war"
        return head if is_same_case and is_broken(head.lower(), tail.lower()) else f"{head}-"

    return ((_SPLIT.sub(mend, text).replace(BREAK, "-"), page) for text, page in lines)


def _is_english_word(head: str, tail: str) -> bool:
    """Tells whether the parts are a word only together. A short part tells nothing: co-op."""
    known = _english()
    is_fragment = any(len(part) > _SHORT_PART and part not in known for part in (head, tail))
    return is_fragment and head + tail in known


@cache
def _english() -> Container[str]:
    from spellchecker import SpellChecker

    words: Container[str] = SpellChecker().word_frequency.dictionary
    return words


def _with_whole_words(lines: list[tuple[str, int]]) -> Iterator[tuple[str, int]]:
    """Moves the second part of each split word up to the first."""
    held: tuple[str, int] | None = None
    for text, page in lines:
        above = held[0] if held else ""
        if held and above[-1:] in (BREAK, "-") and above[-2:-1].isalpha() and text[:1].isalnum():
            tail, _, text = text.partition(" ")
            held = above[:-1] + BREAK + tail, held[1]
            if not text:
                continue
        if held:
            yield held
        held = text, page
    if held:
        yield held
