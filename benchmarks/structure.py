"""Offline `structure` and `ask` on Django, beside aider's cold repo map."""

import shutil

from benchmarks.bench import EXPLAINER, copies, django, python_peer, race, run, table

QUESTION = "How does a view opt out of CSRF protection?"
# Its map alone, with no model: a token is taken to be four characters.
REPO_MAP = """
import pathlib, sys, types
from aider.io import InputOutput
from aider.repomap import RepoMap
root = pathlib.Path(sys.argv[1])
files = [str(path) for path in root.rglob("*") if path.is_file()]
model = types.SimpleNamespace(token_count=lambda text: len(text) // 4)
print(RepoMap(root=str(root), main_model=model, io=InputOutput(yes=True)).get_repo_map([], files))
"""


def cold_repo_map():
    folder = copies(django(), 1)  # it writes its cache there
    for cache in folder.glob(".aider*"):
        shutil.rmtree(cache)
    timing = run([python_peer("aider-chat==0.86.2") / "python", "-c", REPO_MAP, folder])
    assert "class " in timing.output
    return timing


def main():
    peer, *ours = race(
        cold_repo_map, [*EXPLAINER, "structure", django()], [*EXPLAINER, "ask", django(), QUESTION]
    )
    rows = [
        [name, timing, peer, f"{peer.seconds / timing.seconds:.1f}"]
        for name, timing in zip(("`structure`", "`ask`"), ours, strict=True)
    ]
    table(["command", "explainer", "aider 0.86.2", "times as fast"], rows)
