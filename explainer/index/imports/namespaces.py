"""Resolves Java, Kotlin and C# by the names that files declare.

An import of a whole package or namespace points only at the files whose names are then used.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from explainer.corpus.document import Corpus, Document
from explainer.index.imports.declarations import Declarations, Name, split
from explainer.index.imports.manifests import read_xml
from explainer.index.imports.mentions import mentions
from explainer.index.imports.paths import ancestors, parent
from explainer.index.imports.resolver import Import, Mention
from explainer.index.modules import Module, declared
from explainer.runtime.context import RunContext


class _Namespaces(ABC):
    languages: tuple[str, ...]
    manifests: tuple[str, ...]
    """The endings of the manifests whose modules hold these languages."""

    def __init__(self, corpus: Corpus, context: RunContext) -> None:
        self._declarations = Declarations(corpus, context, *self.languages)
        found, needs = declared(corpus)
        self._modules = {m.folder: m for m in found if m.manifest.endswith(self.manifests)}
        self._needs: dict[Module | None, set[Module | None]] = defaultdict(set)
        for need in needs:
            self._needs[need.source].add(need.target)
        self._module_of = cache(self._find_module)
        self._reachable = cache(self._find_reachable)

    def imports(self, document: Document) -> Iterator[Import]:
        found, source = mentions(document), document.path
        hidden = {each.text for each in found if each.kind == "hide"}
        hidden_values = {each.text for each in found if each.kind == "hide.value"}
        aliases: dict[str, Mention] = {}
        opened = [each for each in found if each.kind == "import.all"]
        for statement in found:
            if statement.kind in ("import", "import.all") and (name := _parts(statement.text)):
                if statement.kind == "import":
                    aliases[(statement.names or name)[-1]] = statement
                else:
                    name += ("*",)
                yield from self._imports(statement, self._holding((), name), source)
        for use in found:
            if use.kind == "use.member":
                yield from self._extension(use, opened, source)
            elif use.kind.startswith("use") and (name := _parts(use.text)):
                if name[0] in hidden or (use.kind == "use.value" and name[0] in hidden_values):
                    continue
                if alias := aliases.get(name[0]):
                    held = self._holding(_parts(alias.text), name[1:])
                    yield from self._imports(alias, held, source)
                else:
                    yield from self._used(use, name, opened, source)

    @abstractmethod
    def _places(
        self, use: Mention, opened: list[Mention], source: str
    ) -> Iterator[tuple[Name, Mention]]:
        """Yields each scope that a name is looked up in, with the mention that opens it."""

    @abstractmethod
    def _meant(self, files: list[str]) -> list[str]:
        """Chooses among equally near files that declare one name, or gives none if unsure."""

    def _used(self, use: Mention, name: Name, opened: list[Mention], source: str) -> list[Import]:
        spellings = [name]
        if use.kind == "use.attribute":
            spellings.insert(0, (*name[:-1], f"{name[-1]}Attribute"))
        for scope, reason in self._places(use, opened, source):
            for spelling in spellings:
                files, last = self._holding(scope, spelling)
                if reason is use and last == spelling[0]:
                    files = [file for file in files if self._sees(source, file, scope)]
                if files:
                    return self._imports(reason, (files, last), source)
        return []

    def _extension(self, use: Mention, opened: list[Mention], source: str) -> Iterator[Import]:
        """Takes a method for an extension only where the file itself imports its namespace."""
        for statement in opened:
            for name in (use.text, f"{use.text}<"):
                whole = (*_parts(statement.text), name)
                files = self._declarations.files(whole, "declare.extension")
                if len(files) == 1:
                    yield from self._imports(statement, (files, name), source)

    def _holding(self, scope: Name, name: Name) -> tuple[Sequence[str], str]:
        """Finds the files that declare a name, or the type around a nested type or a member."""
        for length, part in enumerate(name, 1):
            # The `data` of `app.data.Slot` is a package, even if `app` has a function of that name.
            is_package = part.islower() and length < len(name) and (length > 1 or not scope)
            if not is_package and (files := self._declarations.files(scope + name[:length])):
                return files, part
        return (), ""

    def _imports(
        self, reason: Mention, held: tuple[Sequence[str], str], source: str
    ) -> list[Import]:
        files, name = held
        if not files or source in files:
            return []
        reach = self._reachable(self._module_of(source))
        needed = [file for file in files if self._module_of(file) in reach]
        files = self._declarations.visible(needed or files, source)
        return [reason.to(file, name.rstrip("<")) for file in self._meant(files)]

    def _sees(self, source: str, file: str, scope: Name) -> bool:
        """Says whether a bare name in `source`, which no statement imports, can mean `file`'s."""
        return self._module_of(file) in self._reachable(self._module_of(source))

    def _find_module(self, path: str) -> Module | None:
        return next((self._modules[up] for up in ancestors(path) if up in self._modules), None)

    def _find_reachable(self, start: Module | None) -> set[Module | None]:
        """Returns a module, and all that it needs directly or through others."""
        reached, pending = {start}, [start]
        while pending:
            new = self._needs[pending.pop()] - reached
            reached |= new
            pending += new
        return reached


class JvmImports(_Namespaces):
    languages = ("Java", "Kotlin")
    manifests = (".gradle", ".gradle.kts", "pom.xml")

    def _places(
        self, use: Mention, opened: list[Mention], source: str
    ) -> Iterator[tuple[Name, Mention]]:
        yield split(*use.scope), use
        yield from ((split(statement.text), statement) for statement in opened)
        if "." in use.text:
            yield (), use

    def _meant(self, files: list[str]) -> list[str]:
        """A shared `expect` stands for its platforms. Choosing an overload would need types."""
        files = [file for file in files if "/commonMain/" in file] or files
        return files if len(files) == 1 else []

    def _sees(self, source: str, file: str, scope: Name) -> bool:
        """Files with no package see one another only within a folder."""
        return super()._sees(source, file, scope) if scope else parent(source) == parent(file)


class CSharpImports(_Namespaces):
    languages = ("C#",)
    manifests = ("proj",)

    def __init__(self, corpus: Corpus, context: RunContext) -> None:
        super().__init__(corpus, context)
        self._global: dict[Module | None, list[Name]] = defaultdict(list)  # `global using`
        for path, document in sorted(corpus.documents.items()):
            if document.suffix == ".cs" and "global using" in document.text:
                names = [m.text for m in mentions(document) if m.kind == "import.global"]
            elif document.suffix == ".csproj":
                names = [using.get("Include", "") for using in read_xml(document).iter("Using")]
            else:
                continue
            self._global[self._module_of(path)] += map(_parts, names)

    def _places(
        self, use: Mention, opened: list[Mention], source: str
    ) -> Iterator[tuple[Name, Mention]]:
        scope = () if use.text.startswith("global::") else split(*use.scope)
        yield from ((scope[:length], use) for length in range(len(scope), -1, -1))
        for statement in opened:  # inside a namespace, `using` may name one that is within it
            around = split(*statement.scope)
            for length in range(len(around), -1, -1):
                yield around[:length] + _parts(statement.text), statement
        yield from ((name, use) for name in self._global[self._module_of(source)])

    def _meant(self, files: list[str]) -> list[str]:
        """Within one project, they are the parts of a partial class."""
        return files if len(set(map(self._module_of, files))) == 1 else []


@lru_cache(maxsize=4096)
def _parts(written: str) -> Name:
    """Splits a name. A generic C# type keeps its `<`, and loses its arguments."""
    name, bracket, _ = written.removeprefix("global::").replace("`", "").partition("<")
    return split(name + bracket)
