"""The arguments of `explainer check`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from explainer.tasks.check import Check
from explainer.tasks.command import Invocation, Saved, command


@command("decisions.json notes/", agent=False)
def check(
    report: Saved,
    path: Annotated[
        Path | None, Argument(metavar="[PATH]", help="Default: the folder that it names.")
    ] = None,
) -> Invocation:
    """Check that a report's sources still hold. Exits 1 if a claim has lost one."""
    from explainer.tasks.check.earlier import folder_of, opened, scope_of

    request = opened(Check(report))
    return Invocation(path or folder_of(request), request, scope_of(request.earlier))
