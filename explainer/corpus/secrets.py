"""Masks secret values inside a text, and keeps its line numbers."""

import re
import string
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache

from ahocorasick_rs import BytesAhoCorasick, Implementation

from explainer.corpus.screening import names, patterns, private_keys, records, statements, tables
from explainer.corpus.screening.literals import Span
from explainer.corpus.screening.words import listed
from explainer.runtime.resources import table

MASK = "[masked]"

_Rule = tuple[str, int]
"""Holds what an anchor is a sign of, and the rule's place in its list if there are several."""

_NAME: _Rule = ("name", 0)
_IN_NAME = string.ascii_letters + string.digits + "_-."
_NAME_END = re.compile(r"(?:[-_]?[A-Za-z0-9]){0,60}")
_WORD_GOES_ON = re.compile(rb"(?!s(?![a-z])|nya)[a-z]")
# In code a value needs a quote, on this line or the next, unless it is a word in a comment.
_VALUE_MAY_FOLLOW = re.compile(
    r"""[^\n"'`\d]{0,200}+(?:["'`\d]|(?<=[=({:\\])\n\s*+\S{0,30}?[ ="'])|\w{0,9}: ?[a-z]{1,40}\n"""
)
_FILLED = re.compile(r"\S(?:.*\S)?")


def mask(text: str, suffix: str = "", tick: Callable[[], None] = lambda: None) -> tuple[str, int]:
    """Returns the text without its secrets, and the number of lines that had one.

    `tick` is called at each place that is examined, and may raise to stop the work.
    """
    plain = text.replace("\xa0", " ").replace("\u202f", " ")  # as word processors space a colon
    parts: list[str] = []
    done = lines = 0
    for start, end in sorted(_secrets(plain, suffix, tick)):
        if start < done:  # it overlaps the one before, whose mask serves for the rest of the line
            start = done = min(max(done, end), text.find("\n", done, end) % (len(text) + 1))
        for piece in _FILLED.finditer(text, start, end):
            kept = text[done : piece.start()]
            lines += not parts or "\n" in kept
            parts += [kept, MASK]
            done = piece.end()
    return "".join(parts) + text[done:], lines


def _secrets(text: str, suffix: str, tick: Callable[[], None]) -> Iterator[Span]:
    # A translator's catalogue says "password" on many lines, and gives it no value.
    for (kind, rule), found in _find_anchors(text, suffix not in (".po", ".pot")).items():
        anchors = _ticking(found, tick)
        if kind == "formats":
            yield from patterns.by_format(text, anchors, rule)
        elif kind == "commands":
            yield from patterns.by_command(text, anchors, rule)
        elif kind == "call":
            yield from patterns.by_call(text, anchors)
        elif kind == "private key":
            yield from private_keys.secrets(text)
        elif kind == "insert":
            yield from tables.in_inserts(text)
        else:
            yield from _by_name(text, anchors, suffix, tick)


def _ticking(anchors: list[Span], tick: Callable[[], None]) -> Iterator[Span]:
    for anchor in anchors:
        tick()
        yield anchor


def _by_name(
    text: str, anchors: Iterator[Span], suffix: str, tick: Callable[[], None]
) -> Iterator[Span]:
    in_code = suffix in listed("code_suffixes")
    found: dict[Span, names.Name] = {}
    for start, end in anchors:
        if in_code and not _VALUE_MAY_FOLLOW.match(text, end):
            continue
        before = text[max(0, start - 60) : start]
        start -= len(before) - len(before.rstrip(_IN_NAME))
        end = rest.end() if (rest := _NAME_END.match(text, end)) else end
        if name := names.secret_name(text[start:end]):
            found[start, end] = name
    regions = []
    for (start, end), name in found.items():
        tick()
        yield from statements.given_to(text, start, end, name, in_code)
        if region := records.region(text, start, end, name, in_code):
            regions.append(region)
    if regions:
        yield from records.secrets(text, regions, in_code)
    if found and not in_code:
        yield from tables.in_rows(text, list(found), suffix)


def _find_anchors(text: str, with_names: bool) -> dict[_Rule, list[Span]]:
    """Finds every anchor in one pass, so that the rules run only at the few places with one."""
    finder, rules = _finder(with_names)
    data = text.encode("utf-8", "replace")
    found: dict[_Rule, list[Span]] = defaultdict(list)
    counted = characters = 0
    for anchor, _, end in finder.find_matches_as_indexes(data.lower(), overlapping=True):
        rule, length = rules[anchor]
        if rule is _NAME and _WORD_GOES_ON.match(data, end):
            continue  # "passed", "author"
        characters += end - counted if len(data) == len(text) else len(data[counted:end].decode())
        counted = end
        found[rule].append((characters - length, characters))
    return found


@cache
def _finder(with_names: bool) -> tuple[BytesAhoCorasick, list[tuple[_Rule, int]]]:
    """Returns the search for all anchors, and each anchor's rule and length."""
    data = table("secrets")
    anchors = [(anchor, _NAME) for anchor in sorted(names.anchors()) if with_names]
    anchors += [(anchor, ("private key", 0)) for anchor in private_keys.ANCHORS]
    anchors += [(anchor, ("call", 0)) for anchor in data["signing_calls"]]
    anchors += [("insert into", ("insert", 0))]
    for kind in ("formats", "commands"):
        anchors += [(a, (kind, n)) for n, rule in enumerate(data[kind]) for a in rule["anchors"]]
    finder = BytesAhoCorasick([a.encode() for a, _ in anchors], implementation=Implementation.DFA)
    return finder, [(rule, len(anchor)) for anchor, rule in anchors]
