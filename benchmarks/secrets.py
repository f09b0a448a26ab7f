"""Secrets that each screen misses, and harmless text that it masks.

gitleaks has no package of its own on PyPI or npm, so it is taken from PATH.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.bench import django, python_peer, report, run, table
from explainer.corpus.load import load
from explainer.corpus.secrets import MASK
from explainer.runtime.context import RunContext
from tests.corpus.planted import planted, shapes, survives
from tests.harness import write_files

SEED = 1000


def main():
    gitleaks = shutil.which("gitleaks") or sys.exit("Put gitleaks on PATH to run this benchmark.")
    sets = {"planted secrets": [(name, text, [value]) for _, name, text, value in planted(SEED)]}
    for listing in ("first", "second", "third"):
        sets[f"{listing} set, secrets"] = list(shapes(f"{listing}-secret", SEED))
        sets[f"{listing} set, harmless"] = list(shapes(f"{listing}-harmless"))
    version = run([gitleaks, "version"]).output.strip()
    table(
        ["shapes", "count", "explainer is wrong", f"gitleaks {version}", "detect-secrets 1.5.0"],
        [[name, len(cases), *errors(cases, gitleaks)] for name, cases in sets.items()],
    )
    files = report("files", django())["coverage"]["files"]
    masked = [file["path"] for file in files if "masked" in (file["reason"] or "")]
    print(f"Files of Django with a masked value: {len(masked)} {masked}\n")


def errors(cases, gitleaks):
    """Counts the cases that each screen gets wrong. A peer is credited if it flags the file."""
    files = {f"{n}/{name}": text for n, (name, text, _) in enumerate(cases)}
    scan = [python_peer("detect-secrets==1.5.0") / "detect-secrets", "scan", "--all-files"]
    with tempfile.TemporaryDirectory() as temporary:
        folder = write_files(Path(temporary), files)
        documents = load(folder, RunContext(), html_as_source=True).documents
        leaks = run([gitleaks, "dir", ".", "-f", "json", "-r", "-"], cwd=folder, ok=(0, 1)).output
        detected = json.loads(run([*scan, "--no-verify"], cwd=folder).output)["results"]
    flagged = [{leak["File"] for leak in json.loads(leaks)}, detected]
    wrong = [0, 0, 0]
    for path, (_, _, values) in zip(files, cases, strict=True):
        screened = documents[path].text if path in documents else MASK  # withheld whole
        wrong[0] += any(survives(v, screened) for v in values) if values else MASK in screened
        for peer, paths in enumerate(flagged, 1):
            wrong[peer] += (path in paths) != bool(values)
    return [f"{count} ({count / len(cases):.0%})" for count in wrong]
