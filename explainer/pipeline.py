"""The whole flow: workspace, survey, rounds of jobs or the offline answer, report."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from typing import Any

from explainer import advice
from explainer.agent import backend, estimate, plan
from explainer.agent.job import Job, Result
from explainer.agent.prices import price_for
from explainer.agent.trace import Trace, tracing
from explainer.corpus.load import changed_since_read, is_users_file
from explainer.errors import ExplainerError
from explainer.model.origin import is_url
from explainer.model.report import Coverage, Report, StopReason, Usage
from explainer.model.request import Request
from explainer.model.settings import Settings
from explainer.runtime.cancellation import Stopped
from explainer.runtime.context import RunContext
from explainer.support.jobs import SupportJob
from explainer.support.rounds import SupportCheck, own
from explainer.tasks import registry
from explainer.tasks.base import Draft, Inquiry
from explainer.workspace import Workspace

Save = Callable[[Report], None]

# Saving may take these seconds and this share of the run, so that a long log's cost stays linear.
_FREE_SAVING, _SAVING_SHARE = 5, 0.1


def explain(
    workspace: Workspace,
    request: Request,
    settings: Settings,
    context: RunContext,
    save: Save | None = None,
) -> Report:
    """`save` is given the report so far whenever more has been paid for."""
    task, path = registry.task(request.name), workspace.path
    if settings.trace and is_users_file(settings.trace, path):
        raise ExplainerError(f"--trace would overwrite {settings.trace}. Name another file.")
    request = task.prepare(request)
    corpus = workspace.corpus(context, html_as_source=task.reads_html_source(request))
    if folder := task.own_folder(request):
        corpus = corpus.without(folder, "where this report is written")
    if not (corpus.documents or context.cancellation.stop_reason or task.accepts_empty(corpus)):
        raise ExplainerError(advice.nothing_to_read(workspace.label, corpus.left_out))
    wanted = settings.engine == "agent" or (settings.engine == "auto" and backend.is_configured())
    uses_agent = task.uses_model(request) and (wanted or settings.dry_run)
    inquiry = Inquiry(request, workspace, corpus, settings, context, uses_agent)
    with tracing(settings.trace, context) as trace:
        try:
            if is_url(workspace.label) and not workspace.origin:
                raise Stopped  # while it was being fetched
            check = SupportCheck(task, task.survey(inquiry), inquiry)
            if not uses_agent:
                draft = check.marked(task.offline(check.survey))
                if (
                    task.uses_model(request)
                    and settings.engine == "auto"
                    and not getattr(request, "title", None)
                ):
                    draft.notes.insert(0, "To turn the agent on, set ANTHROPIC_API_KEY.")
            elif settings.dry_run:
                draft = _preview(check, settings)
            else:
                return _AgentRun(check, inquiry, save).finish(trace)
        except Stopped:
            draft = Draft(corpus, stop_reason=context.cancellation.stop_reason or "interrupted")
    return _report(inquiry, draft, Usage())


def _next_jobs(check: SupportCheck, results: Sequence[Result]) -> Sequence[Job]:
    jobs = check.task.plan(check.survey, own(results))
    return jobs or (check.plan(results) if check.inquiry.settings.support else [])


def _preview(check: SupportCheck, settings: Settings) -> Draft:
    jobs, draft = _next_jobs(check, []), check.task.assemble(check.survey, [])
    draft.sections = {**draft.sections, "dry_run": estimate.dry_run(jobs, settings)}
    draft.notes.append("Dry run: no model was called. `read` marks what the prompts hold.")
    draft.unread_reason = "not in a first prompt; the agent can open it"
    for job in jobs:
        draft.reading.update(job.shown)
    try:
        for job in jobs[:1]:
            plan.require_room(job, settings)
    except ExplainerError as error:
        draft.notes.append(str(error))
    return draft


@dataclass
class _AgentRun:
    check: SupportCheck
    inquiry: Inquiry[Any]
    save: Save | None
    results: Sequence[Result] = ()
    usage: Callable[[], Usage] = Usage
    saved_answers: int = 0
    seconds_saving: float = 0

    def finish(self, trace: Trace) -> Report:
        try:
            if jobs := _next_jobs(self.check, []):
                self._run_rounds(jobs, trace)
        except Stopped:
            return self._report(self.inquiry.context.cancellation.stop_reason)
        except BaseException:
            with suppress(Exception):  # the first error is the one to show
                self.seconds_saving = 0
                self._checkpoint()
            raise
        return self._report()

    def _run_rounds(self, jobs: Sequence[Job], trace: Trace) -> None:
        inquiry, settings, context = self.inquiry, self.inquiry.settings, self.inquiry.context
        plan.require_room(min(jobs, key=plan.first_input), settings)
        is_unsaved = self.save is None and not isinstance(jobs[0], SupportJob)
        for warning in advice.before_spending(jobs, settings, suggests_update=is_unsaved):
            context.progress.note(warning)
        context.progress.status("Starting the agent")
        from explainer.agent.scheduler import Scheduler

        snapshot = inquiry.workspace.snapshot(inquiry.corpus, context)
        scheduler = Scheduler(snapshot, self.check.task.rules, settings, context, trace)
        self.results, self.usage = scheduler.results, scheduler.usage
        while jobs:
            scheduler.run(jobs, self._checkpoint, reserves=not isinstance(jobs[0], SupportJob))
            jobs = _next_jobs(self.check, self.results)

    def _checkpoint(self) -> None:
        answers, started = sum(result.answered for result in self.results), time.monotonic()
        allowed = _FREE_SAVING + _SAVING_SHARE * self.inquiry.context.cancellation.seconds
        if self.save and answers > self.saved_answers and self.seconds_saving <= allowed:
            self.save(self._report("interrupted"))
            self.saved_answers = answers
            self.seconds_saving += time.monotonic() - started

    def _report(self, stopped: StopReason | None = None) -> Report:
        draft, settings = self.check.assemble(self.results), self.inquiry.settings
        is_interrupted = any(result.stop_reason == "interrupted" for result in self.results)
        draft.stop(stopped or ("interrupted" if is_interrupted else "done"))
        if self.results and price_for(settings) is None:
            draft.notes.insert(0, advice.unknown_price(settings.model))
        return _report(self.inquiry, draft, self.usage())


def _report(inquiry: Inquiry[Any], draft: Draft, usage: Usage) -> Report:
    request, settings, corpus = inquiry.request, inquiry.settings, inquiry.corpus
    given = {field.name: getattr(request, field.name) for field in fields(request) if field.repr}
    given |= {"include": settings.include, "exclude": settings.exclude}
    why_not = draft.unread_reason if draft.stop_reason == "done" else "the run stopped first"
    files = [draft.reading.coverage(document, why_not) for document in corpus.documents.values()]
    model = settings.model if inquiry.uses_agent else draft.earlier_model
    report = Report(
        task=request.name,
        engine="agent" if model else "offline",
        stop_reason=draft.stop_reason,
        root=_plain(inquiry.workspace.label),
        request={name: _plain(value) for name, value in given.items() if value},
        model=model,
        claims=draft.claims,
        dropped=draft.dropped,
        coverage=Coverage(files=sorted(files + corpus.left_out, key=lambda file: file.path)),
        usage=replace(usage, seconds=round(inquiry.context.cancellation.seconds, 2)),
        aside=draft.aside,
        details=dict(draft.sections),
    )
    if origin := inquiry.workspace.origin:
        report.details["origin"] = origin
    if inquiry.uses_agent:
        limits = ("max_turns", "max_budget_usd", "max_output_tokens", "timeout")
        report.limits = {name: getattr(settings, name) for name in limits}
    notes = list(draft.notes)
    cited = (source.path for claim in report.claims for source in claim.sources)
    if changed := changed_since_read(corpus, cited):
        notes.append(advice.changed_meanwhile(changed))
    if report.stop_reason != "done":
        broken = report.stop_reason in ("api_error", "no_answer")
        report.status = "failed" if broken and not draft.answered else "partial"
        notes += advice.stopped(report, settings, draft.short_of)
    report.notes = list(dict.fromkeys(notes))
    return report


def _plain(value: Any) -> Any:
    """Returns `value` as JSON can hold it. An argument may carry bytes that are not UTF-8."""
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value if isinstance(value, int) else str(value).encode("utf-8", "replace").decode()
