"""Reads manifests leniently: a broken file or a value of the wrong type counts as absent."""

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


def read_xml(document: Document) -> Any:
    """Returns the root element, with no namespace on any tag. Entities are not expanded."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, encoding="utf-8", remove_comments=True)
    try:
        root = etree.fromstring(document.text.lstrip("\ufeff").encode(errors="replace"), parser)
    except etree.XMLSyntaxError:
        return etree.Element("broken")
    for element in root.iter(etree.Element):
        element.tag = etree.QName(element).localname
    return root


def mapping(value: object, *keys: str) -> dict[str, Any]:
    """Returns the table that `keys` lead to."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def strings(value: object) -> list[str]:
    """Returns every string in a value, however it is nested, in order."""
    found = []
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            found.append(item)
        elif isinstance(item, dict | list):
            pending += reversed(item.values() if isinstance(item, dict) else item)
    return found
