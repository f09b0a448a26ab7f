"""The arguments of `explainer about`."""

from typing import Annotated

from typer import Argument

from explainer.tasks.about import About
from explainer.tasks.command import Folder, Invocation, command


@command(". Oven.fire", group="Code")
def about(
    path: Folder,
    target: Annotated[
        str, Argument(metavar="TARGET", help="NAME, Class.method, FILE or FILE:LINE.")
    ],
) -> Invocation:
    """Show who uses a symbol, or what depends on a file."""
    return Invocation(path, About(target))
