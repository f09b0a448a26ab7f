"""Planted secrets that each screen misses, and what ours masks in Django, which has none."""

import json
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.bench import django, python_peer, report, run, table
from benchmarks.files import repomix
from explainer.corpus.load import load
from explainer.runtime.context import RunContext
from tests.corpus.planted import planted
from tests.harness import write_files


def main():
    cases = {f"{n}/{case[1]}": case for n, case in enumerate(planted(seed=1000))}
    scan = [
        python_peer("detect-secrets==1.5.0") / "detect-secrets",
        "scan",
        "--all-files",
        "--no-verify",
    ]
    with tempfile.TemporaryDirectory() as temporary:
        folder = write_files(
            Path(temporary), {path: case[2] + "\n" for path, case in cases.items()}
        )
        documents = load(folder, RunContext()).documents
        flagged = json.loads(run(scan, cwd=folder).output)["results"]
        packed = run([repomix(), folder, "--stdout"]).output
    total, ours, theirs, packer = Counter(), Counter(), Counter(), Counter()
    for path, (kind, _, _, value) in cases.items():
        total[kind] += 1
        ours[kind] += value in documents[path].text
        theirs[kind] += path not in flagged
        packer[kind] += f'<file path="{path}">' in packed
    table(
        ["kind", "planted", "explainer misses", "detect-secrets 1.5.0", "repomix 1.14.0"],
        [[kind, total[kind], ours[kind], theirs[kind], packer[kind]] for kind in total],
    )
    files = report("files", django())["coverage"]["files"]
    masked = [file["path"] for file in files if "masked" in (file["reason"] or "")]
    print(f"Files of Django with a masked value: {len(masked)} {masked}\n")
