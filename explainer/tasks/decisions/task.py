"""The decision log: every line is read once, by the agent in batches or by the offline rules."""

from collections.abc import Sequence

from explainer.agent.job import Reading, Result, runs_of
from explainer.tasks.base import Draft, EarlierClaims, Task
from explainer.tasks.decisions import by_rule, journal, links, passages, planning
from explainer.tasks.decisions.finishing import finish
from explainer.tasks.decisions.linking import LinkJob
from explainer.tasks.decisions.merging import kind
from explainer.tasks.decisions.sections import DecisionsSections
from explainer.tasks.decisions.support import RULES
from explainer.tasks.decisions.survey import Survey, survey
from explainer.tasks.decisions.view import DecisionsView

_OFFLINE = (
    "No model was used. The offline rules find labelled decisions, votes and plain statements, "
    "and miss many that are only implied."
)
_UNLINKED = (
    "The pass that links decisions did not finish, so one that no longer stands may not be marked."
)


def offline(survey: Survey) -> Draft:
    """Reads by rule what no model has read. What a model gave before is all kept."""
    draft, earlier = _draft(survey), survey.earlier
    paid = earlier.report if earlier.report and earlier.report.engine == "agent" else None
    draft.notes.append(_OFFLINE)
    found, changes = by_rule.read(survey, draft)
    keeps_gone = bool(paid) or draft.stop_reason != "done"
    log = survey.log(found, Reading() if paid else draft.reading, keeps_gone)
    entries = log.entries()
    linked = links.from_wording([claim for claim in entries if kind(claim) == "decision"], changes)
    if paid:
        draft.earlier_model, draft.answered = paid.model or "agent", True
        draft.notes.append(
            "What a model found before is kept. It reads the rest at its next update."
        )
        old = {claim.id for claim in paid.all_claims}
        linked = (link for link in linked if not {link.earlier, link.later} <= old)
        _add_journal(draft, survey, Reading(), keeps_gone, earlier.unlinked)
        if earlier.unlinked:
            draft.stop("no_answer" if paid.stop_reason == "done" else paid.stop_reason)
    return finish(draft, survey, log, links.apply(linked, entries), keeps_gone)


def assemble(survey: Survey, results: Sequence[Result]) -> Draft:
    draft, earlier = _draft(survey), survey.earlier
    if earlier.report and earlier.report.engine == "offline":
        draft.notes.append("The earlier report was made offline, so all is read again.")
    elif any(passage.asked != survey.asked for passage in earlier.passages):
        draft.notes.append("What was read with another --instruction or --language is read again.")
    read = planning.lines_read(results)
    draft.reading.update(read)
    made: list[links.Link] = []
    linked: list[LinkJob] = []
    for result in results:
        if not planning.is_retried(result):
            draft.stop(result.stop_reason)
            draft.notes += result.notes
            draft.short_of = draft.short_of or result.short_of
        if not planning.is_retried(result) or planning.lines_read([result]).lines:
            draft.dropped += result.dropped
        draft.answered |= result.answered
        if isinstance(result.job, LinkJob):
            made += links.from_rows(result.rows, result.job.entry_ids)
            linked += [result.job] if result.stop_reason == "done" else []
    unread = (draft.reading.coverage(document, "").state for document in survey.wanted())
    keeps_gone = draft.stop_reason != "done" or any(state != "read" for state in unread)
    log = planning.log_of(survey, results, keeps_gone)
    owed = planning.link_jobs(survey, results, linked)
    _add_journal(draft, survey, read, keeps_gone, {e for job in owed for e in job.links_for})
    return finish(draft, survey, log, links.apply(made, log.entries()), keeps_gone)


def _draft(survey: Survey) -> Draft:
    draft = Draft(survey.inquiry.corpus, unread_reason="not reached")
    draft.reading.update(survey.earlier.done)
    draft.reading.skipped |= survey.skipped
    if (earlier := survey.earlier.report) and earlier.engine == "agent":
        view = DecisionsView(earlier)
        support, corrections = view.common.get("support"), view.sections.get("corrections")
        ids = {e["claim"] for e in support} if support else {c.id for c in earlier.all_claims}
        # A corrected entry has no verdict, and needs one again if the correction is taken back.
        ids |= {original["id"] for original in corrections["originals"]} if corrections else set()
        draft.earlier = EarlierClaims(ids, support or ())
    return draft


def _add_journal(
    draft: Draft, survey: Survey, read: Reading, keeps_gone: bool, unlinked: set[str]
) -> None:
    earlier = survey.earlier
    kept = [
        p for p in earlier.passages if not (read.has(p.path, p.start) or read.has(p.path, p.end))
    ]
    for path, lines in read.lines.items():
        document, meetings = draft.corpus.documents[path], survey.calendar[path]
        for first, last in runs_of(sorted(lines)):
            kept += passages.cut(document, range(first, last + 1), meetings, survey.asked)
    kept += earlier.gone_passages if keeps_gone else []
    draft.sections = DecisionsSections(journal=journal.written(kept, unlinked))
    draft.notes += [_UNLINKED] if unlinked else []


TASK = Task(survey=survey, offline=offline, plan=planning.plan, assemble=assemble, rules=RULES)
