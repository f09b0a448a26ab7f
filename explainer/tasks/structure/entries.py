"""Where the program starts or, for a library, where its public names are."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from explainer.corpus.document import Corpus, Document
from explainer.evidence.quotes import Citation
from explainer.index.roles import Role
from explainer.runtime.resources import table
from explainer.tasks.structure.cited import cite, named, opening

_MOST = 4
_MOST_DECLARED = 200  # read from one manifest, as each costs a search of the sources
_SCRIPT_SECTION = re.compile(
    r"^\[(?:project\.(?:gui-)?scripts|tool\.poetry\.scripts)\]|console_scripts", re.M
)
_SCRIPT = re.compile(r"""([\w.-]{1,80})["']? ?= ?["']?([\w.]{1,200}):(\w{1,80})""")
_JS_FIELD = re.compile(r'"(bin|main|module)":\s*(?:\{\s*"([^"]{1,80})":\s*)?"([^"]{1,200})"')
_JS_SUFFIXES = (".ts", ".tsx", ".js", ".mjs", ".cjs", ".jsx")
_LIBRARY_FILES = ("__init__.py", "lib.rs", "index.ts", "index.js", "doc.go", "package-info.java")


class Entry(NamedTuple):
    what: str
    citations: list[Citation]
    """The code first, then the manifest that names it."""


def entry_points(corpus: Corpus, roles: Mapping[str, Role]) -> list[Entry]:
    sources = [corpus.documents[path] for path, role in roles.items() if role == "source"]
    sources.sort(key=lambda document: document.path.count("/"))
    side = set(table("structure")["side_folders"])
    central = [
        d for d in sources if side.isdisjoint(d.path.split("/")[:-1]) and d.name != "build.rs"
    ]
    found = [*_python_scripts(corpus, sources), *_node_fields(corpus)]
    found += _mains(central, declared=bool(found))
    found = found or list(_launchers(corpus))
    if not found:
        roots = [d for d in central if d.name in _LIBRARY_FILES and d.text.strip()]
        roots = [d for d in roots if d.path.count("/") == roots[0].path.count("/")]
        found = [Entry("library", [at]) for document in roots if (at := opening(document))]
    by_file: dict[str, Entry] = {}
    for entry in found or _mains(sources, declared=False):
        by_file.setdefault(entry.citations[0].path, entry)
    return list(by_file.values())[:_MOST]


def _python_scripts(corpus: Corpus, sources: list[Document]) -> Iterator[Entry]:
    for pattern in ("pyproject.toml", "setup.cfg", "setup.py", "*.dist-info/entry_points.txt"):
        for manifest in named(corpus, pattern):
            if not (section := _SCRIPT_SECTION.search(manifest.text)):
                continue
            end = manifest.text.find("\n[", section.end())
            scripts = _SCRIPT.finditer(manifest.text, section.end(), end if end > 0 else 1 << 30)
            for script in islice(scripts, _MOST_DECLARED):
                module = "/" + script[2].replace(".", "/")
                endings = (module + ".py", module + "/__init__.py")
                file = next((d for d in sources if f"/{d.path}".endswith(endings)), None)
                code = file and re.search(rf"^(?:(?:async )?def )?{script[3]}\b", file.text, re.M)
                at = (cite(file, code) if code else opening(file)) if file else None
                yield Entry(f"command {script[1]}", ([at] if at else []) + [cite(manifest, script)])


def _node_fields(corpus: Corpus) -> Iterator[Entry]:
    for pattern in ("package.json", "packages/*/package.json", "apps/*/package.json"):
        for manifest in named(corpus, pattern):
            folder = manifest.path.removesuffix("package.json")
            fields = islice(_JS_FIELD.finditer(manifest.text), _MOST_DECLARED)
            for field in sorted(fields, key=lambda match: match[1]):
                file = _source_of(corpus, folder, field[3].removeprefix("./"))
                if file and (at := opening(file)):
                    what = f"command {field[2] or ''}".strip() if field[1] == "bin" else "library"
                    yield Entry(what, [at, cite(manifest, field)])


def _source_of(corpus: Corpus, folder: str, built: str) -> Document | None:
    """dist/cjs/index.js is built from src/index.ts."""
    steps = re.sub(r"\.[cm]?[jt]s$", "", built).split("/")
    stems = ["/".join(steps), *("/".join(["src", *steps[n:]]) for n in range(len(steps)))]
    paths = (folder + stem + suffix for stem in stems for suffix in ("", *_JS_SUFFIXES))
    return next(filter(None, map(corpus.documents.get, paths)), None)


def _mains(sources: list[Document], declared: bool) -> list[Entry]:
    rules = table("structure")["mains"]
    patterns = {suffix: re.compile(r["line"], re.M) for r in rules for suffix in r["suffixes"]}
    found = []
    for document in sources:
        stem = document.name.partition(".")[0].lower()
        obvious = stem in ("main", "__main__", "manage", "app", "cli", "server", "program")
        pattern = patterns.get(document.suffix)
        if pattern is None or (document.suffix == ".py" and declared and not obvious):
            continue  # many a module can also be run
        match = pattern.search(document.text) if "ain" in document.text or obvious else None
        at = cite(document, match) if match else stem == "__main__" and opening(document)
        if at:
            found.append((obvious, Entry("program", [at])))
    return [entry for obvious, entry in found if obvious] or [entry for _, entry in found]


def _launchers(corpus: Corpus) -> Iterator[Entry]:
    for rule in table("structure")["launchers"]:
        for document in named(corpus, rule["file"]):
            if match := re.search(rule["line"], document.text, re.MULTILINE):
                yield Entry(f"runs {match[1]}", [cite(document, match)])
