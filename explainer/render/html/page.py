"""Fills the templates. Jinja escapes every value, and a policy keeps the page inert besides."""

import base64
import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from explainer.model.report import Source
from explainer.render import diagram, prose, wording
from explainer.render.blocks import Page
from explainer.render.html import claims, drawing, excerpt, summary
from explainer.render.text import count, inert
from explainer.render.view import View

_FOLDER = Path(__file__).parent / "templates"


def render(view: View[Any], _: str | None = None) -> str:
    return _fill("report.html", ["report"], report=view.report, blocks=view.blocks())


def site(title: str, pages: Sequence[Page]) -> str:
    """Returns several pages as one file, with navigation and search."""
    return _fill("guide.html", ["report", "guide"], title=title, pages=pages)


def _fill(template: str, assets: list[str], **values: object) -> str:
    style, script = (
        "".join((_FOLDER / f"{name}.{kind}").read_text(encoding="utf-8") for name in assets)
        for kind in ("css", "js")
    )
    policy = (
        f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
        "base-uri 'none'; form-action 'none'"
    )
    trusted = {"style": Markup(style), "script": Markup(script), "policy": Markup(policy)}
    return _environment().get_template(template).render(trusted | values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        finalize=lambda value: value if isinstance(value, Markup) else inert(str(value)),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    modules = [claims, diagram, drawing, excerpt, prose, summary, wording]
    environment.globals |= {module.__name__.rpartition(".")[2]: module for module in modules}
    environment.filters |= {
        "number": "{:,}".format,
        "counted": count,
        "kind": lambda value: type(value).__name__,
    }
    environment.tests["source"] = lambda value: isinstance(value, Source)
    return environment


def _hash(content: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()}'"
