"""The arguments of `explainer decisions`."""

import re
from datetime import date
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from explainer.errors import ExplainerError
from explainer.tasks.command import Folder, Invocation, command
from explainer.tasks.decisions import OUTCOMES, Decisions


@command("notes/ -o decisions.md", jobs=True)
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
) -> Invocation:
    """List the decisions in meeting notes."""
    request = Decisions(
        since=_period(since, "--since")[0] if since else None,
        until=_period(until, "--until")[1] if until else None,
        outcomes=[name.strip() for names in outcome or () for name in names.split(",")],
        date_order=date_order,
        update=update,
    )
    return Invocation(path, request)


def _period(text: str, option: str) -> tuple[date, date]:
    """Returns the first and last day of 2026, 2026-03 or 2026-03-04."""
    import calendar

    try:
        if re.fullmatch(r"\d{4}", text):
            return date(int(text), 1, 1), date(int(text), 12, 31)
        if re.fullmatch(r"\d{4}-\d\d", text):
            first = date.fromisoformat(text + "-01")
            return first, first.replace(day=calendar.monthrange(first.year, first.month)[1])
        return date.fromisoformat(text), date.fromisoformat(text)
    except ValueError:
        raise ExplainerError(f"{option} is {text!r}. Write 2026-03-04, 2026-03 or 2026.") from None
