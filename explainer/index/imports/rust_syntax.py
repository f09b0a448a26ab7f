"""The modules that a Rust file declares, and the paths that it names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from explainer.corpus.document import Document
from explainer.index.imports import masking

_ITEM = re.compile(
    r"""[{};]
    | \#\[\s*+(?:cfg_attr\([^\[\]]*?,\s*+)?path\s*+=\s*+"(?P<file>[ ]*+)"
    | \b(?: mod\s++(?:r\#)?(?P<module>\w++)\s*+(?P<opens>[;{])
          | (?:use|extern\s++crate)\b(?!\s*+<)(?P<tree>[\w\s:,*{}\#$]++)
          | (?<!::)(?P<path>[a-z_]\w*+(?:::\w++)++) )""",
    re.VERBOSE,
)
_TREE_TOKEN = re.compile(r"as\s++\w++|(?:r#)?(\w++)|::|[{},]")
_MOST_DEPTH = 32  # of inline modules, and of a path; more is not code that a person wrote

Names = tuple[str, ...]


class Declaration(NamedTuple):
    offset: int
    scope: Names
    """The inline modules around it."""
    name: str
    inline: bool
    files: Names
    """From `#[path]` attributes."""


class Use(NamedTuple):
    offset: int
    scope: Names
    path: Names
    """Begins with an empty name if it is written with a leading `::`."""


def scan(document: Document) -> tuple[list[Declaration], list[Use]]:
    declarations = []
    uses: dict[tuple[Names, Names], int] = {}
    scope: Names = ()
    outer: list[Names] = []  # the scope to go back to at each closing brace
    files: list[str] = []
    for item in _ITEM.finditer(masking.rust(document.text)):
        if item.lastgroup == "file":
            files.append(document.text[slice(*item.span("file"))])
            continue
        if item[0] == "{":
            outer.append(scope)
        elif item[0] == "}":
            scope = outer.pop() if outer else ()
        elif name := item["module"]:
            inline = item["opens"] == "{"
            declarations.append(Declaration(item.start(), scope, name, inline, tuple(files)))
            if inline:
                outer.append(scope)
                scope = (*scope, name)[:_MOST_DEPTH]
        elif tree := item["tree"] or item["path"]:
            for path in _flatten(tree):
                uses.setdefault((scope, path), item.start())
        files.clear()
    return declarations, [Use(offset, *key) for key, offset in uses.items()]


def _flatten(tree: str) -> Iterator[Names]:
    """`a::{b, c::{d as e}}` gives a::b and a::c::d."""
    prefixes: list[Names] = [()]
    path: Names = ()
    for token in _TREE_TOKEN.finditer(tree + ","):
        if token[1] or (token[0] == "::" and not path):
            path = (*path, token[1] or "")[:_MOST_DEPTH]
        elif token[0] in ("{", "}", ","):
            if token[0] == "{":
                prefixes.append((*prefixes[-1], *path)[:_MOST_DEPTH])
            elif path:
                yield prefixes[-1] + path
            if token[0] == "}" and len(prefixes) > 1:
                prefixes.pop()
            path = ()
