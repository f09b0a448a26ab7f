"""Finds secrets that have no name: by a vendor's format, or by their place in a command or call."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from explainer.corpus.screening.literals import Span, secret_at, secret_in
from explainer.corpus.screening.names import PASSWORD
from explainer.corpus.screening.statements import literals_in
from explainer.corpus.screening.values import is_placeholder
from explainer.runtime.resources import table

# The arguments before the one that is wanted, which may go on over lines that end in `\`.
_ARGUMENTS = r"(?:(?:[^\n|;&]|\\\n){0,300}?\s)??"

_compiled = cache(re.compile)


def by_format(text: str, anchors: Iterable[Span], rule: int) -> Iterator[Span]:
    """Yields the matches of one of `formats`, on the lines that hold its anchors."""
    pattern, end = _compiled(table("secrets")["formats"][rule]["pattern"], re.ASCII), 0
    for at, _ in anchors:
        if at >= end:
            end = text.find("\n", at) % (len(text) + 1)
            for match in pattern.finditer(text, text.rfind("\n", 0, at) + 1, end):
                if not is_placeholder(match[group := match.lastindex or 0]):
                    yield match.span(group)


def by_command(text: str, anchors: Iterable[Span], rule: int) -> Iterator[Span]:
    """Yields the password that each use of one of `commands` takes."""
    command = table("secrets")["commands"][rule]
    pattern = _compiled(rf"\w*[:*]{{0,3}}\s{_ARGUMENTS}(?:{command['before']})")
    for start, end in anchors:
        if not text[start - 1 : start].isalnum() and (option := pattern.match(text, end)):
            yield from secret_at(text, option.end(), PASSWORD, command.get("sure", True), word=True)


def by_call(text: str, anchors: Iterable[Span]) -> Iterator[Span]:
    """Yields the passwords among the arguments of `signing_calls`. The first is never one."""
    for _, end in anchors:
        for literal, _ in literals_in(text, end, is_call=True):
            if "," in (before := text[end : literal.start]):
                # The last of several strings is the password that goes with a user's name.
                is_last = text.startswith(")", literal.after)
                given = is_last and before[:-1].rstrip(", ").endswith(("'", '"'))
                yield from secret_in(text, literal.start, literal.end, PASSWORD, given)
