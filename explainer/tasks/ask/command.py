"""The arguments of `explainer ask`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from explainer.tasks.ask import Ask
from explainer.tasks.command import Folder, Invocation, command


@command('. "Where are refunds approved?"')
def ask(
    path: Folder,
    question: Annotated[str, Argument(metavar="QUESTION")],
    follow: Annotated[
        Path | None, Option(metavar="REPORT.json", help="Build on this report.")
    ] = None,
) -> Invocation:
    """Answer a question from the files."""
    return Invocation(path, Ask(question, follow=follow))
