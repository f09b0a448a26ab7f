"""Lays a codebase out on one screen."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from explainer.model.report import Claim, Source
from explainer.model.saved import Support
from explainer.render import wording
from explainer.render.blocks import Block, Diagram, Prose, Table
from explainer.render.diagram import Part
from explainer.render.text import count, some
from explainer.render.view import KindField, View
from explainer.tasks.structure.sections import StructureSections, Summary, drawn

_ABOUT_LENGTH = 90
_PATH_LENGTH = 30
_USES_SHOWN = 3
_ROUTE_FILES_SHOWN = 4
_ROUTES_SHOWN = 3
_COMMANDS_SHOWN = 8
_ROWS_SHOWN = {"entry": 5, "cycle": 3, "stale": 5}
_BY_THE_AGENT = {
    "overview": "Overview",
    "role": "What the parts are for",
    "flow": "How a request moves",
}
_BY_CODE = ("project", "entry", "part", "run", "build", "test", "route", "read", "cycle", "stale")

Row = list[str | int | Source]
Kinds = Mapping[object, list[Claim]]


class StructureView(View[StructureSections]):
    section_types, field_types = StructureSections, KindField

    def body(self) -> list[Block]:
        if "parts" not in self.sections or "summary" not in self.sections:
            return super().body()
        summary, parts = self.sections["summary"], self.sections["parts"]
        kinds: dict[object, list[Claim]] = defaultdict(list)
        for claim in self.report.claims:
            kind = claim.fields.get("kind")
            kinds[kind if kind in (*_BY_CODE, *_BY_THE_AGENT) else "overview"].append(claim)
        main_roles, opened = ("source", summary["main_role"]), _opened(parts)
        aside = set(summary.get("aside", ()))
        listed = [p for p in parts if p["role"] in main_roles and p["path"] not in aside]
        others = [p for p in parts if p["role"] not in main_roles or p["path"] in aside]
        in_cells = _agents_descriptions(kinds["role"], listed)
        kinds["role"] = [claim for claim in kinds["role"] if claim not in in_cells.values()]
        tables = [
            Table("", ["", "", ""], list(_head(kinds, summary))),
            _parts(listed, parts, kinds["part"], in_cells, self.support),
            _other_parts(others, opened, aside),
            Table("", ["", "", ""], list(_foot(kinds, summary))),
        ]
        boxes = drawn(parts, summary)
        diagram = [Diagram("Diagram", boxes)] if any(part["uses"] for part in boxes) else []
        told = (Prose(title, kinds[kind]) for kind, title in _BY_THE_AGENT.items() if kinds[kind])
        return [*(table for table in tables if table.rows), *diagram, *told]


def _head(kinds: Kinds, summary: Summary) -> Iterator[Row]:
    yield from _rows("About", kinds["project"], '"{text}"')
    yield ["Contents", _contents(summary), ""]
    yield from _rows("Start", kinds["entry"], "{what}", _ROWS_SHOWN["entry"])


def _foot(kinds: Kinds, summary: Summary) -> Iterator[Row]:
    for kind in ("run", "build", "test"):
        yield from _rows(kind.capitalize(), kinds[kind], "{command}")
    commands = [claim for claim in kinds["route"] if claim.fields.get("method") == "command"]
    yield from _routes([claim for claim in kinds["route"] if claim not in commands])
    if commands:
        names = list(dict.fromkeys(str(claim.fields.get("name")) for claim in commands))
        yield ["Subcommands", some(names, _COMMANDS_SHOWN), commands[0].sources[0]]
    for number, claim in enumerate(kinds["read"], 1):
        yield from _rows(f"Read {number}", [claim], "{why}")
    yield from _rows("Cycle", kinds["cycle"], "{text}", _ROWS_SHOWN["cycle"])
    yield from _rows("Stale", kinds["stale"], "{path} does not exist", _ROWS_SHOWN["stale"])
    scripts = {"Shell"}.difference(list(summary["languages"])[:1])  # nobody misses their graph
    if no_graph := [language for language in summary["no_graph"] if language not in scripts]:
        yield ["", f"No import graph for {some(no_graph)}.", ""]


def _rows(label: str, claims: list[Claim], form: str, most: int | None = None) -> Iterator[Row]:
    for claim in claims[:most]:
        values = defaultdict(str, claim.fields, text=claim.text.removeprefix("Import cycle: "))
        yield [label, form.format_map(values), claim.sources[0]]
    if most and len(claims) > most:
        yield [label, f"{len(claims) - most} more in the JSON report", ""]


def _routes(claims: list[Claim]) -> Iterator[Row]:
    by_file = defaultdict(list)
    for claim in claims:
        by_file[claim.sources[0].path].append(claim)
    files = list(by_file.values())
    for own in files[:_ROUTE_FILES_SHOWN]:
        labels = [f"{c.fields.get('method') or ''} {c.fields.get('name')}".strip() for c in own]
        yield ["Routes", some(labels, _ROUTES_SHOWN), own[0].sources[0]]
    if files:
        more = sum(map(len, files[_ROUTE_FILES_SHOWN:]))
        rest = f"{more} more in the JSON report. " if more else ""
        yield ["", f"{rest}Computed routes and prefixes from other files are not shown.", ""]


def _contents(summary: Summary) -> str:
    roles = ", ".join(f"{number:,} {role}" for role, number in summary["roles"].items())
    languages = ", ".join(list(summary["languages"])[:3])
    files = f"{count(sum(summary['roles'].values()), 'file')}: {roles}"
    return f"{languages}; {files}" if languages else files


def _agents_descriptions(claims: list[Claim], parts: list[Part]) -> dict[str, Claim]:
    """Picks the agent's first claim about each part that does not describe itself."""
    bare = {part["path"].rstrip("/"): part["path"] for part in parts if not part["says"]}
    found: dict[str, Claim] = {}
    for claim in claims:
        if path := bare.get(str(claim.fields.get("part")).rstrip("/")):
            found.setdefault(path, claim)
    return found


def _parts(
    listed: list[Part],
    parts: list[Part],
    claims: list[Claim],
    by_agent: dict[str, Claim],
    support: Mapping[str, Support],
) -> Table:
    sources = {str(claim.fields.get("path")): claim.sources[0] for claim in claims}
    names = {part["path"]: part["name"].removesuffix(".py") for part in parts}
    has_uses, opened = any(part["uses"] for part in listed), _opened(parts)
    table = Table("", ["part", "files", "about", "uses" * has_uses, ""])
    for part in listed:
        path, about = part["path"], "-"
        source: Source | str = sources.get(path, "")
        if part["says"]:
            about = f'"{_shortened(part["says"])}"'
        elif claim := by_agent.get(path):
            caveat = wording.caveat(claim, support.get(claim.id))
            about = f"{claim.text} [! {caveat}]" if caveat else claim.text
            source = claim.sources[0]
        elif defined := part.get("defines"):
            about = f"Defines {', '.join(defined)}"
        else:
            source = ""
        type_only = part.get("type_only", [])
        used = [names.get(to, to) + " (types)" * (to in type_only) for to in part["uses"]]
        more = f" +{len(used) - _USES_SHOWN}" if len(used) > _USES_SHOWN else ""
        uses = ", ".join(used[:_USES_SHOWN]) + more or "-" * has_uses
        label = _elided(path, part["name"]) + " (rest)" * (path in opened)
        table.rows.append([label, part["files"], about, uses, source])
    return table


def _other_parts(others: list[Part], opened: set[str], aside: set[str]) -> Table:
    by_label = defaultdict(list)
    for part in others:
        path = part["path"]
        label = "Other" if path in aside or part["role"] == "data" else part["role"].capitalize()
        by_label[label].append("the rest of " * (path in opened) + f"{path} ({part['files']:,})")
    labels = sorted(by_label, key=lambda label: label == "Other")
    return Table("", ["", ""], [[label, ", ".join(by_label[label])] for label in labels])


def _shortened(text: str) -> str:
    return text if len(text) <= _ABOUT_LENGTH else text[:_ABOUT_LENGTH].rsplit(" ", 1)[0] + "…"


def _opened(parts: list[Part]) -> set[str]:
    """Returns the folders from which some files went into parts of their own."""
    paths = (part["path"] if "/" in part["path"] else f"./{part['path']}" for part in parts)
    return {path[: at + 1] for path in paths for at, sign in enumerate(path[:-1]) if sign == "/"}


def _elided(path: str, name: str) -> str:
    steps = path.rstrip("/").split("/")
    if len(path) <= _PATH_LENGTH or len(steps) < name.count("/") + 4:
        return path
    return f"{steps[0]}/…/{name}" + "/" * path.endswith("/")
