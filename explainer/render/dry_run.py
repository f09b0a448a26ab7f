"""The prompts, the files and the estimate."""

from explainer.model.report import Report
from explainer.model.saved import DryRun
from explainer.render.blocks import Block, Bullets, Table, Verbatim
from explainer.render.text import count, dollars


def body(report: Report, plan: DryRun) -> list[Block]:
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
            f"{dollars(plan['worst_case_usd'] or 0)}, for one turn each. Further turns cost more, "
            f"up to the budget of {dollars(report.limits.get('max_budget_usd', 0))}."
        )
    size = f"{count(len(prompts), 'first request')}, up to {plan['input_tokens']:,} tokens in."
    return [
        Verbatim("System prompt", plan["system_prompt"]),
        *(Verbatim(f"Prompt {n} of {len(prompts)}", text) for n, text in enumerate(prompts, 1)),
        files,
        Bullets("Estimate", [size, cost]),
    ]
