"""Which programming language a document is written in."""

import re
from functools import cache

from explainer.corpus.document import Document
from explainer.runtime.resources import table

GRAPHED = frozenset({"Go", "Java", "JavaScript", "Python", "Rust", "TypeScript"})
"""The languages whose imports are resolved."""

_INTERPRETER = re.compile(r"#! ?\S*/(?:env +(?:-\S+ +)*)?([a-z]+)[\d.]*(?!\S)")


def language_of(document: Document) -> str | None:
    """The name to display; None for prose, data and configuration."""
    if suffix := document.suffix:
        return _languages_by("suffixes").get(suffix)
    script = _INTERPRETER.match(document.text[:200])
    return _languages_by("interpreters").get(script[1]) if script else None


@cache
def _languages_by(section: str) -> dict[str, str]:
    listed = table("code/languages")[section]
    return {key: language for language, keys in listed.items() for key in keys}
