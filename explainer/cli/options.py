"""The options that several commands share."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from explainer.model.settings import Engine, Settings
from explainer.render import Format


def _option(
    panel: str, name: str, kind: Any, text: str, *flags: str, flag: str = "", **more: Any
) -> inspect.Parameter:
    """Makes an option that is None unless given, so that `Settings` alone holds the defaults."""
    default = getattr(Settings, name, None)
    option = typer.Option(
        flag or "--" + name.replace("_", "-"),
        *flags,
        help=text,
        rich_help_panel=panel,
        show_default=str(default) if default and kind is not bool else False,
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
    _option("Agent", "dry_run", bool, "Estimate the cost and time; call no model."),
    _option("Agent", "show_prompts", bool, "With --dry-run, print even long prompts."),
    _option("Agent", "trace", Path, "Record turns and tool calls as JSON Lines.", metavar="FILE"),
    _option("Limits", "max_budget_usd", float, "For the whole command.", metavar="USD"),
    _option("Limits", "max_turns", int, "Responses in one agent run.", metavar="N"),
    _option("Limits", "max_output_tokens", int, "For one response.", metavar="N"),
    _option("Limits", "context_tokens", int, "The model's context window.", metavar="N"),
    _option("Limits", "price", str, "Dollars per million tokens.", metavar="IN,OUT"),
]
SUPPORT = [
    _option(
        "Agent", "support", bool, "Have a model judge each claim.", flag="--support/--no-support"
    )
]
JOBS = [_option("Limits", "jobs", int, "Batches read at once.", metavar="N")]
FILES = [
    _option("Limits", "timeout", float, "For the whole command.", metavar="SECONDS"),
    _option("Files", "ref", str, "A git URL's branch, tag or commit.", metavar="NAME"),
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


def take(command: Callable[..., None], parameters: list[inspect.Parameter]) -> None:
    """Shows Typer these parameters in place of the command's `**options`."""
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {p.name: p.annotation for p in parameters}
