"""The arguments of `explainer check`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from explainer.tasks.check import Check
from explainer.tasks.command import Invocation, command


@command("decisions.json notes/", jobs=True, group="Saved reports")
def check(
    report: Annotated[
        Path, Argument(metavar="REPORT.json|DIR", help="A saved JSON report, or a guide's folder.")
    ],
    path: Annotated[
        str | None, Argument(metavar="[PATH]", help="Default: the folder that it names.")
    ] = None,
    support: Annotated[
        bool, Option("--support", help="Also check that each claim follows from its quotes.")
    ] = False,
) -> Invocation:
    """Check that a report's sources still hold. Exits 1 if a claim fails."""
    from explainer.model.origin import is_url
    from explainer.tasks.check.earlier import folder_of, opened, scope_of

    request = opened(Check(report, support))
    defaults = scope_of(request.earlier) | {"support": True}
    if not path and (origin := request.earlier.details.get("origin")) and is_url(origin["url"]):
        return Invocation(origin["url"], request, defaults | {"ref": origin["ref"]})
    return Invocation(path or folder_of(request), request, defaults)
