"""Ranks source files and their definitions by how much the rest of the code uses them."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from explainer.corpus.document import Document
from explainer.evidence.quotes import Citation
from explainer.index.symbols import CLASS_KINDS, Symbol, symbols
from explainer.runtime.resources import table
from explainer.tasks.structure.cited import opening, pattern, plain_name
from explainer.tasks.structure.project import Project, stack_of, weight

_REPEAT_PENALTY = 0.5  # for each better file in the same part
_MOST_DEFINITIONS = 3
_FILES_PARSED = 8  # of one part
_FEW_FILES = 2  # in so small a part, a function of one word is telling
_ENOUGH_PARSED = 15_000  # characters of one part
_NEARLY = 0.2  # after that, this share of the next file's users is enough
_IMPORTERS_SAMPLED = 12
_INSIDE_USE = 0.2  # what a use from the same part counts for
_LEAST_USE = 0.02  # and one from a test, an example or a header
_ROUTINE = 0.01  # scales the score of a base class, an exception or the like
_OTHER_STACK = 0.5  # scales the score of a file in another language than the main entry point
_COMPOUND = re.compile(r"[a-z\d](?:[A-Z]|_[a-z])|[A-Z]{2}[a-z]{2}")
_EXPORT = re.compile(
    r"^(?:export|module\.exports =) (?:\{[^}]{0,3000}|[\w *]{1,200}(?:\(\w+)?)", re.M
)


class Definition(NamedTuple):
    name: str
    citation: Citation
    is_shared: bool
    """Other parts use it, or many files of its own."""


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
    """Returns the definitions that tell most about `files`, and none that lacks evidence.

    A definition counts if another file uses it, if its file is named after it, or if it is a
    type with a name of several words. A use from outside `files` counts for most.
    """
    own = set(files)
    users = {file: _users(project, file, own) for file in files if project.roles[file] == "source"}
    ceiling = {file: sum(worths.values()) for file, worths in users.items()}
    found: dict[str, tuple[float, int, Definition]] = {}
    parsed = 0
    for file in sorted(users, key=lambda f: (-ceiling[f], not _heads_folder(f)))[:_FILES_PARSED]:
        # No definition is used by more files than import its own, and few by as many.
        to_beat = ceiling[file] * (_NEARLY if parsed > _ENOUGH_PARSED else 1)
        if sum(score >= to_beat for score, *_ in found.values()) >= _MOST_DEFINITIONS:
            break
        document = project.corpus.documents[file]
        parsed += len(document.text)
        public = [symbol for symbol in _public(document) if _is_telling(symbol, len(users))]
        uses = _mentions(project, [s.name for s in public], users[file])
        for symbol in public:
            if (used := uses[symbol.name]) or _needs_no_use(symbol, document):
                definition = Definition(symbol.name, Citation.of(document, symbol.line), used >= 1)
                score = (used + _LEAST_USE) * (_ROUTINE if _is_routine(symbol) else 1)
                scored = score, symbol.end - symbol.line, definition
                key = symbol.name.removeprefix("New")  # a Go type and its constructor are one
                found[key] = max(scored, found.get(key, scored), key=lambda s: s[:2])
    best = sorted(found.values(), key=lambda scored: (-scored[0], -scored[1]))
    return [definition for *_, definition in best[:_MOST_DEFINITIONS]]


def main_definition(project: Project, document: Document) -> Citation | None:
    """Cites a file by its most used definition, else by its longest, else by its first line."""
    if used := most_used(project, [document.path]):
        return used[0].citation
    defined = _public(document) or [s for s in definitions(document) if s.kind != "module"]
    longest = max(defined, key=lambda symbol: symbol.end - symbol.line, default=None)
    return Citation.of(document, longest.line) if longest else opening(document)


def _users(project: Project, file: str, part: set[str]) -> dict[str, float]:
    """Gives what a use counts for in each importer. A C file's headers name what it offers."""
    if file.endswith((".c", ".cc", ".cpp")):
        return dict.fromkeys(project.imports.get(file, ()), _LEAST_USE)
    importers, indexes = project.importers.get(file, []), table("structure/layout")["package_files"]
    for index in [p for p in importers if p in part and p.rpartition("/")[2] in indexes]:
        importers = importers + project.importers.get(index, [])  # it may pass the names on
    found = {
        p: _INSIDE_USE if p in part else 1
        for p in importers
        if project.roles[p] == "source" and p != file
    }
    return found or dict.fromkeys(importers[:_IMPORTERS_SAMPLED], _LEAST_USE)


def _heads_folder(path: str) -> bool:
    *folders, name = path.split("/")
    return name.partition(".")[0] in folders[-1:]


def _needs_no_use(symbol: Symbol, document: Document) -> bool:
    """A framework may find a class by itself, so that no file of the project names it."""
    stems = document.name.partition(".")[0], document.name.rpartition(".")[0]
    is_namesake = symbol.kind != "variable" and plain_name(symbol.name) in map(plain_name, stems)
    is_class = symbol.kind == "class" and stack_of(document) != "C"  # there it may be file-local
    return is_namesake or (is_class and bool(_COMPOUND.search(symbol.name)))


def _is_routine(symbol: Symbol) -> bool:
    is_alias = symbol.kind == "type" and symbol.line == symbol.end
    return is_alias or bool(pattern(table("structure/layout")["routine_names"]).search(symbol.name))


def _is_telling(symbol: Symbol, files: int) -> bool:
    """A name of one word says enough only for a type, or for a function among few `files`."""
    is_type = symbol.kind in (*CLASS_KINDS, "type", "module") and symbol.name[0].isupper()
    is_prominent = symbol.kind == "function" and files <= _FEW_FILES and len(symbol.name) > 3
    return (
        bool(is_type or is_prominent or _COMPOUND.search(symbol.name))
        and symbol.kind != "constant"
        and not symbol.name.isupper()
        and not pattern(table("structure/layout")["empty_names"]).search(symbol.name)
    )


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
    if document.suffix == ".rb":
        return _public_in_ruby(definitions(document), plain_name(stem))
    private = pattern(layout["private"].get(stack_of(document), "(?!)"))
    exports = _EXPORT.findall(document.text) if stack_of(document) == "JavaScript" else []
    exported = set(re.findall(r"\w+", " ".join(exports)))
    hidden = set(layout["private_namespaces"] if stack_of(document) == "C" else ())
    hidden -= set(document.path.split("/"))  # a folder of that name holds nothing else
    return [
        symbol
        for symbol in definitions(document)
        if symbol.top_level
        and hidden.isdisjoint(symbol.container)
        and symbol.kind != "module"  # a namespace is no definition of this file's
        and not private.search(document.lines[symbol.line - 1][:300])
        and (not exports or symbol.name in exported)
    ]


def _public_in_ruby(found: list[Symbol], stem: str) -> list[Symbol]:
    """A file defines the constant that it is named after, and only reopens those around it."""
    own = [s for s in found if s.name[0].isupper() and plain_name(s.name) == stem][-1:]
    around = {name for symbol in own for name in symbol.container}
    built_in = table("code/imports")["ruby"]["built_in"]
    return [
        symbol
        for symbol in found
        if (symbol in own or (symbol.top_level and symbol.kind != "module"))
        and (symbol in own or symbol.name not in around)
        and (symbol.container or symbol.name not in built_in)
    ]


def _mentions(project: Project, names: list[str], users: dict[str, float]) -> dict[str, float]:
    """Estimates, for each name, the summed worth of the `users` that hold it as a word."""
    counts = dict.fromkeys(names, 0.0)
    if not (names and users):
        return counts
    from ahocorasick_rs import AhoCorasick, MatchKind

    # A Go type is used through its constructor.
    automaton = AhoCorasick([*names, *(f"New{n}" for n in names)], MatchKind.LeftmostLongest)
    sample = list(users)[:: math.ceil(len(users) / _IMPORTERS_SAMPLED)]
    for path in sample:
        text = f" {project.corpus.documents[path].text} "
        for name in {
            names[index % len(names)]
            for index, start, end in automaton.find_matches_as_indexes(text)
            if not (text[start - 1].isalnum() or text[end].isalnum())
            and "_" not in (text[start - 1], text[end])
        }:
            if f"\n{name} = " not in text:  # else it has its own
                counts[name] += users[path] * len(users) / len(sample)
    return counts
