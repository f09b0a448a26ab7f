"""Reads a Jupyter notebook: the source of each cell, and its text outputs."""

import json
import re
from typing import Any

from explainer.corpus.convert import limits
from explainer.corpus.convert.converted import Converted, Options, Writer, fenced
from explainer.corpus.decode import decode
from explainer.corpus.document import Unreadable

_DATA_URL = re.compile(r"(data:[\w/+.-]{1,80};base64,)[A-Za-z0-9+/=]{64,}")
_LANGUAGE = re.compile(r"[\w+#-]{1,30}")
_OBJECT_PLACEHOLDER = re.compile(r"<[^\n]{1,200}>")


def read(data: bytes, options: Options) -> Converted:
    if sum(map(data.count, (b",", b"[", b"{"))) > limits.MAX_JSON_VALUES:
        raise Unreadable(f"over {limits.MAX_JSON_VALUES:,} values; clear its outputs")
    text, remark = decode(data)
    notebook = json.loads(text, strict=False)
    if "worksheets" in notebook:
        cells = [cell for sheet in notebook["worksheets"] for cell in sheet["cells"]]
    else:
        cells = notebook["cells"]
    language = _language(notebook.get("metadata") or {})
    writer = Writer()
    shortened = False
    for number, cell in enumerate(cells, 1):
        options.tick()
        source = _text(cell.get("source") or cell.get("input"))
        if source and cell.get("cell_type") == "code":
            source = fenced(source, language)
        elif source and cell.get("cell_type") == "heading":
            source = f"# {source}"
        output = "\n".join(filter(None, map(_output, cell.get("outputs") or [])))
        if len(output) > limits.MAX_OUTPUT_CHARS:
            output, shortened = _shorten(output), True
        for part in filter(None, (source, output and fenced(output, "output"))):
            writer.gap()
            writer.write(part, f"cell {number}")
    return writer.finish(remark, "long cell outputs are shortened" if shortened else None)


def _language(metadata: dict[str, Any]) -> str:
    name = (metadata.get("language_info") or {}).get("name")
    name = name or (metadata.get("kernelspec") or {}).get("language")
    return name if isinstance(name, str) and _LANGUAGE.fullmatch(name) else ""


def _text(value: str | list[str] | None) -> str:
    text = value if isinstance(value, str) else "".join(value or [])
    return _DATA_URL.sub(r"\1…", text).rstrip().lstrip("\r\n")


def _output(output: dict[str, Any]) -> str:
    forms = output.get("data") or {}
    if "ename" in output:
        text = f"{output['ename']}: {output.get('evalue', '')}"
    else:
        text = _text(output.get("text") or forms.get("text/markdown") or forms.get("text/plain"))
    if len(forms) > 1 and _OBJECT_PLACEHOLDER.fullmatch(text):
        return ""
    # A progress bar redraws its line: only the last state was left on the screen.
    return "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in text.split("\n"))


def _shorten(output: str) -> str:
    """Cuts between lines: half of a secret would no longer be recognised as one."""
    half = limits.MAX_OUTPUT_CHARS // 2
    head, tail = output[:half].rpartition("\n")[0], output[-half:].partition("\n")[2]
    note = f"[{len(output) - len(head) - len(tail):,} characters of output left out]"
    return "\n".join(filter(None, (head, note, tail)))
