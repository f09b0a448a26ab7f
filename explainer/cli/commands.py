"""Makes a command of each task in the registry, and adds `render` and `mcp`."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import typer
from typer import Option
from typer.core import TyperCommand, TyperGroup

from explainer.cli.options import AGENT, FILES, JOBS, OUTPUT, SUPPORT, take
from explainer.tasks import registry
from explainer.tasks.command import Folder, Saved, Title
from explainer.version import __version__


def _adjusted(parameters: list[Any]) -> list[Any]:
    for parameter in parameters:
        # Typer would print `<bool>` beside a switch, as if it took a value.
        if getattr(parameter, "is_flag", False):
            parameter.display_type_rich = lambda ctx: ""
        if hasattr(parameter, "type_descriptor"):
            parameter.process_value = partial(_process_value, parameter)
    return parameters


def _process_value(parameter: Any, ctx: Any, value: Any) -> Any:
    """Lets text and absent options pass, since Typer imports pydantic to convert any value.

    That import would be a seventh of the time that a short command takes.
    """
    kind = parameter.type_descriptor
    if value is None and not parameter.required:
        value = () if kind.is_list else None
    elif not _is_as_typed(value, kind):
        return type(parameter).process_value(parameter, ctx, value)
    return parameter.callback(ctx, parameter, value) if parameter.callback else value


def _is_as_typed(value: Any, kind: Any) -> bool:
    if isinstance(value, str):
        return kind.annotation is str or value in (kind.choices or ())
    return bool(value) and kind.annotation == list[str]


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _adjusted(super().get_params(ctx))


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _adjusted(super().get_params(ctx))


app = typer.Typer(cls=_Group, no_args_is_help=True, pretty_exceptions_enable=False)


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


def _parameters(function: Callable[..., object] | None) -> dict[str, inspect.Parameter]:
    found = inspect.signature(function).parameters.values() if function else ()
    return {
        parameter.name: parameter for parameter in found if parameter.kind != parameter.VAR_KEYWORD
    }


def _register(name: str) -> None:
    command = registry.command(name)
    own = _parameters(command.parse) | _parameters(command.shown)

    def run(**options: Any) -> None:
        from explainer.cli.session import explain_and_deliver

        arguments = {parameter: options.pop(parameter) for parameter in own}
        raise typer.Exit(explain_and_deliver(partial(command.parse, **arguments), options))

    shared = [*(AGENT + SUPPORT) * command.agent, *JOBS * command.jobs, *FILES, *OUTPUT]
    take(run, [*own.values(), *(option for option in shared if option.name not in own)])
    example = f"Example: explainer {name} {command.example}"
    app.command(
        name,
        cls=_Command,
        help=command.parse.__doc__,
        epilog=example,
        rich_help_panel=command.group,
    )(run)


for _name in registry.NAMES:
    _register(_name)


@app.command(
    "render",
    cls=_Command,
    rich_help_panel="Saved reports",
    epilog="Example: explainer render decisions.json -o decisions.html",
)
def render(report: Saved, title: Title = None, **options: Any) -> None:
    """Write a saved report in another format, whole or in part."""
    from explainer.cli.session import render_saved

    shown = {name: value for name in _SHOWN if (value := options.pop(name))}
    raise typer.Exit(render_saved(report, title, shown, options))


_SHOWN = {
    name: parameter
    for task in registry.NAMES
    for name, parameter in _parameters(registry.command(task).shown).items()
}
take(render, [*_parameters(render).values(), *_SHOWN.values(), *OUTPUT])


@app.command("mcp", cls=_Command, rich_help_panel="Any folder", epilog="Example: explainer mcp .")
def mcp(path: Folder, **options: Any) -> None:
    """Serve the folder to a coding agent, over standard input and output. It needs no key."""
    from explainer.cli.session import serve

    raise typer.Exit(serve(path, options))


take(mcp, [*_parameters(mcp).values(), *FILES])
