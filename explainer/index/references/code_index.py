"""Finds definitions, uses and calls: it searches for a name, and parses the files that hold it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from posixpath import basename, splitext

from explainer.corpus.document import Corpus, Document
from explainer.index.references.definition import Definition
from explainer.index.references.facts import Binding, FileFacts, ModuleName, Name
from explainer.index.references.files import Files, markup_lines
from explainer.index.references.matching import Target
from explainer.index.references.reader import DEFAULT
from explainer.index.references.resolver import Resolver
from explainer.index.references.rules import rules_of
from explainer.index.references.values import Declared, is_same
from explainer.runtime.context import RunContext

_SEPARATOR = re.compile(r"::|->|[.#\\]")


@dataclass(frozen=True)
class Use:
    path: str
    line: int
    within: Definition | None
    """The innermost definition around it."""
    certain: bool
    kind: str
    """call, import, or use for any other: as a type, a base or a value."""


@dataclass(frozen=True)
class Call:
    name: str
    line: int
    definition: Definition | None
    """What is called, where that is certain."""


class CodeIndex:
    """Keep one for as long as the corpus is the same. Every method may raise `Stopped`.

    What is read from each file is kept with its document, so a new index parses nothing twice.
    """

    def __init__(self, corpus: Corpus, context: RunContext) -> None:
        self._context = context
        self._files = Files(corpus, context)
        self._resolver = Resolver(self._files)

    def definitions(self, name: str) -> list[Definition]:
        """Finds `fire`, `Oven.fire` or `kiln.oven.Oven.fire`, in the order of their files.

        A field counts only if nothing else has the name, and a constructor only under its class.
        """
        *outer, last = _SEPARATOR.split(name.removesuffix("()"))
        documents = self._files.holding(last) if last else []
        if outer:
            near = {document.path for document in self._files.holding(outer[-1] or last)}
            documents = [d for d in documents if d.path in near or outer[-1] in d.path]
        found = [
            binding
            for document in documents
            for binding in self._files.facts(document).definitions.values()
            if binding.name == last and _is_within(binding, [part for part in outer if part])
        ]
        if outer and not found:
            found = self._inherited(".".join(outer), last)
        found = [b for b in found if b.full_name[-2:] != (last, last) or not b.is_function] or found
        found = [b for b in found if b.kind != "field"] or found
        return [Definition.of(binding) for binding in found]

    def defined_in(self, document: Document) -> list[Definition]:
        """Returns a file's definitions, fields included, in the order of their lines."""
        bindings = self._files.facts(document).definitions if rules_of(document) else {}
        return [Definition.of(bindings[at]) for at in sorted(bindings)]

    def grouped(self, definitions: Sequence[Definition]) -> list[list[Definition]]:
        """Puts together the definitions of one thing: overloads, or a prototype and its body."""
        groups: list[list[Definition]] = []
        for found in sorted(definitions, key=lambda found: found.symbol.body is None):
            same = [group for group in groups if is_same(group[0].binding, found.binding)]
            for group in same:
                group.append(found)
            groups += [] if same else [[found]]
        return sorted(groups, key=lambda group: (group[0].path, group[0].symbol.line))

    def uses(self, definition: Definition, among: Iterable[Document] | None = None) -> list[Use]:
        """Returns the uses in the order of their files and lines, imports included.

        Those of its overloads count too, and so does a call of the class for its constructor.
        """
        target = Target(self._resolver, definition.binding)
        created = target.constructed
        found = (
            [] if created and created.name == definition.symbol.name else self._uses(target, among)
        )
        if created:
            calls = self._uses(Target(self._resolver, created), among)
            found += [use for use in calls if use.kind == "call"]
        best = {(u.path, u.line): u for u in sorted(found, key=_strength)}
        return [best[place] for place in sorted(best)]

    def calls(self, definition: Definition) -> list[Call]:
        """Returns the calls within a definition that do or may lead to the folder's own code."""
        file, (start, end) = definition.binding.scope.file, definition.symbol.span
        inside = (n for names in file.names.values() for n in names if start <= n.at < end)
        found = []
        for name in sorted(inside, key=lambda name: name.at):
            is_call = name.role in ("call", "new")
            if not (is_call or file.rules.bare_calls):
                continue
            meaning = self._resolver.settled(file, name)
            if isinstance(meaning, Declared):
                first = max(meaning.bindings, key=lambda b: bool(b.symbol and b.symbol.body))
                if first.symbol and (is_call or first.is_function):
                    sure = Target(self._resolver, first).match(file, name)
                    called = Definition.of(first) if sure else None
                    found.append(Call(name.text, file.line(name.at), called))
            elif is_call and self._may_be_ours(file, name):
                found.append(Call(name.text, file.line(name.at), None))
        return list(dict.fromkeys(found))

    def uses_within(self, user: Definition, used: Definition) -> list[Use]:
        """Returns the uses of `used` in the lines of `user`. It answers "does A call B?"."""
        lines = range(user.symbol.line, user.symbol.end + 1)
        return [use for use in self.uses(used, [user.document]) if use.line in lines]

    def searched_for(self, definition: Definition) -> list[Document]:
        """Returns the files that `uses` would begin by parsing."""
        binding = definition.binding
        named = Target(self._resolver, binding).constructed or binding
        return self._files.holding(named.name, binding.scope.file.rules.family)

    def unparsed(self, name: str) -> list[Document]:
        """Returns the source files that hold `name` where no grammar reads it."""
        return self._files.unparsed(name)

    def cut_short(self) -> list[str]:
        """Returns the files, of those parsed so far, that were too large or slow to read whole."""
        return sorted(path for path, file in self._files.parsed.items() if not file.is_whole)

    def _inherited(self, owner: str, member: str) -> list[Binding]:
        found: list[Binding] = []
        for outer in (d.binding for d in self.definitions(owner) if d.binding.is_class):
            name = Name(member, 0, role="import")
            meaning = self._resolver.member(outer.scope.file, Declared((outer,)), name)
            found += (
                [b for b in meaning.bindings if b.symbol] if isinstance(meaning, Declared) else []
            )
        return list(dict.fromkeys(found))

    def _may_be_ours(self, file: FileFacts, name: Name) -> bool:
        """Says whether a call that nothing settles could be of some definition in the folder."""
        return Target.is_open(self._resolver, file, name) and any(
            Target(self._resolver, binding).match(file, name) is not None
            for document in self._files.matching(file.rules.defines, name.text, file.rules.family)
            for binding in self._files.facts(document).definitions.values()
            if binding.name == name.text and (binding.is_function or binding.is_class)
        )

    def _uses(self, target: Target, among: Iterable[Document] | None) -> list[Use]:
        name, home = target.binding.name, target.binding.scope.file
        family = home.rules.family
        if among is not None:
            files = (
                self._files.facts(d) for d in among if (r := rules_of(d)) and r.family == family
            )
            return [
                u for f in files for u in self._uses_in(f, target, set(self._aliases(f, target)))
            ]
        pending = [home.document] if target.is_local else self._files.holding(name, family)
        spellings, followed, found = {name}, set[tuple[str, str]](), dict[str, list[Use]]()
        while pending:
            self._context.check()
            file = self._files.facts(pending.pop())
            aliases = set(self._aliases(file, target, spellings))
            found[file.document.path] = list(self._uses_in(file, target, aliases))
            for alias in aliases - {name}:
                if (alias, file.document.path) not in followed:
                    followed.add((alias, file.document.path))
                    spellings.add(alias)
                    pending += self._importers(file, alias)
        return [use for uses in found.values() for use in uses]

    def _uses_in(self, file: FileFacts, target: Target, aliases: set[str]) -> Iterator[Use]:
        binding, path = target.binding, file.document.path
        for text in {binding.name, *aliases}:
            for name in file.names.get(text, ()):
                if (certain := target.match(file, name)) is not None:
                    yield self._use(file, name, certain, binding)
            lines = markup_lines(file.document, text)
            if lines and (binding.scope.is_class or target.is_meant_by(file, Name(text, 0))):
                yield from (Use(path, line, None, False, "use") for line in lines)
        for name in file.names.get(DEFAULT, ()) if aliases else ():
            if target.match(file, name):
                yield self._use(file, name, True, binding)

    def _aliases(
        self, file: FileFacts, target: Target, known: set[str] | None = None
    ) -> Iterator[str]:
        """Yields the names that a file imports or exports the target under."""
        for forward in file.forwards:
            value = forward.value
            if isinstance(value, ModuleName):  # const fire = require("./fire")
                name = Name(DEFAULT, forward.at, value)
            elif isinstance(value, Name) and value.text != forward.name:
                name = value
            elif known is None or forward.name in known:
                name = Name(forward.name, forward.at)
            else:
                continue
            if (known is None or name.text in known) and target.is_meant_by(file, name):
                yield forward.name

    def _importers(self, file: FileFacts, alias: str) -> list[Document]:
        """Returns the files that may import `alias` from `file`: they name both."""
        rules, stem = file.rules, splitext(file.document.name)[0]
        if rules.namespaces or alias.startswith("_"):
            return []
        is_entry = stem in rules.entry_files
        module = basename(self._files.place_of(file))
        if alias == DEFAULT:
            by_dots = self._files.importing_folder(rules.family) if is_entry else []
            return [*self._files.holding(module or stem, rules.family), *by_dots]
        holders = self._files.holding(alias, rules.family)
        return [document for document in holders if is_entry or module in document.text]

    def _use(self, file: FileFacts, name: Name, certain: bool, target: Binding) -> Use:
        is_call = name.role in ("call", "new") or (file.rules.bare_calls and target.is_function)
        kind = "import" if name.role == "import" else "call" if is_call else "use"
        around = (b for b in file.definitions.values() if _holds(b, name.at))
        within = max(around, key=lambda b: b.symbol.span[0] if b.symbol else 0, default=None)
        return Use(
            file.document.path,
            file.line(name.at),
            Definition.of(within) if within else None,
            certain,
            kind,
        )


def _holds(binding: Binding, at: int) -> bool:
    symbol = binding.symbol
    return bool(
        symbol and symbol.span[0] <= at < symbol.span[1] and symbol.kind not in ("field", "module")
    )


def _strength(use: Use) -> tuple[bool, bool, bool]:
    return use.kind != "import", use.certain, use.kind == "call"


def _is_within(binding: Binding, outer: list[str]) -> bool:
    """Says whether `outer` is the end of the binding's container, or of its module's path."""
    file, container = binding.scope.file, list(binding.full_name[:-1])
    steps = splitext(file.document.path)[0].split("/")
    modules = [steps, steps[:-1]] if steps[-1] in file.rules.entry_files else [steps]
    return not outer or any((module + container)[-len(outer) :] == outer for module in modules)
