"""Chooses the commands that build, test and run a project. It runs none of them."""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal, get_args

from explainer.corpus.document import Document
from explainer.evidence.quotes import Citation
from explainer.runtime.resources import table
from explainer.tasks.structure.cited import cite, folders_above, named, pattern, plain_name
from explainer.tasks.structure.entries import Entry
from explainer.tasks.structure.project import Project, is_side, stack_of
from explainer.tasks.structure.shell import Said, said

Kind = Literal["run", "build", "test"]
Rule = dict[str, Any]

_MOST = 3  # of one kind
_MOST_PACKAGES = 30
_LONGEST = 90
_MOST_WORDS_PREFERRED = 5


@dataclass(frozen=True)
class Command:
    kind: Kind
    text: str
    folder: str
    """Where to run it: "" for the top."""
    citation: Citation


@dataclass(frozen=True)
class _Candidate:
    command: Command
    stack: str | None
    source: int
    """0 for a guide, 1 for CI, 2 for what a manifest implies, 3 for what an entry point does."""
    is_narrow: bool = False


def commands(project: Project, entries: Sequence[Entry]) -> list[Command]:
    """Returns the best command of each kind for each of the project's main stacks."""
    shown = list(said(project))
    banned = {line.command for line in shown if line.warned_against}
    distinct = {(line.command, line.folder): line for line in reversed(shown)}
    lines = [line for line in shown if distinct[line.command, line.folder] is line]
    programs = [entry for entry in entries if entry.kind != "library"]
    given_options = set(_stacks_given_options(project, lines) if programs else ())
    chosen: list[Command] = []
    for kind in get_args(Kind):
        written = list(_from_lines(project, kind, lines))
        found = [*written, *_from_manifests(project, kind)]
        if kind == "run":
            found = [c for c in found if _starts_one_of(c, programs)]
            found += _from_entry(project, entries[0], lines) if entries else []
        if kind == "test":
            found = [c for c in found if c.source < 2 or _has_tests(project, c, entries)]
        if kind != "test" or written:
            found = [c for c in found if c.source < 2 or c.stack not in given_options]
        chosen += _best(project, [c for c in found if c.command.text not in banned], entries)
    return chosen


def _stacks_given_options(project: Project, lines: Sequence[Said]) -> Iterator[str]:
    """Yields the stacks whose tool the project mostly runs with an option that it may need."""
    texts = [line.command for line in lines]
    texts += (line for makefile in named(project.corpus, "[Mm]akefile") for line in makefile.lines)
    for stack, rule in table("structure/commands")["options"].items():
        given = [rule["option"] in text for text in filter(pattern(rule["tool"]).search, texts)]
        if 2 * sum(given) > len(given):
            yield stack


def _from_entry(project: Project, entry: Entry, lines: Sequence[Said]) -> Iterator[_Candidate]:
    """A command that a package installs is the way to run it only if a guide shows it."""
    if not entry.run:
        return
    name = entry.run.removeprefix("{python}")
    if " " in name or any(name in line.command.split()[:3] for line in lines if not line.by_ci):
        text = entry.run.replace("{python}", _tools(project, entry.package)["python"])
        folder = entry.package if " " in text else ""  # an installed command runs from anywhere
        yield _Candidate(Command("run", text, folder, entry.citations[-1]), entry.stack, 3)


def _starts_one_of(candidate: _Candidate, programs: Sequence[Entry]) -> bool:
    """A library's README shows how to run its reader's program, which is not in this folder."""
    return any(
        entry.package.startswith(candidate.command.folder)
        and candidate.stack in (None, entry.stack)
        and not (entry.kind == "command" and candidate.stack)
        for entry in programs
    )


def _has_tests(project: Project, candidate: _Candidate, entries: Sequence[Entry]) -> bool:
    """A build tool offers its test command whether or not anyone wrote a test."""
    rules, folder = table("structure/commands"), candidate.command.folder
    stack = candidate.stack or next((e.stack for e in entries[:1]), None)
    if stack in (None, *rules["tested_from_outside"]):
        return True
    in_source = rules["tests_in_source"].get(stack)
    tests = (p for p, role in project.roles.items() if role == "tests" and p.startswith(folder))
    sources = (d for d in project.by_stack.get(stack or "", ()) if d.path.startswith(folder))
    return any(
        stack_of(project.corpus.documents[path]) == stack
        or (not candidate.stack and project.package_of(path) == folder)  # make runs any language
        for path in tests
    ) or any(in_source and in_source in document.text for document in sources)


def _best(project: Project, found: list[_Candidate], entries: Sequence[Entry]) -> list[Command]:
    """Prefers a command for the whole project, then what people wrote, then the shortest."""
    code = project.code_in
    stacks = [entry.stack for entry in entries[:1]]
    stacks += [stack for stack, _ in code[""].most_common() if not project.is_minor(stack)]
    best: dict[str, tuple[tuple[object, ...], Command]] = {}
    for candidate in found:
        command = candidate.command
        own = [s for s in stacks if command.folder in code and code[command.folder][s]]
        stack = candidate.stack or next(iter(own), "")
        if stacks and stack not in own:
            continue
        is_main = any(entry.package == command.folder for entry in entries[:1])
        is_corner = bool(stacks) and 2 * code[command.folder][stack] < code[""][stack]
        if is_corner and not is_main:
            continue
        words = len(pattern(table("structure/commands")["prefix"]).sub("", command.text, 1).split())
        rank = (
            is_corner and command.kind != "run",
            candidate.is_narrow,
            words > _MOST_WORDS_PREFERRED,
            candidate.source,
            bool(re.search(r"(?:test|build)[:_-]\w", command.text)),
            bool(command.folder),
            words - ("run" in command.text.split()) if candidate.source < 2 else 0,
        )
        if stack not in best or rank < best[stack][0]:
            best[stack] = rank, command
    return [best[stack][1] for stack in dict.fromkeys(stacks or best) if stack in best][:_MOST]


def _from_lines(project: Project, kind: Kind, lines: Sequence[Said]) -> Iterator[_Candidate]:
    rules = table("structure/commands")
    recognised = [(rule, pattern(rule["said"])) for rule in rules[kind] if "said" in rule]
    for line in lines:
        if len(line.command) > _LONGEST or pattern(rules["incomplete"]).search(line.command):
            continue
        core = pattern(rules["prefix"]).sub("", line.command, count=1)
        if pattern(rules["other_purpose"]).search(core):
            continue
        for rule, said_pattern in recognised:
            if not (match := said_pattern.match(core)):
                continue
            folder = _folder_for(project, rule, match.groupdict(), line)
            if folder is not None:
                command = Command(kind, line.command, folder, Citation.of(line.document, line.line))
                is_special = line.by_ci and pattern(rules["special_ci"]).search(line.document.name)
                is_narrow = line.is_variant or bool(
                    is_special or pattern(rules["narrow"]).search(core)
                )
                yield _Candidate(command, rule.get("stack"), line.by_ci, is_narrow)
                break


def _folder_for(project: Project, rule: Rule, values: dict[str, str], line: Said) -> str | None:
    """Returns where the command can run: where its file says, or else in the only such package."""
    if _evidence(project, rule, values, line.folder):
        return line.folder
    if line.by_ci or line.folder:
        return None
    fitting = [p for p in _packages(project) if _evidence(project, rule, values, p)]
    return fitting[0] if len(fitting) == 1 else None


def _from_manifests(project: Project, kind: Kind) -> Iterator[_Candidate]:
    rules = table("structure/commands")
    for folder in _packages(project):
        tools = _tools(project, folder)
        for rule in (rule for rule in rules[kind] if "default" in rule):
            if found := _evidence(project, rule, {"name": rule.get("name", "")}, folder):
                document, match = found
                text = rule["default"].format(
                    file=shlex.quote(document.name), **tools, **match.groupdict()
                )
                yield _Candidate(
                    Command(kind, text, folder, cite(document, match)), rule.get("stack"), 2
                )


def _tools(project: Project, folder: str) -> dict[str, str]:
    """Names the package managers and wrappers that the files in or above `folder` call for."""
    found = {}
    for name, by_file in table("structure/commands")["tools"].items():
        called_for = (
            tool.replace("./", "../" * folder[len(above) :].count("/") or "./")
            for above in folders_above(folder)
            for file, tool in by_file.items()
            if project.has_file(above + file)
        )
        found[name] = next(called_for, by_file[""])
    return found


def _packages(project: Project) -> list[str]:
    return [folder for folder in islice(project.packages, _MOST_PACKAGES) if not is_side(folder)]


def _evidence(
    project: Project, rule: Rule, values: dict[str, str], folder: str
) -> tuple[Document, re.Match[str]] | None:
    """Finds the line of a manifest in `folder` that makes the rule's command possible."""
    line = rule["line"].replace("{name}", re.escape(values.get("name") or ""))
    line = line.replace("{starts}", table("structure/commands")["starts"])
    files = named(
        project.corpus, rule["file"].replace("{script}", values.get("script", "")), folder
    )
    # Of several solution files, the one with the project's name is the project's.
    for document in sorted(
        files, key=lambda d: plain_name(d.name.rpartition(".")[0]) not in project.names
    ):
        text = document.text
        if "unless" in rule and pattern(rule["unless"]).search(text):
            continue
        if pattern(rule.get("also", "")).search(text) and (match := pattern(line).search(text)):
            return document, match
    return None
