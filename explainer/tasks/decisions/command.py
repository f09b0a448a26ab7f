"""The arguments of `explainer decisions`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

from explainer.tasks.command import Folder, Invocation, Title, command
from explainer.tasks.decisions import OUTCOMES, UNCLEAR, Decisions, period


def _option(text: str, *names: str, metavar: str | None = None) -> Any:
    return Option(*names, help=text, metavar=metavar, rich_help_panel="What a decision log shows")


Since = Annotated[str | None, _option("From this day, month or year.", metavar="DATE")]
Until = Annotated[str | None, _option("Up to and including it.", metavar="DATE")]
Outcome = Annotated[
    list[str] | None, _option(f"Repeatable: {', '.join(OUTCOMES)}, {UNCLEAR}.", metavar="NAME")
]
Standing = Annotated[bool, _option("Only decisions that still stand.", "--standing")]
New = Annotated[bool, _option("Only what the last update added.", "--new")]
Actions = Annotated[bool, _option("The action items, in place of the decisions.", "--actions")]
Owner = Annotated[list[str] | None, _option("Only this person's; repeatable.", metavar="NAME")]
State = Annotated[
    Literal["open", "done"] | None, _option("Only such actions.", metavar="open|done")
]
NewestFirst = Annotated[bool, _option("Start with the latest meeting.", "--newest-first")]


def _shown(
    since: Since = None,
    until: Until = None,
    outcome: Outcome = None,
    standing: Standing = False,
    new: New = False,
    actions: Actions = False,
    owner: Owner = None,
    state: State = None,
    newest_first: NewestFirst = False,
) -> Decisions:
    return Decisions(
        since=period(since, "--since")[0] if since else None,
        until=period(until, "--until")[1] if until else None,
        outcomes=[name.strip() for names in outcome or () for name in names.split(",")],
        standing=standing,
        new=new,
        actions=actions or bool(state),
        owners=owner or (),
        state=state,
        newest_first=newest_first,
    )


@command("notes/ -o decisions.md", jobs=True, shown=_shown, group="Notes and documentation")
def decisions(
    path: Folder,
    date_order: Annotated[
        Literal["dmy", "mdy"] | None, Option(metavar="dmy|mdy", help="How to read 03/04/2026.")
    ] = None,
    update: Annotated[
        Path | None, Option(metavar="REPORT.json", help="Read only what this report has not.")
    ] = None,
    corrections: Annotated[
        Path | None, Option(metavar="FILE", help="Drop, change and add entries, as this file says.")
    ] = None,
    title: Title = None,
    **shown: Any,
) -> Invocation:
    """List the decisions in meeting notes."""
    request = replace(_shown(**shown), date_order=date_order, update=update, title=title)
    return Invocation(path, replace(request, corrections=corrections))
