"""Scores `decisions` against labelled minutes.

EXPLAINER_MINUTES names a folder with notes/ and labels.jsonl. A label has `path`, `start`, `end`,
`status`, and may have `also` (more spans) and `optional`. This runs the offline engine only. To
score the hosted model, make the report yourself, with your key:

    explainer decisions MINUTES/notes -o log.json
    python -m benchmarks.decisions MINUTES/labels.jsonl log.json

minutes/ has five model-labelled samples of public minutes, as a row for each file: its repository,
commit, path and labels. Put each file at NOTES/OWNER/NAME/PATH, make the report on NOTES, and name
the sample in place of labels.jsonl.
"""

import json
import os
import sys
from pathlib import Path

from benchmarks.bench import report, table


def gap(claim, label):
    """Lines between the two, where a source of over 12 lines is too vague to count."""
    nearest = float("inf")
    for source in claim["sources"]:
        if source["path"] == label["path"] and source["end"] < source["start"] + 12:
            for first, last in [[label["start"], label["end"]], *label.get("also", [])]:
                nearest = min(nearest, max(first - source["end"], source["start"] - last, 0))
    return nearest


def score(claims, labels):
    """Nearest pairs first, each claim and label once. An optional label excuses a claim."""
    pairs = [
        (distance, label.get("optional", False), c, n)
        for c, claim in enumerate(claims)
        for n, label in enumerate(labels)
        if (distance := gap(claim, label)) <= 1
    ]
    open_claims = set(range(len(claims)))
    wanted = {n for n, label in enumerate(labels) if not label.get("optional")}
    required, outcomes = len(wanted), []
    for _, optional, c, n in sorted(pairs):
        if c in open_claims and (optional or n in wanted):
            open_claims.remove(c)
            if not optional:
                wanted.remove(n)
                outcomes.append(claims[c]["outcome"] == labels[n]["status"])
    hits, false = len(outcomes), len(open_claims)
    f1 = 2 * hits / (hits + false + required)
    return [hits / max(1, hits + false), hits / required, f1, sum(outcomes) / max(1, hits)]


def read_labels(path):
    for row in map(json.loads, Path(path).read_text(encoding="utf-8").splitlines()):
        if "labels" in row:
            yield from ({"path": f"{row['repository']}/{row['path']}", **x} for x in row["labels"])
        else:
            yield row


def show(labels, made):
    rows = list(read_labels(labels))
    headers = ["engine", "precision", "recall", "F1", "outcome right"]
    table(headers, [[made["engine"], *score(made["claims"], rows)]])


def main():
    if folder := os.environ.get("EXPLAINER_MINUTES"):
        folder = Path(folder).resolve()
        show(folder / "labels.jsonl", report("decisions", folder / "notes"))
    else:
        print("Skipped: set EXPLAINER_MINUTES; see benchmarks/decisions.py.\n")


if __name__ == "__main__":
    show(sys.argv[1], json.loads(Path(sys.argv[2]).read_text(encoding="utf-8")))
