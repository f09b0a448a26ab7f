"""Each format is a pure function of a report's view. Nothing here knows a task's name."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal, get_args

from explainer.errors import ExplainerError

if TYPE_CHECKING:
    from explainer.render.view import View

Format = Literal["terminal", "markdown", "json", "html", "csv", "github"]


def render(view: "View[Any]", format: Format, link_base: str | None = None) -> str:
    """`link_base` leads to PATH, for links and annotations."""
    if format not in get_args(Format):
        raise ExplainerError(f"There is no format {format!r}. Use {', '.join(get_args(Format))}.")
    from explainer.model.origin import permalink

    # Each is imported when it is asked for, so that none slows the others' start.
    module = import_module(f"explainer.render.{'as_' * (format in ('json', 'csv'))}{format}")
    if origin := view.common.get("origin"):
        link_base = link_base or permalink(origin)
    return str(module.render(view, link_base.removesuffix("/") + "/" if link_base else None))
