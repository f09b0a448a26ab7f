"""What a report shows and in what order, for every format that people read."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from explainer.model.report import Claim, Report
from explainer.render.blocks import Block, Bullets, Claims
from explainer.render.text import count, dollars, some
from explainer.render.views import check, decisions, dry_run, files, structure, terms

_PATHS_SHOWN = 4
_BARE = ("outcome", "date", "date_note", "finding")
_NOT_LABELS = ("kind", "superseded_by", "repeats")


def title(report: Report) -> str:
    return f"explainer {report.task} · {report.root}"


def subtitle(report: Report) -> str:
    parts = [report.request.get("question"), "" if report.status == "complete" else _status(report)]
    return " · ".join(filter(None, parts))


def blocks(report: Report) -> list[Block]:
    if report.task == "files":
        return [*files.body(report), *([Bullets("Notes", report.notes)] if report.notes else [])]
    body = dry_run.body(report) if "dry_run" in report.details else _body(report)
    closing = [
        Bullets(
            "Dropped: no source held, so these are not claims",
            [f"{dropped.text} ({dropped.reason})" for dropped in report.dropped],
        ),
        Bullets("Not read", _not_read(report)),
        Bullets("Read, with a remark", _remarks(report)),
        Bullets("Notes", report.notes),
    ]
    return [*body, *(block for block in closing if block.items)]


def _body(report: Report) -> list[Block]:
    if report.task == "decisions":
        return decisions.body(report)
    if report.task == "structure" and "parts" in report.details:
        return structure.body(report)
    if report.task == "terms":
        return terms.body(report)
    if "checks" in report.details:
        return check.body(report)
    if report.task == "run":  # a user's field may have the name of one of ours
        renamed = (
            {f"{k}_" if k in _NOT_LABELS else k: v for k, v in c.fields.items()}
            for c in report.claims
        )
        return [
            Claims("", [replace(c, fields=f) for c, f in zip(report.claims, renamed, strict=True)])
        ]
    return [Claims("", report.claims)]


def labels(claim: Claim) -> list[str]:
    """What a claim carries beside its text."""
    shown = []
    for name, value in claim.fields.items():
        if value is None or value is False or name in _NOT_LABELS:
            continue
        words = name.replace("_", " ").strip()
        shown.append(
            words if value is True else str(value) if name in _BARE else f"{words}: {value}"
        )
    shown += ["no longer stands"] if claim.fields.get("superseded_by") else []
    shown += ["repeats an earlier decision"] if claim.fields.get("repeats") else []
    return shown + (["inferred"] if claim.basis == "inferred" else [])


def replacement(successor: Claim) -> str:
    return f"Superseded on {successor.fields.get('date') or 'an unknown date'}: {successor.text}"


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
    return _grouped(
        ("read in part" if file.state == "partial" else file.reason or file.state, file.path)
        for file in report.coverage.files
        if file.state != "read"
    )


def _remarks(report: Report) -> list[str]:
    return _grouped((f.reason, f.path) for f in report.coverage.having("read") if f.reason)


def _grouped(reasons: Iterable[tuple[str, str]]) -> list[str]:
    groups = defaultdict(list)
    for reason, path in reasons:
        groups[reason].append(path)
    return [
        f"{reason}: {some(paths, _PATHS_SHOWN if len(paths[-1]) < 30 else 1)}"
        for reason, paths in groups.items()
    ]
