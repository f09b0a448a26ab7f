"""How the run went and what it read: what a reader needs before trusting the rest."""

from explainer.model.report import Coverage, FileCoverage, FileState, Report
from explainer.render import wording
from explainer.render.html.markup import element, text
from explainer.render.text import count, dollars

_STATES: dict[FileState, str] = {
    "unread": "unread",
    "partial": "in part",
    "skipped": "skipped",
    "read": "read",
}


def facts(report: Report, dropped_anchor: str | None) -> str:
    usage, limits = report.usage, report.limits
    quotes = sum(len(claim.sources) for claim in report.claims)
    stopped = report.status != "complete"
    how = report.stop_reason.replace("_", " ") if stopped else report.model or "offline"
    cost = "unknown" if usage.cost_usd is None else dollars(usage.cost_usd)
    budget = f"of {dollars(limits['max_budget_usd'])}" if "max_budget_usd" in limits else ""
    turns = f"of {int(limits['max_turns']):,}" if "max_turns" in limits else ""
    tiles = [
        _tile("Status", report.status, how, warns=stopped),
        _tile("Claims", f"{len(report.claims):,}", f"{count(quotes, 'quote')} found"),
        _tile(
            "Dropped",
            f"{len(report.dropped):,}",
            "no source held" if report.dropped else "",
            anchor=dropped_anchor,
            warns=bool(report.dropped),
        ),
        _files(report.coverage),
        _tile("Cost", cost, budget),
        _tile("Turns", f"{usage.turns:,}", f"in {usage.runs:,} runs" if usage.runs > 1 else turns),
    ]
    hint = (
        '<p class="hint">“Quote found” means that the words were in the file. '
        "Whether they bear out the claim is for you to judge.</p>"
    )
    if verdicts := wording.verdict_counts(report):
        hint = element("p", f"Of the model's claims: {verdicts}.", "hint")
    return f'<dl class="facts">{"".join(tiles)}</dl>{hint if quotes else ""}'


def coverage(covered: Coverage) -> str:
    if not covered.files:
        return ""
    rows = "\n".join(_row(file) for state in _STATES for file in covered.having(state))
    return (
        '<section><h2>Coverage</h2><details class="more" id="coverage">'
        f"<summary>Every file, and whether it was read ({len(covered.files):,})</summary>"
        f'<ul class="files">{rows}</ul></details></section>'
    )


def _files(covered: Coverage) -> str:
    numbers = {state: len(covered.having(state)) for state in _STATES}
    read = numbers.pop("read")
    return _tile(
        "Files read",
        f"{read:,}",
        ", ".join(f"{n:,} {_STATES[state]}" for state, n in numbers.items() if n),
        anchor="coverage" if covered.files else None,
        warns=bool(numbers["unread"] or numbers["partial"]),
    )


def _tile(
    name: str, value: str, remark: str, *, anchor: str | None = None, warns: bool = False
) -> str:
    shown = text(value)
    if anchor:
        shown = f'<a href="#{anchor}" aria-label="{name}: {shown}">{shown}</a>'
    opening = '<div class="warns">' if warns else "<div>"
    return f"{opening}<dt>{name}</dt><dd><b>{shown}</b> {element('small', remark)}</dd></div>"


def _row(file: FileCoverage) -> str:
    stretches = ", ".join("-".join(map(str, stretch)) for stretch in file.lines_read or ())
    remark = "; ".join(filter(None, [file.reason, stretches and f"lines {stretches}"]))
    return (
        f"<li><span>{_STATES[file.state]}</span> {element('code', file.path)} "
        f"{element('small', remark) if remark else ''}</li>"
    )
