"""Writes the command reference and the JSON Schema from the code: python -m tests.reference"""

import json

import msgspec
import typer

from explainer.cli.commands import app
from explainer.model.report import ASIDE
from explainer.model.saved import SavedReport
from explainer.tasks import registry
from tests.harness import ROOT

PAGE = ROOT / "docs/commands.md"
SCHEMA = ROOT / "explainer/data/report.schema.json"
HEAD = """# Commands

<!-- Written by `python -m tests.reference`. -->

The report goes to standard output, and progress and notes to standard error.

| exit code | meaning |
| --- | --- |
| 0 | complete |
| 1 | `check`, or `terms` with `--strict` or `--baseline`, found something |
| 2 | bad usage or input |
| 3 | partial |
| 4 | the engine failed |
| 130 | interrupted |
"""


def table(options):
    rows = ["| option | default | |", "| --- | --- | --- |"]
    for option in options:
        default = option.show_default if isinstance(option.show_default, str) else ""
        usage = " ".join([", ".join(option.opts), option.metavar or ""]).strip().replace("|", "\\|")
        rows.append(f"| `{usage}` | {default} | {option.help} |")
    return "\n".join(rows)


def text():
    parts, shared = [HEAD.rstrip()], {}
    for name, command in typer.main.get_command(app).commands.items():
        arguments = [p.metavar for p in command.params if p.param_type_name == "argument"]
        options = [p for p in command.params if p.param_type_name == "option"]
        parts += [f"## `explainer {' '.join([name, *arguments])}`", command.help]
        if own := [option for option in options if not option.rich_help_panel]:
            parts.append(table(own))
        for option in (option for option in options if option.rich_help_panel):
            shared.setdefault(option.name, (option, []))[1].append(name)
    parts.append("## Shared options")
    groups = {}
    for option, commands in shared.values():
        groups.setdefault(", ".join(f"`{name}`" for name in commands), []).append(option)
    for commands, options in groups.items():
        parts += [f"For {commands}:", table(options)]
    return "\n\n".join(parts) + "\n"


def schema():
    views = {name: registry.view_type(name) for name in registry.NAMES}
    types = [kind for view in views.values() for kind in (view.section_types, view.field_types)]
    (_, *own), definitions = msgspec.json.schema_components([SavedReport, *types])
    by_task = [
        {
            "if": {"properties": {"task": {"const": name}}},
            "then": {"properties": {key: {"items": fields} for key in ("claims", *ASIDE)}},
        }
        for name, fields in zip(views, own[1::2], strict=True)
        if "$ref" in fields
    ]
    whole = definitions.pop("SavedReport")
    for sections in (kind for kind in own[::2] if "$ref" in kind):
        whole["properties"] |= definitions.pop(sections["$ref"].rpartition("/")[2])["properties"]
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    whole = head | whole | {"title": "explainer report, format 1", "allOf": by_task}
    lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in definitions.items())
    return json.dumps(whole, indent=1)[:-2] + ',\n "$defs": {\n' + ",\n".join(lines) + "\n }\n}\n"


if __name__ == "__main__":
    PAGE.write_text(text())
    SCHEMA.write_text(schema())
