"""The document around the blocks, and the policy that keeps it inert."""

import base64
import hashlib
from functools import cache
from importlib.resources import files
from typing import Any

from explainer.model.report import Report
from explainer.render import wording
from explainer.render.html import sections, summary
from explainer.render.html.markup import element, text
from explainer.render.view import DROPPED, View


def render(view: View[Any], _: str | None = None) -> str:
    report = view.report
    style, script = _asset("report.css"), _asset("report.js")
    policy = (
        f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
        "base-uri 'none'; form-action 'none'"
    )
    subtitle = wording.subtitle(report)
    facts = summary.facts(report, DROPPED if report.dropped else None)
    is_titled = "title" in report.request  # a page to publish has its cost at the foot
    lines = [
        "<!doctype html>",
        "<!-- explainer report -->",
        '<html lang="en">',
        "<head>",
        '<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        '<meta name="color-scheme" content="light dark">',
        f"<title>{text(wording.title(report))}</title>",
        f"<style>{style}</style>",
        "</head>",
        "<body>",
        "<header>",
        f"<h1>{_heading(report)}</h1>",
        element("p", subtitle, "subtitle") if subtitle else "",
        "" if is_titled else facts,
        "</header>",
        "<main>",
        sections.render(view.blocks()),
        facts if is_titled else "",
        summary.coverage(report.coverage),
        "</main>",
        f"<footer>{''.join(element('p', line) for line in wording.footer(report))}</footer>",
        f"<script>{script}</script>",
        "</body>",
        "</html>",
    ]
    return "\n".join(filter(None, lines)) + "\n"


def _heading(report: Report) -> str:
    if title := report.request.get("title"):
        return element("bdi", title)
    command, _, root = wording.title(report).partition(" · ")
    breakable = text(root).replace("/", "/<wbr>")
    return f"{element('span', command, 'command')} <bdi>{breakable}</bdi>"


@cache
def _asset(name: str) -> str:
    return files("explainer.render.html").joinpath(name).read_text(encoding="utf-8")


def _hash(content: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()}'"
