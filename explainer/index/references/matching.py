"""Decides whether one use of a name is certainly, possibly or not a use of one definition."""

from explainer.index.references import stages
from explainer.index.references.facts import Atom, Binding, FileFacts, Name
from explainer.index.references.resolver import Resolver
from explainer.index.references.values import Declared, Instance, Namespace, Value, is_same


class Target:
    def __init__(self, resolver: Resolver, binding: Binding) -> None:
        self._resolver, self.binding = resolver, binding
        self._rules = binding.scope.file.rules
        self._is_member = binding.scope.is_class
        self._class = resolver.class_of(binding.scope) if self._is_member else None

    @property
    def is_local(self) -> bool:
        """No other file can name it."""
        symbol = self.binding.symbol
        return bool(symbol and not (symbol.top_level or self._is_member))

    @property
    def constructed(self) -> Binding | None:
        """The class, if the target is its constructor."""
        of = self._class
        is_named = of and of.name and self.binding.name == (self._rules.constructor or of.name)
        return of if is_named and self.binding.is_function else None

    def is_meant_by(self, file: FileFacts, name: Name) -> bool:
        meaning = self._resolver.settled(file, name)
        return isinstance(meaning, Declared) and any(map(self._is, meaning.bindings))

    def match(self, file: FileFacts, name: Name) -> bool | None:
        """Returns True for a certain use, False for a possible one, and None for no use."""
        try:
            return (self._is_set_by if name.role == "keyword" else self._match)(file, name)
        except RecursionError:  # hundreds of classes that each extend the last
            return False

    def _match(self, file: FileFacts, name: Name) -> bool | None:
        meaning = self._resolver.settled(file, name)
        receiver = self._resolver.receiver(file, name)
        if isinstance(meaning, Declared):
            hits = list(map(self._is, meaning.bindings))
            if any(hits):
                is_parsed = not any(start <= name.at < end for start, end in file.errors)
                return all(hits) and meaning.is_sure and is_parsed
            return False if self._overrides(meaning, receiver, name) else None
        if not isinstance(meaning, Atom | Namespace):
            return None
        if name.receiver and self.binding.is_extension:
            part = self.binding.inner.parent if self.binding.inner else None
            if part and part.extends:
                return self._extends(file, name, receiver, self._resolver.class_of(part))
        if self._is_member:
            return False if self._may_be_member(file, name, meaning, receiver) else None
        return False if not self.is_local and self._may_be_top_level(name, meaning) else None

    def _is(self, other: Binding) -> bool:
        return is_same(self.binding, other)

    def _is_set_by(self, file: FileFacts, keyword: Name) -> bool | None:
        """Matches `Oven(heat=3)` to a field in the class's body, as a data class or a model has."""
        binding, body = self.binding, self.binding.scope
        in_body = binding.kind == "field" and body.file.scope_at(binding.at) is body
        if not (in_body and self.is_meant_by(file, keyword)):
            return None
        return not stages.bindings(body, self._rules.constructor or "")

    def _extends(
        self, file: FileFacts, name: Name, receiver: Value | None, extended: Binding | None
    ) -> bool | None:
        """Matches a Kotlin extension function, which must be in scope and fit its receiver."""
        if not self.is_meant_by(file, Name(name.text, name.at, role=name.role)):
            return None
        if isinstance(receiver, Instance) and extended:
            return self._inherits(receiver.of, extended) or None
        return False

    def _overrides(self, meaning: Declared, receiver: Value | None, name: Name) -> bool:
        """Says whether a call of another method can reach the target at run time."""
        declared = meaning.bindings[0]
        if not (self._is_member and declared.scope.is_class and self._class):
            return False
        if isinstance(receiver, Instance) and receiver.is_super:
            return False
        if self._rules.separate_methods and declared.is_function != self.binding.is_function:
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
        return self._inherits(self._class, on)

    def _may_be_member(
        self, file: FileFacts, name: Name, meaning: Value, receiver: Value | None
    ) -> bool:
        rules, binding = file.rules, self.binding
        tells_apart = rules.separate_methods and not binding.is_class and name.role != "import"
        if rules.crates and isinstance(name.receiver, Name) and name.receiver.text[0].isupper():
            tells_apart &= name.role == "call"  # map(Oven::fire)
        if tells_apart and binding.is_function != (name.role == "call") and not binding.is_getter:
            return False
        if name.role in ("type", "new") and binding.is_function:
            return False
        if name.receiver is None:
            is_unbound = isinstance(meaning, Namespace) and not meaning.is_exact
            can_be_bare = name.role == "call" or rules.bare_calls or not binding.is_function
            return meaning is Atom.UNKNOWN or (
                rules.implicit_members and is_unbound and can_be_bare
            )
        if isinstance(receiver, Instance) and receiver.is_super:
            return None not in self._resolver.lineage(receiver.of)  # in a mixin, it is any class
        if meaning is Atom.FOREIGN or self._is_another_class(file, receiver):
            return binding.is_extension or self._class is None or self._class.kind == "trait"
        return True

    def _may_be_top_level(self, name: Name, meaning: Value) -> bool:
        binding, home = self.binding, self.binding.scope.file
        if isinstance(meaning, Namespace) and meaning.is_exact:
            return meaning.paths[0] == binding.full_name
        if name.receiver is None:
            return meaning is not Atom.FOREIGN
        if isinstance(meaning, Namespace):
            return meaning.paths[0][-2:] == binding.full_name[-2:]
        # A function that is put into an object can be called on any value that holds the object.
        is_held = any(f.name == binding.name and f.scope.is_class for f in home.forwards)
        return meaning is Atom.UNRESOLVED or (is_held and meaning is Atom.UNKNOWN)

    def _is_another_class(self, file: FileFacts, receiver: Value | None) -> bool:
        """Takes an unresolved name with a capital for a class, as a rule that of a library."""
        if not isinstance(receiver, Namespace) or not receiver.paths[0]:
            return False
        last = receiver.paths[0][-1]
        return last[:1].isupper() and not any(
            not other.is_class or (self._class and self._inherits(other, self._class))
            for other in self._resolver.globals(file, last)
        )

    def _inherits(self, child: Binding, parent: Binding) -> bool:
        return any(each and is_same(each, parent) for each in self._resolver.lineage(child))


def _is_shape(of: Binding) -> bool:
    return of.kind in ("interface", "type") or not of.name
