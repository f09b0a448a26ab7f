"""Turns facts into claims for a report, and into text for a prompt. `ask` does both too."""

from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest

from explainer.corpus.document import Corpus
from explainer.evidence.quotes import Citation
from explainer.tasks.about.facts import Fact, Facts
from explainer.tasks.base import Draft
from explainer.tasks.prompt_context import Excerpt, fitted, quoted, section

_BODY_LINES = 120  # of a definition or a file, before its uses get their turn
_LINES_AROUND = 3
_LONG_LINE = 500  # characters


def add_claims(draft: Draft, statements: Iterable[Fact]) -> None:
    for fact in statements:
        at = Citation.of(draft.corpus.documents[fact.path], fact.start, fact.end)
        draft.add(fact.kind, fact.text, "stated" if fact.kind == "doc" else "computed", at)


def summary(found: Iterable[Facts], tokens: int) -> str:
    """Lists the facts. Where they do not all fit, each kind keeps its first few."""
    found = list(found)
    statements = [fact for facts in found for fact in facts.statements if fact.kind != "doc"]
    lines = {f: f"{quoted(f.text)} {quoted(f'{f.path}:{f.start}')}" for f in statements}
    kept = set(fitted((lines[fact] for fact in _in_turns(statements)), tokens))
    shown = [line for line in lines.values() if line in kept]
    if len(shown) < len(lines):
        shown.append(f"({len(lines) - len(shown)} more facts are left out here)")
    return section("facts", [*shown, *(quoted(note) for facts in found for note in facts.notes)])


def excerpts(corpus: Corpus, facts: Facts) -> Iterator[Excerpt]:
    """Yields the subject's own lines, then those around its uses and tests, then the rest of it."""
    subject, spans = facts.sections["subject"], []
    if subject["kind"] == "file":
        spans = [(subject["name"], 1, len(corpus.documents[subject["name"]].lines))]
    elif subject["kind"] == "symbol":
        spans = [(f.path, f.start, f.end or f.start) for f in facts.statements if f.kind == "doc"]
        spans += [(d["path"], d["start"], d["end"]) for d in facts.sections["definitions"]]
    pieces = [
        [
            (path, first, min(first + _BODY_LINES - 1, end))
            for first in range(start, end + 1, _BODY_LINES)
        ]
        for path, start, end in spans
    ]
    elsewhere = [f for f in facts.statements if f.kind in ("use", "test", "dependent")]
    near = [
        (f.path, f.start - _LINES_AROUND, f.start + _LINES_AROUND)
        for f in _in_turns(elsewhere, "path")
    ]
    ordered = chain(
        (p[0] for p in pieces if p), near[:12], (x for p in pieces for x in p[1:]), near[12:]
    )
    for path, start, end in ordered:
        lines = (document := corpus.documents[path]).lines
        numbers = range(max(start, 1), min(end, len(lines)) + 1)
        yield document, [n for n in numbers if len(lines[n - 1]) < _LONG_LINE]


def _in_turns(statements: list[Fact], by: str = "kind") -> Iterator[Fact]:
    groups: dict[str, list[Fact]] = {}
    for fact in statements:
        groups.setdefault(getattr(fact, by), []).append(fact)
    return filter(None, chain.from_iterable(zip_longest(*groups.values())))
