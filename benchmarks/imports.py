"""Import edges beside grimp, dependency-cruiser and gcc, and what finding them costs."""

import json
import re
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.bench import ROUNDS, copies, django, node_modules, python_peer, run, table
from explainer.corpus.load import load
from explainer.index import parsing
from explainer.index.graph import edges
from explainer.index.imports import python_lexer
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


def gcc(flags, folder):
    """Resolves each file's own includes, in every branch, in a copy whose other files are empty."""
    texts = {path: d.text for path, d in load(folder, RunContext()).documents.items()}
    sources = [path for path in texts if path.endswith((".c", ".cc", ".cpp", ".h", ".hpp"))]
    found = set()
    with tempfile.TemporaryDirectory() as name:
        copy = Path(name)
        for path in texts:
            (copy / path).parent.mkdir(parents=True, exist_ok=True)
            (copy / path).touch()
        command = ["gcc", "-xc", "-M", "-MG", "-nostdinc", *(f"-I{copy / flag}" for flag in flags)]
        for path in sources:
            lines = re.findall(r'^\s*#\s*include\s*["<].*?[">]', texts[path], re.MULTILINE)
            (copy / path).write_text("\n".join(lines))
            listed = run([*command, copy / path]).output.split()
            (copy / path).write_text("")
            headers = (Path(word).resolve() for word in listed if word.startswith(name))
            found |= {(path, str(header.relative_to(copy))) for header in headers}
    return set(sources), found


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
    seconds = []
    for _ in range(ROUNDS):
        corpus = load(folder, RunContext())  # a document keeps what was found in it
        started = time.perf_counter()
        found = edges(corpus, RunContext())
        seconds.append(time.perf_counter() - started)
    return [len(found), statistics.median(seconds)]


def lexer_and_parser(folder):
    """The processor time of Python's lexer, and of tree-sitter before any query is run."""
    texts = [d.text for d in load(folder, RunContext()).documents.values() if d.suffix == ".py"]
    seconds = []
    for read in (lambda t: list(python_lexer.statements(t)), lambda t: parsing.parse(t, "Python")):
        started = time.process_time()
        for text in texts:
            read(text)
        seconds.append(time.process_time() - started)
    return [*seconds, seconds[1] / seconds[0]]


def main():
    leveldb = node_modules("leveldown@6.1.1") / "leveldown/deps/leveldb/leveldb-1.20"
    rxjs = node_modules("rxjs@7.8.2") / "rxjs/src"
    table(
        ["input", "peer", "its edges", "ours", "precision", "recall"],
        [
            ["Django 5.2.4", "grimp 3.21", *agreement(django(), grimp)],
            ["RxJS 7.8.2", "dependency-cruiser 16.10.4", *agreement(rxjs, cruiser)],
            ["LevelDB 1.20", "gcc", *agreement(leveldb, partial(gcc, [".", "include"]))],
        ],
    )
    table(
        ["input", "edges", "seconds, once read"],
        [["Django", *speed(django())], ["ten copies of it", *speed(copies(django(), 10))]],
    )
    table(["input", "lexer", "parser", "ratio"], [["Django", *lexer_and_parser(django())]])
