"""The report as JSON."""

import json
import re
from typing import Any

from explainer.render.view import View

# JSON allows these unescaped, but a terminal that shows the JSON would act on them.
_ACTIVE = re.compile("[\x7f-\x9f\u202a-\u202e\u2066-\u2069\u2028\u2029\ud800-\udfff]")


def render(view: View[Any], _: str | None) -> str:
    """One line for each claim, file or occurrence: compact, and it diffs well."""
    text = _layout(view.report.to_dict(), 0)
    return _ACTIVE.sub(lambda match: f"\\u{ord(match[0]):04x}", text) + "\n"


_encode = json.JSONEncoder(ensure_ascii=False).encode


def _layout(value: object, depth: int) -> str:
    indent = "\n" + "  " * (depth + 1)
    if isinstance(value, dict) and value and depth < 2:
        items = (f"{_encode(key)}: {_layout(item, depth + 1)}" for key, item in value.items())
        return "{" + indent + ("," + indent).join(items) + indent[:-2] + "}"
    if isinstance(value, list) and value:
        return "[" + indent + ("," + indent).join(map(_encode, value)) + indent[:-2] + "]"
    return _encode(value)
