"""Finds definitions, uses and calls: it searches for a name, and parses the files that hold it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from posixpath import splitext

from explainer.corpus.document import Corpus, Document
from explainer.index.references import stages
from explainer.index.references.definition import Definition
from explainer.index.references.facts import Atom, Binding, FileFacts, Name
from explainer.index.references.files import Files
from explainer.index.references.matching import Target
from explainer.index.references.resolver import Resolver
from explainer.index.references.rules import rules_of
from explainer.index.references.uses import Caller, Use, search, use_of
from explainer.index.references.values import Declared, is_same
from explainer.index.references.words import holds
from explainer.runtime.context import RunContext

_SEPARATOR = re.compile(r"::|->|[.#\\]")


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

    def definitions(self, name: str, among: Sequence[Document] | None = None) -> list[Definition]:
        """Finds `fire`, `Oven.fire` or `kiln.oven.Oven.fire`, in the order of their files.

        A field counts only if nothing else has the name, and a constructor only under its class.
        `among` limits the search to those files.
        """
        *outer, last = _SEPARATOR.split(name.removesuffix("()"))
        outer = list(filter(None, outer))
        if among is not None:
            found = self._defined(filter(rules_of, among), outer, last)
        else:
            found = self._defined(self._files.defining(last), outer, last)
            if all(binding.kind == "field" for binding in found):
                found = self._defined(self._files.holding(last), outer, last)
        if outer and not found and among is None:
            found = self._inherited(outer, last)
        found = [b for b in found if b.full_name[-2:] != (last, last) or not b.is_function] or found
        found = [b for b in found if b.kind != "field"] or found
        return [Definition.of(binding) for binding in found]

    def defined_in(self, document: Document) -> list[Definition]:
        """Returns a file's definitions, fields included, in the order of their lines."""
        if not rules_of(document):
            return []
        file = self._files.facts(document, at_once=True)
        stages.read_later(file, file.unread if file.is_parsed_in_parts else ())
        return [Definition.of(file.definitions[at]) for at in sorted(file.definitions)]

    def definition_of(self, caller: Caller) -> Definition:
        file = self._files.facts(self._files.document(caller.path))
        at = caller.symbol.at
        stages.read_later(file, [(start, end) for start, end in file.unread if start <= at < end])
        return Definition.of(file.definitions[at])

    def grouped(self, definitions: Sequence[Definition]) -> list[list[Definition]]:
        """Puts together the definitions of one thing: overloads, or a prototype and its body."""
        near: dict[str, list[list[Definition]]] = {}
        for found in sorted(definitions, key=lambda found: found.symbol.body is None):
            groups = near.setdefault("" if found.may_span_files else found.path, [])
            same = [group for group in groups if is_same(group[0].binding, found.binding)]
            for group in same:
                group.append(found)
            groups += [] if same else [[found]]
        return sorted(
            chain(*near.values()), key=lambda group: (group[0].path, group[0].symbol.line)
        )

    def uses(self, definition: Definition, among: Sequence[Document] | None = None) -> list[Use]:
        """Returns the uses in the order of their files and lines, imports included.

        Those of its overloads count too, and so does a call of the class for its constructor.
        `among` limits the search to those files.
        """
        target = Target(self._resolver, definition.binding)
        created = target.constructed
        has_own_name = not created or created.name != definition.symbol.name
        found = search(self._files, target, among, self._context) if has_own_name else []
        if created:
            calls = search(self._files, Target(self._resolver, created), among, self._context)
            found += [use for use in calls if use.kind == "call"]
        best = {(u.path, u.line): u for u in sorted(found, key=_strength)}
        return [best[place] for place in sorted(best)]

    def calls(self, definition: Definition) -> list[Call]:
        """Returns the calls within a definition that do or may lead to the folder's own code."""
        file, found = definition.binding.scope.file, []
        for name in _names_in(definition):
            is_call = name.role in ("call", "new")
            if not (is_call or file.rules.bare_calls):
                continue
            meaning = self._resolver.settled(file, name)
            if isinstance(meaning, Declared):
                first = max(meaning.bindings, key=lambda b: bool(b.symbol and b.symbol.body))
                if first.symbol and (is_call or first.is_function):
                    is_certain = Target(self._resolver, first).match(file, name)
                    called = Definition.of(first) if is_certain else None
                    found.append(Call(name.text, file.line(name.at), called))
            elif is_call and meaning is not Atom.FOREIGN and self._may_be_ours(file, name):
                found.append(Call(name.text, file.line(name.at), None))
        return list(dict.fromkeys(found))

    def uses_within(self, user: Definition, used: Definition) -> list[Use]:
        """Returns the uses of `used` in the body of `user`. It answers "does A call B?"."""
        file, target = user.binding.scope.file, Target(self._resolver, used.binding)
        created = [Target(self._resolver, target.constructed)] if target.constructed else []
        return [
            use_of(file, name, each, certain)
            for name in _names_in(user)
            for each in (target, *(created if name.role in ("call", "new") else ()))
            if name.text == each.binding.name or each.is_meant_by(file, name)
            if (certain := each.match(file, name)) is not None
        ]

    def searched_for(self, definition: Definition) -> list[Document]:
        """Returns the files that `uses` would begin by parsing."""
        binding = definition.binding
        named = Target(self._resolver, binding).constructed or binding
        return self._files.holding(named.name, binding.scope.file.rules.family)

    def unparsed(self, name: str) -> list[Document]:
        """Returns the files that hold `name` in code that has no grammar, or did not parse."""
        return self._files.unparsed(name)

    def parsed(self) -> dict[str, int]:
        """Returns the length of each file that the questions so far have needed."""
        return {path: outcome.size for path, outcome in self._files.all_outcomes().items()}

    def cut_short(self) -> list[str]:
        """Returns the files, of those parsed so far, that were too large or slow to read whole."""
        return sorted(path for path, how in self._files.all_outcomes().items() if not how.is_whole)

    def _defined(self, documents: Iterable[Document], outer: list[str], name: str) -> list[Binding]:
        return [
            binding
            for document in documents
            if all(part in document.path or holds(document.text, part) for part in outer)
            for binding in stages.definitions(self._files.facts(document), name)
            if _is_within(binding, outer)
        ]

    def _inherited(self, outer: list[str], member: str) -> list[Binding]:
        found: list[Binding] = []
        for owner in self._defined(self._files.defining(outer[-1]), outer[:-1], outer[-1]):
            name = Name(member, 0, role="import")
            meaning = self._resolver.member(owner.scope.file, Declared((owner,)), name)
            if isinstance(meaning, Declared):
                found += [binding for binding in meaning.bindings if binding.symbol]
        return list(dict.fromkeys(found))

    def _may_be_ours(self, file: FileFacts, name: Name) -> bool:
        """Says whether a call that nothing settles could be of some definition in the folder."""
        return any(
            Target(self._resolver, binding).match(file, name) is not None
            for document in self._files.defining(name.text, file.rules.family)
            for binding in stages.definitions(self._files.facts(document), name.text)
            if binding.is_function or binding.is_class
        )


def _names_in(definition: Definition) -> list[Name]:
    file, (start, end) = definition.binding.scope.file, definition.symbol.span
    stages.read_later(file, [span for span in file.unread if start <= span[0] < end])
    inside = (name for names in file.names.values() for name in names if start <= name.at < end)
    return sorted(inside, key=lambda name: name.at)


def _strength(use: Use) -> tuple[bool, bool, bool]:
    return use.kind != "import", use.certain, use.kind == "call"


def _is_within(binding: Binding, outer: list[str]) -> bool:
    """Says whether `outer` is the end of the binding's container, or of its module's path."""
    file, container = binding.scope.file, list(binding.full_name[:-1])
    owner = binding.symbol.owner if binding.symbol else ""
    if not outer or f".{owner}".endswith(".".join(["", *outer])):
        return True
    steps = splitext(file.document.path)[0].split("/")
    modules = [steps, steps[:-1]] if steps[-1] in file.rules.entry_files else [steps]
    return any((module + container)[-len(outer) :] == outer for module in modules)
