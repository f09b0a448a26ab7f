"""Works out what a name means, from scopes, imports, inheritance and declared types."""

import re
from collections.abc import Iterable, Sequence
from posixpath import basename, dirname, join

from explainer.index.references import stages
from explainer.index.references.facts import (
    Atom,
    Binding,
    Expression,
    FileFacts,
    ModuleName,
    Name,
    Scope,
    Step,
)
from explainer.index.references.files import Files, Module
from explainer.index.references.memo import Memo
from explainer.index.references.reader import DEFAULT
from explainer.index.references.scopes import (
    is_class_side,
    is_library_object,
    is_plain_variable,
    own_class,
)
from explainer.index.references.values import (
    Container,
    Declared,
    Instance,
    Namespace,
    Value,
    agreed,
    ends_before,
    first_type,
    fits,
    is_on_side,
    is_same,
    means_type,
    merged,
)

_UNKNOWN: Value = Atom.UNKNOWN


class Resolver:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._once = Memo().once

    def settled(self, file: FileFacts, name: Name) -> Value:
        """Returns the declarations that `name` leads to, or as much as is known of it."""
        try:
            return self._meaning(file, name)
        except RecursionError:  # a chain of hundreds of calls or assignments
            return Atom.UNKNOWN

    def receiver(self, file: FileFacts, name: Name) -> Value | None:
        try:
            return self._before_dot(file, name.receiver) if name.receiver else None
        except RecursionError:
            return Atom.UNKNOWN

    def _meaning(self, file: FileFacts, name: Name) -> Value:
        if name.receiver is None:
            found = self._lookup(file, name)
        else:
            found = self.member(file, self._before_dot(file, name.receiver), name)
        if isinstance(found, Module) and name.role in ("call", "new", "type"):
            return self._in_module(found, Name(DEFAULT, 0)) or Atom.UNRESOLVED
        return found

    def _before_dot(self, file: FileFacts, receiver: Expression) -> Value:
        if not isinstance(receiver, Name):
            return self.value(file, receiver)
        found = self._meaning(file, receiver)
        if found is Atom.FOREIGN and (receiver.is_held or is_library_object(file, receiver)):
            return Atom.UNKNOWN
        if file.rules.crates and isinstance(found, Declared) and found.bindings[0].is_function:
            # After `mod fire; use fire::fire;`, the `fire` of `fire::Heat` is still the module.
            home = self._files.place_of(found.bindings[0].scope.file)
            place = home if basename(home) == receiver.text else join(home, receiver.text)
            return self._files.at(place, file.rules) or Atom.UNKNOWN
        return self._content(found)

    def value(self, file: FileFacts, expression: Expression) -> Value:
        match expression:
            case Name():
                return self._content(self._meaning(file, expression))
            case ModuleName():
                return self._files.module(file, expression)
            case Binding():
                return Instance(expression)
            case Step(kind="list"):
                return Container(self._instance(file, expression.inner))
            case Step(kind="element"):
                held = self.value(file, expression.inner)
                return held.element if isinstance(held, Container) else Atom.UNKNOWN
            case Step(kind="cast" | "new"):
                return self._instance(file, expression.inner)
            case Step():
                return self._result(file, expression.inner)
            case Atom.ROOT:
                return Namespace(((),), is_exact=True)
        return expression

    def member(self, file: FileFacts, of: Value, name: Name) -> Value:
        match of:
            case Instance():
                return self._in_class(of.of, name, skips_own=of.is_super) or Atom.UNKNOWN
            case Declared(bindings=[first, *_]) if first.is_class or first.kind == "type":
                found = self._in_class(first, name, is_static=True)
                return found or self._in_namespace(file, [first.full_name], name) or Atom.UNKNOWN
            case Declared(bindings=[Binding(kind="module", inner=Scope() as inner), *_]):
                return self._in_scope(inner, name) or Atom.UNRESOLVED
            case Module():
                if found := self._in_module(of, name):
                    return found
                whole = self._in_module(of, Name(DEFAULT, 0))
                if whole and not isinstance(whole, Module):
                    return self.member(file, self._content(whole), name)
                return of if name.text == DEFAULT else Atom.UNRESOLVED
            case Namespace():
                longer = Namespace(tuple((*path, name.text) for path in of.paths), of.is_exact)
                return self._in_namespace(file, of.paths, name) or longer
            case Container() | Atom.FOREIGN:
                return Atom.FOREIGN
            case Atom.UNRESOLVED:
                return of
        return Atom.UNKNOWN

    def class_of(self, scope: Scope) -> Binding | None:
        """Returns the class that a class's body, or a part written outside it, belongs to."""

        def extended() -> Binding | None:
            name = scope.extends
            found = self._meaning(scope.file, name) if isinstance(name, Name) else None
            return first_type(found.bindings) if isinstance(found, Declared) else None

        return self._once(("class", scope), extended, None) if scope.extends else scope.owner

    def lineage(self, of: Binding) -> list[Binding | None]:
        """Returns a class and its ancestors, nearest first. None stands for an unseen one."""

        def listed() -> list[Binding | None]:
            line: list[Binding | None] = [of]
            parts = [of.inner] if of.inner and of.kind == "module" else self._parts(of, of.name)
            for part in parts:
                for base in part.bases:
                    parent = self._instance(part.file, base)
                    line += self.lineage(parent.of) if isinstance(parent, Instance) else [None]
            # A base that two others share comes after both.
            last = {each: n for n, each in enumerate(line)}
            unseen = line.index(None) if None in last else None
            return [c for n, c in enumerate(line) if n == (last[c] if c else unseen)]

        return self._once(("lineage", of), listed, [])

    def globals(self, file: FileFacts, name: str) -> list[Binding]:
        """Returns the definitions of a name in any namespace that `file` could see."""
        rules = file.rules

        def declared() -> list[Binding]:
            documents = self._files.matching(rules.declares_global, name, rules.family)
            scopes = (scope for d in documents for scope in self._files.facts(d).scopes)
            return [b for scope in scopes for b in scope.bindings.get(name, ()) if b.symbol]

        return self._once(("global", rules, name), declared, [])

    # Names

    def _lookup(self, file: FileFacts, name: Name) -> Value:
        rules, innermost = file.rules, file.scope_at(name.at)
        if special := self._special(innermost, name):
            return special
        in_function = has_other_self = False
        for scope in innermost.outwards():
            symbol = scope.owner.symbol if scope.owner else None
            in_header = bool(symbol and symbol.body and name.at < symbol.body)
            if not scope.is_class:
                is_ordered = in_header or not rules.hoists
                found = self._in_scope(scope, name, before=name.at if is_ordered else None)
                in_function |= not in_header
                has_other_self |= scope.binds_self
            elif rules.implicit_members and not in_header and (owner := self.class_of(scope)):
                is_static = is_class_side(innermost)
                found = self._in_class(owner, name, is_static=is_static)
                if has_other_self and isinstance(found, Declared) and name.role == "call":
                    found = Declared(found.bindings, is_sure=False)
            elif rules.class_body_is_scope and not (in_function or in_header):
                found = self._settle(
                    [b for b in stages.bindings(scope, name.text) if ends_before(b, name.at)], name
                )
            else:  # of what a class declares, its type parameters alone need no `this`
                early = stages.bindings(scope, name.text) if name.role == "type" else ()
                found = self._settle([b for b in early if not b.is_function], name)
            if found:
                return found
        return self._beyond_file(innermost, name)

    def _special(self, scope: Scope, name: Name) -> Value | None:
        """Gives the meaning of `self`, `super` and their like."""
        file, rules, word = scope.file, scope.file.rules, name.text
        if rules.crates and (word in ("super", "crate") or (word, name.role) == ("self", "import")):
            inline = [s for s in scope.outwards() if s.owner and s.owner.kind == "module"]
            if word != "crate" and (inline or word == "self"):
                outer = inline[word == "super" :]
                own = Module(rules, (file.document,), self._files.place_of(file))
                return Declared((outer[0].owner,)) if outer and outer[0].owner else own
            return self._files.crate(file, word) or Atom.UNRESOLVED
        if word not in (*rules.self, *rules.super, *rules.own_class) or is_plain_variable(
            scope, word
        ):
            return None
        around = own_class(scope)
        if not (owner := around and self.class_of(around)):
            return Atom.UNKNOWN
        if word in rules.own_class or (word in rules.self and is_class_side(scope)):
            return Declared((owner,))
        return Instance(owner, is_super=word in rules.super)

    def _in_scope(self, scope: Scope, name: Name, before: int | None = None) -> Value | None:
        """With `before`, a local variable counts only once it is declared, and the last wins."""
        bindings: Sequence[Binding] = stages.bindings(scope, name.text)
        if before is not None and scope.parent:
            local = (b for b in bindings if not (b.symbol or b.forwards) and b.visible <= before)
            last = max(local, key=lambda b: b.at, default=None)
            bindings = [last] if last else [b for b in bindings if b.symbol or b.forwards]
        if scope.file.rules.separate_functions or means_type(name, scope.file):
            bindings = [b for b in bindings if fits(b, name, strictly=True)]
        if found := self._settle(bindings, name):
            return found
        return None if scope.file.rules.namespaces else self._in_stars(scope, name)

    def _in_stars(self, scope: Scope, name: Name) -> Value | None:
        def search() -> Value | None:
            for star in scope.stars:
                source = self._star(scope, star)
                if isinstance(source, Module):
                    found = self._in_module(source, name)
                else:
                    found = self.member(scope.file, source, name)
                if isinstance(found, Declared | Module):
                    return found
            return None

        key = ("stars", scope, name.text, name.role)
        return self._once(key, search, None) if scope.stars else None

    def _star(self, scope: Scope, star: Expression) -> Value:
        """The lookup of `glaze` in `use glaze::*` comes back to that very import."""
        return self._once(("star", scope, star), lambda: self.value(scope.file, star), _UNKNOWN)

    def _beyond_file(self, innermost: Scope, name: Name) -> Value:
        file, rules = innermost.file, innermost.file.rules
        if rules.namespaces:
            owners = (s.owner for s in innermost.outwards() if s.owner and s.owner.symbol)
            own = next((owner.full_name for owner in owners), file.package)
            outer = [own[:length] for length in range(len(own), -1, -1)]
            near = [path for path in outer if len(path) >= len(file.package)]
            stars = (self._in_stars(scope, name) for scope in innermost.outwards())
            found = self._in_namespace(file, near, name) or next(filter(None, stars), None)
            shared = [tuple(path.split(".")) for path in self._files.shared_imports(file)]
            found = found or self._in_namespace(file, [*outer[len(near) :], *shared], name)
            if found or name.text not in rules.builtins:
                return found or Namespace(tuple((*path, name.text) for path in outer))
        if rules.folder_is_package:
            folder = dirname(file.document.path)
            beside = self._files.holding(name.text, rules.family)
            package = (self._files.facts(d) for d in beside if dirname(d.path) == folder)
            documents = tuple(f.document for f in package if f.package == file.package)
            if found := self._in_module(Module(rules, documents), name):
                return found
        if rules.crates and (crate := self._files.crate(file, name.text)):
            return crate
        if rules.crates and name.role == "call":  # #[macro_use] imports without naming
            macros = tuple(b for b in self.globals(file, name.text) if b.kind == "macro")
            if macros:
                return Declared(macros)
        if name.text in rules.own_module:
            return Module(rules, (file.document,))
        stars = (self._star(s, star) for s in innermost.outwards() for star in s.stars)
        is_closed = rules.closed_files and Atom.UNRESOLVED not in stars
        return Atom.FOREIGN if is_closed or name.text in rules.builtins else Atom.UNRESOLVED

    def _in_module(self, module: Module, name: Name) -> Value | None:
        rules = module.rules

        def search() -> Value | None:
            found: list[Value] = []
            for document in module.documents:
                may_hold = name.text in document.text or name.text == DEFAULT
                if may_hold or re.search(rules.reexports, document.text):
                    scope = self._files.facts(document).scopes[0]
                    found += filter(None, [self._in_scope(scope, name)])
                    if found and rules.module_files:
                        break
            return merged(found)

        key = ("module", module, name.text, name.role)
        if found := self._once(key, search, None):
            return found
        if module.place is None:
            return None
        return self._files.at(join(module.place, name.text), rules)

    def _in_namespace(
        self, file: FileFacts, paths: Iterable[tuple[str, ...]], name: Name
    ) -> Value | None:
        everywhere = self.globals(file, name.text) if file.rules.namespaces else []
        for path in paths:
            bindings = [
                b
                for b in everywhere
                if b.full_name[:-1] == path
                and (b.scope.file is file or not (b.symbol and b.symbol.is_private))
                and (name.role != "type" or fits(b, name, strictly=True))
            ]
            if found := self._settle(bindings, name):
                return found
        return None

    def _settle(self, bindings: Sequence[Binding], name: Name) -> Value | None:
        """Follows each import among `bindings` to what it stands for."""
        forwards = [b for b in bindings if b.forwards]
        followed = [self._followed(b) for b in forwards]
        if name.role == "call" and any(isinstance(value, Declared) for value in followed):
            followed = [v for v in followed if not (isinstance(v, Module) and v.rules.crates)]
        # `except ImportError: fire = None` is no second meaning.
        own = [b for b in bindings if not (b.forwards or (forwards and b.value is Atom.NOTHING))]
        found = merged([*filter(None, followed), *([Declared(tuple(own))] if own else [])])
        if isinstance(found, Declared):
            fitting = tuple(b for b in found.bindings if fits(b, name))
            return Declared(fitting or found.bindings, found.is_sure)
        return found

    def _followed(self, binding: Binding) -> Value | None:
        def follow() -> Value | None:
            file, value = binding.scope.file, binding.value or Atom.UNKNOWN
            return (
                self._meaning(file, value) if isinstance(value, Name) else self.value(file, value)
            )

        return self._once(("forward", binding), follow, None)

    # Classes

    def _in_class(
        self, of: Binding, name: Name, *, is_static: bool = False, skips_own: bool = False
    ) -> Value | None:
        rules, is_sure, first = of.scope.file.rules, True, None
        lineage = self.lineage(of) or [of]  # it is empty while it is being worked out
        for ancestor in lineage[1:] if skips_own else lineage:
            if ancestor is None:
                is_sure = False
                continue
            parts = self._parts(ancestor, name.text)
            bindings = [b for part in parts for b in stages.bindings(part, name.text)]
            if means_type(name, of.scope.file) or rules.separate_methods:
                is_path = is_static and name.role in ("value", "import")  # as in map(Oven::fire)
                bindings = [b for b in bindings if is_path or fits(b, name, strictly=True)]
            if rules.modules_are_classes and ancestor.kind != "module":
                bindings = [b for b in bindings if is_on_side(b, is_static)]
            elif rules.modules_are_classes:
                bindings = [b for b in bindings if is_on_side(b, is_static)] or bindings
            if not (found := self._settle(bindings, name)):
                continue
            if isinstance(found, Declared) and not is_sure and ancestor.kind != "interface":
                found = Declared(found.bindings, is_sure=False)
            counts = [b.symbol.parameters for b in bindings if b.symbol]
            if not rules.overloads or name.arguments in (None, *counts):
                return found
            first = first or found  # an ancestor may have the overload that takes as many
        if isinstance(first, Declared) and not is_sure:
            return Declared(first.bindings, is_sure=False)
        return first

    def _parts(self, of: Binding, member: str) -> list[Scope]:
        """Returns the bodies of a class that can declare `member`."""
        file, rules = of.scope.file, of.scope.file.rules

        def search() -> list[Scope]:
            found = [of.inner] if of.inner else []
            named = (
                self._files.matching(rules.declares, of.name, rules.family)
                if of.name and rules.declares
                else []
            )
            for document in dict.fromkeys([file.document, *named]):
                is_near = dirname(document.path) == dirname(file.document.path)
                if member in document.text and (is_near or not rules.folder_is_package):
                    found += filter(is_part, self._files.facts(document).scopes)
            return found

        def is_part(scope: Scope) -> bool:
            if isinstance(scope.extends, Name) and scope.extends.text == of.name:
                owner = self.class_of(scope)
            else:
                owner = scope.owner if scope.is_class else None
            return bool(owner and scope is not of.inner and of.name and is_same(owner, of))

        return self._once(("parts", of, member), search, [of.inner] if of.inner else [])

    # Values

    def _content(self, found: Value) -> Value:
        """Returns what the declared thing holds: for a variable, its value."""
        if not isinstance(found, Declared):
            return found
        bindings = found.bindings
        if not found.is_sure or not all(is_same(bindings[0], other) for other in bindings):
            return Atom.UNKNOWN
        if any(b.is_getter and b.is_function for b in bindings):
            return self._returned(bindings)
        if all(b.inner and b.value is None and b.kind != "property" for b in bindings):
            return found
        return self._once(("content", bindings), lambda: self._held(bindings), _UNKNOWN)

    def _held(self, bindings: Sequence[Binding]) -> Value:
        variables = [b for b in bindings if not b.is_function]
        if typed := [(b.scope.file, b.type) for b in variables if b.type]:
            return agreed(self._instance(*pair) for pair in typed)
        assigned = [b for b in bindings if b.value is not Atom.NOTHING]
        return agreed(
            Declared((b,)) if b.is_class else self.value(b.scope.file, b.value or Atom.UNKNOWN)
            for b in assigned
        )

    def _instance(self, file: FileFacts, type_: Expression) -> Value:
        """Returns a value of the type that an expression names."""
        found = self.value(file, type_)
        if isinstance(found, Declared) and (of := first_type(found.bindings)) and of.inner:
            return Instance(of) if of.is_class or of.kind in ("type", "function") else Atom.UNKNOWN
        if isinstance(found, Container | Instance):
            return found
        # A library's type can be an interface that one of the folder's classes implements.
        names = [type_, type_.receiver] if isinstance(type_, Name) else []
        is_plain = type_ is Atom.FOREIGN or any(
            isinstance(name, Name) and name.text in file.rules.builtins for name in names
        )
        return Atom.FOREIGN if is_plain else Atom.UNKNOWN

    def _result(self, file: FileFacts, callee: Expression) -> Value:
        found = self.value(file, callee)
        if isinstance(found, Instance):
            return found if found.is_super else Atom.UNKNOWN
        if isinstance(found, Declared) and all(b.is_function for b in found.bindings):
            return self._returned(found.bindings)
        return self._instance(file, callee)

    def _returned(self, functions: Sequence[Binding]) -> Value:
        typed = [(b.scope.file, b.type) for b in functions if b.type]
        returned = (self._instance(*pair) for pair in typed)
        return self._once(("returns", tuple(functions)), lambda: agreed(returned), _UNKNOWN)
