"""The decision log: every line is read once, by the agent in batches or by the offline rules."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from explainer.agent.job import Reading, Result, runs_of
from explainer.corpus.document import Document
from explainer.evidence.quotes import Citation
from explainer.model.report import Claim, Dropped, Source
from explainer.render.text import some
from explainer.runtime import workers
from explainer.runtime.cancellation import Stopped
from explainer.tasks.base import Draft, EarlierClaims, Task
from explainer.tasks.decisions import journal, links, passages, planning
from explainer.tasks.decisions import offline as rules
from explainer.tasks.decisions.finding import Finding
from explainer.tasks.decisions.log import Log, kind
from explainer.tasks.decisions.support import RULES
from explainer.tasks.decisions.survey import Survey, survey
from explainer.tasks.decisions.view import DecisionsSections, DecisionsView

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
    found, changes = _apply_rules(survey, draft)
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
        _add_journal(draft, survey, Reading(), keeps_gone, earlier.owes_links)
        if earlier.owes_links:
            draft.stop("no_answer" if paid.stop_reason == "done" else paid.stop_reason)
    return _finish(draft, survey, log, links.apply(linked, entries), keeps_gone)


def assemble(survey: Survey, results: Sequence[Result]) -> Draft:
    draft, earlier = _draft(survey), survey.earlier
    if earlier.report and earlier.report.engine == "offline":
        draft.notes.append("The earlier report was made offline, so all is read again.")
    elif any(passage.asked != survey.asked for passage in earlier.passages):
        draft.notes.append("What was read with another --instruction or --language is read again.")
    read = planning.lines_read(results)
    draft.reading.update(read)
    made: list[links.Link] = []
    owes_links = True
    for result in results:
        if not planning.is_retried(result):
            draft.stop(result.stop_reason)
            draft.notes += result.notes
            draft.short_of = draft.short_of or result.short_of
        if not planning.is_retried(result) or planning.lines_read([result]).lines:
            draft.dropped += result.dropped
        draft.answered |= result.answered
        if isinstance(result.job, planning.LinkJob):
            made += links.from_rows(result.rows, result.job.entry_ids)
            owes_links = result.stop_reason != "done"
    unread = (draft.reading.coverage(document, "").state for document in survey.wanted())
    keeps_gone = draft.stop_reason != "done" or any(state != "read" for state in unread)
    log = planning.log_of(survey, results, keeps_gone)
    owes_links = owes_links and bool(planning.linkable(survey, results))
    _add_journal(draft, survey, read, keeps_gone, owes_links)
    return _finish(draft, survey, log, links.apply(made, log.entries()), keeps_gone)


def _draft(survey: Survey) -> Draft:
    draft = Draft(survey.inquiry.corpus, unread_reason="not reached")
    draft.reading.update(survey.earlier.done)
    draft.reading.skipped |= survey.skipped
    if (earlier := survey.earlier.report) and earlier.engine == "agent":
        support = DecisionsView(earlier).common.get("support")
        ids = {e["claim"] for e in support} if support else {c.id for c in earlier.all_claims}
        draft.earlier = EarlierClaims(ids, support or ())
    return draft


def _apply_rules(survey: Survey, draft: Draft) -> tuple[list[list[Claim]], set[Source]]:
    """Returns each document's entries, and the sources that say they change an earlier one."""
    documents, found, changes, foreign = [], list[list[Claim]](), set(), []
    for document in survey.wanted():
        if draft.reading.coverage(document, "").state == "read":
            continue
        if rules.is_prose(document):
            documents.append(document)
        else:
            draft.reading.skipped[document.path] = "code or data, which only the agent reads"
    context = survey.inquiry.context
    with suppress(Stopped):
        results = workers.each(_examine, documents, context, "Looking for decisions", 8)
        for (findings, is_known), document in zip(results, documents, strict=True):
            found.append([])
            for f in (f for f in findings if not draft.reading.has(document.path, f.spans[0][0])):
                citations = [Citation.of(document, start, end) for start, end in f.spans]
                fields = {
                    n: getattr(f, n) for n in ("kind", "outcome", "vote", "owner", "conditions")
                }
                if claim := draft.checked(f.text, "stated", *citations, **fields):
                    found[-1].append(claim)
                    changes |= {claim.sources[0]} if f.changes_earlier else set()
            draft.reading.whole.add(document.path)
            foreign += [] if is_known else [document.path]
    draft.stop(context.cancellation.stop_reason or "done")
    if foreign:
        draft.notes.append(
            "The offline rules do not know the language of these files, so their decisions "
            f"are missed; the agent can read them: {some(foreign)}."
        )
    return found, changes


def _examine(document: Document) -> tuple[list[Finding], bool]:
    return rules.find(document), rules.knows_language(document)


def _add_journal(
    draft: Draft, survey: Survey, read: Reading, keeps_gone: bool, owes_links: bool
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
    draft.sections = DecisionsSections(journal=journal.written(kept, owes_links))
    draft.notes += [_UNLINKED] if owes_links else []


def _finish(
    draft: Draft, survey: Survey, log: Log, entries: list[Claim], keeps_gone: bool
) -> Draft:
    """Sorts the entries into the report's lists, and says what the reader should know of them."""
    request, earlier = survey.inquiry.request, survey.earlier
    since, until = request.since or date.min, request.until or date.max
    known = {claim.id for claim in earlier.report.all_claims} if earlier.report else None
    draft.aside = {"actions": [], "open_questions": [], "filtered_out": []}
    lists = {"action": draft.aside["actions"], "question": draft.aside["open_questions"]}
    for claim in entries:
        if known is not None:
            claim.fields["new"] = claim.id not in known
        days = log.meeting(claim).days
        is_wanted = not days or any(since <= day <= until for day in days)
        is_wanted &= not request.outcomes or claim.fields.get("outcome") in request.outcomes
        home = lists.get(kind(claim), draft.claims) if is_wanted else draft.aside["filtered_out"]
        home.append(claim)
    gone = (
        Dropped(text=c.text, reason=f"the earlier log cited {c.sources[0].path}, which is gone")
        for c in earlier.gone
        if not keeps_gone
    )
    texts = {claim.text for claim in entries}
    dropped = (dropped for dropped in (*earlier.dropped, *gone) if dropped.text not in texts)
    draft.dropped = list(dict.fromkeys([*dropped, *draft.dropped]))
    if unchecked := [
        c.sources[0].path for c in entries if c.sources[0].path not in draft.corpus.documents
    ]:
        draft.notes.append(
            "The earlier log's entries from files that this run did not see are kept, unchecked: "
            f"{some(sorted(set(unchecked)))}."
        )
    unsure = [claim for claim in draft.claims if claim.fields["date"] is None]
    if ambiguous := sorted({c.sources[0].path for c in unsure if c.fields["date_note"]}):
        draft.notes.append(
            f"Day and month are ambiguous in {some(ambiguous)}. Give --date-order dmy or mdy."
        )
    if unsure and (request.since or request.until):
        draft.notes.append(f"{len(unsure)} with no certain date are kept despite the range.")
    if draft.stop_reason != "done" and entries:
        draft.notes.append("To go on from here, save the JSON report and pass it to --update.")
    return draft


TASK = Task(survey=survey, offline=offline, plan=planning.plan, assemble=assemble, rules=RULES)
