"""Answers questions about the scopes around a name that need no other file."""

import sys

from explainer.index.references.facts import FileFacts, ModuleName, Name, Scope


def holder_of(function: Scope) -> Scope | None:
    """Returns the class or object that a function is a method of."""
    outer = function.parent
    if outer and not function.owner and outer.owner and outer.owner.kind == "method":
        return outer.owner.scope if outer.owner.scope.is_class else None
    return outer if outer and outer.is_class else None


def own_class(scope: Scope) -> Scope | None:
    """Returns the class or object that `self` or `this` belongs to."""
    for outer in scope.outwards():
        if outer.binds_self:
            return holder_of(outer)
        is_literal = outer.owner and not outer.owner.name and scope.file.rules.structural
        if outer.is_class and not is_literal:
            return outer
    return None


def is_class_side(scope: Scope) -> bool:
    """In Ruby, `self` is the class in the class's own body and in a class method."""
    owners = (outer.owner for outer in scope.outwards() if outer.owner)
    if not scope.file.rules.modules_are_classes or not (owner := next(owners, None)):
        return False
    return owner.is_class or bool(owner.symbol and owner.symbol.is_static)


def is_plain_variable(scope: Scope, word: str) -> bool:
    """Python's `self` and `cls` mean the class only as the first parameter of a method."""
    for outer in scope.outwards():
        if outer.parent and not outer.is_class and (bound := outer.bindings.get(word)):
            first = min(b.at for each in outer.bindings.values() for b in each)
            is_first_parameter = (
                outer.owner and outer.parent.is_class and first in (b.at for b in bound)
            )
            return not (bound[0].forwards or is_first_parameter)
    return False


def is_library_object(file: FileFacts, name: Name) -> bool:
    """Says whether Python imports the name as it would an object, such as Flask's `current_user`.

    Such an object can be, or can hold, an instance of one of the folder's classes.
    """
    if name.receiver or not (file.rules.indented and name.text.islower()):
        return False
    return any(
        isinstance(binding.value, Name)
        and isinstance(module := binding.value.receiver, ModuleName)
        and module.text.partition(".")[0] not in sys.stdlib_module_names
        for scope in file.scope_at(name.at).outwards()
        for binding in scope.bindings.get(name.text, ())
    )
