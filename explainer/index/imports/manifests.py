"""Lenient reading of manifests: a broken file or a value of the wrong type counts as absent."""

import json
import re
import tomllib
from typing import Any

from explainer.corpus.document import Document

_STRING = r'("(?:[^"\\\n]++|\\.)*+"?)'
_COMMENT = re.compile(_STRING + r"|//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)")
_TRAILING_COMMA = re.compile(_STRING + r"|,(?=\s*+[}\]])")


def read_json(document: Document) -> dict[str, Any]:
    """Allows comments and trailing commas, as tsconfig.json does."""
    try:
        return mapping(json.loads(_TRAILING_COMMA.sub(r"\1", _COMMENT.sub(r"\1", document.text))))
    except (ValueError, RecursionError):
        return {}


def read_toml(document: Document) -> dict[str, Any]:
    try:
        return tomllib.loads(document.text)
    except (ValueError, RecursionError):
        return {}


def mapping(value: object, *keys: str) -> dict[str, Any]:
    """The table that `keys` lead to."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def strings(value: object) -> list[str]:
    """Every string in a value, however it is nested, in order."""
    found = []
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            found.append(item)
        elif isinstance(item, dict | list):
            pending += reversed(item.values() if isinstance(item, dict) else item)
    return found
