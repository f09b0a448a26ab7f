"""Writes a document's lines as a prompt shows them, and reads that form back."""

import json
import re
from collections.abc import Iterable, Mapping, Set

from explainer.corpus.document import Document

# Every line of a document starts with its number, so no text can pass for one of these tags.
_OPENING = re.compile(r'^<document path=("(?:[^"\\]|\\.)*")', re.MULTILINE)
_LINK_TARGET = re.compile(r"\]\([^()\s]{1,2000}\)")
_PADDING = re.compile(r"(?<=[^\s|])( ) +|(---)-+")
_EXCERPT = re.compile(_OPENING.pattern + r"(.*)>\n((?:\d+\|.*\n)*)</document>\n?", re.MULTILINE)


def written(document: Document, lines: Iterable[int], is_whole: bool, brief: bool) -> str:
    """`brief` leaves out of prose what a quote need not hold either: link targets and padding."""
    size = "" if is_whole else f' excerpt_of="{len(document.lines)} lines"'
    body = (f"{n}|{text}" for n in lines if (text := document.lines[n - 1]).strip())
    if brief and document.is_prose:
        body = (_PADDING.sub(r"\1\2", _LINK_TARGET.sub("]", line)).rstrip() for line in body)
    return "\n".join((f"<document path={quoted(document.path)}{size}>", *body, "</document>"))


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("<", "\\u003c")


def ids_in(prompt: str) -> dict[str, str]:
    """Gives a short id to each path that the prompt shows, so that answers need not repeat it."""
    paths = dict.fromkeys(json.loads(match[1]) for match in _OPENING.finditer(prompt))
    return {path: f"d{number}" for number, path in enumerate(paths, 1)}


def with_ids(prompt: str, ids: Mapping[str, str]) -> str:
    return _OPENING.sub(lambda match: f'{match[0]} id="{ids[json.loads(match[1])]}"', prompt)


def narrowed(prompt: str, wanted: Mapping[str, Set[int] | None]) -> str:
    """Returns the prompt with only the wanted lines of each path. None stands for all."""

    def narrow(match: re.Match[str]) -> str:
        lines = wanted.get(json.loads(match[1]), set())
        numbered = (line for line in match[3].split("\n") if line)
        kept = [x for x in numbered if lines is None or int(x.partition("|")[0]) in lines]
        opening = f"<document path={match[1]}{match[2]}>"
        return "\n".join([opening, *kept, "</document>\n"]) if kept else ""

    return _EXCERPT.sub(narrow, prompt)
