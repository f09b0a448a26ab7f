"""Tells new breaches from those in an earlier report, by their words and not their lines."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Container, Hashable, Sequence
from itertools import islice
from pathlib import Path
from typing import cast

from explainer.errors import ExplainerError
from explainer.tasks.registry import load_report
from explainer.tasks.terms.sections import BreachRow, TermsSections
from explainer.tasks.terms.wording import stop_words

_REACH = 120  # characters on either side of a breach
_WORDS = 8  # on either side
_SHARED = 0.5  # of its neighbours, for a breach in an edited sentence to be the same one
_MOST_COMPARED = 200
_SENTENCE_END = re.compile(r"[.!?](?=\s|\Z)|[。|]|\n(?=[ \t]*(?:\n|[-*+#]+ |\d+\. ))")


def near(text: str, start: int, end: int) -> str:
    """Returns the words of the sentence around text[start:end], however it is wrapped."""
    before = _SENTENCE_END.split(text[max(0, start - _REACH) : start])[-1]
    after = _SENTENCE_END.split(text[end : end + _REACH])[0]
    left, right = (re.findall(r"\w+", side.lower()) for side in (before, after))
    return " ".join([*left[-_WORDS:], "…", *right[:_WORDS]])


def read_baseline(file: Path) -> list[BreachRow]:
    report = load_report(file)
    sections = cast(TermsSections, report.details)
    if report.task != "terms" or "breaches" not in sections:
        raise ExplainerError(
            f"--baseline {file} is not a finished check against a glossary. "
            "Make one with: explainer terms PATH --glossary FILE -o baseline.json"
        )
    quoted = {(s.path, s.start): s for claim in report.claims for s in claim.sources}
    for row in sections["breaches"]:
        # Release 0.1.0 saved no `near`, but its claims quote the lines.
        if "near" not in row and (source := quoted.get((row["path"], row["line"]))):
            start = len(source.before) + row["column"]
            text = "\n".join((source.before, source.lines, source.after))
            row["near"] = near(text, start, start + len(row["form"]))
    return sections["breaches"] + sections.get("known_breaches", [])


def known(
    rows: Sequence[BreachRow], earlier: Sequence[BreachRow], paths: Container[str]
) -> set[int]:
    """Returns the positions of the rows that `earlier` has. Each earlier one excuses only one.

    A row is looked for in its own file, then in any other, and then in an edited sentence.
    `paths` holds today's files, so that a file that is gone may be one that was renamed.
    """
    found: set[int] = set()
    left = list(earlier)

    def match(
        key: Callable[[BreachRow], Hashable], old_key: Callable[[BreachRow], Hashable]
    ) -> None:
        waiting: dict[Hashable, deque[BreachRow]] = defaultdict(deque)
        for old in left:
            waiting[old["form"], old_key(old)].append(old)
        for position, row in enumerate(rows):
            queue = waiting[row["form"], key(row)]
            for at, old in enumerate(islice(queue, 0 if position in found else _MOST_COMPARED)):
                if _alike(row.get("near", ""), old.get("near", "")):
                    found.add(position)
                    del queue[at]
                    break
        left[:] = [old for queue in waiting.values() for old in queue]

    for same in (_path_and_words, _words, _path):
        match(same, same)
    match(lambda row: False, lambda old: old["path"] in paths)
    return found


def _path_and_words(row: BreachRow) -> Hashable:
    return _path(row), _words(row)


def _path(row: BreachRow) -> Hashable:
    return row["path"]


def _words(row: BreachRow) -> Hashable:
    return row.get("near")


def _alike(one: str, other: str) -> bool:
    mine, theirs = (set(words.split()) - stop_words() - {"…"} for words in (one, other))
    return one == other or len(mine & theirs) >= max(1, _SHARED * min(len(mine), len(theirs)))
