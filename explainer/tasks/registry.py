"""The list of tasks. A task's modules load when it is used, so no command pays for another's."""

import os
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    from explainer.model.report import Report
    from explainer.render.view import View
    from explainer.tasks.base import Task
    from explainer.tasks.command import Command

NAMES = ["decisions", "structure", "guide", "about", "terms", "ask", "run", "files", "check"]
"""Each is a package beside this file. `--help` lists them in this order."""


def command(name: str) -> "Command":
    return cast("Command", getattr(import_module(f"explainer.tasks.{name}.command"), name))


def task(name: str) -> "Task[Any, Any]":
    return cast("Task[Any, Any]", import_module(f"explainer.tasks.{name}.task").TASK)


def view_type(name: str) -> "type[View[Any]]":
    """Returns the plain view for a task that has none, or that this release does not know."""
    from explainer.render.view import View

    if name not in NAMES or not find_spec(module := f"explainer.tasks.{name}.view"):
        return View
    return cast("type[View[Any]]", getattr(import_module(module), f"{name.title()}View"))


def view(report: "Report") -> "View[Any]":
    return view_type(report.task)(report)


def load_report(file: str | os.PathLike[str]) -> "Report":
    """Opens a saved JSON report. Raises `ExplainerError` if it is damaged."""
    from explainer.model import saved

    return saved.load(
        file, lambda name: (view_type(name).section_types, view_type(name).field_types)
    )
