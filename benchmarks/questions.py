"""`ask`'s ranking on SWE-QA's questions, with each weight taken away in turn."""

import json
import os
import sys
from dataclasses import replace
from pathlib import Path
from statistics import mean, median

from benchmarks.bench import ROUNDS, django, package, run, table
from explainer.corpus.load import load
from explainer.index.search import Weights, rank
from explainer.runtime.context import RunContext

TUNED_ON = ("flask", "sphinx")
ABLATIONS = {
    "all weights": {},
    "no passage score": {"passage": 0},
    "no file score": {"file": 0},
    "no definitions and headings": {"title": 0},
    "no paths": {"path": 0},
    "no demotion of tests and the like": {"background": 1},
    "no spreading over files": {"repeat": 1},
    "passage score alone": {"file": 0, "title": 0, "path": 0, "background": 1, "repeat": 1},
}
NO_DATA = """Skipped: set EXPLAINER_QUESTIONS to a file of JSON lines such as
  {"package": "flask==3.1.1", "question": "...", "files": ["flask/cli.py"]}
The questions are SWE-QA's (https://github.com/peng-weihan/SWE-QA-Bench, commit d7bf283) on Flask,
pytest, Sphinx and xarray, less those that name a file. `files` are the .py files that the
reference answer names, relative to the installed package."""
TIMED = """import pathlib, sys, time
from explainer.corpus.load import load
from explainer.runtime.context import RunContext
corpus = load(pathlib.Path(sys.argv[1]), RunContext())
started = time.perf_counter()
from explainer.index.search import rank
rank(corpus, "How does the migration autodetector decide that a field was renamed?", RunContext())
print(time.perf_counter() - started)"""


def reciprocal_rank(corpus, question, weights):
    """Of the first right file, among the distinct files of the first ten passages."""
    passages = rank(corpus, question["question"], RunContext(), 10, weights)
    files = dict.fromkeys(passage.path for passage in passages)
    return next((1 / n for n, path in enumerate(files, 1) if path in question["files"]), 0.0)


def row(name, questions, corpora, weights):
    ranks = {pin: [] for pin in corpora}
    for question in questions:
        pin = question["package"]
        ranks[pin].append(reciprocal_rank(corpora[pin], question, weights))
    every = [value for values in ranks.values() for value in values]
    held_out = [value for pin in ranks if not pin.startswith(TUNED_ON) for value in ranks[pin]]
    hits = [mean(value >= 1 / n for value in every) for n in (1, 5)]
    columns = (*hits, mean(every), mean(held_out or [float("nan")]), *map(mean, ranks.values()))
    return [name, *(f"{value:.3f}" for value in columns)]


def main():
    if not (path := os.environ.get("EXPLAINER_QUESTIONS")):
        print(NO_DATA)
        return
    questions = list(map(json.loads, Path(path).read_text(encoding="utf-8").splitlines()))
    pins = sorted({question["package"] for question in questions})
    corpora = {pin: load(package(pin), RunContext()) for pin in pins}
    print(f"{len(questions)} questions. The weights were tuned on {' and '.join(TUNED_ON)}.\n")
    table(
        ["ranking", "hit@1", "hit@5", "MRR@10", "held out", *pins],
        (
            row(name, questions, corpora, replace(Weights(), **changes))
            for name, changes in ABLATIONS.items()
        ),
    )
    times = [float(run([sys.executable, "-c", TIMED, django()]).output) for _ in range(ROUNDS)]
    print(f"One search of Django, with its imports: {median(times):.2f} s\n")
