"""Says which programming language a document is written in."""

import re
from functools import cache
from typing import Any

from explainer.corpus.document import Document, per_document
from explainer.runtime.resources import table

_INTERPRETER = re.compile(r"#! ?\S*/(?:env +(?:-\S+ +)*)?([a-z]+)[\d.]*(?!\S)")


@cache
def import_settings() -> dict[str, dict[str, Any]]:
    """Returns each language's entry in data/code/imports.toml, with what it takes from another."""
    listed = table("code/imports")["languages"]
    return {name: listed.get(entry.get("like"), {}) | entry for name, entry in listed.items()}


GRAPHED = frozenset(import_settings())
"""The languages whose imports are resolved."""


@per_document
def language_of(document: Document) -> str | None:
    """Returns the name to display, or None for prose, data and configuration."""
    if document.suffix == ".h":
        for language, sign in table("code/languages")["headers"].items():
            if re.search(sign, document.text, re.MULTILINE):
                return str(language)
    if suffix := document.suffix:
        return _languages_by("suffixes").get(suffix)
    script = _INTERPRETER.match(document.text[:200])
    return _languages_by("interpreters").get(script[1]) if script else None


@cache
def _languages_by(section: str) -> dict[str, str]:
    listed = table("code/languages")[section]
    return {key: language for language, keys in listed.items() for key in keys}
