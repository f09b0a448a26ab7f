"""The saved JSON format. A saved report is untrusted input, so it is held to these types."""

import json
import os
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any, Literal, NotRequired, Required, TypedDict

import msgspec

from explainer.errors import ExplainerError
from explainer.model import report as values
from explainer.model.origin import Origin
from explainer.model.report import ASIDE, SCHEMA_VERSION, Claim, Count, Report, Source

_REMEDY = "Give a report that was saved with --format json or -o FILE.json."


class SavedClaim(TypedDict):
    """A task's own fields stand beside these."""

    id: str
    text: str
    basis: values.Basis
    sources: Annotated[list[Source], msgspec.Meta(min_length=1)]


class SavedRequest(TypedDict, total=False):
    question: str
    title: str
    terms: list[str]
    include: list[str]
    exclude: list[str]


class DryRun(TypedDict):
    system_prompt: str
    prompts: list[str]
    input_tokens: Count
    estimated_cost_usd: float | None
    worst_case_usd: float | None
    estimated_seconds: NotRequired[Count]
    cost_by_model: NotRequired[dict[str, float]]
    show_prompts: NotRequired[bool]


class Support(TypedDict):
    """Says whether a claim follows from its quotes."""

    claim: str
    verdict: values.Verdict
    by: Literal["rule", "model"] | None
    missing: list[str]
    """The claim's words that its sources do not bear out."""
    reason: NotRequired[str]
    digest: NotRequired[str]
    """Of all that the judge was shown, so that its verdict is reused while that is the same."""
    owed: NotRequired[bool]
    """The judge was wanted, and the run ended first."""


class CommonSections(TypedDict, total=False):
    """The sections that a report of any task may have."""

    dry_run: DryRun
    support: list[Support]
    origin: Origin


class SavedReport(CommonSections, total=False):
    """A task's own sections stand beside these."""

    schema_version: Required[Literal[1]]
    generator: str
    task: Required[str]
    engine: Required[Literal["agent", "offline"]]
    status: Required[values.Status]
    stop_reason: Required[values.StopReason]
    root: str
    extraction: int
    request: SavedRequest
    model: str | None
    limits: dict[str, float]
    claims: Required[list[SavedClaim]]
    dropped: Required[list[values.Dropped]]
    notes: list[str]
    coverage: Required[values.Coverage]
    usage: Required[values.Usage]
    actions: list[SavedClaim]
    open_questions: list[SavedClaim]
    filtered_out: list[SavedClaim]


def load(file: str | os.PathLike[str], types_of: Callable[[str], tuple[type, type]]) -> Report:
    """Opens a report. `types_of` gives the types of a task's sections and its claims' fields."""
    data = _read(file)
    data.setdefault("extraction", 1)
    try:
        known = msgspec.convert(data, SavedReport)
        sections, claim_fields = types_of(known["task"])
        msgspec.convert(data, sections)
        for name in ("claims", *ASIDE):
            msgspec.convert(data.get(name, []), list[claim_fields])  # type: ignore[valid-type]
    except (msgspec.ValidationError, UnicodeError) as error:
        fault = str(error)[:300]
        raise ExplainerError(f"{file} is damaged: {fault}. Make the report again.") from None
    data |= {name: known[name] for name in ("dropped", "coverage", "usage")}
    data["claims"] = list(map(claim_from_dict, data["claims"]))
    aside = {name: list(map(claim_from_dict, data.pop(name))) for name in ASIDE if name in data}
    own = {f.name: data.pop(f.name) for f in fields(Report) if f.name in data}
    details = {k: v for k, v in data.items() if k not in ("schema_version", "generator")}
    own["aside"], own["details"] = aside, details
    return Report(**own)


def _read(file: str | os.PathLike[str]) -> dict[str, Any]:
    try:
        data = json.loads(Path(file).read_bytes(), parse_constant=_refuse)
    except OSError as error:
        raise ExplainerError(f"{file} cannot be opened: {error.strerror}. {_REMEDY}") from None
    except (ValueError, RecursionError) as error:
        raise ExplainerError(f"{file} is not JSON, or is damaged: {error}. {_REMEDY}") from None
    if not (isinstance(data, dict) and isinstance(version := data.get("schema_version"), int)):
        raise ExplainerError(f"{file} is not an explainer report. {_REMEDY}")
    if version > SCHEMA_VERSION:
        raise ExplainerError(
            f"{file} is in format {version}, and this release reads up to {SCHEMA_VERSION}. "
            "Upgrade explainer."
        )
    return data


def _refuse(constant: str) -> None:
    raise ValueError(f"{constant} is not a number")


def claim_from_dict(data: dict[str, Any]) -> Claim:
    sources = [_source(source) for source in data.pop("sources")]
    head = {name: data.pop(name) for name in ("id", "text", "basis")}
    return Claim(**head, sources=sources, fields=data)


def _source(data: dict[str, Any]) -> Source:
    known = {field.name: data[field.name] for field in fields(Source) if field.name in data}
    return Source(**{"lines": data["quote"]} | known)
