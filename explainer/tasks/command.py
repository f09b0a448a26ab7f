"""How a task declares its command. The command line adds the options that all tasks share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from typer import Argument, Option

from explainer.model.request import Request

if TYPE_CHECKING:
    from explainer.model.report import Report

Folder = Annotated[str, Argument(metavar="PATH", help="A folder, one file, or a git URL.")]
Saved = Annotated[Path, Argument(metavar="REPORT.json", help="A saved JSON report.")]
Title = Annotated[str | None, Option(metavar="TEXT", help="The heading of the page.")]


class Extra(NamedTuple):
    """Asks the command line to write a file beside the report, or a folder of them."""

    option: str
    path: Path
    """The file or folder that the user named with `option`."""
    files: Callable[["Report"], Mapping[Path, str]]
    """Returns the text of each file to write. It is empty if the report has nothing for them."""
    is_folder: bool = False


class Invocation(NamedTuple):
    path: str | Path
    request: Request
    defaults: dict[str, Any] | None = None
    """Settings that apply where no flag is given."""
    extras: Sequence[Extra] = ()
    publish: Callable[["Report", str | None], list[str]] | None = None
    """For a command whose output is a folder: writes the report so far, given --link-base, and
    returns what to tell the user. What is printed is then only a summary."""


@dataclass(frozen=True)
class Command:
    parse: Callable[..., Invocation]
    """Its parameters are the command's own arguments, and its docstring is the help."""
    example: str
    agent: bool
    jobs: bool
    group: str
    """Where `--help` lists it."""
    shown: Callable[..., Request] | None
    """Its parameters choose what a report shows. The command takes them, and so does `render`."""


def command(
    example: str,
    *,
    agent: bool = True,
    jobs: bool = False,
    group: str = "Any folder",
    shown: Callable[..., Request] | None = None,
) -> Callable[[Callable[..., Invocation]], Command]:
    """`agent` adds the agent's options and limits, and `jobs` adds --jobs."""
    return partial(Command, example=example, agent=agent, jobs=jobs, group=group, shown=shown)
