"""Finds the modules that a project's manifests declare, and which of them needs which."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from explainer.corpus.document import Corpus, Document
from explainer.index.imports import cargo, go, gradle
from explainer.index.imports.manifests import mapping, read_json, read_toml, read_xml
from explainer.index.imports.npm import Packages
from explainer.index.imports.paths import ancestors, closest, join, parent
from explainer.index.imports.python import declared_requirements
from explainer.index.roles import role_of

_BUILD_SCRIPTS = ("build.gradle.kts", "build.gradle")
_SETTINGS = ("settings.gradle.kts", "settings.gradle")
_GO_REQUIRED = re.compile(r"[ \t]*+(?:require[ \t]++)?(\S++)[ \t]++v\S++(?!.*(?:=>|// indirect))")
_GEM_NAME = re.compile(r"""(?:\.name\s*+=|Specification\.new)[\s(]*+["']([\w.-]++)""")
_GEM_REQUIRED = re.compile(r"""[ \t]*+\w++\.add_\w*dependency[\s(]*+["']([\w.-]++)""")
_PROJECT_FOLDER = re.compile(r"^\$\(MSBuild(?:ThisFile|Project)Directory\)/?")


@dataclass(frozen=True)
class Module:
    """A unit that a manifest declares, such as a Gradle project, an npm package or a crate."""

    folder: str
    """It has no closing `/`, and the top folder is the empty string."""
    manifest: str
    """The path of its own manifest, or of the settings file that lists it if it has none."""


class Need(NamedTuple):
    source: Module
    target: Module
    line: int
    """Where the manifest of `source` names `target`."""


class _Entry(NamedTuple):
    """What a manifest says: the key by which others need it, and each key that it needs."""

    module: Module
    key: str
    needs: Iterable[tuple[str, int]]


def declared(corpus: Corpus) -> tuple[list[Module], list[Need]]:
    """Returns the modules, those of fixtures too, and what each needs of the others."""
    manifests: dict[_Reader, list[Document]] = defaultdict(list)
    for _, document in sorted(corpus.documents.items()):
        ending = ".gradle" if document.name.endswith(".gradle.kts") else document.suffix
        if read := _READERS.get(document.name) or _READERS.get(ending):
            manifests[read].append(document)
    found, needs = [], []
    for read, documents in manifests.items():
        entries = list(read(documents, corpus))
        found += [entry.module for entry in entries]
        by_key: dict[str, dict[str, Module]] = defaultdict(dict)
        for module, key, _ in entries:
            by_key[key][module.manifest] = module
        for module, _, needed in entries:
            for key, line in needed:
                best = closest(list(by_key.get(key, ())), module.manifest)
                if len(best) == 1 and (target := by_key[key][best[0]]) != module:
                    needs.append(Need(module, target, line))
    return sorted(found, key=lambda module: (module.folder, module.manifest)), needs


def _gradle(documents: list[Document], corpus: Corpus) -> Iterator[_Entry]:
    scripts: dict[str, list[Document]] = defaultdict(list)
    builds = {parent(d.path): d for d in documents if d.name in _SETTINGS}
    projects: dict[str, tuple[str, str]] = {}  # folder: its build's folder, and its path there
    for top, settings in builds.items():
        projects[top] = top, ":"
        for path, folder in gradle.included(settings.text).items():
            if (folder := join(top, folder)) + "/" in corpus.folders:
                projects.setdefault(folder, (top, path))
    for document in documents:
        folder = parent(document.path)
        # Some builds name each script after its project.
        own = folder.rpartition("/")[2]
        if document.name in (*_BUILD_SCRIPTS, f"{own}.gradle", f"{own}.gradle.kts"):
            scripts[folder].append(document)
            # A settings file may compute its list, so a script that it does not name counts too.
            top = next((up for up in ancestors(document.path) if up in builds), folder)
            projects.setdefault(
                folder, (top, ":" + folder[len(top) :].strip("/").replace("/", ":"))
            )
    for folder, (top, path) in projects.items():
        script = scripts[folder][0] if scripts[folder] else builds[top]
        needs = [(f"{top}/{key}", line) for key, line in gradle.dependencies(script.text)]
        module = Module(folder, script.path)
        yield _Entry(module, f"{top}/{gradle.key(path)}", needs if scripts[folder] else [])


def _maven(documents: list[Document], corpus: Corpus) -> Iterator[_Entry]:
    for document in documents:
        project = read_xml(document)
        if name := (project.findtext("artifactId") or "").strip():
            group = (
                project.findtext("groupId") or project.findtext("parent/groupId") or ""
            ).strip()
            needs = []
            for artifact in project.iterfind("dependencies/dependency/artifactId"):
                its_group = "".join(artifact.xpath("../groupId/text()")).strip()
                its_group = re.sub(r"\$\{(?:project\.)?(?:parent\.)?groupId\}", group, its_group)
                needs.append((f"{its_group}:{(artifact.text or '').strip()}", artifact.sourceline))
            yield _Entry(_module(document), f"{group}:{name}", needs)


def _dotnet(documents: list[Document], corpus: Corpus) -> Iterator[_Entry]:
    for document in documents:
        needs = []
        for reference in read_xml(document).iter("ProjectReference"):
            path = _PROJECT_FOLDER.sub("", reference.get("Include", "").replace("\\", "/"))
            needs.append((join(parent(document.path), path).lower(), reference.sourceline))
        yield _Entry(_module(document), document.path.lower(), needs)


def _npm(documents: list[Document], corpus: Corpus) -> Iterator[_Entry]:
    packages = Packages(corpus)
    for document in documents:
        folder = parent(document.path)
        needs = [
            (place, _line(document, rf'"{re.escape(other)}"\s*:\s*"{re.escape(version)}"'))
            for other, version, place in packages.local_dependencies(folder)
        ]
        yield _Entry(_module(document), folder, needs)


def _cargo(documents: list[Document], corpus: Corpus) -> Iterator[_Entry]:
    for folder, package in cargo.packages(corpus).items():
        document = corpus.documents[join(folder, "Cargo.toml")]
        needs = [
            (place, _line(document, rf"(?:^[ \t]*|dependencies\.){re.escape(name)}\s*[=.\]]"))
            for name, place in package.dependencies.items()
        ]
        yield _Entry(_module(document), folder, needs)


def _go(documents: list[Document], corpus: Corpus) -> Iterator[_Entry]:
    return _by_patterns(documents, go.MODULE, _GO_REQUIRED)


def _gems(documents: list[Document], corpus: Corpus) -> Iterator[_Entry]:
    return _by_patterns(documents, _GEM_NAME, _GEM_REQUIRED)


def _composer(documents: list[Document], corpus: Corpus) -> Iterator[_Entry]:
    for document in documents:
        manifest = read_json(document)
        needed = (*mapping(manifest, "require"), *mapping(manifest, "require-dev"))
        needs = [(other, _line(document, rf'"{re.escape(other)}"\s*:')) for other in needed]
        yield _Entry(_module(document), _key(document, _name(manifest)), needs)


def _python(documents: list[Document], corpus: Corpus) -> Iterator[_Entry]:
    for document in documents:
        manifest = read_toml(document)
        if name := _name(mapping(manifest, "project")) or _name(
            mapping(manifest, "tool", "poetry")
        ):
            needs = [
                (_normal(other), _line(document, rf"""(?:["']|^){re.escape(other)}(?![\w.-])"""))
                for other in declared_requirements(manifest)
            ]
            yield _Entry(_module(document), _key(document, _normal(name)), needs)


_Reader = Callable[[list[Document], Corpus], Iterator[_Entry]]
_READERS: dict[str, _Reader] = {
    ".csproj": _dotnet,
    ".fsproj": _dotnet,
    ".gemspec": _gems,
    ".gradle": _gradle,
    ".vbproj": _dotnet,
    "Cargo.toml": _cargo,
    "composer.json": _composer,
    "go.mod": _go,
    "package.json": _npm,
    "pom.xml": _maven,
    "pyproject.toml": _python,
}


def _by_patterns(
    documents: list[Document], name: re.Pattern[str], required: re.Pattern[str]
) -> Iterator[_Entry]:
    for document in documents:
        if own := name.search(document.text):
            lines = enumerate(map(required.match, document.lines), 1)
            needs = [(found[1], number) for number, found in lines if found]
            yield _Entry(_module(document), _key(document, own[1]), needs)


def _key(manifest: Document, name: str) -> str:
    """A fixture may bear a published package's name without standing in for it."""
    return "" if role_of(manifest) == "tests" else name


def _module(manifest: Document) -> Module:
    return Module(parent(manifest.path), manifest.path)


def _name(manifest: dict[str, object]) -> str:
    return name if isinstance(name := manifest.get("name"), str) else ""


def _normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def _line(document: Document, pattern: str) -> int:
    found = re.search(pattern, document.text, re.MULTILINE)
    return document.text.count("\n", 0, found.start()) + 1 if found else 1
