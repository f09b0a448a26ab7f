"""The arguments of `explainer structure`."""

from typing import Annotated

from typer import Option

from explainer.tasks.command import Folder, Invocation, command
from explainer.tasks.structure import Structure


@command(".", group="Code")
def structure(
    path: Folder,
    depth: Annotated[int | None, Option(metavar="N", help="Levels of folders to show.")] = None,
) -> Invocation:
    """Show how a codebase is organised."""
    return Invocation(path, Structure(depth=depth))
