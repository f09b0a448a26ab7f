"""What a report tells its reader when the work fell short, and what to do about it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from explainer.agent import plan
from explainer.agent.job import Job
from explainer.model.report import FileCoverage, Report
from explainer.model.settings import Settings
from explainer.render.text import some

_NARROW = "narrow the task with a subfolder, --include or --instruction"


def stopped(report: Report, settings: Settings) -> list[str]:
    reasons = {
        "max_turns": f"The run reached its limit of {settings.max_turns} turns. "
        f"Raise --max-turns, or {_NARROW}.",
        "budget": f"Going on could have crossed the ${settings.max_budget_usd:g} budget or filled "
        f"the context. Raise --max-budget-usd or --context-tokens, or {_NARROW}."
        if report.usage.cost_usd
        else f"The context is full. Raise --context-tokens if the model allows, or {_NARROW}.",
        "output_limit": f"A response was cut off at {settings.max_output_tokens:,} tokens. "
        f"Raise --max-output-tokens, or {_NARROW}.",
        "timeout": f"The run reached its limit of {settings.timeout:g} s. "
        f"Raise --timeout, or {_NARROW}.",
        "interrupted": "Interrupted. This is what had been found.",
        "no_answer": "The model gave no usable answer. Try again, or with another --model.",
    }
    return [reasons[report.stop_reason]] if report.stop_reason in reasons else []


def unknown_price(model: str) -> str:
    return (
        f"The price of {model!r} is not known, so the dollar limit cannot be enforced and the "
        "cost is unknown. Give --price IN,OUT in dollars per million tokens."
    )


def before_spending(jobs: Sequence[Job], settings: Settings, resumable: bool) -> Iterator[str]:
    likely = sum(plan.likely_cost(job, settings) or 0 for job in jobs)
    if len(jobs) > 1 and likely + plan.worst_case(jobs[-1], settings) / 2 > settings.max_budget_usd:
        yield (
            f"Reading everything is likely to cost about ${likely:.2f}, which a budget of "
            f"${settings.max_budget_usd:g} may not cover. The newest is read first, and the rest "
            "will be listed as unread."
        )
    if len(jobs) > 1 and not resumable:
        yield (
            f"This takes {len(jobs):,} jobs. With -o FILE.json each is saved as it ends, and "
            "--update FILE.json resumes a run that was cut short."
        )
    if plan.likely_cost(jobs[0], settings) is None:
        yield unknown_price(settings.model)


def changed_meanwhile(paths: Sequence[str]) -> str:
    return f"Changed during the run, and cited as first read: {some(paths)}."


def nothing_to_read(path: Path, left_out: Sequence[FileCoverage]) -> str:
    if not left_out:
        return f"{path} is empty. Name a folder that holds documents or code."
    reasons = Counter(file.reason for file in left_out).most_common(4)
    why = "; ".join(f"{reason} ({count})" for reason, count in reasons)
    return f"Nothing in {path} can be read: {why}. Name another folder, or change those rules."
