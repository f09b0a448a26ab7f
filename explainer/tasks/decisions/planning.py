"""The agent's rounds: batches until every line is read, and then one job that links entries."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from explainer.agent import plan as costs
from explainer.agent.job import Job, Reading, Result, runs_of
from explainer.agent.templates import built_in
from explainer.model.report import Claim
from explainer.render.text import some
from explainer.runtime.tokens import BYTES_PER_TOKEN
from explainer.tasks import prompt_context
from explainer.tasks.decisions import batches, links
from explainer.tasks.decisions.batches import Batch, Part
from explainer.tasks.decisions.log import Log, kind
from explainer.tasks.decisions.survey import Survey

_ANSWER_SHARE_OF_LIMIT = 0.7  # the rest is for thinking, and for minutes that are dense
_SMALLEST_BATCH = 2_000  # bytes
_LINK_TOKENS = 3_000, 10  # for the answer of the linking pass: a base, and for each decision


@dataclass(frozen=True, kw_only=True)
class BatchJob(Job):
    batch: Batch
    smaller: int | None
    """The size in bytes to try if it proves too large; None when it cannot be made smaller."""


@dataclass(frozen=True, kw_only=True)
class LinkJob(Job):
    ids: list[str]
    """Of the entries, in the order of their numbers."""


def plan(survey: Survey, results: Sequence[Result]) -> Sequence[Job]:
    if any(isinstance(result.job, LinkJob) for result in results):
        return []
    return _batch_jobs(survey, results) or _link_jobs(survey, results)


def is_retried(result: Result) -> bool:
    return result.too_large and isinstance(result.job, BatchJob) and bool(result.job.smaller)


def lines_of(results: Sequence[Result]) -> Reading:
    """Returns the lines that the batches among `results` were to read."""
    reading = Reading()
    for job in (result.job for result in results):
        for part in job.batch if isinstance(job, BatchJob) else ():
            reading.add(part.document.path, part.lines)
    return reading


def log_of(survey: Survey, results: Sequence[Result], keeps_gone: bool) -> Log:
    """The entries of an unfinished batch stand only if its lines are never read in full."""
    finished = [result for result in results if result.stop_reason == "done"]
    read = lines_of(finished)
    salvaged = (
        [claim for claim in r.claims if not read.has(claim.sources[0].path, claim.sources[0].start)]
        for r in reversed(results)
        if r.stop_reason != "done"
    )
    return survey.log([*(result.claims for result in finished), *salvaged], read, keeps_gone)


def linkable(survey: Survey, results: Sequence[Result]) -> list[Claim]:
    """Returns the decisions to link; none if that is not owed, or they are all of one meeting."""
    is_news = any(kind(claim) == "decision" for result in results for claim in result.claims)
    if not (is_news or survey.earlier.owes_links):
        return []
    # An entry that no model wrote is its file's own text, and that file may now be excluded.
    sendable = survey.inquiry.corpus.documents.keys() | {p.path for p in survey.earlier.passages}
    log = log_of(survey, results, keeps_gone=False)
    decisions = [
        c for c in log.entries() if kind(c) == "decision" and c.sources[0].path in sendable
    ]
    meetings = {(claim.sources[0].path, log.meeting(claim)) for claim in decisions}
    return decisions if len(meetings) > 1 else []


def _batch_jobs(survey: Survey, results: Sequence[Result]) -> list[BatchJob]:
    settings = survey.inquiry.settings
    answer_tokens = settings.max_output_tokens * _ANSWER_SHARE_OF_LIMIT
    size = int(answer_tokens / costs.ANSWER_SHARE * BYTES_PER_TOKEN)
    for job in (result.job for result in results if result.too_large):
        size = min(size, job.smaller or size) if isinstance(job, BatchJob) else size
    settled = lines_of([result for result in results if not is_retried(result)])
    settled.update(survey.earlier.done)
    while True:
        packed = batches.pack(_parts(survey, settled, size), survey.calendar, size)
        jobs = [_batch_job(survey, batch) for batch in packed]
        if size <= _SMALLEST_BATCH or all(costs.fits(j, settings) for j in jobs if j.smaller):
            return jobs
        size = size * 2 // 3


def _parts(survey: Survey, settled: Reading, size: int) -> Iterator[Part]:
    for document in survey.wanted():
        survey.inquiry.context.check()
        seen = settled.lines.get(document.path, set())
        for first, last in runs_of(n for n in prompt_context.all_lines(document) if n not in seen):
            if any(line.strip() for line in document.lines[first - 1 : last]):
                goes_on = not survey.calendar[document.path].opens_at(first)
                lead_in = batches.lead_in_for(document, first, size) if goes_on else 0
                yield Part(document, range(first, last + 1), lead_in)


def _batch_job(survey: Survey, batch: Batch) -> BatchJob:
    shown, template = Reading(), built_in("decisions")
    text = "\n".join(prompt_context.excerpt(part.document, part.shown, shown) for part in batch)
    return BatchJob(
        prompt=prompt_context.prompt(text, template.fill(), survey.inquiry.settings),
        label=f"Reading {some(list(shown.lines), 2)}",
        fields=template.fields,
        shown=shown,
        batch=batch,
        smaller=batches.smaller_size(batch, survey.calendar),
    )


def _link_jobs(survey: Survey, results: Sequence[Result]) -> list[LinkJob]:
    if not (decisions := linkable(survey, results)):
        return []
    template = built_in("links")
    job = LinkJob(
        prompt=f"{links.listing(decisions)}\n\n<goal>\n{template.fill()}\n</goal>",
        label="Linking repeats and reversals",
        fields=template.fields,
        rows="links",
        output_tokens=_LINK_TOKENS[0] + _LINK_TOKENS[1] * len(decisions),
        ids=[claim.id for claim in decisions],
    )
    return [job]
