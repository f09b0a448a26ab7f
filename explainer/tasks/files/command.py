"""The arguments of `explainer files`."""

from explainer.tasks.command import Folder, Invocation, command
from explainer.tasks.files import Files


@command('. --exclude "*.csv"', agent=False)
def files(path: Folder) -> Invocation:
    """Show what a model could see, and what is withheld and why."""
    return Invocation(path, Files())
