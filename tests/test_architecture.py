"""Imports go one way, and a new task needs only its package and its name in the registry."""

import ast
import json
import shutil

from tests.harness import ROOT, write_files

LAYERS = [
    "__main__",
    "__init__",
    "cli",
    "api mcp",
    "pipeline",
    "advice support",
    "tasks",
    "render",
    "agent",
    "workspace",
    "evidence",
    "index",
    "corpus",
    "model",
    "runtime",
    "errors version",
]
RANK = {name: rank for rank, names in enumerate(LAYERS) for name in names.split()}

TOY = {
    "__init__.py": """
from dataclasses import dataclass

@dataclass(frozen=True)
class Toy:
    word: str
    name = "toy"
""",
    "command.py": """
from explainer.tasks.command import Folder, Invocation, command
from explainer.tasks.toy import Toy

@command(". gate", agent=False)
def toy(path: Folder, word: str) -> Invocation:
    "Quote the lines that hold a word."
    return Invocation(path, Toy(word))
""",
    "task.py": """
from explainer.evidence.quotes import Citation
from explainer.tasks.base import Draft, Task

def survey(inquiry):
    draft = Draft(inquiry.corpus)
    for path, document in inquiry.corpus.documents.items():
        for line in document.text.splitlines():
            if inquiry.request.word in line:
                draft.add("line", line, "stated", Citation(path=path, quote=line))
    return draft

TASK = Task(survey=survey, offline=Draft.all_read, assemble=Draft.with_results)
""",
}


def imports():
    """(the importing file's top-level module or package, a name that it imports)"""
    for file in (ROOT / "explainer").rglob("*.py"):
        home = file.relative_to(ROOT / "explainer").parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = getattr(node, "module", None)
                yield from ((home, f"{module}.{a.name}" if module else a.name) for a in node.names)


def test_a_layer_imports_only_from_those_below():
    ours = {(home, name.split(".")[1]) for home, name in imports() if name.startswith("explainer.")}
    assert {
        (home, used) for home, used in ours if home != used and RANK[used] <= RANK[home]
    } == set()


def test_only_the_agent_imports_the_sdk():
    assert {home for home, name in imports() if name.startswith("claude_agent_sdk")} == {"agent"}


def test_a_task_may_plan_for_the_agent_but_never_run_it():
    used = {name.split(".")[2] for home, name in imports() if home == "tasks" and ".agent" in name}
    assert used == {"excerpts", "job", "plan", "templates"}


def test_a_toy_task_needs_only_a_package_and_a_registry_entry(machine):
    site = machine.base / "site"
    for folder in ("explainer", "prompts"):
        shutil.copytree(ROOT / folder, site / folder)
    write_files(site / "explainer/tasks/toy", TOY)
    registry = site / "explainer/tasks/registry.py"
    registry.write_text(registry.read_text().replace("NAMES = [", 'NAMES = ["toy", '))
    folder = machine.folder({"a.md": "The yard is shut.\n\nThe gate opens at six.\n"})

    def run(*arguments):
        result = machine.run(*arguments, env={"PYTHONPATH": str(site)})
        assert result.code == 0, result.err
        return result.out

    assert "Quote the lines that hold a word." in run("--help")
    run("toy", folder, "gate", "-o", "toy.json")
    [claim] = json.loads((machine.base / "toy.json").read_text())["claims"]
    assert claim["text"] == "The gate opens at six."
    assert "a.md:3" in run("render", "toy.json")
