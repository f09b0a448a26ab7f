"""The arguments of `explainer guide`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from explainer.tasks.command import Folder, Invocation, command
from explainer.tasks.guide import Guide

if TYPE_CHECKING:
    from explainer.model.report import Report


@command("src/ -o docs/guide", jobs=True, group="Code")
def guide(
    path: Folder,
    output: Annotated[
        Path, Option("--output", "-o", metavar="DIR", help="The folder to write the guide to.")
    ],
) -> Invocation:
    """Write an onboarding guide to a codebase, or bring one up to date."""

    def publish(report: "Report", link_base: str | None) -> list[str]:
        from explainer.tasks.guide.site import write_guide

        return write_guide(report, output, link_base=link_base)

    return Invocation(path, Guide(output), publish=publish)
