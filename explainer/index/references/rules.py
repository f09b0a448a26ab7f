"""Holds what differs between languages in how a name is looked up."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from explainer.corpus.document import Document, per_document
from explainer.index.parsing import grammar_of
from explainer.runtime.resources import table


@dataclass(frozen=True, eq=False, kw_only=True)
class Rules:
    """One table of data/code/references.toml."""

    family: str
    """Languages of one family can use each other's definitions."""
    self: Sequence[str] = ()
    own_class: Sequence[str] = ()
    own_module: Sequence[str] = ()
    super: Sequence[str] = ()
    constructor: str | None = None
    """The name of a constructor, where it is not that of its class."""
    builtins: Sequence[str] = ()
    """Types, and functions that return them, whose members are never the folder's."""

    namespaces: bool = False
    """A definition is found by its qualified name, whichever file holds it."""
    folder_is_package: bool = False
    crates: bool = False
    """A path can begin with `crate`, `super`, or the name in a Cargo.toml."""
    indented: bool = False
    """Functions are written as in Python, and so can be found without parsing."""
    closed_files: bool = False
    """A name that the file neither declares nor imports is built in."""
    hoists: bool = False
    """A local variable hides other meanings in its whole scope, and not from its line on."""
    implicit_members: bool = False
    """A bare name can mean a member of the class around it."""
    class_body_is_scope: bool = False
    """A bare name can mean such a member, but not from within a method."""

    modules_are_classes: bool = False
    bare_calls: bool = False
    """A method is called by its name alone."""
    separate_methods: bool = False
    """A field and a method can share a name, and only a call means the method."""
    separate_functions: bool = False
    """The same holds for a bare name."""
    overloads: bool = False
    open_classes: bool = False
    """Several files can each declare a part of one class."""
    structural: bool = False
    """A type can implement an interface without naming it."""

    declares: str | None = None
    """A pattern that a line matches if it begins to add members to the class `{name}`."""
    declares_global: str = "{name}"
    """A pattern that a line matches if it defines `{name}` in a namespace."""
    defines: str = "{name}"
    """A pattern that a line matches if it defines a symbol called `{name}`."""
    reaches_out: str = "(?!)"
    """A pattern that a function's body matches if it declares or assigns something outside it.
    Where functions are `indented`, its group is the name that is declared."""
    shared_imports: str | None = None
    """A pattern whose group is a namespace that a whole project imports."""
    reexports: str = "(?!)"
    """A pattern that a file matches if it passes on names without spelling them."""
    entry_files: Sequence[str] = ()
    """The stems of the files that stand for their folder."""
    module_files: Sequence[str] = ()
    """Where the module at the path `{}` is written, if modules nest as folders do."""


@per_document
def rules_of(document: Document) -> Rules | None:
    entry = table("code/grammars").get(grammar_of(document) or "")
    return _rules(entry["rules"]) if entry else None


@cache
def _rules(name: str) -> Rules:
    return Rules(**{"family": name} | table("code/references")[name])
