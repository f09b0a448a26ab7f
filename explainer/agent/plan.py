"""What a job will send and cost, worked out without the SDK."""

import json
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from explainer.agent.job import Job
from explainer.agent.prices import price_for
from explainer.agent.templates import built_in
from explainer.errors import ExplainerError
from explainer.model.saved import DryRun
from explainer.model.settings import Settings
from explainer.runtime import tokens

# The CLI's own part of a first request: its tool definitions and its note on the environment.
CLI_TOKENS = 3_600
# Measured on minutes: an answer comes to about this share of the input's tokens.
ANSWER_SHARE = 0.4


def system_prompt() -> str:
    return built_in("system").text


def schema(job: Job) -> dict[str, Any]:
    """Of the model's answer."""
    own = {
        name: {"type": field.type}
        | ({"enum": list(field.values)} if field.values else {})
        | ({"description": field.description} if field.description else {})
        for name, field in job.fields.items()
    }
    required = [name for name, field in job.fields.items() if field.required]
    if job.rows:
        return _object({job.rows: _array(_object(own, required))}, [job.rows])
    text, number = {"type": "string"}, {"type": "integer"}
    source = _object({"path": text, "quote": text, "line": number}, ["path", "quote"])
    basis = {"type": "string", "enum": ["stated", "inferred"], "default": "stated"}
    claim = _object(
        {"text": text, **own, "sources": _array(source), "basis": basis},
        ["text", *required, "sources"],
    )
    reason = text | {"description": "Only when there are no claims: why."}
    return _object({"claims": _array(claim), "reason": reason}, ["claims"])


def first_input(job: Job) -> int:
    """A cautious count of the first request's tokens."""
    return CLI_TOKENS + tokens.cautious(system_prompt() + json.dumps(schema(job)) + job.prompt)


def settings_for(job: Job, settings: Settings) -> Settings:
    limit = min(settings.max_output_tokens, job.output_tokens or settings.max_output_tokens)
    return replace(settings, max_output_tokens=limit)


def fits_context(job: Job, settings: Settings) -> bool:
    return first_input(job) + settings.max_output_tokens <= settings.context_tokens


def fits(job: Job, settings: Settings) -> bool:
    return fits_context(job, settings) and worst_case(job, settings) <= settings.max_budget_usd


def worst_case(job: Job, settings: Settings) -> float:
    price = price_for(settings)
    return price.worst(first_input(job), settings.max_output_tokens) if price else 0.0


def likely_cost(job: Job, settings: Settings) -> float | None:
    """Of one request and its answer. A job that goes on to read costs more."""
    if (price := price_for(settings)) is None:
        return None
    prompt = tokens.typical(len(job.prompt.encode()))
    answer = min(settings.max_output_tokens, int(prompt * ANSWER_SHARE) + 500)
    return price.worst(prompt + CLI_TOKENS, answer)


def require_room(job: Job, settings: Settings) -> None:
    """Refuse, before anything is spent, limits in which not even one request fits."""
    needed = first_input(job) + settings.max_output_tokens
    if not fits_context(job, settings):
        raise ExplainerError(
            f"The first request and its response may take {needed:,} tokens, over "
            f"--context-tokens {settings.context_tokens:,}. Raise that to {2 * needed:,} or so, "
            "which leaves room to read, or lower --max-output-tokens. Nothing was spent."
        )
    worst, price = worst_case(job, settings), price_for(settings)
    if price is None or worst <= settings.max_budget_usd:
        return
    remedy = f"Use --max-budget-usd {math.ceil(worst * 100) / 100:.2f} or more"
    output_cost = worst - price.worst(first_input(job), 0)
    if output_cost:
        share = 1 - (worst - settings.max_budget_usd) / output_cost
        if (fitting := int(settings.max_output_tokens * share) // 100 * 100) >= 1000:
            remedy += f", or --max-output-tokens {fitting}"
    raise ExplainerError(
        f"Not even one request fits in ${settings.max_budget_usd:g}: the first could cost "
        f"${worst:.3f} ({first_input(job):,} tokens in, {settings.max_output_tokens:,} out). "
        f"{remedy}, or --engine offline. Nothing was spent."
    )


def dry_run(jobs: Sequence[Job], settings: Settings) -> DryRun:
    priced = price_for(settings) is not None
    likely = sum(likely_cost(job, settings) or 0 for job in jobs)
    worst = sum(worst_case(job, settings) for job in jobs)
    return {
        "system_prompt": system_prompt(),
        "prompts": [job.prompt for job in jobs],
        "input_tokens": sum(map(first_input, jobs)),
        "estimated_cost_usd": round(likely, 4) if priced else None,
        "worst_case_usd": round(worst, 4) if priced else None,
    }


def _object(properties: dict[str, Any], required: list[str]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": required}


def _array(items: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": items}
