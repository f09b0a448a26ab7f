"""The options that several commands share."""

import inspect
import re
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from explainer.errors import ExplainerError
from explainer.model.settings import Engine, Settings
from explainer.render import Format

Saved = Annotated[Path, typer.Argument(metavar="REPORT.json", help="A saved JSON report.")]
Folder = Annotated[Path, typer.Argument(metavar="PATH", help="A folder, or one file.")]


def _option(
    panel: str, name: str, kind: Any, text: str, *flags: str, **more: Any
) -> inspect.Parameter:
    """Unset unless it is given, so that `Settings` alone holds the defaults."""
    default = getattr(Settings, name, None)
    option = typer.Option(
        "--" + name.replace("_", "-"),
        *flags,
        help=text,
        rich_help_panel=panel,
        show_default=str(default) if default else False,
        **more,
    )
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[kind | None, option],
    )


AGENT = [
    _option(
        "Agent",
        "engine",
        Engine,
        "auto uses the agent if a key or provider is set.",
        metavar="auto|agent|offline",
    ),
    _option("Agent", "model", str, "A model's alias or id.", metavar="NAME"),
    _option("Agent", "language", str, "The answer's language.", metavar="NAME"),
    _option("Agent", "instruction", str, "Added to the goal.", metavar="TEXT"),
    _option("Agent", "dry_run", bool, "Show prompt, files and cost; call no model."),
    _option("Agent", "trace", Path, "Record turns and tool calls as JSON Lines.", metavar="FILE"),
    _option("Limits", "max_budget_usd", float, "For the whole command.", metavar="USD"),
    _option("Limits", "max_turns", int, "Responses in one agent run.", metavar="N"),
    _option("Limits", "max_output_tokens", int, "For one response.", metavar="N"),
    _option("Limits", "context_tokens", int, "The model's context window.", metavar="N"),
    _option("Limits", "price", str, "Dollars per million tokens.", metavar="IN,OUT"),
]
JOBS = [_option("Limits", "jobs", int, "Batches read at once.", metavar="N")]
FILES = [
    _option("Limits", "timeout", float, "For the whole command.", metavar="SECONDS"),
    _option("Files", "include", list[str], "Only files that match; repeatable.", metavar="GLOB"),
    _option("Files", "exclude", list[str], "No files that match; repeatable.", metavar="GLOB"),
]
OUTPUT = [
    _option(
        "Output",
        "format",
        Format,
        f"One of {', '.join(get_args(Format))}. Default: by FILE's extension, else terminal.",
        metavar="NAME",
    ),
    _option("Output", "link_base", str, "PATH's address, for Markdown permalinks.", metavar="URL"),
    _option("Output", "output", Path, "Write the report to this file.", "-o", metavar="FILE"),
]

Command = Callable[..., None]


def taking(*groups: list[inspect.Parameter]) -> Callable[[Command], Command]:
    """Show Typer these options in place of the command's `**options`."""

    def decorate(command: Command) -> Command:
        *own, _ = inspect.signature(command).parameters.values()
        parameters = own + [parameter for group in groups for parameter in group]
        command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        command.__annotations__ = {p.name: p.annotation for p in parameters}
        return command

    return decorate


def period(text: str, option: str) -> tuple[date, date]:
    """The first and last day of 2026, 2026-03 or 2026-03-04."""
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
