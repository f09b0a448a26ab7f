"""What a report shows and in what order, for every format that people read."""

from collections import defaultdict
from dataclasses import dataclass, field

from explainer.render.text import count, dollars
from explainer.report import Claim, Report, Source

_PATHS_SHOWN = 4


@dataclass(frozen=True)
class Claims:
    title: str
    claims: list[Claim]


@dataclass(frozen=True)
class Table:
    title: str
    headers: list[str]
    rows: list[list[str | int | Source]] = field(default_factory=list)


@dataclass(frozen=True)
class Bullets:
    title: str
    items: list[str]


@dataclass(frozen=True)
class Verbatim:
    title: str
    text: str
    language: str = "text"


Block = Claims | Table | Bullets | Verbatim


def title(report: Report) -> str:
    return f"explainer {report.task} · {report.root}"


def subtitle(report: Report) -> str:
    parts = [report.request.get("question"), "" if report.status == "complete" else _status(report)]
    return " · ".join(filter(None, parts))


def blocks(report: Report) -> list[Block]:
    body = _dry_run(report) if "dry_run" in report.details else [Claims("", report.claims)]
    closing = [
        Bullets(
            "Dropped: no source held, so these are not claims",
            [f"{dropped.text} ({dropped.reason})" for dropped in report.dropped],
        ),
        Bullets("Not read", _not_read(report)),
        Bullets("Notes", report.notes),
    ]
    return [*body, *(block for block in closing if block.items)]


def labels(claim: Claim) -> list[str]:
    """What a claim carries beside its text."""
    shown = [
        str(value) if name in ("outcome", "date") else f"{name.replace('_', ' ')}: {value}"
        for name, value in claim.fields.items()
        if value is not None
    ]
    return shown + (["inferred"] if claim.basis == "inferred" else [])


def footer(report: Report) -> list[str]:
    usage, limits = report.usage, report.limits
    cost = "cost unknown" if usage.cost_usd is None else f"cost {dollars(usage.cost_usd)}"
    turns = count(usage.turns, "turn")
    if limits:
        cost += "" if usage.cost_usd is None else f" of {dollars(limits['max_budget_usd'])}"
        turns = f"{usage.turns} of {count(int(limits['max_turns']), 'turn')}"
        if usage.runs > 1:
            turns = f"{usage.turns} turns in {usage.runs} runs of up to {limits['max_turns']}"
    files = {
        state: len(report.coverage.having(state))
        for state in ("read", "partial", "unread", "skipped")
    }
    coverage = f"files: {files.pop('read'):,} read"
    coverage += "".join(f", {number:,} {state}" for state, number in files.items() if number)
    sources = sum(len(claim.sources) for claim in report.claims)
    found = f"{count(len(report.claims), 'claim')}, {count(sources, 'quote')} found"
    return [
        f"{report.model or 'offline'} · {cost} · {turns} · {count(usage.tool_calls, 'tool call')}",
        f"tokens: {usage.input_tokens:,} in, {usage.output_tokens:,} out · {usage.seconds:.1f} s",
        f"{found}, {len(report.dropped):,} dropped · {coverage}",
    ]


def _status(report: Report) -> str:
    return f"{report.status.upper()} ({report.stop_reason.replace('_', ' ')})"


def _not_read(report: Report) -> list[str]:
    groups = defaultdict(list)
    for file in report.coverage.files:
        if file.state == "partial":
            groups["read in part"].append(file.path)
        elif file.state != "read":
            groups[file.reason or file.state].append(file.path)
    return [
        f"{reason}: {', '.join(paths[:_PATHS_SHOWN])}"
        + (f" and {len(paths) - _PATHS_SHOWN:,} more" if len(paths) > _PATHS_SHOWN else "")
        for reason, paths in groups.items()
    ]


def _dry_run(report: Report) -> list[Block]:
    plan = report.details["dry_run"]
    prompts = plan["prompts"]
    files = Table("Files that the model could see", ["file", "tokens", "in a prompt"])
    for file in report.coverage.files:
        if file.state != "skipped":
            shown = {"read": "whole", "partial": "in part"}.get(file.state, "no")
            files.rows.append([file.path, file.tokens or 0, shown])
    cost = "The cost is unknown; give --price."
    if plan["estimated_cost_usd"] is not None:
        cost = (
            f"Estimated cost {dollars(plan['estimated_cost_usd'])}, at worst "
            f"{dollars(plan['worst_case_usd'])}, for one turn each. Further turns cost more, "
            f"up to the budget of {dollars(report.limits['max_budget_usd'])}."
        )
    size = f"{count(len(prompts), 'first request')}, up to {plan['input_tokens']:,} tokens in."
    return [
        Verbatim("System prompt", plan["system_prompt"]),
        *(Verbatim(f"Prompt {n} of {len(prompts)}", text) for n, text in enumerate(prompts, 1)),
        files,
        Bullets("Estimate", [size, cost]),
    ]
