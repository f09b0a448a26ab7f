"""Re-checks a saved report against the folder today."""

from dataclasses import replace

from explainer.corpus.document import Corpus
from explainer.model.report import Dropped, Report, Source
from explainer.render.text import some
from explainer.tasks import registry
from explainer.tasks.base import Draft, EarlierClaims, Inquiry, Task
from explainer.tasks.check.earlier import OpenedCheck, opened
from explainer.tasks.check.view import CheckSections, Place, SourceCheck, SourceState
from explainer.tasks.moved import SourceFinder
from explainer.tasks.terms import Terms


def survey(inquiry: Inquiry[OpenedCheck]) -> Draft:
    earlier, draft = inquiry.request.earlier, Draft(inquiry.corpus)
    finder, checks = SourceFinder(earlier, inquiry.corpus), list[SourceCheck]()
    view = registry.view(earlier)
    draft.sections = CheckSections(
        checks=checks, new_files=finder.new_files, checked_task=_task_of(earlier)
    )
    for claim in earlier.all_claims:
        if reason := inquiry.context.cancellation.stop_reason:
            draft.stop(reason)
            break
        found, lost, page = [], [], view.page_of(claim.id)
        for source in claim.sources:
            now = finder.find(source)
            state = _state(source, now, inquiry.corpus)
            check = SourceCheck(
                claim=claim.id,
                text=claim.text,
                state=state,
                path=source.path,
                start=source.start,
                end=source.end,
                now=_place(now) if now else None,
            )
            checks.append(check | {"page": page} if page else check)
            found += [now] if now else []
            lost += [] if now else [f"{source.place} is {state}"]
        if lost:  # one is enough: it may be the vote that the motion depends on
            text = f"{page}: {claim.text}" if page else claim.text
            draft.dropped.append(Dropped(text=text, reason="; ".join(lost)))
        else:
            draft.claims.append(replace(claim, sources=found))
    stale, draft.notes = view.faults_on_disk(inquiry.request.report.parent)
    draft.dropped += stale
    if inquiry.request.support:
        draft.earlier = _to_judge(earlier)
    then, now_at = view.common.get("origin"), inquiry.workspace.origin
    if then and now_at and then["commit"] != now_at["commit"]:
        draft.notes.append(
            f"The report was made at commit {then['commit']}, and is checked at "
            f"{now_at['commit']}. Give --ref to check it at another."
        )
    if finder.reworded:
        draft.notes.append(
            f"The cited text of {some(list(finder.reworded), 20)} has not been edited, but is now "
            "read more faithfully than when the report was made. Compare those claims with their "
            "sources, or make the report again."
        )
    return draft.all_read()


def _task_of(earlier: Report) -> str:
    """Names the task that made the claims, also if the report is that of an earlier check."""
    return str(earlier.details.get("checked_task", earlier.task))


def _to_judge(earlier: Report) -> EarlierClaims:
    """A report with no verdicts does not say which claims are a model's, so all stated ones are."""
    support = registry.view(earlier).common.get("support", [])
    stated = (claim.id for claim in earlier.all_claims if claim.basis != "computed")
    ids = {entry["claim"] for entry in support} or set(stated)
    task = _task_of(earlier)
    rules = registry.task(task).rules if task in registry.NAMES else None
    return EarlierClaims(ids, support, wants_judge=True, rules=rules)


def _state(source: Source, now: Source | None, corpus: Corpus) -> SourceState:
    if corpus.find(source.path) is None:
        return "moved" if now else "gone"
    if now is None:
        return "changed"
    return "unchanged" if (now.start, now.end) == (source.start, source.end) else "moved"


def _place(source: Source) -> Place:
    return {"path": source.path, "start": source.start, "end": source.end}


TASK = Task[OpenedCheck, Draft](
    survey=survey,
    offline=Draft.all_read,
    assemble=Draft.with_results,
    prepare=opened,
    uses_model=lambda request: request.support,
    reads_html_source=lambda request: _task_of(request.earlier) == Terms.name,
    accepts_empty=lambda corpus: True,
)
