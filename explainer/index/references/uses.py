"""Searches the files that hold a name for the uses of one definition."""

from collections.abc import Iterator, Sequence, Set
from functools import partial
from posixpath import basename, commonprefix, splitext
from typing import NamedTuple

from explainer.corpus.document import Document
from explainer.index.references import stages
from explainer.index.references.definition import Definition
from explainer.index.references.facts import FileFacts, ModuleName, Name
from explainer.index.references.files import Files, Outcome
from explainer.index.references.matching import Target
from explainer.index.references.reader import DEFAULT
from explainer.index.references.words import markup_lines
from explainer.index.symbols import Symbol
from explainer.runtime import workers
from explainer.runtime.context import RunContext

_WORTH_SHARING = 400_000  # characters


class Caller(NamedTuple):
    """A definition that holds a use. `CodeIndex.definition_of` gives the rest of it."""

    path: str
    name: str
    symbol: Symbol


class Use(NamedTuple):
    path: str
    line: int
    certain: bool
    kind: str
    """call, import, or use for any other: as a type, a base or a value."""
    within: str | None = None
    """The name of the innermost definition around it."""
    caller: Caller | None = None
    """That definition or, if it is local to a function, the outermost such function."""


class _Found(NamedTuple):
    uses: list[Use]
    importers: dict[str, list[str]]
    """For each other name that the file gives the target, the files that may import that."""
    parsed: dict[str, Outcome]


def search(
    files: Files, target: Target, among: Sequence[Document] | None, context: RunContext
) -> list[Use]:
    """Where a file passes the target on under another name, that name is searched for too."""
    name, home = target.binding.name, target.binding.scope.file
    holders = [home.document] if target.is_local else files.holding(name, home.rules.family)
    if among is not None:
        paths = {document.path for document in among}
        holders = [document for document in holders if document.path in paths]
    spellings, followed, found = {name}, set[tuple[str, str]](), dict[str, list[Use]]()
    while holders:
        work = partial(_search_file, files, target, frozenset(spellings), among is None)
        if among is None and sum(len(document.text) for document in holders) > _WORTH_SHARING:
            # What a worker reads is lost, and the searches that follow mostly need nearby files.
            holders.sort(key=lambda d: -len(commonprefix([d.path, home.document.path])))
            results = workers.each_with_help(work, holders, context, "Parsing files")
        else:
            results = [work(document) for document in holders]
        following: dict[str, None] = {}
        for document, result in zip(holders, results, strict=True):
            found[document.path] = result.uses
            files.add_outcomes(result.parsed)
            for alias, importers in result.importers.items():
                if (alias, document.path) not in followed:
                    followed.add((alias, document.path))
                    spellings.add(alias)
                    following |= dict.fromkeys(importers)
        holders = [files.document(path) for path in following]
    return [use for uses in found.values() for use in uses]


def use_of(file: FileFacts, name: Name, target: Target, certain: bool) -> Use:
    is_call = name.role in ("call", "new") or (file.rules.bare_calls and target.binding.is_function)
    kind = "import" if name.role == "import" else "call" if is_call else "use"
    use = Use(file.document.path, file.line(name.at), certain, kind)
    if not (around := file.definition_at(name.at)):
        return use
    within = Definition.of(around)
    outer = within.outermost
    return use._replace(within=within.name, caller=Caller(use.path, outer.name, outer.symbol))


def _search_file(
    files: Files, target: Target, spellings: Set[str], follows: bool, document: Document
) -> _Found:
    """May run in a worker, so it returns plain values."""
    earlier, file = files.count_parsed(), files.facts(document)
    aliases = set(_aliases(file, target, spellings))
    uses = list(_uses_in(file, target, aliases))
    others = aliases - {target.binding.name} if follows else ()
    importers = {alias: [d.path for d in _importers(files, file, alias)] for alias in others}
    return _Found(uses, importers, files.outcomes(earlier) | {document.path: Outcome.of(file)})


def _uses_in(file: FileFacts, target: Target, aliases: set[str]) -> Iterator[Use]:
    binding = target.binding
    setter = f"{binding.name}="
    setters = [setter] if binding in binding.scope.bindings.get(setter, ()) else []
    for text in sorted({binding.name, *aliases, *setters}):
        for name in stages.names(file, text):
            if (certain := target.match(file, name)) is not None:
                yield use_of(file, name, target, certain)
        lines = markup_lines(file.document, text)
        if lines and (binding.scope.is_class or target.is_meant_by(file, Name(text, 0))):
            yield from (Use(file.document.path, line, False, "use") for line in lines)
    for name in file.names.get(DEFAULT, ()) if aliases else ():
        if target.match(file, name):
            yield use_of(file, name, target, True)


def _aliases(file: FileFacts, target: Target, spellings: Set[str]) -> Iterator[str]:
    """Yields the names that a file imports or exports the target under."""
    for text in spellings:
        stages.names(file, text)  # a function can have imports of its own
    if DEFAULT in spellings:  # and those of a whole module do not spell it
        stages.read_later(file, file.unread)
    for forward in list(file.forwards):
        name = forward.value
        if isinstance(name, ModuleName):  # const fire = require("./fire")
            name = Name(DEFAULT, forward.at, name)
        if isinstance(name, Name) and name.text in spellings and target.is_meant_by(file, name):
            yield forward.name


def _importers(files: Files, file: FileFacts, alias: str) -> list[Document]:
    """Returns the files that may import `alias` from `file`: they name both."""
    rules, stem = file.rules, splitext(file.document.name)[0]
    if rules.namespaces or alias.startswith("_"):
        return []
    is_entry = stem in rules.entry_files
    module = basename(files.place_of(file))
    if alias == DEFAULT:
        by_dots = files.importing_folder(rules.family) if is_entry else []
        return [*files.holding(module or stem, rules.family), *by_dots]
    holders = files.holding(alias, rules.family)
    return [document for document in holders if is_entry or module in document.text]
