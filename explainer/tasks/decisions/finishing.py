"""Puts a log's entries into the draft, with what the reader should know about them."""

from explainer.model.report import Claim, Dropped
from explainer.render.text import some
from explainer.tasks.base import Draft
from explainer.tasks.decisions import corrections, selection
from explainer.tasks.decisions.log import Log
from explainer.tasks.decisions.survey import Survey


def finish(draft: Draft, survey: Survey, log: Log, entries: list[Claim], keeps_gone: bool) -> Draft:
    """With `keeps_gone`, the entries of files that have disappeared stay in the log."""
    request, earlier = survey.inquiry.request, survey.earlier
    if survey.corrections:
        entries = corrections.apply(survey.corrections, entries, log, draft, earlier.corrected)
    if earlier.report:
        known = {claim.id for claim in earlier.report.all_claims} | earlier.corrected.keys()
        for claim in entries:
            claim.fields["new"] = claim.id not in known

    def span_of(claim: Claim) -> selection.Span:
        span = None if claim.fields.get("corrected") else log.meeting(claim).span
        return (str(span[0]), str(span[1])) if span else selection.saved_span(claim)

    draft.claims, draft.aside = selection.sorted_out(entries, request, span_of)
    draft.by_hand = {claim.id for claim in entries if claim.fields.get("corrected")}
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
    unsure = [claim for claim in draft.claims if not selection.saved_span(claim)]
    if ambiguous := sorted(
        {c.sources[0].path for c in unsure if "ambiguous" in (c.fields["date_note"] or "")}
    ):
        draft.notes.append(
            f"Day and month are ambiguous in {some(ambiguous)}. Give --date-order dmy or mdy."
        )
    if unsure and (request.since or request.until):
        draft.notes.append(f"{len(unsure)} with no certain date are kept despite the range.")
    if draft.stop_reason != "done" and entries:
        draft.notes.append("To go on from here, save the JSON report and pass it to --update.")
    return draft
