"""Puts a log's entries into the draft, with what the reader should know about them."""

from collections.abc import Iterator

from explainer.model.report import Claim, Dropped
from explainer.render.text import some
from explainer.tasks.base import Draft
from explainer.tasks.decisions import corrections, selection
from explainer.tasks.decisions.log import Log
from explainer.tasks.decisions.survey import Survey
from explainer.tasks.decisions.update import Earlier


def finish(draft: Draft, survey: Survey, log: Log, entries: list[Claim], keeps_gone: bool) -> Draft:
    """With `keeps_gone`, the entries of files that have disappeared stay in the log."""
    request, earlier = survey.inquiry.request, survey.earlier
    lost = [*earlier.dropped, *_not_found_again(earlier, entries)]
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
    for claim in () if keeps_gone else earlier.gone:
        reason = f"the earlier log cited {claim.sources[0].path}, which is gone or ignored"
        lost.append(Dropped(text=claim.text, reason=reason))
    texts = {claim.text for claim in entries}
    dropped = (dropped for dropped in lost if dropped.text not in texts)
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


def _not_found_again(earlier: Earlier, entries: list[Claim]) -> Iterator[Dropped]:
    """Yields the paid entries that a second reading of their lines did not give."""
    if not earlier.report or earlier.report.engine != "agent":
        return
    ids = {claim.id for claim in entries}
    cited = {(source.path, source.start) for claim in entries for source in claim.sources}
    for claim in earlier.provisional:
        first = claim.sources[0]
        if claim.id not in ids and (first.path, first.start) not in cited:
            reason = f"the earlier log cited {first.place}, which gave no entry when read again"
            yield Dropped(text=claim.text, reason=reason)
