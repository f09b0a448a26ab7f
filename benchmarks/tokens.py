"""Token counts beside ctok's, an unofficial reconstruction of Claude's tokenizer.

`python -m benchmarks.tokens FOLDER ...` measures folders of your own.
"""

import json
import subprocess
import sys
from pathlib import Path

from benchmarks.bench import _install, node_modules, once, package, table
from explainer.corpus.load import load
from explainer.runtime.context import RunContext
from explainer.runtime.tokens import cautious, typical

COUNT = "import ctok, json, sys; print([ctok.token_count(t, '5.0') for t in json.load(sys.stdin)])"
MOST_FILES = 60


def install(folder):
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--ignore-requires-python",
        "--only-binary=:all:",
    ]
    _install(*pip, "--target", folder, "ctok==1.3.0")


def row(folder):
    texts = [
        d.text[:20_000] for d in load(folder, RunContext()).documents.values() if len(d.text) > 1000
    ]
    texts = texts[:: -(-len(texts) // MOST_FILES)]
    peer = {"PYTHONPATH": str(once("ctok==1.3.0", install))}
    counted = subprocess.check_output(
        [sys.executable, "-c", COUNT], input=json.dumps(texts), text=True, env=peer
    )
    counts = json.loads(counted)
    likely = [typical(text) / count for text, count in zip(texts, counts, strict=True)]
    safe = [cautious(text) / count for text, count in zip(texts, counts, strict=True)]
    whole = sum(map(typical, texts)) / sum(counts)
    return [
        folder.name,
        len(texts),
        f"{whole:.2f}",
        f"{min(likely):.2f} to {max(likely):.2f}",
        f"{min(safe):.2f}",
    ]


def main(*folders):
    folders = folders or [package("rich==14.0.0") / "rich", node_modules("rxjs@7.8.2") / "rxjs/src"]
    table(
        ["folder", "files", "estimate / ctok", "file by file", "least cautious count / ctok"],
        [row(Path(f)) for f in folders],
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
