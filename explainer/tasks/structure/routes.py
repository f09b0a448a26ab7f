"""Finds the HTTP routes and the subcommands that source files declare through a framework."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePosixPath
from typing import Any

from explainer.corpus.document import Document
from explainer.evidence.quotes import Citation
from explainer.runtime.resources import table
from explainer.tasks.structure.cited import (
    cite,
    folder_of,
    in_code,
    line_at,
    opening,
    pattern,
    plain_name,
)
from explainer.tasks.structure.entries import Entry
from explainer.tasks.structure.project import Project, is_side

_UNKNOWN = "…"
_MOST_IN_FILE = 1000
_HOLDER_LINES = 100  # how far above a command its function may begin

Rule = dict[str, Any]


@dataclass(frozen=True)
class Route:
    """An HTTP route, or a command. A prefix that another file gives a route is not included."""

    name: str
    """The route's path, or the command's name."""
    method: str | None
    """An HTTP method, `resource`, `page` or `command`. None if the declaration gives none."""
    citation: Citation

    @property
    def label(self) -> str:
        return f"{self.method} {self.name}" if self.method else self.name


def routes(project: Project, entries: Sequence[Entry]) -> list[Route]:
    """Finds none in a library, whose routes are samples or belong to its user's program."""
    if entries and all(entry.kind == "library" for entry in entries):
        return []
    found: dict[tuple[str, str], Route] = {}
    for rule in table("structure/routes")["rules"]:
        attached = _attached(project, rule, entries) if "attach" in rule else set()
        for document in project.by_stack.get(rule["stack"], ()):
            if (
                (place := pattern(rule.get("path", "")).search(document.path))
                and any(word in document.text for word in rule.get("has", [""]))
                and not is_side(document.path)
                and not ("unless" in rule and pattern(rule["unless"]).search(document.text))
            ):
                for route in _in_file(document, rule, _groups(place)):
                    if "attach" not in rule or _holder(document, rule, route) in attached:
                        found.setdefault((document.path, route.label), route)
    starts = {entry.path for entry in entries}
    return [
        r for r in found.values() if r.method != "command" or _is_subcommand(r, project, starts)
    ]


def _attached(project: Project, rule: Rule, entries: Sequence[Entry]) -> set[tuple[str, str]]:
    """Collects what is added to the program's top command, as package names and names in them."""
    calls = [
        (document.path, match["added"])
        for document in project.by_stack.get(rule["stack"], ())
        if any(word in document.text for word in rule["has"])
        for match in in_code(document, rule["attach"])
        if "root" in match["to"].lower() or pattern(rule["top_file"]).search(document.path)
    ]
    homes = tuple(folder_of(entry.path) for entry in entries if entry.kind != "library")
    # A second top command further from the entry point serves something else, such as a shell.
    calls = [call for call in calls if call[0].startswith(homes)] or calls
    return {
        (package or PurePosixPath(path).parent.name, name)
        for path, added in calls
        for package, name in re.findall(r"(?:(\w+)\.)?(\w+)", added)
    }


def _holder(document: Document, rule: Rule, route: Route) -> tuple[str, str]:
    """Names the function or variable whose first command `route` is, and its package."""
    line = route.citation.line or 0
    before = "\n".join(document.lines[max(line - _HOLDER_LINES, 0) : line])
    holders = list(pattern(rule["holder"]).finditer(before))
    if not holders or before.count(rule["has"][0], holders[-1].start()) > 1:
        return "", ""
    return PurePosixPath(document.path).parent.name, _groups(holders[-1])["name"]


def _is_subcommand(route: Route, project: Project, starts: set[str]) -> bool:
    """Leaves out the program's own name, and the commands of a script that runs by itself."""
    document = project.corpus.documents[route.citation.path]
    is_script = document.path not in starts and "__main__" in document.name + document.text[-200:]
    return not is_script and plain_name(route.name) not in project.names


def _in_file(document: Document, rule: Rule, from_path: dict[str, str]) -> Iterator[Route]:
    if "route" in from_path:  # a folder in brackets groups pages, and is no part of their address
        from_path["route"] = re.sub(r"/\([^/]*\)", "", from_path["route"]).rstrip("/")
    if "line" not in rule:
        yield from (_route(from_path, [], at) for at in [opening(document)] if at)
        return
    end = len(document.text.partition("\n#[cfg(test)]\nmod ")[0])  # Rust's tests close the file
    declared = [
        m for m in islice(in_code(document, rule["line"]), _MOST_IN_FILE) if m.start() < end
    ]
    found = in_code(document, rule["prefix"]) if declared and "prefix" in rule else ()
    prefixes = [(match.start(), _groups(match)) for match in islice(found, _MOST_IN_FILE)]
    nesting = _nesting(document, rule["nested"]) if declared and "nested" in rule else {}
    for match in declared:
        groups = from_path | _groups(match)
        before = [prefix for start, prefix in prefixes if start < match.start()]
        steps = _prefixes(before, groups.get("owner"))
        steps += nesting.get(line_at(document, match.start()), ())
        steps += [_UNKNOWN] * ("computed" in groups)
        route = _route(groups, steps, cite(document, match))
        if route.name != _UNKNOWN and "[action]" not in route.name:  # a method's name goes there
            yield route


def _route(groups: dict[str, str], prefixes: list[str], citation: Citation) -> Route:
    if "command" in groups:
        return Route(" ".join([*prefixes, groups["command"]]), "command", citation)
    own = groups.get("route", "")
    steps = [step.strip("/") for step in (*prefixes, own) if step.strip("/")]
    path = "/" + "/".join(steps) + "/" * (own.endswith("/") and bool(steps))
    if _UNKNOWN in steps:
        path = path[path.rindex(_UNKNOWN) :]
    method = groups.get("method", "")
    method = table("structure/routes")["methods"].get(method.lower(), method.upper())
    return Route(path, method or None, citation)


def _prefixes(earlier: list[dict[str, str]], owner: str | None) -> list[str]:
    """Follows a router back through those that it was made from."""
    steps: list[str] = []
    for groups in reversed(earlier):
        if groups.get("owner") == owner:
            steps.insert(0, groups.get("route", _UNKNOWN))
            if not (owner := groups.get("parent")):
                break
    return steps


def _nesting(document: Document, opener: str) -> dict[int, tuple[str, ...]]:
    """Gives, for each line, the prefixes of the blocks that it is indented in."""
    found: dict[int, tuple[str, ...]] = {}
    around: list[tuple[int, tuple[str, ...]]] = []
    for number, line in enumerate(document.lines, 1):
        if not (text := line.lstrip()) or text.startswith(("#", "//")):
            continue
        indent = len(line) - len(text)
        # A chain of calls opens one block, though it goes on over lines of the same depth.
        while around and around[-1][0] >= indent + text.startswith(("->", "{", "])")):
            around.pop()
        found[number] = around[-1][1] if around else ()
        if match := pattern(opener).search(line):
            around.append((indent, (*found[number], _groups(match).get("route", _UNKNOWN))))
    return found


def _groups(match: re.Match[str]) -> dict[str, str]:
    named = sorted(match.groupdict().items(), reverse=True)
    return {name.removesuffix("2"): value for name, value in named if value is not None}
