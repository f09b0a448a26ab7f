"""The whole flow: folder, corpus, survey, engine, report."""

from dataclasses import asdict, replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from explainer.agent import backend, plan
from explainer.agent.job import Job
from explainer.agent.prices import price_for
from explainer.agent.trace import Trace, tracing
from explainer.corpus.load import changed_since_read, is_users_file, load
from explainer.errors import ExplainerError
from explainer.model.report import Report, number_duplicates
from explainer.model.request import Request
from explainer.model.settings import Settings
from explainer.runtime.cancellation import Stopped
from explainer.runtime.context import RunContext
from explainer.tasks import advice
from explainer.tasks.base import Task


def explain(path: Path, request: Request, settings: Settings, context: RunContext) -> Report:
    task_type = _task_type(request)
    report = _blank_report(path, request, settings, task_type.uses_model)
    if settings.trace and is_users_file(settings.trace, path):
        raise ExplainerError(f"--trace would overwrite {settings.trace}. Name another file.")
    as_source = task_type.reads_html_source(request)
    corpus = load(path, context, settings.include, settings.exclude, html_as_source=as_source)
    is_empty = not corpus.left_out and request.name != "check"
    if not (corpus.documents or context.cancellation.stop_reason) and (
        task_type.needs_documents or is_empty
    ):
        raise ExplainerError(advice.nothing_to_read(path, corpus.left_out))
    task = task_type(request, corpus, settings, context, report)
    with tracing(settings.trace, context) as trace:
        try:
            context.check()
            task.survey()
            if settings.dry_run and report.engine == "agent":
                _preview(task, task.jobs())
            elif report.engine == "agent":
                _ask_agent(task, task.jobs(), trace)
            else:
                task.offline()
        except Stopped:
            task.stop(context.cancellation.stop_reason or "interrupted")
    task.conclude()
    return _close(task)


def _blank_report(path: Path, request: Request, settings: Settings, uses_model: bool) -> Report:
    given = asdict(request) | {"include": settings.include, "exclude": settings.exclude}
    asked = {name: _plain(value) for name, value in given.items() if value}
    report = Report(task=request.name, engine="offline", root=_plain(path), request=asked)
    wanted = settings.engine == "agent" or (settings.engine == "auto" and backend.is_configured())
    if not uses_model:
        return report
    if wanted or settings.dry_run:
        limits = ("max_turns", "max_budget_usd", "max_output_tokens", "timeout")
        report.engine, report.model = "agent", settings.model
        report.limits = {name: getattr(settings, name) for name in limits}
    elif settings.engine == "auto":
        report.notes.append("To turn the agent on, set ANTHROPIC_API_KEY.")
    return report


def _task_type(request: Request) -> type[Task[Any]]:
    # Imported by name, so that one command does not pay for another's libraries.
    module = import_module(f"explainer.tasks.{request.name}")
    task_type: type[Task[Any]] = getattr(module, f"{type(request).__name__}Task")
    return task_type


def _preview(task: Task[Any], jobs: list[Job]) -> None:
    task.report.details["dry_run"] = plan.dry_run(jobs, task.settings)
    task.report.notes.append("Dry run: no model was called. `read` marks what the prompts hold.")
    task.unread_reason = "not in a first prompt; the agent can open it"
    for job in jobs:
        task.reading.update(job.shown)
    try:
        for job in jobs[:1]:
            plan.require_room(job, task.settings)
    except ExplainerError as error:
        task.report.notes.append(str(error))


def _ask_agent(task: Task[Any], jobs: list[Job], trace: Trace) -> None:
    if not jobs:
        return
    plan.require_room(min(jobs, key=plan.first_input), task.settings)
    likely = sum(plan.likely_cost(job, task.settings) or 0 for job in jobs)
    if (
        len(jobs) > 1
        and likely + plan.worst_case(jobs[-1], task.settings) / 2 > task.settings.max_budget_usd
    ):
        task.context.progress.note(advice.over_budget(likely, task.settings))
    if price_for(task.settings) is None:
        task.report.notes.append(warning := advice.unknown_price(task.settings.model))
        task.context.progress.note(warning)
    task.context.progress.status("Starting the agent")
    from explainer.agent import engine

    lead = partial(task.lead, jobs=jobs)
    task.report.usage = engine.work(lead, task.corpus, task.settings, task.context, trace)


def _close(task: Task[Any]) -> Report:
    report, corpus = task.report, task.corpus
    why_not = task.unread_reason if report.stop_reason == "done" else "the run stopped first"
    read = [task.reading.coverage(document, why_not) for document in corpus.documents.values()]
    report.coverage.files = sorted(read + corpus.left_out, key=lambda file: file.path)
    number_duplicates(report.claims)
    cited = (source.path for claim in report.claims for source in claim.sources)
    if changed := changed_since_read(corpus, cited):
        report.notes.append(advice.changed_meanwhile(changed))
    if report.stop_reason != "done":
        broken = report.stop_reason in ("api_error", "no_answer")
        report.status = "failed" if broken and not task.agent_answered else "partial"
        report.notes += advice.stopped(report, task.settings)
    report.notes = list(dict.fromkeys(report.notes))
    report.usage = replace(report.usage, seconds=round(task.context.cancellation.seconds, 2))
    return report


def _plain(value: Any) -> Any:
    """As JSON can hold it. An argument may carry bytes that are not UTF-8."""
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value if isinstance(value, int) else str(value).encode("utf-8", "replace").decode()
