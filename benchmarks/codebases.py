"""Offline `structure` on sets of real repositories, against labels.

Check each repository of codebases.toml out at its commit, as repositories/OWNER+NAME in the
benchmarks' folder. The reports are saved beside them, to be read line by line.
"""

import re
import sys
import tomllib
from pathlib import Path

from benchmarks.bench import EXPLAINER, WORK, run, table
from explainer import load_report

LABELS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def score(name, label):
    folder = WORK / "repositories" / name.replace("/", "+")
    if not folder.is_dir():
        sys.exit(f"Check {name} out at {label['commit']} in {folder}.")
    saved = folder.with_name(f"{folder.name}.json")
    saved.write_text(run([*EXPLAINER, "structure", folder, "--format", "json"]).output)
    report = load_report(saved)
    first = {claim.fields["kind"]: claim for claim in reversed(report.claims)}
    entry = first["entry"].sources[0].path if "entry" in first else "none"
    test = first["test"].fields["command"] if "test" in first else "none"
    arrows = report.details["diagram"].count("->|")
    right = [entry in label["entry"], bool(re.fullmatch(label["test"], test)), arrows > 0]
    found = (f"`{entry}`", f"`{test}`", arrows)
    cells = [f"{cell}{'' if ok else ' (wrong)'}" for cell, ok in zip(found, right, strict=True)]
    return [name, label["stack"], *cells], right


def main():
    for labels in LABELS.values():
        rows, marks = zip(*(score(name, label) for name, label in labels.items()), strict=True)
        totals = [f"{sum(column)} of {len(rows)}" for column in zip(*marks, strict=True)]
        headers = ["repository", "stack", "first entry point", "test command", "arrows"]
        table(headers, [*rows, ["right", "", *totals]])
