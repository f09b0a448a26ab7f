"""One function for each command."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer import Option

from explainer.cli.options import AGENT, FILES, JOBS, OUTPUT, Folder, Saved, period, taking
from explainer.model.request import OUTCOMES, Ask, Decisions, Files, Request, Run, Structure, Terms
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
        Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Explain a folder, read-only, with a checked source for every claim."""


def _explain(path: Path, request: Callable[[], Request], options: dict[str, Any]) -> None:
    from explainer.cli.session import explain_and_deliver

    raise typer.Exit(explain_and_deliver(path, request, options))


@app.command(epilog="Example: explainer decisions notes/ -o decisions.md")
@taking(AGENT, JOBS, FILES, OUTPUT)
def decisions(
    path: Folder,
    since: Annotated[
        str | None, Option(metavar="DATE", help="From this day, month or year.")
    ] = None,
    until: Annotated[str | None, Option(metavar="DATE", help="Up to and including it.")] = None,
    outcome: Annotated[
        list[str] | None, Option(metavar="NAME", help=f"Repeatable: {', '.join(OUTCOMES)}.")
    ] = None,
    date_order: Annotated[
        Literal["dmy", "mdy"] | None, Option(metavar="dmy|mdy", help="How to read 03/04/2026.")
    ] = None,
    update: Annotated[
        Path | None, Option(metavar="REPORT.json", help="Read only what this report has not.")
    ] = None,
    **options: Any,
) -> None:
    """List the decisions in meeting notes."""

    def request() -> Decisions:
        return Decisions(
            since=period(since, "--since")[0] if since else None,
            until=period(until, "--until")[1] if until else None,
            outcomes=[name.strip() for names in outcome or () for name in names.split(",")],
            date_order=date_order,
            update=update,
        )

    _explain(path, request, options)


@app.command(epilog="Example: explainer structure .")
@taking(AGENT, FILES, OUTPUT)
def structure(
    path: Folder,
    depth: Annotated[int | None, Option(metavar="N", help="Levels of folders to show.")] = None,
    **options: Any,
) -> None:
    """Show how a codebase is organised."""
    _explain(path, lambda: Structure(depth=depth), options)


@app.command(epilog='Example: explainer terms docs/ workspace "sign in"')
@taking(AGENT, FILES, OUTPUT)
def terms(
    path: Folder,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[TERM]...", help="Literal text.")
    ] = None,
    synonyms: Annotated[
        list[str] | None, Option(metavar="A,B", help="Terms to count as one; repeatable.")
    ] = None,
    stem: Annotated[str | None, Option(metavar="LANGUAGE", help="Match inflections too.")] = None,
    glossary: Annotated[
        Path | None, Option(metavar="FILE", help="Preferred and banned terms, as CSV or TOML.")
    ] = None,
    strict: Annotated[bool, Option("--strict", help="Exit 1 on a breach of the glossary.")] = False,
    **options: Any,
) -> None:
    """Show how terms are defined and used or, with no TERM, find mixed spellings."""
    sets = [[word.strip() for word in words.split(",")] for words in synonyms or ()]
    _explain(
        path,
        lambda: Terms(words or (), synonyms=sets, stem=stem, glossary=glossary, strict=strict),
        options,
    )


@app.command(epilog='Example: explainer ask . "Where are refunds approved?"')
@taking(AGENT, FILES, OUTPUT)
def ask(
    path: Folder,
    question: Annotated[str, typer.Argument(metavar="QUESTION")],
    follow: Annotated[
        Path | None, Option(metavar="REPORT.json", help="Build on this report.")
    ] = None,
    **options: Any,
) -> None:
    """Answer a question from the files."""
    _explain(path, lambda: Ask(question, follow=follow), options)


@app.command(epilog="Example: explainer run notes/ --goal risks.md -o risks.html")
@taking(AGENT, FILES, OUTPUT)
def run(
    path: Folder,
    goal: Annotated[
        Path, Option(metavar="FILE", help="What to look for, and each claim's fields.")
    ],
    **options: Any,
) -> None:
    """Pursue a goal of your own, with the agent."""
    _explain(path, lambda: Run(goal), options)


@app.command(epilog='Example: explainer files . --exclude "*.csv"')
@taking(FILES, OUTPUT)
def files(path: Folder, **options: Any) -> None:
    """Show what a model could see, and what is withheld and why."""
    _explain(path, Files, options)


@app.command(epilog="Example: explainer check decisions.json notes/")
@taking(FILES, OUTPUT)
def check(
    report: Saved,
    path: Annotated[
        Path | None, typer.Argument(metavar="[PATH]", help="Default: the folder that it names.")
    ] = None,
    **options: Any,
) -> None:
    """Check that a report's sources still hold. Exits 1 if a claim has lost one."""
    from explainer.cli.session import check_and_deliver

    raise typer.Exit(check_and_deliver(report, path, options))


@app.command(epilog="Example: explainer render decisions.json -o decisions.html")
@taking(OUTPUT)
def render(report: Saved, **options: Any) -> None:
    """Write a saved report in another format."""
    from explainer.cli.session import render_saved

    raise typer.Exit(render_saved(report, options))
