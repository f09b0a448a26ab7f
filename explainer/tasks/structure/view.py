"""A codebase on one screen."""

from collections import defaultdict

from explainer.model.report import Claim, Source
from explainer.render.blocks import Block, Claims, Diagram, Table
from explainer.render.diagram import Part
from explainer.render.text import count, some
from explainer.render.view import KindField, View
from explainer.tasks.structure.sections import StructureSections, Summary

_SAYS_LENGTH = 72
_PATH_LENGTH = 26
_STALE_SHOWN = 5
_USES_SHOWN = 3
_BY_THE_AGENT = {
    "overview": "Overview",
    "role": "What the parts are for",
    "flow": "How a request moves",
}
_BY_CODE = ("project", "entry", "part", "build", "test", "read", "cycle", "stale")


class StructureView(View[StructureSections]):
    section_types, field_types = StructureSections, KindField

    def body(self) -> list[Block]:
        if "parts" not in self.sections or "summary" not in self.sections:
            return super().body()
        return _survey(self.report.claims, self.sections["summary"], self.sections["parts"])


def _survey(claims: list[Claim], summary: Summary, parts: list[Part]) -> list[Block]:
    kinds: dict[object, list[Claim]] = defaultdict(list)
    for claim in claims:
        kind = claim.fields.get("kind")
        kinds[kind if kind in (*_BY_CODE, *_BY_THE_AGENT) else "overview"].append(claim)
    head, foot = Table("", ["", "", ""]), Table("", ["", "", ""])

    def add(table: Table, label: str, claim: Claim, text: object) -> None:
        table.rows.append([label, str(text), claim.sources[0]])

    for claim in kinds["project"]:
        add(head, "SAYS", claim, f'"{claim.text}"')
    head.rows.append(["HOLDS", _holdings(summary), ""])
    for claim in kinds["entry"]:
        add(head, "START", claim, claim.fields.get("what"))
    for claim in kinds["build"] + kinds["test"]:
        add(foot, claim.fields["kind"].upper(), claim, claim.fields.get("command"))
    for number, claim in enumerate(kinds["read"], 1):
        add(foot, f"READ {number}", claim, claim.fields.get("why"))
    for claim in kinds["cycle"]:
        add(foot, "CYCLE", claim, claim.text)
    for claim in kinds["stale"][:_STALE_SHOWN]:
        add(foot, "STALE", claim, f"{claim.fields.get('path')} does not exist")
    if more := kinds["stale"][_STALE_SHOWN:]:
        foot.rows.append(["STALE", f"{len(more)} more are in the JSON report", ""])
    if no_graph := summary["no_graph"]:
        foot.rows.append(["", f"No import graph for {some(no_graph)}.", ""])
    told = (Claims(title, kinds[kind]) for kind, title in _BY_THE_AGENT.items() if kinds[kind])
    tables = [head, *_parts(parts, kinds["part"], summary["main_role"]), foot]
    drawn = [Diagram("Diagram", parts)] if any(part["uses"] for part in parts) else []
    return [*(table for table in tables if table.rows), *drawn, *told]


def _holdings(summary: Summary) -> str:
    roles = ", ".join(f"{number:,} {role}" for role, number in summary["roles"].items())
    languages = ", ".join(list(summary["languages"])[:3])
    files = f"{count(sum(summary['roles'].values()), 'file')}: {roles}"
    return f"{languages}; {files}" if languages else files


def _parts(parts: list[Part], claims: list[Claim], main_role: str) -> list[Table]:
    sources = {str(claim.fields.get("path")): claim.sources[0] for claim in claims}
    names = {part["path"]: part["name"] for part in parts}
    has_uses = any(part["uses"] for part in parts)
    table = Table("", ["part", "files", "says", "uses" * has_uses, ""])
    others = defaultdict(list)
    for part in parts:
        is_source = part["role"] == "source"
        if not is_source and part["role"] != main_role:
            others[part["role"]].append(f"{part['path']} ({part['files']:,})")
            continue
        says = "undescribed"
        source: Source | str = ""
        if part["says"]:
            says, source = f'"{_shortened(part["says"])}"', sources.get(part["path"], "")
        used = (
            [names.get(path, path).removesuffix(".py") for path in part["uses"]]
            if is_source
            else []
        )
        more = f" +{len(used) - _USES_SHOWN}" if len(used) > _USES_SHOWN else ""
        uses = " ".join(used[:_USES_SHOWN]) + more or "-" * (is_source and has_uses)
        table.rows.append([_elided(part["path"]), part["files"], says, uses, source])
    return [
        table,
        Table("", ["", ""], [[role.upper(), ", ".join(found)] for role, found in others.items()]),
    ]


def _shortened(text: str) -> str:
    return text if len(text) <= _SAYS_LENGTH else text[:_SAYS_LENGTH].rsplit(" ", 1)[0] + "…"


def _elided(path: str) -> str:
    steps = path.rstrip("/").split("/")
    if len(path) <= _PATH_LENGTH or len(steps) < 4:
        return path
    return f"{steps[0]}/…/{steps[-1]}" + "/" * path.endswith("/")
