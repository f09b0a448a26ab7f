"""Finds the source file that a manifest means by a path, a module, a class or a command."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from explainer.corpus.document import Document
from explainer.evidence.quotes import Citation
from explainer.tasks.structure.cited import cite, folder_of, in_code, opening
from explainer.tasks.structure.project import Project, is_side, stack_of

_WORD = re.compile(r"(?<![\w./:=@$-])[\w./][\w./@-]*(?::\w+)?")
_SETTINGS_FILE = re.compile(
    r"""(?<![\w-])(?:-[cCr]|--config|--require|--import)[ ",]{1,4}[^\s"]+"""
)
_HANDS_OVER = re.compile(
    r"""\A.{0,480}(?:require\(|from )['"]\./dist/|Gem\.bin_path\(|rails/commands""", re.DOTALL
)
_DEFINES = r"^ {0,4}(?:[a-z]{1,9} ){0,3}(?:class|struct|type|func) {name}\b(?!;)"
_JS_SUFFIXES = (".ts", ".tsx", ".mts", ".js", ".mjs", ".cjs", ".jsx")
_BUILT = ("dist", "build", "out")
_MOST_WORDS = 20


class Targets:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for document in project.sources:
            self._by_name[document.name].append(document.path)

    def find(self, text: str, folder: str) -> Citation | None:
        """Cites the first source file in `folder` that a word of `text` names."""
        words = _WORD.findall(_SETTINGS_FILE.sub("", text))[:_MOST_WORDS]
        for place, word in enumerate(words):
            name, _, symbol = word.partition(":")
            # In a command, a bare word is a program or a subcommand, unless Python runs it.
            may_be_module = bool(symbol) or len(words) == 1 or "." in name
            may_be_module |= place > 0 and words[place - 1].startswith("python")
            paths = [*self._as_path(name, folder)] if may_be_module or "/" in name else []
            paths += self._as_module(name, folder, bool(symbol)) if may_be_module else []
            for path in paths:
                document = self._project.corpus.documents.get(path)
                is_source = self._project.roles.get(path) == "source"
                if document and is_source and not _is_launcher(document):
                    return _definition(document, symbol or name.rpartition(".")[2])
        return None

    def definition(self, name: str, folder: str) -> Citation | None:
        """Cites the one type called `name` that is nearest the top, or such a function in Go."""
        source = _DEFINES.replace("{name}", re.escape(name))
        found = (
            cite(document, match)
            for document in self._project.sources
            if name in document.text
            and document.path.startswith(folder)
            and not is_side(document.path)
            if document.suffix != ".go" or _is_go_library(document, folder)
            for match in islice(in_code(document, source), 1)
        )
        places = list(islice(found, 2))
        is_clear = len({at.path.count("/") for at in places}) == len(places)
        return places[0] if places and is_clear else None

    def _as_path(self, name: str, folder: str) -> Iterator[str]:
        """dist/cjs/index.js is built from src/index.ts, and /app/run.py is copied from run.py."""
        path = posixpath.normpath(name if name[0] == "/" else folder + name).removeprefix(folder)
        steps = re.sub(r"(?:\.(?:min|esm?|cjs|umd|d))*\.[cm]?[jt]s$", "", path).split("/")
        tails = ["/".join(steps[n:]) for n in range(len(steps))]
        stems = [*(tails if name[0] == "/" else tails[:1]), *(f"src/{tail}" for tail in tails)]
        stems += [*tails[1:], *(f"server/{t}" for t in tails[1:])] if steps[0] in _BUILT else []
        for stem in stems:
            yield from (folder + stem + suffix for suffix in ("", *_JS_SUFFIXES))
            yield from (f"{folder}{stem}/index{suffix}" for suffix in _JS_SUFFIXES)
        if "/" in name:
            yield from self._ending(path, folder)

    def _as_module(self, name: str, folder: str, has_symbol: bool) -> Iterator[str]:
        path = name.strip(".").replace(".", "/")
        inner = "/__init__.py" if has_symbol else "/__main__.py"
        for ending in (".py", inner, ".kt", ".java", ".scala", ".cs", ".php"):
            yield from self._ending(path + ending, folder)
        yield from self._ending(path.removesuffix("Kt") + ".kt", folder)

    def _ending(self, ending: str, folder: str) -> Iterator[str]:
        namesakes = self._by_name.get(ending.rpartition("/")[2], ())
        return (p for p in namesakes if p.startswith(folder) and f"/{p}".endswith(f"/{ending}"))


def _is_go_library(document: Document, folder: str) -> bool:
    return folder_of(document.path) == folder and "\npackage main\n" not in f"\n{document.text}"


def _is_launcher(document: Document) -> bool:
    """Says whether a file only hands over to something that is built or installed."""
    return stack_of(document) == "Shell" or bool(_HANDS_OVER.search(document.text, 0, 1000))


def _definition(document: Document, name: str) -> Citation | None:
    source = (
        rf"^(?:(?:[a-z]{{1,9}} ){{0,3}}(?:def|class) {re.escape(name)}\b|{re.escape(name)} ?[=:])"
    )
    match = next(in_code(document, source), None)
    return cite(document, match) if match else opening(document)
