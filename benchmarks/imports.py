"""Import edges beside grimp on Django and dependency-cruiser on RxJS, and how their time grows."""

import json
import statistics
import time

from benchmarks.bench import ROUNDS, copies, django, node_modules, python_peer, run, table
from explainer.corpus.load import load
from explainer.index.graph import edges
from explainer.runtime.context import RunContext

_GRIMP = """
import grimp, json
graph = grimp.build_graph("django", cache_dir=None)
print(json.dumps({m: sorted(graph.find_modules_directly_imported_by(m)) for m in graph.modules}))
"""


def ours(folder):
    return {(edge.source, edge.target) for edge in edges(load(folder, RunContext()), RunContext())}


def grimp(folder):
    """The files that it reads, and its edges."""

    def file(module):
        path = module.replace(".", "/")
        return f"{path}/__init__.py" if (folder / path).is_dir() else f"{path}.py"

    command = [python_peer("grimp==3.21") / "python", "-c", _GRIMP]
    graph = json.loads(run(command, env={"PYTHONPATH": str(folder)}).output)
    return set(map(file, graph)), {(file(a), file(b)) for a in graph for b in graph[a]}


def cruiser(folder):
    tools = node_modules("dependency-cruiser@16.10.4", "typescript@5.8.3")
    options = ["--no-config", "--ts-pre-compilation-deps", "--output-type", "json"]
    modules = json.loads(run([tools / ".bin/depcruise", ".", *options], cwd=folder).output)[
        "modules"
    ]
    files = {m["source"] for m in modules if (folder / m["source"]).is_file()}
    return files, {(m["source"], d["resolved"]) for m in modules for d in m["dependencies"]}


def agreement(folder, peer):
    """Over the files inside `folder` that the peer reads."""
    files, expected = peer(folder)
    files = {file for file in files if not file.startswith("../")}
    expected, found = (
        {(a, b) for a, b in pairs if a != b and {a, b} <= files}
        for pairs in (expected, ours(folder))
    )
    both = len(expected & found)
    return [len(expected), len(found), f"{both / len(found):.4f}", f"{both / len(expected):.4f}"]


def speed(folder):
    corpus = load(folder, RunContext())
    seconds = []
    for _ in range(ROUNDS):
        started = time.perf_counter()
        found = edges(corpus, RunContext())
        seconds.append(time.perf_counter() - started)
    return [len(found), statistics.median(seconds)]


def main():
    rxjs = node_modules("rxjs@7.8.2") / "rxjs/src"
    table(
        ["input", "peer", "its edges", "ours", "precision", "recall"],
        [
            ["Django 5.2.4", "grimp 3.21", *agreement(django(), grimp)],
            ["RxJS 7.8.2", "dependency-cruiser 16.10.4", *agreement(rxjs, cruiser)],
        ],
    )
    table(
        ["input", "edges", "seconds, once read"],
        [["Django", *speed(django())], ["ten copies of it", *speed(copies(django(), 10))]],
    )
