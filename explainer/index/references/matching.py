"""Decides whether one use of a name is certainly, possibly or not a use of one definition."""

from explainer.index.references.facts import Atom, Binding, FileFacts, Name
from explainer.index.references.resolver import Resolver
from explainer.index.references.values import Declared, Instance, Namespace, Value, is_same


class Target:
    def __init__(self, resolver: Resolver, binding: Binding) -> None:
        self._resolver, self.binding = resolver, binding
        self._rules = binding.scope.file.rules
        self._is_member = binding.scope.is_class
        self._class = resolver.class_of(binding.scope) if self._is_member else None
        self.followed: set[tuple[str, str]] = set()

    @property
    def is_local(self) -> bool:
        """No other file can name it."""
        symbol = self.binding.symbol
        return bool(symbol and (symbol.is_private or not (symbol.top_level or self._is_member)))

    @property
    def constructed(self) -> Binding | None:
        """The class, if the target is its constructor."""
        of = self._class
        is_named = of and of.name and self.binding.name == (self._rules.constructor or of.name)
        return of if is_named and self.binding.is_function else None

    def is_meant_by(self, file: FileFacts, name: Name) -> bool:
        meaning = self._resolver.settled(file, name)
        return isinstance(meaning, Declared) and any(map(self._is, meaning.bindings))

    @staticmethod
    def is_open(resolver: Resolver, file: FileFacts, name: Name) -> bool:
        return resolver.settled(file, name) is not Atom.FOREIGN

    def match(self, file: FileFacts, name: Name) -> bool | None:
        """Returns True for a certain use, False for a possible one, and None for no use."""
        meaning = self._resolver.settled(file, name)
        receiver = self._resolver.receiver(file, name)
        if isinstance(meaning, Declared):
            hits = list(map(self._is, meaning.bindings))
            if any(hits):
                is_parsed = not any(start <= name.at < end for start, end in file.errors)
                return all(hits) and meaning.is_sure and is_parsed
            return False if self._overrides(meaning, receiver, name) else None
        if not isinstance(meaning, Atom | Namespace) or self.is_local:
            return None
        if self._is_member:
            return False if self._may_be_member(file, name, meaning, receiver) else None
        return False if self._may_be_top_level(name, meaning, receiver) else None

    def _is(self, other: Binding) -> bool:
        return is_same(self.binding, other)

    def _overrides(self, meaning: Declared, receiver: Value | None, name: Name) -> bool:
        """Says whether a call that is settled on another method can reach the target at run time."""
        declared = meaning.bindings[0]
        if not (self._is_member and declared.scope.is_class and self._class):
            return False
        if isinstance(receiver, Instance) and receiver.is_super:
            return False
        # A call on a class by its name reaches that class's method. One on `cls` may not.
        by_name = (
            isinstance(name.receiver, Name) and name.receiver.text not in self._rules.own_class
        )
        if isinstance(receiver, Declared) and by_name and receiver.bindings[0].kind != "trait":
            return False
        on = (
            receiver.of
            if isinstance(receiver, Instance)
            else self._resolver.class_of(declared.scope)
        )
        if on is None or (self._rules.structural and _is_shape(on)):
            return True
        return any(a and is_same(a, on) for a in self._resolver.lineage(self._class))

    def _may_be_member(
        self, file: FileFacts, name: Name, meaning: Value, receiver: Value | None
    ) -> bool:
        rules, binding = file.rules, self.binding
        if rules.separate_methods and not binding.is_class and name.role != "import":
            if binding.is_function != (name.role == "call"):
                return False
        if name.role in ("type", "new") and binding.is_function:
            return False
        if name.receiver is None:
            return meaning is Atom.UNKNOWN or (
                rules.implicit_members and isinstance(meaning, Namespace)
            )
        if meaning is Atom.FOREIGN or self._is_library(file, receiver):
            return binding.is_extension or self._class is None or self._class.kind == "trait"
        return True

    def _may_be_top_level(self, name: Name, meaning: Value, receiver: Value | None) -> bool:
        if name.receiver is None:
            return meaning is not Atom.FOREIGN or self.binding.kind == "macro"
        if isinstance(meaning, Namespace):  # a qualified name says where to look
            written = name.receiver.text if isinstance(name.receiver, Name) else None
            return name.role != "import" and written in (self.binding.full_name[-2:-1] or [None])
        is_held = self._rules.functions_in_objects and meaning is Atom.UNKNOWN
        return is_held or meaning is Atom.UNRESOLVED

    def _is_library(self, file: FileFacts, receiver: Value | None) -> bool:
        """A name with a capital that the folder does not define is a library's class."""
        if not isinstance(receiver, Namespace) or not receiver.paths[0]:
            return False
        last = receiver.paths[0][-1]
        return last[:1].isupper() and not self._resolver.globals(file, last)


def _is_shape(of: Binding) -> bool:
    return of.kind in ("interface", "type") or not of.name
