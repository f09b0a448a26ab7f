"""Ranks source files and their definitions by how much the rest of the code uses them."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from explainer.corpus.document import Document
from explainer.evidence.quotes import Citation
from explainer.index.symbols import Symbol, symbols
from explainer.runtime.resources import table
from explainer.tasks.structure.cited import pattern
from explainer.tasks.structure.project import Project, plain_name, stack_of, weight

_REPEAT_PENALTY = 0.5  # for each better file in the same part
_MOST_DEFINITIONS = 3
_FILES_PARSED = 4  # of one part
_ENOUGH_PARSED = 15_000  # characters of one part
_IMPORTERS_SAMPLED = 12
_OTHER_STACK = 0.5  # scales the score of a file in another language than the main entry point
_EXPORT = re.compile(
    r"^(?:export|module\.exports =) (?:\{[^}]{0,3000}|[\w *]{1,200}(?:\(\w+)?)", re.M
)


class Definition(NamedTuple):
    name: str
    citation: Citation


def ranked_files(project: Project, parts: Iterable[Sequence[str]], stack: str | None) -> list[str]:
    """Puts first the source files that are much used and that tie others together, part by part."""
    own = [e for e in project.edges if project.roles[e.source] == "source" and not e.declared]
    used, using = Counter[str](), Counter[str]()
    for edge in own:
        used[edge.target] += 1
        using[edge.source] += 1

    def centrality(path: str) -> float:
        document = project.corpus.documents[path]
        score = math.log(1.5 + used[path]) * math.log(3 + using[path]) * math.sqrt(weight(document))
        return score * (1 if stack in (None, stack_of(document)) else _OTHER_STACK)

    scores = {}
    for files in parts:
        sources = sorted((f for f in files if project.roles[f] == "source"), key=centrality)
        for place, path in enumerate(reversed(sources)):
            scores[path] = centrality(path) / (1 + _REPEAT_PENALTY * place)
    return sorted(scores, key=lambda path: (-scores[path], path))


def definitions(document: Document) -> list[Symbol]:
    """Leaves out a module of tests, such as Rust keeps at the end of a source file."""
    found = symbols(document)
    tests = [range(s.line, s.end + 1) for s in found if s.name in ("test", "tests")]
    return [symbol for symbol in found if not any(symbol.line in lines for lines in tests)]


def most_used(project: Project, files: Sequence[str]) -> list[Definition]:
    """Returns the definitions that the most importers name, and among equals the longest."""
    importers = {
        file: [p for p in project.importers.get(file, ()) if project.roles[p] == "source"]
        for file in files
        if project.roles[file] == "source"
    }
    found: dict[str, tuple[float, int, Definition]] = {}
    parsed = 0
    for file in sorted(importers, key=lambda file: -len(importers[file]))[:_FILES_PARSED]:
        if sum(uses >= len(importers[file]) for uses, *_ in found.values()) >= _MOST_DEFINITIONS:
            break  # no definition is used by more files than import its own
        if len(found) >= _MOST_DEFINITIONS and parsed > _ENOUGH_PARSED:
            break
        document = project.corpus.documents[file]
        parsed += len(document.text)
        public = _public(document)
        mentions = _mentions(project, [symbol.name for symbol in public], importers[file])
        for symbol in public:
            if mentions[symbol.name] or symbol.kind not in ("variable", "constant"):
                definition = Definition(symbol.name, Citation.of(document, symbol.line))
                scored = mentions[symbol.name], symbol.end - symbol.line, definition
                found[symbol.name] = max(
                    scored, found.get(symbol.name, scored), key=lambda s: s[:2]
                )
    best = sorted(found.values(), key=lambda scored: (-scored[0], -scored[1]))
    return [definition for *_, definition in best[:_MOST_DEFINITIONS]]


def _public(document: Document) -> list[Symbol]:
    """Lists the top-level definitions that other files can use."""
    layout, stem = table("structure/layout"), document.name.partition(".")[0]
    if document.suffix in layout["components"]:
        line = next((n for n, text in enumerate(document.lines, 1) if re.search(r"\w", text)), 0)
        return (
            [Symbol(stem, "class", line, len(document.lines), True)]
            if line and stem[:1].isupper()
            else []
        )
    private = pattern(layout["private"].get(stack_of(document), "(?!)"))
    exports = _EXPORT.findall(document.text) if stack_of(document) == "JavaScript" else []
    exported = set(re.findall(r"\w+", " ".join(exports)))
    reopened = table("code/imports")["ruby"]["built_in"] if document.suffix == ".rb" else ()
    hidden = set(layout["private_namespaces"] if stack_of(document) == "C" else ())
    hidden -= set(document.path.split("/"))  # a folder of that name holds nothing else
    return [
        symbol
        for symbol in definitions(document)
        if symbol.top_level
        and not re.match(r"_|operator\W", symbol.name)
        and (symbol.container or symbol.name not in reopened)
        and hidden.isdisjoint(symbol.container)
        # A namespace is no definition of this file's, but a Ruby module with its name is.
        and (
            symbol.kind != "module"
            or (document.suffix == ".rb" and plain_name(symbol.name) == plain_name(stem))
        )
        and not private.search(document.lines[symbol.line - 1][:300])
        and (not exports or symbol.name in exported)
    ]


def _mentions(project: Project, names: list[str], importers: list[str]) -> dict[str, float]:
    """Estimates how many of `importers` hold each name as a word."""
    counts = dict.fromkeys(names, 0.0)
    if not (names and importers):
        return counts
    from ahocorasick_rs import AhoCorasick, MatchKind

    automaton = AhoCorasick(names, matchkind=MatchKind.LeftmostLongest)
    sample = importers[:: math.ceil(len(importers) / _IMPORTERS_SAMPLED)]
    for path in sample:
        text = f" {project.corpus.documents[path].text} "
        for name in {
            names[index]
            for index, start, end in automaton.find_matches_as_indexes(text)
            if not (text[start - 1].isalnum() or text[end].isalnum())
            and "_" not in (text[start - 1], text[end])
        }:
            if f"\n{name} = " not in text:  # else it has its own, as each module has a logger
                counts[name] += len(importers) / len(sample)
    return counts
