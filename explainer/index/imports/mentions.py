"""Lists what a file imports, declares and uses, by running its language's query.

The queries in data/code/imports share these captures. A dotted ending, as in `@import.all`, is
passed on for the language's path rule to read.

    @import     a path or name that is imported, perhaps with an @alias
    @declare    a name that other files can use
    @hide       a local name, which hides any other file's
    @use        the start of a name that is used, with the qualified parts that follow it
    @package    the scope of the rest of the file

Others mark a region, and so change what is captured inside it:

    @statement  an import statement, whose first line its imports take
    @group      its imports begin with @name
    @scope      a namespace or module called @name
    @deferred   it does not run when the file loads
    @types      only a type checker reads it
    @private    what it declares is hidden from other files
    @broken     it did not parse, so what it declares is private unless the line is not indented
    @skip       nothing in it counts
    @code       the grammar left it as tokens, so it is parsed again
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from explainer.corpus.document import Document, per_document
from explainer.index import parsing
from explainer.index.imports import python_lexer
from explainer.index.imports.resolver import Mention
from explainer.index.languages import import_settings, language_of
from explainer.index.roles import role_of
from explainer.runtime import workers
from explainer.runtime.context import RunContext

if TYPE_CHECKING:
    from tree_sitter import Node

_REGIONS = ("skip", "statement", "group", "scope", "deferred", "types", "private", "broken", "code")
# Of captures on one node, a region opens first, and the first name hides the later ones.
_ORDER = {
    kind: n for n, kind in enumerate((*_REGIONS, "package", "import", "declare", "hide", "use"))
}
_BUNDLE_SIZE = 100_000
_MOST_NESTED_CODE = 3
_MOST_PARTS = 32  # of a qualified name
_BLOCK_END = re.compile(r"\n}.*")
_QUOTED = re.compile(r"""(["'`])([^"'`]*)\1""")


class _Reading(NamedTuple):
    mentions: list[Mention]
    is_whole: bool = True


class _Region(NamedTuple):
    end: int = 1 << 62
    scope: tuple[str, ...] = ()
    prefix: str = ""
    statement: int = 0
    """The line of the statement that it is in, if any."""
    types: bool = False
    deferred: bool = False
    private: bool = False
    broken: bool = False
    skip: bool = False


def mentions(document: Document) -> list[Mention]:
    """Returns them in the order of the text, without repeated uses, and keeps them."""
    if not is_read(document):
        _kept(document).append(_read(document))
    return _kept(document)[0].mentions


def is_read(document: Document) -> bool:
    return bool(_kept(document))


def is_cut_short(document: Document) -> bool:
    """Says whether a document has been read, and was too large or slow to read whole."""
    return any(not reading.is_whole for reading in _kept(document))


def read_all(documents: Sequence[Document], context: RunContext) -> None:
    """Finds and keeps the mentions of many documents, on every core."""
    unread = [document for document in documents if not is_read(document)]
    with closing(workers.each(_read, unread, context, "Reading imports")) as results:
        for document, found in zip(unread, results, strict=True):
            _kept(document).append(found)


@per_document
def _kept(document: Document) -> list[_Reading]:
    """Holds the document's mentions once this process or a worker has found them."""
    return []


def _read(document: Document) -> _Reading:
    language = language_of(document) or ""
    if language == "Python":
        return _Reading(list(python_lexer.statements(document.text)))
    if language == "JavaScript" and _is_bundle(document):
        return _Reading([])
    text = document.text
    if pattern := import_settings()[language].get("last"):
        last = max((found.end() for found in re.finditer(pattern, text)), default=None)
        if last is None:
            return _Reading([])
        if end := _BLOCK_END.search(text, last):
            text = text[: end.end()]
    tree = parsing.parse(text, parsing.grammar_of(document) or "")
    first: dict[Mention, Mention] = {}
    for mention in _walk(tree, language, _Region(), first_line=1, depth=0):
        is_import = mention.kind.startswith("import")
        first.setdefault(mention if is_import else mention._replace(line=0), mention)
    return _Reading(list(first.values()), tree.is_whole)


def _is_bundle(document: Document) -> bool:
    """A bundle is slow to parse, and what it requires is inside it."""
    return len(document.text) > _BUNDLE_SIZE and role_of(document) in ("generated", "vendored")


def _walk(
    tree: parsing.Parsed, language: str, outermost: _Region, first_line: int, depth: int
) -> Iterator[Mention]:
    source, written = tree.source, tree.text
    separator = import_settings()[language].get("separator", "")

    def is_indented(node: Node) -> bool:
        return source.startswith((b" ", b"\t"), node.start_byte - node.start_point[1])

    regions = [outermost]
    package: tuple[str, ...] = ()
    named_until = 0
    for start, kind, node, extra in _captures(tree, language):
        while regions[-1].end <= start:
            regions.pop()
        region = regions[-1]
        if region.skip:
            continue
        line = first_line + node.start_point[0]
        if kind == "code":
            if depth < _MOST_NESTED_CODE:
                around = region._replace(end=outermost.end)
                inner = parsing.parse(written(node), tree.grammar)
                yield from _walk(inner, language, around, line, depth + 1)
        elif kind in _REGIONS:
            name = written(extra) if extra else ""
            regions.append(_enter(region._replace(end=node.end_byte), kind, name, separator, line))
        elif kind == "package":
            package, named_until = (written(node),), node.end_byte
        elif kind.startswith("import"):
            path = written(node)
            path = region.prefix + (quoted[2] if (quoted := _QUOTED.fullmatch(path)) else path)
            alias = (written(extra),) if extra else ()
            line, scope = region.statement or line, package + region.scope
            deferred = region.deferred and not region.types
            yield Mention(kind, path, line, scope, alias, region.types, deferred)
        elif kind == "use.member":
            yield Mention(kind, written(node), line, package + region.scope)
        elif kind.startswith("use") and (
            start < named_until or region.statement or source.endswith(separator.encode(), 0, start)
        ):
            continue  # it is part of a name or a statement, or a member, as the `b` of `a().b` is
        elif whole := _qualified_name(language).match(source, start):
            named_until, name = whole.end(), whole[0].decode(errors="replace")
            if kind == "declare" and (region.private or (region.broken and is_indented(node))):
                kind = "hide"
            yield Mention(kind, name, line, package + region.scope, deferred=region.deferred)


def _captures(tree: parsing.Parsed, language: str) -> list[tuple[int, str, Node, Node | None]]:
    """Returns each capture's start, kind and node, and its @name or @alias, outer before inner."""
    files = (f"imports/{name}" for name in import_settings()[language]["queries"])
    found = []
    for _, match in tree.matches(files):
        extra = match.get("name") or match.get("alias")
        for kind, nodes in match.items():
            if (order := _ORDER.get(kind.partition(".")[0])) is not None:
                node = nodes[0]
                key = node.start_byte, -node.end_byte, order
                found.append((key, kind, node, extra[0] if extra else None))
    found.sort(key=lambda capture: capture[0])
    return [(key[0], kind, node, extra) for key, kind, node, extra in found]


def _enter(region: _Region, kind: str, name: str, separator: str, line: int) -> _Region:
    match kind:
        case "statement":
            return region._replace(statement=line)
        case "group":
            return region._replace(prefix=region.prefix + name + separator)
        case "scope":
            return region._replace(scope=(*region.scope, name))
        case "deferred":
            return region._replace(deferred=True)
        case "types":
            return region._replace(types=True)
        case "private":
            return region._replace(private=True)
        case "broken":
            return region._replace(broken=True)
    return region._replace(skip=True)


@cache
def _qualified_name(language: str) -> re.Pattern[bytes]:
    settings = import_settings()[language]
    joint, word = re.escape(settings["separator"]), r"(?:r#)?[\w$\x80-\xff]++"
    name = rf"(?:global::|{joint})?{word}(?:{joint}{word}){{0,{_MOST_PARTS}}}"
    return re.compile((name + ("<?" if settings.get("generics") else "")).encode())
