"""Reads the comments that waive a line or a passage: explainer's own, and Vale's."""

import re
from bisect import bisect_right
from collections import defaultdict

from explainer.corpus.document import Document, per_document
from explainer.tasks.terms import contexts
from explainer.tasks.terms.occurrences import Occurrence
from explainer.tasks.terms.spelling import Spelling

_OPENING = r"(?:<!--|/\*|//|#|\.\.|--|\{#)\s{0,20}"
_WAIVER = re.compile(
    rf"{_OPENING}(?:(?:explainer|vale)[ :-]{{1,2}}(?P<verb>off|on|ignore)(?![\w]|-\w)"
    r"(?P<terms>(?:(?!-->|\*/|#\})[^:\n]){0,300})"
    r"|vale [\w.-]{1,80}\[(?P<matches>[^\]\n]{1,300})\] ?= ?(?P<switch>NO|YES))"
    r"(?:.{0,300}?(?:-->|\*/|#\}))?"
)
_NEXT_LINE = re.compile(r".*\s*.*")
_EVERY_TERM = ""


def is_waived(document: Document, use: Occurrence, *names: str) -> bool:
    """Says whether a comment waives this use, for all terms or by its form or one of `names`."""
    if not (passages := _passages(document)):
        return False
    for key in (_EVERY_TERM, *(Spelling.of(name).key for name in (use.form, *names))):
        spans = passages.get(key, [])
        before = bisect_right(spans, use.start, key=lambda span: span[0])
        if before and use.start < spans[before - 1][1]:
            return True
    return False


@per_document
def _passages(document: Document) -> dict[str, list[tuple[int, int]]]:
    """Returns the start and end of each waived passage, in order, by the term that it is for."""
    text = document.text
    if not (
        comments := list(_WAIVER.finditer(text)) if "vale" in text or "explainer" in text else []
    ):
        return {}
    kinds, opened = contexts.contexts(document), dict[str, int]()
    spans: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for comment in comments:
        if kinds[comment.start("verb" if comment["verb"] else "switch")] != contexts.COMMENT:
            continue  # an example in a code block
        verb = comment["verb"] or ("off" if comment["switch"] == "NO" else "on")
        listed = (comment["terms"] or comment["matches"] or "").split(",")
        named = [Spelling.of(term).key for word in listed if (term := word.strip(' "\t'))]
        for key in named or (list(opened) if verb == "on" else [_EVERY_TERM]):
            if verb == "ignore":
                spans[key].append(_line_meant(text, comment))
            elif verb == "off":
                opened.setdefault(key, comment.start())
            elif key in opened:
                spans[key].append((opened.pop(key), comment.end()))
    for key, start in opened.items():
        spans[key].append((start, len(text)))
    return {key: _merged(found) for key, found in spans.items()}


def _line_meant(text: str, comment: re.Match[str]) -> tuple[int, int]:
    """Returns the comment's own line or, if it stands alone there, the next line of text too."""
    start = text.rfind("\n", 0, comment.start()) + 1
    end = end if (end := text.find("\n", comment.end())) >= 0 else len(text)
    after = "" if comment[0].rstrip()[-1].isalnum() else text[comment.end() : end]
    if re.search(r"\w", text[start : comment.start()].removesuffix("pass:[") + after):
        return start, end
    following = _NEXT_LINE.match(text, end)
    return start, following.end() if following else end


def _merged(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
