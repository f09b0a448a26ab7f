"""Findings as GitHub workflow annotations."""

from collections.abc import Iterator

from explainer.model.report import Report
from explainer.render.text import one_line


def render(report: Report, base: str) -> str:
    """`base` leads from the repository's top to PATH."""
    lines = []
    for level, text, path, place in _findings(report):
        where = {"file": base.removeprefix("./") + path} | place
        properties = ",".join(f"{name}={_property(value)}" for name, value in where.items())
        lines.append(f"::{level} {properties}::{_message(text)}\n")
    return "".join(lines)


def _findings(report: Report) -> Iterator[tuple[str, str, str, dict[str, object]]]:
    for breach in report.details.get("breaches", ()):
        text = f'Use "{breach["preferred"]}" instead of "{breach["form"]}".'
        level = "error" if report.request.get("strict") else "warning"
        yield level, text, breach["path"], {"line": breach["line"], "col": breach["column"]}
    for check in report.details.get("checks", ()):
        if not check["now"]:
            text = f"The source of this claim is {check['state']}: {check['text']}"
            yield "error", text, check["path"], {"line": check["start"]}
    for claim in () if report.task == "check" else report.claims:
        if claim.fields.get("kind") != "breach":
            source = claim.sources[0]
            yield "notice", claim.text, source.path, {"line": source.start, "endLine": source.end}


def _message(text: object) -> str:
    return one_line(str(text)).replace("%", "%25").replace("##[", "## [")


def _property(text: object) -> str:
    return _message(text).replace(":", "%3A").replace(",", "%2C")
