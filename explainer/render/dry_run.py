"""Lays out a dry run: the summary, then the files, then the prompts."""

import math
from collections.abc import Iterator

from explainer.model.report import Report
from explainer.model.saved import DryRun
from explainer.render.blocks import Block, Bullets, Table, Verbatim
from explainer.render.text import count, dollars

_MOST_FILES, _MOST_PROMPT_LINES = 30, 200


def body(report: Report, plan: DryRun, *, brief: bool) -> list[Block]:
    """With `brief`, long prompts and long lists are left out unless they were asked for."""
    prompts, brief = plan["prompts"], brief and not plan.get("show_prompts")
    files = Table("Files that the model could see", ["file", "tokens", "in a prompt"])
    for file in report.coverage.files:
        if file.state != "skipped":
            shown = {"read": "whole", "partial": "in part"}.get(file.state, "no")
            files.rows.append([file.path, file.tokens or 0, shown])
    summary = Bullets("Estimate", list(_summary(report, plan)))
    lines = sum(text.count("\n") + 1 for text in prompts)
    texts = [Verbatim("System prompt", plan["system_prompt"])] if prompts else []
    texts += (Verbatim(f"Prompt {n} of {len(prompts)}", text) for n, text in enumerate(prompts, 1))
    blocks: list[Block] = [summary]
    blocks += [] if brief and len(files.rows) > _MOST_FILES else [files]
    blocks += [] if brief and lines > _MOST_PROMPT_LINES else texts
    if len(blocks) < 2 + len(texts):
        summary.items.append(
            f"The prompts take {count(lines, 'line')}. --show-prompts prints them and every file."
        )
    return blocks


def _summary(report: Report, plan: DryRun) -> Iterator[str]:
    visible = [file for file in report.coverage.files if file.state != "skipped"]
    sent = sum(file.state != "unread" for file in visible)
    yield (
        f"{count(len(visible), 'file')}, {sent:,} of them in "
        f"{count(len(plan['prompts']), 'first request')}, of up to "
        f"{plan['input_tokens']:,} tokens in all."
    )
    budget, timeout = report.limits.get("max_budget_usd"), report.limits.get("timeout")
    if (cost := plan["estimated_cost_usd"]) is None:
        yield "The cost is unknown; give --price."
    elif budget:
        covers = _covers(cost, budget, f"--max-budget-usd {math.ceil(cost * 130) / 100:.2f}")
        yield f"Likely cost: {dollars(cost)}. The budget of {dollars(budget)} {covers}."
    if (seconds := plan.get("estimated_seconds")) and timeout:
        time = f"{seconds} s" if seconds < 120 else f"{round(seconds / 60):,} minutes"
        covers = _covers(seconds, timeout, f"--timeout {seconds * 2}")
        yield f"Likely time: {time}. The timeout of {timeout:g} s {covers}."
    costs = plan.get("cost_by_model", {})
    if others := [
        f"{name} {dollars(cost)}" for name, cost in costs.items() if name != report.model
    ]:
        yield f"With another --model: {', '.join(others)}."


def _covers(needed: float, limit: float, remedy: str) -> str:
    if needed * 1.05 <= limit:
        return "covers it"
    return f"{'may' if needed <= limit else 'does'} not cover it: use {remedy}"
