"""Names the things that an expression can stand for."""

from dataclasses import dataclass

from explainer.index.references.facts import Atom, Binding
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
