"""Imports go one way."""

import ast

from tests.harness import ROOT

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
