"""Each format is a pure function of a Report."""

from typing import TYPE_CHECKING, Literal, get_args

from explainer.errors import ExplainerError

if TYPE_CHECKING:
    from explainer.model.report import Report

Format = Literal["terminal", "markdown", "json", "html", "csv", "github"]


def format_report(
    report: "Report", format: Format = "terminal", *, link_base: str | None = None
) -> str:
    """The report as text. `link_base` leads to PATH, for links and annotations."""
    base = link_base.removesuffix("/") + "/" if link_base else None
    # Each is imported when it is asked for, so that none slows the others' start.
    match format:
        case "terminal":
            from explainer.render import terminal

            return terminal.render(report)
        case "markdown":
            from explainer.render import markdown

            return markdown.render(report, base)
        case "json":
            from explainer.render import as_json

            return as_json.render(report)
        case "html":
            from explainer.render import html

            return html.render(report)
        case "csv":
            from explainer.render import as_csv

            return as_csv.render(report)
        case "github":
            from explainer.render import github

            return github.render(report, base or "")
    raise ExplainerError(f"There is no format {format!r}. Use {', '.join(get_args(Format))}.")
