"""Tells the user why the work fell short or may, and what to do about it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from explainer.agent import estimate
from explainer.agent.job import Job, Shortage
from explainer.agent.prices import price_for
from explainer.model.origin import is_url
from explainer.model.report import FileCoverage, Report
from explainer.model.settings import Settings
from explainer.render.text import count, dollars, some

_NARROW = "narrow the task with a subfolder, --include or --instruction"


def stopped(report: Report, settings: Settings, short_of: Shortage | None) -> list[str]:
    if report.stop_reason == "timeout" and is_url(report.root) and "origin" not in report.details:
        return [
            f"The fetch took over {settings.timeout:g} s. Raise --timeout, or clone it yourself."
        ]
    reasons = {
        "max_turns": f"The run reached its limit of {count(settings.max_turns, 'turn')}. "
        f"Raise --max-turns, or {_NARROW}.",
        "budget": f"Going on could have crossed the {dollars(settings.max_budget_usd)} budget. "
        f"Raise --max-budget-usd, or {_NARROW}."
        if short_of != "context"
        else f"The context of {settings.context_tokens:,} tokens is full. Raise --context-tokens "
        f"if the model allows, or {_NARROW}.",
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


def before_spending(
    jobs: Sequence[Job], settings: Settings, suggests_update: bool
) -> Iterator[str]:
    likely = estimate.of(jobs, settings).cost(settings)
    if len(jobs) > 1 and likely > settings.max_budget_usd:
        yield (
            f"Reading everything is likely to cost about ${likely:.2f}, which a budget of "
            f"{dollars(settings.max_budget_usd)} may not cover. What matters most goes first, "
            "and the report will list the rest."
        )
    if len(jobs) > 1 and suggests_update:
        yield (
            f"This takes {len(jobs):,} jobs. With -o FILE.json each is saved as it ends, and "
            "--update FILE.json resumes a run that was cut short."
        )
    if price_for(settings) is None:
        yield unknown_price(settings.model)


def changed_meanwhile(paths: Sequence[str]) -> str:
    return f"Changed during the run, and cited as first read: {some(paths)}."


def nothing_to_read(path: str, left_out: Sequence[FileCoverage]) -> str:
    if not left_out:
        return f"{path} is empty. Name a folder that holds documents or code."
    reasons = Counter(file.reason for file in left_out).most_common(4)
    why = "; ".join(f"{reason} ({number})" for reason, number in reasons)
    return f"Nothing in {path} can be read: {why}. Name another folder, or change those rules."
