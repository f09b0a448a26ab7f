"""Reads a file in stages: its outline at once, and each function when a question needs it.

Most of a file is functions that one question has no need of. In Python they are not even parsed
until then. In other languages the whole file is parsed, and only the reading of bodies is put off.
"""

import re
import time
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest

from explainer.corpus.document import Document, per_document
from explainer.index import parsing
from explainer.index.parsing import Match, Parsed, Span
from explainer.index.references.facts import Binding, FileFacts, Name, Scope
from explainer.index.references.python_functions import outermost_functions, without_prose
from explainer.index.references.reader import Reader
from explainer.index.references.rules import Rules, rules_of
from explainer.index.symbols import Symbol, package_of, parsed, symbols, symbols_in
from explainer.runtime.resources import table

_SHORT_BODY = 100  # bytes; a shorter one is quicker read than put off
_MOST_SECONDS = 6.0  # of processor time, for the functions of one file
_FRAMES_TO_READ = 60

_recent_tree = lru_cache(maxsize=48)(parsed)  # a body that is read later needs its tree again


def facts_of(document: Document, *, at_once: bool = False) -> FileFacts:
    """Reads a document for which `rules_of` gives rules, less what can wait, and keeps that.

    `at_once` parses all of it, which is the quicker way to all of its definitions.
    """
    if not (kept := _kept(document)):
        rules = rules_of(document)
        assert rules
        file = _without_functions(document, rules) if rules.indented and not at_once else None
        kept.append(file or _without_bodies(document, rules))
    return kept[0]


def is_kept(document: Document) -> bool:
    return bool(_kept(document))


def forget(document: Document) -> None:
    """Must not be called while a `CodeIndex` that has read the document is in use."""
    _kept(document).clear()


def names(file: FileFacts, text: str) -> Sequence[Name]:
    """Returns each use of a name in a file."""
    read_later(file, _holders(file, text))
    return file.names.get(text, ())


def definitions(file: FileFacts, name: str) -> list[Binding]:
    """Returns each definition of a name in a file, in order."""
    if file.is_parsed_in_parts:
        word = re.escape(name.encode(errors="replace"))
        may_define = re.compile(rb"class |(?:def\s++|type\s++|self\.)%b(?!\w)" % word).search
        read_later(file, [span for span in _holders(file, name) if may_define(file.source, *span)])
    return sorted((b for b in file.definitions.values() if b.name == name), key=lambda b: b.at)


def bindings(scope: Scope, name: str) -> Sequence[Binding]:
    """Returns the declarations of a name in one scope."""
    if spans := scope.file.declared_later.get((scope, name)):
        read_later(scope.file, spans)
    return scope.bindings.get(name, ())


def read_later(file: FileFacts, spans: Iterable[Span]) -> None:
    """Reads some of the spans in `file.unread`.

    Those that declare the same name in the same scope are read together, so that which of them
    comes first does not depend on the order of the questions.
    """
    pending, wanted = list(spans), []
    _require_stack(_FRAMES_TO_READ if pending else 0)
    while pending:
        if (span := pending.pop()) in file.unread:
            wanted.append(span)
            for key in file.unread.pop(span):
                pending += file.declared_later.pop(key, ())
    if wanted and file.is_parsed_in_parts:
        _read_functions(file, sorted(wanted))
    elif wanted:
        Reader(file, _matches(file, _recent_tree(file.document), sorted(wanted))).read([])


def _require_stack(frames: int) -> None:
    """Raises `RecursionError` now, if a deep lookup would otherwise leave a span half read."""
    if frames:
        _require_stack(frames - 1)


@per_document
def _kept(_: Document) -> list[FileFacts]:
    return []


def _holders(file: FileFacts, text: str) -> list[Span]:
    """Returns the unread spans that hold a name."""
    word = re.escape(text.removesuffix("=").encode(errors="replace"))
    search = re.compile(rb"%b(?<!\w%b)(?!\w)" % (word, word)).search
    spans = [span for span in file.unread if search(file.source, *span)]
    if file.is_parsed_in_parts:
        return [
            (start, end) for start, end in spans if search(without_prose(file.source[start:end]))
        ]
    return spans


def _without_bodies(document: Document, rules: Rules) -> FileFacts:
    tree = _recent_tree(document)
    file = FileFacts(document, tree.source, rules, package_of(document))
    file.unread = dict.fromkeys(_self_contained_bodies(file), ())
    Reader(file, _matches(file, tree, _between(file.unread, file))).read(symbols(document))
    return file


def _without_functions(document: Document, rules: Rules) -> FileFacts | None:
    """Returns None unless the rest of the file parses cleanly once its functions are taken out."""
    file = FileFacts(document, parsing.source(document.text, "Python"), rules, ())
    functions = dict(outermost_functions(file.source))
    # The first and last bytes of each function become one number, which holds its place.
    code = bytearray(file.source)
    for start, end in functions:
        code[start] = code[end - 1] = ord("0")
    kept = _between(((start + 1, end - 1) for start, end in functions), file)
    tree = parsing.parse_parts(bytes(code), "Python", kept, file.line_starts)
    if tree.root.has_error or not tree.is_whole:
        return None
    Reader(file, _matches(file, tree)).read(symbols_in(document, tree)[1])
    file.is_parsed_in_parts = True
    fields = re.compile(rules.reaches_out.encode()).findall
    for span, name in functions.items():
        scope = file.scope_at(span[0])
        declared = {name, *(field.decode(errors="replace") for field in fields(file.source, *span))}
        file.unread[span] = [(scope, each) for each in declared]
        for key in file.unread[span]:
            file.declared_later.setdefault(key, []).append(span)
    return file


def _read_functions(file: FileFacts, spans: list[Span]) -> None:
    matches: list[Match] = []
    defined: list[Symbol] = []
    deadline = time.thread_time() + _MOST_SECONDS
    for span in spans:
        if time.thread_time() > deadline:
            file.is_whole = False
            break
        tree = parsing.parse_parts(file.source, "Python", [span], file.line_starts)
        owner = file.scope_at(span[0]).owner
        defined += symbols_in(file.document, tree, owner.symbol if owner else None)[1]
        matches += _matches(file, tree)
    Reader(file, matches).read(defined)


def _self_contained_bodies(file: FileFacts) -> Iterator[Span]:
    """Yields the bodies that define nothing, and assign to nothing outside themselves."""
    reaches_out = re.compile(file.rules.reaches_out.encode()).search
    ordered = sorted(symbols(file.document), key=lambda symbol: symbol.at)
    for symbol, following in zip_longest(ordered, ordered[1:]):
        start, end = symbol.body, symbol.span[1]
        is_leaf = symbol.kind in ("function", "method") and not (following and following.at < end)
        is_long = start and end - start > _SHORT_BODY
        if is_leaf and start and is_long and not reaches_out(file.source, start, end):
            yield start, end


def _between(spans: Iterable[Span], file: FileFacts) -> list[Span]:
    edges = [0, *(edge for span in spans for edge in span), len(file.source) + 1]
    return list(zip(edges[::2], edges[1::2], strict=True))


def _matches(file: FileFacts, tree: Parsed, spans: list[Span] | None = None) -> list[Match]:
    queries = (*table("code/grammars")[tree.grammar]["references"], "errors")
    found = tree.matches((f"references/{name}" for name in queries), spans or _between((), file))
    file.is_whole &= tree.is_whole
    return found
