"""Works out what a job will send and cost, without the SDK."""

import json
import math
from dataclasses import replace
from typing import Any

from explainer.agent.job import Job
from explainer.agent.prices import Tokens, price_for
from explainer.agent.templates import Field, built_in
from explainer.errors import ExplainerError
from explainer.model.settings import Settings
from explainer.runtime import tokens

# What the CLI adds to a first request, as a typical and a cautious count.
_CLI_TOKENS = 650, 1_000
_TOOL_TOKENS = 2_600, 3_700
_USUAL_ANSWER = 1_500
_OUTPUT_SHARE_OF_BUDGET = 0.3  # the most that one response may cost
_LEAST_OUTPUT = 2_000


def system_prompt(job: Job) -> str:
    parts = ["system", *["claims"] * (not job.rows), *["tools"] * job.tools]
    return "\n\n".join(built_in(name).text for name in parts)


def schema(job: Job) -> dict[str, Any]:
    """Returns the JSON Schema of the model's answer."""
    own = {name: _field(field) for name, field in job.fields.items()}
    required = [name for name, field in job.fields.items() if field.required]
    if job.rows:
        return _object({job.rows: _array(_object(own, required))}, [job.rows])
    text = {"type": "string"}
    source = _object({"path": text, "quote": text}, ["path", "quote"])
    basis = {"type": "string", "enum": ["stated", "inferred"], "default": "stated"}
    claim = _object(
        {"text": text, **own, "sources": _array(source), "basis": basis},
        ["text", *required, "sources"],
    )
    reason = text | {"description": "Only when there are no claims: why."}
    return _object({"claims": _array(claim), "reason": reason}, ["claims"])


def first_input(job: Job) -> int:
    """Counts the first request's tokens cautiously."""
    around = tokens.cautious(system_prompt(job) + json.dumps(schema(job)))
    return _CLI_TOKENS[1] + _TOOL_TOKENS[1] * job.tools + around + job.size[1]


def likely_input(job: Job) -> int:
    around = tokens.typical(system_prompt(job) + json.dumps(schema(job)))
    return _CLI_TOKENS[0] + _TOOL_TOKENS[0] * job.tools + around + job.size[0]


def likely_output(job: Job, settings: Settings) -> int:
    return min(settings.max_output_tokens, job.answer_tokens or _USUAL_ANSWER)


def output_limit(wanted: int, settings: Settings) -> int:
    """Fits a job's output limit to the user's and to the budget. Raising either raises it."""
    limit = wanted * max(1, settings.max_output_tokens / Settings.max_output_tokens)
    if (price := price_for(settings)) and price.output:
        affordable = settings.max_budget_usd * _OUTPUT_SHARE_OF_BUDGET / price.output * 1e6
        limit = min(limit, max(_LEAST_OUTPUT, affordable))
    return min(int(limit), settings.max_output_tokens)


def settings_for(job: Job, settings: Settings) -> Settings:
    return replace(settings, max_output_tokens=output_limit(job.output_tokens, settings))


def fits_context(job: Job, settings: Settings) -> bool:
    return first_input(job) + output_limit(job.output_tokens, settings) <= settings.context_tokens


def fits(job: Job, settings: Settings) -> bool:
    return fits_context(job, settings) and worst_case(job, settings) <= settings.max_budget_usd


def worst_case(job: Job, settings: Settings) -> float:
    price, limit = price_for(settings), output_limit(job.output_tokens, settings)
    return price.worst(first_input(job), limit, cached=job.tools) if price else 0.0


def cost(tokens_in: float, tokens_out: float, settings: Settings) -> float:
    """Returns the price of these tokens over any number of requests, or 0 if it is not known."""
    price = price_for(settings)
    used = Tokens(input_tokens=int(tokens_in), output_tokens=int(tokens_out))
    return replace(price, long_context=None).of(used) if price else 0.0


def require_room(job: Job, settings: Settings) -> None:
    """Refuses, before anything is spent, limits in which not even one request fits."""
    tokens_in, tokens_out = first_input(job), output_limit(job.output_tokens, settings)
    if not fits_context(job, settings):
        needed = tokens_in + tokens_out
        raise ExplainerError(
            f"The first request and its response may take {needed:,} tokens, over "
            f"--context-tokens {settings.context_tokens:,}. Raise that to {2 * needed:,} or so, "
            "which leaves room to read, or lower --max-output-tokens. Nothing was spent."
        )
    if (worst := worst_case(job, settings)) > settings.max_budget_usd:
        cents = math.ceil(worst * 100)
        while not fits(job, replace(settings, max_budget_usd=cents / 100)) and cents < worst * 500:
            cents += 1  # a larger budget brings a larger output limit
        raise ExplainerError(
            f"Not even one request fits in ${settings.max_budget_usd:g}: the first could cost "
            f"${worst:.3f} ({tokens_in:,} tokens in, {tokens_out:,} out). Use --max-budget-usd "
            f"{cents / 100:.2f} or more, a cheaper --model, or --engine offline. Nothing was spent."
        )


def _field(field: Field) -> dict[str, Any]:
    kind: dict[str, Any] = {"type": field.type}
    kind |= {"enum": list(field.values)} if field.values else {}
    described = {"description": field.description} if field.description else {}
    return (_array(kind) if field.many else kind) | described


def _object(properties: dict[str, Any], required: list[str]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": required}


def _array(items: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": items}
