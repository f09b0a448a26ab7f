"""Names the things that an expression can stand for, and compares and combines them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from explainer.index.references.facts import Atom, Binding, FileFacts, Name
from explainer.index.references.files import Module


@dataclass(frozen=True)
class Declared:
    """The declarations that a name leads to. As a value, it is a function or a class."""

    bindings: tuple[Binding, ...]
    is_sure: bool = True
    """It is false where something unseen, such as a library's base class, could come first."""


@dataclass(frozen=True)
class Instance:
    of: Binding
    is_super: bool = False


@dataclass(frozen=True)
class Container:
    element: "Value"


@dataclass(frozen=True)
class Namespace:
    """A qualified name that leads to no definition so far, with each thing it may be short for."""

    paths: tuple[tuple[str, ...], ...]
    is_exact: bool = False
    """It is written out in full, as in an import."""


Value = Declared | Instance | Container | Namespace | Module | Atom


def is_same(one: Binding, other: Binding) -> bool:
    """Says whether two declarations are of one thing: overloads, a prototype and its body, or the
    parts of a class."""
    a, b, file = one.symbol, other.symbol, one.scope.file
    if one is other or (one.scope is other.scope and one.name == other.name and not (a and b)):
        return True
    if not (a and b) or (a.name, a.is_static) != (b.name, b.is_static):
        return False
    rules = file.rules
    if one.is_extension and a.owner != b.owner:
        return False
    if rules.separate_methods and one.is_function != other.is_function:
        return False
    if file is other.scope.file:
        is_named = a.top_level or (a.owner and one.scope.is_class and other.scope.is_class)
        if one.scope is other.scope or (is_named and a.container == b.container):
            return True
    if not rules.open_classes or a.is_private or b.is_private:
        return False
    if one.is_class and other.is_class:
        return a.container == b.container
    # After `using namespace kiln`, the body of kiln::Oven::fire is written as Oven::fire.
    shared = min(len(a.container), len(b.container))
    is_suffix = shared and a.container[-shared:] == b.container[-shared:]
    is_prototype = a.body is None or b.body is None
    are_functions = one.is_function and other.is_function and "macro" not in (a.kind, b.kind)
    return bool(are_functions and is_prototype and (a.container == b.container or is_suffix))


def means_type(name: Name, file: FileFacts) -> bool:
    """After `new`, a name is a type's, except where a variable can hold a class."""
    return name.role == "type" or (name.role == "new" and file.rules.overloads)


def ends_before(binding: Binding, at: int) -> bool:
    """Says whether a definition or assignment is complete at an offset."""
    return (binding.inner.end if binding.inner else max(binding.visible, binding.at)) <= at


def fits(binding: Binding, name: Name, strictly: bool = False) -> bool:
    """Says whether a binding is of the sort that this use needs: a type, a function or a value."""
    if binding.forwards or name.role == "import":
        return True
    if name.role in ("type", "new"):
        is_callable = binding.kind == "function" and name.role == "new"
        is_typed = binding.type is not None or binding.is_function
        return binding.is_class or binding.kind in ("type", "module") or is_callable or not is_typed
    if strictly:
        is_either = binding.is_class or binding.is_getter  # a Java record's field has a method too
        return is_either or binding.is_function == (name.role == "call")
    return binding.kind not in ("interface", "type")


def is_on_side(binding: Binding, is_static: bool) -> bool:
    """Says whether a Ruby member can be reached from the class, or else from an instance."""
    return not (binding.is_function and binding.symbol) or binding.symbol.is_static == is_static


def first_type(bindings: Sequence[Binding]) -> Binding | None:
    """Returns the one type that the bindings declare, or None if they declare several things."""
    if not all(is_same(bindings[0], other) for other in bindings):
        return None
    return next((b for b in bindings if b.is_class), bindings[0])


def merged(values: Sequence[Value]) -> Value | None:
    """Combines the meanings of a name that is bound more than once."""
    declared = [value for value in values if isinstance(value, Declared)]
    if not declared:
        return next((v for v in values if v is not Atom.FOREIGN), values[0]) if values else None
    bindings = tuple(dict.fromkeys(b for value in declared for b in value.bindings))
    return Declared(bindings, len(declared) == len(values) and all(v.is_sure for v in declared))


def agreed(values: Iterator[Value]) -> Value:
    """Returns the value that all of them are, and stops at the first that differs."""
    first = next(values, Atom.UNKNOWN)
    return first if first is not Atom.UNKNOWN and all(v == first for v in values) else Atom.UNKNOWN
