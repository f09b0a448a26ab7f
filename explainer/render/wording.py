"""The title, labels and footer of a report, in every format that people read."""

from collections import Counter
from pathlib import PureWindowsPath
from typing import cast

from explainer.model.report import Claim, Report
from explainer.model.saved import CommonSections, Support
from explainer.render.text import count, dollars

_BARE = ("outcome", "date", "date_note", "finding")
_VERDICTS = {
    "supported": "supported by its quotes",
    "partial": "only partly supported by its quotes",
    "unsupported": "not supported by its quotes",
    "unchecked": "support unchecked",
}
NOT_LABELS = ("kind", "superseded_by", "repeats", "owners", "month")


def title(report: Report) -> str:
    return report.request.get("title") or f"explainer {report.task} · {_place(report)}"


def _place(report: Report) -> str:
    """An absolute path means nothing to whoever a report is shared with."""
    path = PureWindowsPath(report.root)  # which takes both kinds of separator
    if origin := cast(CommonSections, report.details).get("origin"):
        return f"{report.root} at {origin['commit'][:10]}"
    return (path.name or report.root) if path.root else report.root


def subtitle(report: Report) -> str:
    parts = [report.request.get("question"), "" if report.status == "complete" else _status(report)]
    return " · ".join(filter(None, parts))


def labels(claim: Claim, support: Support | None = None) -> list[str]:
    """Returns what a claim carries beside its text."""
    is_unclear = "superseded_by" in claim.fields and not claim.fields.get("outcome")
    shown = ["outcome unclear"] if is_unclear else []
    for name, value in claim.fields.items():
        if value is None or value is False or name in NOT_LABELS:
            continue
        words = name.replace("_", " ").strip()
        shown.append(
            words if value is True else str(value) if name in _BARE else f"{words}: {value}"
        )
    shown += ["no longer stands"] if claim.fields.get("superseded_by") else []
    shown += ["repeats an earlier decision"] if claim.fields.get("repeats") else []
    shown += ["inferred"] if claim.basis == "inferred" else []
    return shown + ([verdict(support)] if support and not doubt(support) else [])


def held_on(claim: Claim) -> str:
    """Returns the day of a decision, or its month, or nothing."""
    return str(claim.fields.get("date") or claim.fields.get("month") or "")


def mark(support: Support | None) -> str:
    """Returns the quiet sign that follows a sentence which has not failed the support check."""
    return {"supported": "✓", "unchecked": "?"}.get(support["verdict"], "") if support else ""


MARKS = "✓ supported by its quotes, ? support unchecked"


def verdict(support: Support) -> str:
    return _VERDICTS[support["verdict"]]


def doubt(support: Support | None) -> str | None:
    """Returns the warning for a claim that failed the support check."""
    if not support or support["verdict"] in ("supported", "unchecked"):
        return None
    words = ", ".join(f'"{words}"' for words in support["missing"])
    why = support.get("reason") or (words and f"they do not show {words}")
    return verdict(support).capitalize() + (f": {why}." if why else ".")


def caveat(claim: Claim, support: Support | None) -> str | None:
    """Returns what must interrupt running text: a doubt, or that the sentence is a conclusion."""
    return doubt(support) or ("inferred" if claim.basis == "inferred" else None)


def verdict_counts(report: Report) -> str | None:
    shown = {claim.id for claim in report.claims}
    shown |= {c.id for name in ("actions", "open_questions") for c in report.aside.get(name, [])}
    entries = cast(CommonSections, report.details).get("support", [])
    counts = Counter[str](entry["verdict"] for entry in entries if entry["claim"] in shown)
    words = {"supported": "supported by their quotes", "partial": "partly supported"}
    parts = [f"{counts[name]:,} {words.get(name, name)}" for name in _VERDICTS if counts[name]]
    return ", ".join(parts) or None


def replacement(successor: Claim) -> str:
    return f"Superseded on {successor.fields.get('date') or 'an unknown date'}: {successor.text}"


def footer(report: Report) -> list[str]:
    usage, limits = report.usage, report.limits
    cost = "cost unknown" if usage.cost_usd is None else f"cost {dollars(usage.cost_usd)}"
    turns = count(usage.turns, "turn")
    if {"max_turns", "max_budget_usd"} <= limits.keys():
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
        *([f"the model's claims: {verdicts}"] if (verdicts := verdict_counts(report)) else []),
    ]


def _status(report: Report) -> str:
    return f"{report.status.upper()} ({report.stop_reason.replace('_', ' ')})"
