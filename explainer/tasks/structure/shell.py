"""Collects the shell commands that a project's guides show and that its CI runs."""

import posixpath
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from explainer.corpus.document import Document
from explainer.runtime.resources import table
from explainer.tasks.structure.cited import named, pattern
from explainer.tasks.structure.project import Project

_MOST_PACKAGES = 30
_MOST_LINES = 3000  # of one file
_LONGEST_LINE = 1000
_PROMPT = re.compile(r"^\s*(?:(?:\(\w+\) )?[\w~/-]*[$%>❯] )?|\s+#.*|\s+$")
_INLINE = re.compile(r"`([^`]+)`")
_RUN = re.compile(r"(?i)\b(?:run|running|with|execute):? $")
_CI_KEY = re.compile(r"\s*(?:- )?(?:(?:run|script|command|cmd): )?")
_CI_FOLDER = re.compile(r"""working[-_]directory: ["']?([^\s"']+)""")
_CI_VARIANT = re.compile(r"\bif: .*\bmatrix\.|^\s*case .* in$|\b(?:i?[36]86|m32|32.?bits?)\b")
_CI_STEP = re.compile(r"\s*- \w[\w-]*:")


class Said(NamedTuple):
    """A line that may be a command. The rules of data/structure/commands.toml decide."""

    command: str
    folder: str
    """Where it is run, as far as its file says."""
    document: Document
    line: int
    by_ci: bool = False
    warned_against: bool = False
    is_variant: bool = False
    """CI runs it for only some of its platforms or settings."""


def said(project: Project) -> Iterator[Said]:
    rules, corpus = table("structure/commands"), project.corpus
    for package in islice(project.packages, _MOST_PACKAGES):
        for folder in rules["guide_folders"]:
            for document in sorted(
                named(corpus, "*", package + folder), key=lambda d: d.name[0] not in "Rr"
            ):
                is_index = folder.startswith("doc") and document.name.lower().startswith("readme")
                if pattern(rules["guides"]).fullmatch(document.name) and not is_index:
                    yield from _in_guide(project, document, package) if document.is_prose else ()
    for document in named(corpus, rules["ci_files"]):
        yield from _in_ci(project, document)


def _in_guide(project: Project, document: Document, home: str) -> Iterator[Said]:
    regions = (r for r in document.outline.regions if r.kind in ("fence", "indented"))
    code = {number for region in regions for number in range(region.start, region.end + 1)}
    headings = {heading.line for heading in document.outline.headings}
    warning = pattern(table("structure/commands")["warnings"])
    folder, before = home, ""
    for number, line in enumerate(document.lines[:_MOST_LINES], 1):
        if number in headings:
            folder = home
        if len(line) > _LONGEST_LINE:
            continue
        is_code = number in code or (line.startswith("  ") and document.kind != "markdown")
        if is_code or re.match(r" {4}[^`]*$", line):
            for command in _PROMPT.sub("", line).split(" && "):
                folder = _after(project, command, folder, home)
                yield Said(command, folder, document, number)
        elif document.outline.prose[number - 1]:
            for span in _INLINE.finditer(line):
                lead = " ".join(f"{before} {line[: span.start()].rstrip('`')}".split()) + " "
                inner = folder
                for command in _PROMPT.sub("", span[1]).split(" && "):
                    inner = _after(project, command, inner, home)
                    warned = bool(warning.search(lead[-300:]))
                    if " " in command or "/" in command or _RUN.search(lead):  # else a tool's name
                        yield Said(command, inner, document, number, warned_against=warned)
        before = line


def _in_ci(project: Project, document: Document) -> Iterator[Said]:
    """Reads line by line, since every CI service nests its steps in its own way."""
    steps: list[list[tuple[int, str]]] = [[]]
    default, defaults = "", [""]
    previous = ""
    for number, line in enumerate(document.lines[:_MOST_LINES], 1):
        line = line[:_LONGEST_LINE]
        if previous.strip() == "run:" and (given := _CI_FOLDER.search(line)):
            default = given[1]  # under `defaults`
        elif _CI_STEP.match(line) or line.strip() == "steps:":
            steps.append([])
            defaults.append(default)
        if not previous.rstrip().endswith(("\\", ": >", ": >-")):  # the rest of a long command
            steps[-1].append((number, line))
        previous = line
    for step, default in zip(steps, defaults, strict=True):
        given = next(filter(None, (_CI_FOLDER.search(line) for _, line in step)), None)
        folder = _after(project, f"cd {given[1] if given else default or '.'}", "", None)
        is_variant = any(_CI_VARIANT.search(line) for _, line in step)
        for number, line in step:
            text = _PROMPT.sub("", _CI_KEY.sub("", line, count=1))
            text = text[1:-1] if text[:1] in ("'", '"') and text[-1] == text[0] else text
            for command in text.split(" && "):
                folder = _after(project, command, folder, None)
                yield Said(command, folder, document, number, by_ci=True, is_variant=is_variant)


def _after(project: Project, command: str, folder: str, home: str | None) -> str:
    """Returns the working folder after `command`. In a guide, an unknown one is the new clone."""
    if not command.startswith("cd "):
        return folder
    wanted = command[3:].strip("\"' ")
    tried = [folder + wanted]
    if home is not None:
        tried += [home + wanted, wanted.partition("/")[2] or "?"]
    paths = [f"{posixpath.normpath(path)}/".removeprefix("./") for path in tried]
    unknown = paths[0] if home is None or "build" in wanted else home
    return next((path for path in paths if path in project.corpus.folders), unknown)
