"""The agent's rounds: batches until every line is read, and then jobs that link entries."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from explainer.agent import plan as costs
from explainer.agent.job import Job, Reading, Result, runs_of
from explainer.agent.templates import built_in
from explainer.model.report import Claim
from explainer.model.settings import Settings
from explainer.render.text import some
from explainer.tasks import prompt_context
from explainer.tasks.decisions import batches, linking
from explainer.tasks.decisions.batches import Batch, Part
from explainer.tasks.decisions.linking import LinkJob
from explainer.tasks.decisions.log import Log
from explainer.tasks.decisions.merging import kind
from explainer.tasks.decisions.survey import Survey

_USUAL_DENSITY = 0.11  # tokens of answer for each byte of minutes
_THINKING_TOKENS = 4_000
_ANSWER_SHARE_OF_LIMIT = 0.45  # the rest is for thinking, and for minutes that are dense
_SMALLEST_BATCH, _LARGEST_BATCH = 2_000, 64_000  # bytes


@dataclass(frozen=True, kw_only=True)
class BatchJob(Job):
    batch: Batch
    smaller: int | None
    """The size in bytes to try if it proves too large; None when it cannot be made smaller."""


def plan(survey: Survey, results: Sequence[Result]) -> Sequence[Job]:
    tried = [result.job for result in results if isinstance(result.job, LinkJob)]
    if not tried and (jobs := _batch_jobs(survey, results)):
        return jobs
    return link_jobs(survey, results, tried)


def is_retried(result: Result) -> bool:
    job = result.job
    return result.too_large and isinstance(job, BatchJob) and bool(job.smaller or _covered(result))


def lines_read(results: Sequence[Result]) -> Reading:
    return _lines(part for result in results for part in _covered(result))


def _lines(parts: Iterable[Part]) -> Reading:
    reading = Reading()
    for part in parts:
        reading.add(part.document.path, part.lines)
    return reading


def _covered(result: Result) -> Batch:
    """Returns what a job has read. For an answer that was cut off, that ends at its last entry."""
    if not isinstance(job := result.job, BatchJob):
        return []
    if result.stop_reason == "output_limit":
        return batches.before_last(job.batch, result.claims)
    return job.batch if result.stop_reason == "done" else []


def log_of(survey: Survey, results: Sequence[Result], keeps_gone: bool) -> Log:
    """Entries from lines that a job did not finish stand only until those are read in full."""
    read = lines_read(results)

    def standing(result: Result) -> Sequence[Claim]:
        if result.stop_reason == "done":
            return result.claims
        own, places = _lines(_covered(result)), ((c, c.sources[0]) for c in result.claims)
        return [c for c, s in places if own.has(s.path, s.start) or not read.has(s.path, s.start)]

    return survey.log(map(standing, results), read, keeps_gone)


def link_jobs(survey: Survey, results: Sequence[Result], done: Sequence[LinkJob]) -> list[LinkJob]:
    """Returns the jobs that link what is new or was left unlinked, and that `done` has not."""
    said = {source for result in results for claim in result.claims for source in claim.sources}
    earlier = survey.earlier
    if not (said or earlier.unlinked):
        return []
    # An entry that no model wrote is its file's own text, and that file may now be excluded.
    sendable = survey.inquiry.corpus.documents.keys() | {p.path for p in earlier.passages}
    log = log_of(survey, results, keeps_gone=False)
    decisions = [
        c for c in log.entries() if kind(c) == "decision" and c.sources[0].path in sendable
    ]
    if len({(claim.sources[0].path, log.meeting(claim)) for claim in decisions}) < 2:
        return []
    owed = {c.id for c in decisions if c.id in earlier.unlinked or not said.isdisjoint(c.sources)}
    owed -= {entry for job in done for entry in job.links_for}
    return linking.jobs_for(decisions, owed, survey.inquiry.settings)


def _batch_jobs(survey: Survey, results: Sequence[Result]) -> list[BatchJob]:
    settings, density = survey.inquiry.settings, _density(results)
    limit = costs.output_limit(Settings.max_output_tokens, settings)
    size = min(_LARGEST_BATCH, int(limit * _ANSWER_SHARE_OF_LIMIT / density))
    settled = lines_read(results)
    for result in results:
        if isinstance(job := result.job, BatchJob) and not is_retried(result):
            settled.update(_lines(job.batch))
        elif isinstance(job, BatchJob) and job.smaller and not _covered(result):
            size = min(size, job.smaller)
    settled.update(survey.earlier.done)
    while True:
        packed = batches.pack(_parts(survey, settled, size), survey.calendar, size)
        jobs = [_batch_job(survey, batch, density) for batch in packed]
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


def _density(results: Sequence[Result]) -> float:
    """Returns the tokens of answer and thinking for each byte, as this folder has shown so far."""
    measured = [(r.answer_tokens, sum(p.size for p in _covered(r))) for r in results]
    tokens = sum(tokens for tokens, size in measured if size) + _USUAL_DENSITY * _SMALLEST_BATCH
    return tokens / (sum(size for _, size in measured) + _SMALLEST_BATCH)


def _batch_job(survey: Survey, batch: Batch, density: float) -> BatchJob:
    answer_tokens = int(sum(part.size for part in batch) * density) + 1
    shown, template = Reading(), built_in("decisions")
    text = "\n".join(prompt_context.excerpt(p.document, p.shown, shown, brief=True) for p in batch)
    return BatchJob(
        prompt=prompt_context.prompt(text, template.fill(), survey.inquiry.settings),
        label=f"Reading {some(list(shown.lines), 2)}",
        fields=template.fields,
        shown=shown,
        tools=False,
        effort="low",
        output_tokens=min(Settings.max_output_tokens, _THINKING_TOKENS + 4 * answer_tokens),
        answer_tokens=answer_tokens,
        batch=batch,
        smaller=batches.smaller_size(batch, survey.calendar),
    )
