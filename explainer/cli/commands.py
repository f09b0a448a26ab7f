"""One function for each command."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from explainer.cli.options import AGENT, FILES, OUTPUT, Folder, taking
from explainer.request import Ask, Decisions, Request, Structure, Terms
from explainer.version import __version__

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"explainer {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Explain a folder, read-only, with a checked source for every claim."""


def _explain(path: Path, request: Callable[[], Request], options: dict[str, Any]) -> None:
    from explainer.cli.session import explain_and_deliver

    raise typer.Exit(explain_and_deliver(path, request, options))


@app.command(epilog="Example: explainer decisions notes/ -o decisions.md")
@taking(AGENT, FILES, OUTPUT)
def decisions(path: Folder, **options: Any) -> None:
    """List the decisions in meeting notes."""
    _explain(path, Decisions, options)


@app.command(epilog="Example: explainer structure .")
@taking(AGENT, FILES, OUTPUT)
def structure(path: Folder, **options: Any) -> None:
    """Show how a codebase is organised."""
    _explain(path, Structure, options)


@app.command(epilog='Example: explainer terms docs/ workspace "sign in"')
@taking(AGENT, FILES, OUTPUT)
def terms(
    path: Folder,
    words: Annotated[list[str] | None, typer.Argument(metavar="[TERM]...")] = None,
    **options: Any,
) -> None:
    """Show how terms are defined and used."""
    _explain(path, lambda: Terms(words or ()), options)


@app.command(epilog='Example: explainer ask . "Where are refunds approved?"')
@taking(AGENT, FILES, OUTPUT)
def ask(
    path: Folder, question: Annotated[str, typer.Argument(metavar="QUESTION")], **options: Any
) -> None:
    """Answer a question from the files."""
    _explain(path, lambda: Ask(question), options)
