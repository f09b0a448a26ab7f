"""`about`: calls beside jedi and TypeScript's compiler, and its speed beside code-review-graph."""

import json
import random
import shutil
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.bench import (
    EXPLAINER,
    WORK,
    copies,
    django,
    node_modules,
    once,
    package,
    python_peer,
    race,
    run,
    table,
)
from explainer.corpus.load import load
from explainer.index.references import CodeIndex
from explainer.index.roles import role_of
from explainer.runtime.context import RunContext

PEERS = Path(__file__).parent / "peers"
PYTHON = ["rich==14.0.0", "werkzeug==3.1.3", "scrapy==2.13.3"]
TYPESCRIPT = ["rxjs@7.8.2", "@tanstack/query-core@5.83.0", "mobx@6.13.7"]
NAMES_PER_HALF = 100
# A class, two files, a common helper, names with many definitions, and one that most files hold.
TIMED = [
    "Paginator",
    "django/utils/text.py",
    "django/core/exceptions.py",
    "django.urls.base.reverse",
    "Model.save",
    "QuerySet.filter",
    "QuerySet.get",
]


def jedi(folder):
    return [python_peer("jedi==0.19.2") / "python", PEERS / "jedi_calls.py", folder]


def compiler(folder):
    typescript = node_modules("typescript@5.8.3") / "typescript"
    return ["node", PEERS / "compiler_calls.js", typescript, folder]


def calls_by(peer, folder):
    """Returns [path, line, name, the [path, line, name] of each definition] for every call."""

    def ask(cache):
        (cache / "calls.json").write_text(run(peer(folder)).output)

    name = "-".join(["calls", *folder.relative_to(WORK).parts])
    return json.loads((once(name, ask) / "calls.json").read_text())


def place(definition):
    return definition.path, definition.symbol.line, definition.symbol.name


def sample(index, corpus, callers):
    """Returns functions that the peer sees called. Half share their name with another."""
    definitions = [
        found
        for document in corpus.documents.values()
        if role_of(document) == "source"
        for found in index.defined_in(document)
        if found.symbol.kind in ("function", "method") and found.symbol.name != "constructor"
    ]
    by_name = defaultdict(list)
    for found in definitions:
        by_name[found.symbol.name].append(found)
    halves, chance = ([], []), random.Random(15)
    for name, same in sorted(by_name.items()):
        groups = index.grouped(same)
        called = [g for g in groups if any(place(d) in callers for d in g)]
        if called and not name.startswith("__"):
            halves[len(groups) > 1].append(chance.choice(called))
    size = min(NAMES_PER_HALF, *map(len, halves))
    return [group for half in halves for group in chance.sample(half, size)]


def compare(folder, peer, show=lambda *fault: None):
    """A certain call is wrong if the peer takes it for another definition. Where the peer finds no
    definition at all, it is counted apart."""
    corpus = load(folder, RunContext())
    index, callers, settled = CodeIndex(corpus, RunContext()), defaultdict(set), set()
    for path, line, name, definitions in calls_by(peer, folder):
        settled.update([(path, line, name)] if definitions else [])
        for definition in definitions if path in corpus.documents else ():
            callers[tuple(definition)].add((path, line))
    counts = Counter()
    for group in sample(index, corpus, callers):
        expected = set().union(*(callers.get(place(d), ()) for d in group))
        uses = {(use.path, use.line): use for use in index.uses(group[0])}
        certain = {at for at, use in uses.items() if use.certain}
        calls = {at for at in certain if uses[at].kind == "call"}
        unknown = {p for p in calls - expected if (*p, group[0].symbol.name) not in settled}
        faults = {
            "missed": expected - uses.keys(),
            "wrong": calls - expected - unknown,
            "unknown": unknown,
            "unsure": (expected & uses.keys()) - certain,
        }
        counts.update(names=1, expected=len(expected), right=len(certain & expected))
        counts.update({fault: len(places) for fault, places in faults.items()})
        counts.update(possible=len(uses) - len(certain))
        show(corpus, group[0], faults)
    right, expected = counts["right"], counts["expected"]
    return [
        counts["names"],
        expected,
        f"{1 - counts['missed'] / expected:.3f}",
        f"{right / expected:.0%}",
        f"{right / (right + counts['wrong']):.3f}",
        f"{right / (right + counts['wrong'] + counts['unknown']):.3f}",
        counts["possible"],
    ]


def cold_graph_build():
    folder = copies(django(), 1)  # it writes its database there
    shutil.rmtree(folder / ".code-review-graph", ignore_errors=True)
    (folder / ".git").mkdir(exist_ok=True)
    try:
        program = python_peer("code-review-graph==2.3.9") / "code-review-graph"
        return run([program, "build", "--repo", folder])
    finally:
        for made in (".code-review-graph", ".git"):
            shutil.rmtree(folder / made, ignore_errors=True)


def accuracy():
    inputs = [(pin, package(pin), jedi) for pin in PYTHON]
    for pin in TYPESCRIPT:
        inputs.append((pin, node_modules(pin) / pin.rpartition("@")[0] / "src", compiler))
    headers = ["input", "names", "the peer's calls", "recall", "certain", "precision of certain"]
    table(
        [*headers, "with the peer's unknowns as wrong", "possible uses listed"],
        [[name, *compare(folder, peer)] for name, folder, peer in inputs],
    )


def speed():
    peer, *ours = race(cold_graph_build, *([*EXPLAINER, "about", django(), t] for t in TIMED))
    rows = [
        [f"`{target}`", timing, peer, f"{peer.seconds / timing.seconds:.1f}"]
        for target, timing in zip(TIMED, ours, strict=True)
    ]
    table(["target", "explainer", "code-review-graph 2.3.9's build", "times as fast"], rows)


def main():
    accuracy()
    speed()
