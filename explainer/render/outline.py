"""What a report shows and in what order, for every format that people read."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from explainer.advice import some
from explainer.render.text import count, dollars, one_line
from explainer.report import Claim, Report, Source

_PATHS_SHOWN = 4
_BARE = ("outcome", "date", "date_note")
_NOT_LABELS = ("kind", "superseded_by", "repeats")


@dataclass(frozen=True)
class Claims:
    title: str
    claims: list[Claim]
    successors: dict[str, Claim] = field(default_factory=dict)
    """By the id of the claim that each has replaced."""
    brief: bool = False
    """Show where each source is, without its lines."""


@dataclass(frozen=True)
class Table:
    title: str
    headers: list[str]
    rows: list[list[str | int | Source]] = field(default_factory=list)
    wraps: bool = True
    """False where the last column holds paths, which are of no use broken."""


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
    if report.task == "files":
        return [*_files(report), *([Bullets("Notes", report.notes)] if report.notes else [])]
    body = (
        _dry_run(report)
        if "dry_run" in report.details
        else _BODIES.get(report.task, _claims)(report)
    )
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


def labels(claim: Claim) -> list[str]:
    """What a claim carries beside its text."""
    shown = []
    for name, value in claim.fields.items():
        if value is None or value is False or name in _NOT_LABELS:
            continue
        words = name.replace("_", " ")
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
    return [f"{reason}: {some(paths, _PATHS_SHOWN)}" for reason, paths in groups.items()]


def _files(report: Report) -> list[Block]:
    read = report.coverage.having("read")
    seen = Table("A model could see", ["bytes", "tokens", "file"], wraps=False)
    for file in read:
        remark = f" ({file.reason})" if file.reason else ""
        seen.rows.append([file.bytes or 0, file.tokens or 0, file.path + remark])
    size, tokens = sum(f.bytes or 0 for f in read), sum(f.tokens or 0 for f in read)
    seen.rows.append([size, tokens, f"in {count(len(read), 'file')}; tokens are estimated"])
    left_out = defaultdict(list)
    for file in report.coverage.files:
        if file.state != "read":
            left_out[file.reason or file.state].append(one_line(file.path))
    return [
        seen,
        *(Verbatim(f"Left out: {why}", "\n".join(paths)) for why, paths in left_out.items()),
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


def _claims(report: Report) -> list[Block]:
    return [Claims("", report.claims)]


def _decisions(report: Report) -> list[Block]:
    by_id = {claim.id: claim for claim in report.all_claims}
    successors = {
        claim.id: by_id[later]
        for claim in report.claims
        if (later := claim.fields.get("superseded_by")) in by_id
    }
    titles = {"actions": "Action items", "open_questions": "Open questions"}
    apart = (
        Claims(title, report.aside.get(name, []), brief=True) for name, title in titles.items()
    )
    return [Claims("", report.claims, successors), *(block for block in apart if block.claims)]


_BODIES = {"decisions": _decisions}
