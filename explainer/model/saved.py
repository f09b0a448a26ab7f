"""Opens a saved report. It is untrusted input, so it is held to the published schema first."""

import json
import os
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

from explainer.errors import ExplainerError
from explainer.model.report import (
    ASIDE,
    SCHEMA_VERSION,
    Claim,
    Coverage,
    Dropped,
    FileCoverage,
    Report,
    Source,
    Usage,
)
from explainer.runtime.resources import DATA

SCHEMA_FILE = DATA / "report.schema.json"
_REMEDY = "Give a report that was saved with --format json or -o FILE.json."
_T = TypeVar("_T", Source, Dropped, FileCoverage, Usage, Report)


def load_report(file: str | os.PathLike[str]) -> Report:
    try:
        data = json.loads(Path(file).read_bytes(), parse_constant=_refuse)
    except OSError as error:
        raise ExplainerError(f"{file} cannot be opened: {error.strerror}. {_REMEDY}") from None
    except (ValueError, RecursionError) as error:
        raise ExplainerError(f"{file} is not JSON, or is damaged: {error}. {_REMEDY}") from None
    version = data.get("schema_version") if isinstance(data, dict) else None
    if not isinstance(version, int):
        raise ExplainerError(f"{file} is not an explainer report. {_REMEDY}")
    if version > SCHEMA_VERSION:
        raise ExplainerError(
            f"{file} is in format {version}, and this release reads up to {SCHEMA_VERSION}. "
            "Upgrade explainer."
        )
    _validate(data, file)
    return _report(data)


def _refuse(constant: str) -> None:
    raise ValueError(f"{constant} is not a number")


def _validate(data: dict[str, Any], file: str | os.PathLike[str]) -> None:
    import fastjsonschema

    try:
        fastjsonschema.compile(json.loads(SCHEMA_FILE.read_bytes()), use_default=False)(data)
    except fastjsonschema.JsonSchemaValueException as error:
        fault = error.message.removeprefix("data").lstrip(". ")[:300]
        raise ExplainerError(f"{file} is damaged: {fault}. Make the report again.") from None


def _report(data: dict[str, Any]) -> Report:
    own = {field.name for field in fields(Report)} | {"schema_version", "generator", *ASIDE}
    report = _build(Report, data)
    report.claims = list(map(_claim, data["claims"]))
    report.dropped = [_build(Dropped, dropped) for dropped in data["dropped"]]
    report.coverage = Coverage(files=[_build(FileCoverage, f) for f in data["coverage"]["files"]])
    report.usage = _build(Usage, data["usage"])
    report.aside = {name: list(map(_claim, data[name])) for name in ASIDE if name in data}
    report.details = {name: value for name, value in data.items() if name not in own}
    return report


def _claim(data: dict[str, Any]) -> Claim:
    rest = dict(data)
    sources = [_build(Source, {"lines": s["quote"]} | s) for s in rest.pop("sources")]
    return Claim(
        id=rest.pop("id"),
        text=rest.pop("text"),
        basis=rest.pop("basis"),
        sources=sources,
        fields=rest,
    )


def _build(kind: type[_T], data: dict[str, Any]) -> _T:
    return kind(**{field.name: data[field.name] for field in fields(kind) if field.name in data})
