"""Resolves PHP's class and function names as its compiler does, and its plain includes."""

import re
from collections.abc import Iterator

from explainer.corpus.document import Corpus, Document
from explainer.index.imports.declarations import Declarations, Name, split
from explainer.index.imports.mentions import mentions
from explainer.index.imports.paths import join, parent
from explainer.index.imports.resolver import Import, Mention
from explainer.runtime.context import RunContext

_INCLUDED = re.compile(
    r"""\(? (?: (?P<ups>(?:dirname\()*+) (?P<base>__DIR__|__FILE__) (?:,(?P<levels>\d))? \)*+ \. )?
    ["']? (?P<path>[\w./-]++) ["']? \)?""",
    re.VERBOSE,
)


class PhpImports:
    def __init__(self, corpus: Corpus, context: RunContext) -> None:
        self._documents = corpus.documents
        self._declarations = Declarations(corpus, context, "PHP")

    def imports(self, document: Document) -> Iterator[Import]:
        source = document.path
        aliases: dict[tuple[Name, str], Mention] = {}  # each namespace of a file has its own
        for found in mentions(document):
            if found.kind == "import.file":
                if (target := _included(found.text, source)) in self._documents:
                    yield found.to(target)
            elif found.kind == "declare" or not (name := split(found.text)):
                continue
            elif found.kind == "import":
                aliases[found.scope, (found.names or name)[-1]] = found
                yield from self._declaring(found, source, name)
            elif found.text.startswith("\\"):
                yield from self._declaring(found, source, name)
            elif alias := aliases.get((found.scope, name[0])):
                yield from self._declaring(alias, source, split(alias.text) + name[1:])
            else:
                # A function that its namespace lacks is a global one. A class never is.
                otherwise = [name] if found.kind == "use.function" and len(name) == 1 else []
                yield from self._declaring(found, source, split(*found.scope) + name, *otherwise)

    def _declaring(self, mention: Mention, source: str, *names: Name) -> list[Import]:
        for name in names:
            if files := self._declarations.files(name):
                best = [] if source in files else self._declarations.visible(files, source)
                return [mention.to(best[0], name[-1])] if len(best) == 1 else []
        return []


def _included(expression: str, source: str) -> str:
    """Works out `'a.php'`, `__DIR__ . '/a.php'` and the same with `dirname`."""
    found = _INCLUDED.fullmatch("".join(expression.split()))
    if not found or not found["base"]:
        return join(parent(source), found["path"]) if found else ""
    ups = found["ups"].count("(") + int(found["levels"] or 1) - 1 + (found["base"] == "__DIR__")
    return join(source, *[".."] * ups, found["path"].lstrip("/"))
