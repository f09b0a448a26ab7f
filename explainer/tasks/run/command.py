"""The arguments of `explainer run`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from explainer.tasks.command import Folder, Invocation, command
from explainer.tasks.run import Run


@command("notes/ --goal risks.md -o risks.html")
def run(
    path: Folder,
    goal: Annotated[
        Path, Option(metavar="FILE", help="What to look for, and each claim's fields.")
    ],
) -> Invocation:
    """Pursue a goal of your own, with the agent."""
    return Invocation(path, Run(goal))
