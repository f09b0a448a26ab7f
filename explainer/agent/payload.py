"""Reads values out of what a model sent, which may be wrapped, stringified or mistyped."""

import json
import re
from dataclasses import replace
from typing import Any

from explainer.agent.templates import Field


def unwrap(payload: object, key: str, depth: int = 3) -> dict[str, Any] | None:
    """Returns the answer, also where it is wrapped in one more object or written as a string."""
    payload = decoded(payload)
    if isinstance(payload, list) and all(isinstance(item, dict) for item in payload):
        return {key: payload} if payload and all("text" in item for item in payload) else None
    if not isinstance(payload, dict) or not depth:
        return None
    if isinstance(items := decoded(payload.get(key)), list):
        return payload | {key: items}
    inner = [found for value in payload.values() if (found := unwrap(value, key, depth - 1))]
    return inner[0] if len(inner) == 1 else None


def decoded(value: object) -> object:
    if not isinstance(value, str):
        return value
    fenced = re.split(r"^```\w*[ \t]*$", value, flags=re.MULTILINE)
    candidates = [value, value[value.find("{") : value.rfind("}") + 1]]
    for candidate in candidates + (fenced[1:2] if len(fenced) == 3 else []):
        try:
            return json.loads(candidate)
        except (ValueError, RecursionError):
            continue
    return value


def text_of(value: object) -> str:
    """Replaces a lone surrogate, which is valid in JSON and in no output."""
    return value.encode("utf-8", "replace").decode().strip() if isinstance(value, str) else ""


def value_of(value: object, field: Field) -> Any:
    if field.many:
        value = decoded(value)
        items = value if isinstance(value, list) else [value]
        found = (value_of(item, replace(field, many=False)) for item in items)
        return [item for item in found if item is not None]
    if field.values:
        return next((v for v in field.values if v.lower() == text_of(value).lower()), None)
    if field.type == "string":
        return text_of(str(value) if isinstance(value, int | float) else value) or None
    value = decoded(value)
    kinds = {"integer": (int,), "number": (int, float), "boolean": (bool,)}[field.type]
    return value if type(value) in kinds and abs(value) < 1e300 else None  # type: ignore[arg-type]
