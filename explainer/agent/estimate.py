"""Estimates what a whole command will cost and how long it will take, before anything is sent."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from explainer.agent import plan
from explainer.agent.job import Job
from explainer.agent.prices import price_for
from explainer.model.saved import DryRun
from explainer.model.settings import Settings
from explainer.runtime.resources import table

TOKENS_PER_CLAIM = 85
_OUTPUT_TOKENS_PER_SECOND = 60
_SECONDS_PER_REQUEST = 4
# A job with tools usually reads for a few turns. Cache hits make that cost about as much again.
_READING_TURNS, _READING_FACTOR = 3, 2.5
# The rounds after the first are estimated from its answers, in tokens for each token of those.
_FOLLOW_UP_IN, _FOLLOW_UP_OUT = 0.75, 0.03  # repairs and linking
_SUPPORT_IN, _SUPPORT_OUT = 1.8, 0.08
_SUPPORT_OVERHEAD = 1_500


@dataclass(frozen=True)
class Estimate:
    tokens_in: float
    tokens_out: float
    support_in: float
    support_out: float
    seconds: float

    def cost(self, settings: Settings) -> float:
        tokens = self.tokens_in + self.support_in, self.tokens_out + self.support_out
        return plan.cost(*tokens, settings)


def of(jobs: Sequence[Job], settings: Settings) -> Estimate:
    """Estimates the command whose first round is `jobs`."""
    answers = sum(plan.likely_output(job, settings) for job in jobs)
    sent = sum(plan.likely_input(job) * (_READING_FACTOR if job.tools else 1) for job in jobs)
    requests = sum(_READING_TURNS if job.tools else 1 for job in jobs)
    is_judged = settings.support and any(not job.rows for job in jobs)
    support_in, support_out = _support_tokens(answers) if is_judged else (0, 0)
    largest = max((plan.worst_case(job, settings) for job in jobs), default=0)
    at_once = min(settings.jobs, len(jobs), settings.max_budget_usd / 1.5 // (largest or 1e-9))
    tokens_out = answers * (1 + _FOLLOW_UP_OUT)
    seconds = (tokens_out + support_out) / _OUTPUT_TOKENS_PER_SECOND
    seconds += 2 * requests * _SECONDS_PER_REQUEST
    tokens_in = sent + answers * _FOLLOW_UP_IN
    return Estimate(tokens_in, tokens_out, support_in, support_out, seconds / max(1, at_once))


def support_reserve(answer_tokens: int, settings: Settings) -> float:
    """Returns the money to set aside for judging answers of this size."""
    tokens_in, tokens_out = _support_tokens(answer_tokens)
    wanted = plan.cost(tokens_in, tokens_out + plan.output_limit(2_000, settings), settings)
    return min(wanted, settings.max_budget_usd / 5) if settings.support else 0


def dry_run(jobs: Sequence[Job], settings: Settings) -> DryRun:
    estimate, priced = of(jobs, settings), price_for(settings) is not None
    others = (replace(settings, model=name, price=None) for name in table("prices")["aliases"])
    return {
        "system_prompt": plan.system_prompt(jobs[0]) if jobs else "",
        "prompts": [job.message for job in jobs],
        "input_tokens": sum(map(plan.first_input, jobs)),
        "estimated_cost_usd": round(estimate.cost(settings), 4) if priced else None,
        "worst_case_usd": round(sum(plan.worst_case(job, settings) for job in jobs), 4)
        if priced
        else None,
        "estimated_seconds": round(estimate.seconds),
        "cost_by_model": {
            other.model: round(estimate.cost(other), 4) for other in others if price_for(other)
        },
        "show_prompts": settings.show_prompts,
    }


def _support_tokens(answer_tokens: int) -> tuple[float, float]:
    return _SUPPORT_OVERHEAD + answer_tokens * _SUPPORT_IN, answer_tokens * _SUPPORT_OUT
