"""The judge's jobs, and the jobs that mend what it fails."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from explainer.agent import excerpts, plan
from explainer.agent.job import Job, Reading
from explainer.agent.templates import Field, built_in
from explainer.corpus.document import Corpus, Document
from explainer.evidence.surroundings import lines_to_judge
from explainer.model.report import Claim, Source, short_hash
from explainer.model.settings import Settings
from explainer.render.text import count
from explainer.tasks import prompt_context

_JUDGED_AT_ONCE, _MENDED_AT_ONCE = 90, 25
_MOST_TOKENS = 30_000
_MEND_LINES = 6
_JobT = TypeVar("_JobT", bound=Job)


class Case(NamedTuple):
    """A claim as the judge sees it."""

    claim: Claim
    fields: Mapping[str, Any]
    """Only the fields that a model gave are here."""
    missing: Sequence[str] = ()

    @property
    def digest(self) -> str:
        """Identifies what was judged. It stays the same when the lines move."""
        lines = (source.lines for source in self.claim.sources)
        return short_hash(self.claim.text, repr(sorted(self.fields.items())), *lines)


@dataclass(frozen=True, kw_only=True)
class SupportJob(Job):
    cases: Sequence[Case]


class JudgeJob(SupportJob):
    pass


class MendJob(SupportJob):
    pass


def to_judge(
    cases: Sequence[Case], explanation: str, corpus: Corpus, settings: Settings
) -> Iterator[JudgeJob]:
    template = built_in("support")
    goal = f"{template.fill()} {explanation}".strip()

    def job(batch: Sequence[Case]) -> JudgeJob:
        text = _shown(batch, corpus, lines_to_judge)
        return JudgeJob(
            prompt=f"{text}\n\n<goal>\n{goal}\n</goal>",
            label=f"Checking the support of {count(len(batch), 'claim')}",
            fields=template.fields,
            rows="verdicts",
            tools=False,
            output_tokens=2_000 + 25 * len(batch),
            cases=batch,
        )

    return _batched(cases, _JUDGED_AT_ONCE, job, settings)


def to_mend(
    cases: Sequence[Case], fields: Mapping[str, Field], corpus: Corpus, settings: Settings
) -> Iterator[MendJob]:
    template = built_in("mend")

    def near(source: Source, document: Document) -> set[int]:
        lines = range(max(1, source.start - _MEND_LINES), source.end + _MEND_LINES + 1)
        return {*lines[: len(document.lines) + 1 - lines.start], *lines_to_judge(source, document)}

    def job(batch: Sequence[Case]) -> MendJob:
        return MendJob(
            prompt=f"{_shown(batch, corpus, near)}\n\n<goal>\n{template.fill()}\n</goal>",
            label=f"Asking the model to mend {count(len(batch), 'claim')}",
            fields={**template.fields, **fields},
            tools=False,
            effort="low",
            output_tokens=1_500 + 150 * len(batch),
            cases=batch,
        )

    return _batched(cases, _MENDED_AT_ONCE, job, settings)


def _batched(
    cases: Sequence[Case], most: int, make: Callable[[Sequence[Case]], _JobT], settings: Settings
) -> Iterator[_JobT]:
    """Yields jobs of even size, each of which fits the limits if one claim does."""
    jobs = -(-len(cases) // most)
    for n in range(jobs):
        batch = cases[n * len(cases) // jobs : (n + 1) * len(cases) // jobs]
        job = make(batch)
        has_room = job.output_tokens <= 2 * plan.output_limit(job.output_tokens, settings)
        fits = job.size[0] <= _MOST_TOKENS and plan.fits(job, settings)
        if len(batch) == 1 or (fits and (has_room or len(batch) <= 10)):
            yield job
        else:
            yield from _batched(batch, -(-len(batch) // 2), make, settings)


def _shown(
    cases: Sequence[Case], corpus: Corpus, lines_of: Callable[[Source, Document], Iterable[int]]
) -> str:
    wanted: dict[str, set[int]] = defaultdict(set)
    for source in (source for case in cases for source in case.claim.sources):
        wanted[source.path].update(lines_of(source, corpus.documents[source.path]))
    brief = not any("://" in case.claim.text for case in cases)
    text = "\n".join(
        prompt_context.excerpt(corpus.documents[path], sorted(lines), Reading(), brief)
        for path, lines in wanted.items()
    )
    ids, listed = excerpts.ids_in(text), []
    for number, (claim, fields, missing) in enumerate(cases, 1):
        parts = [f"#{number}", excerpts.quoted(claim.text)]
        parts += ["(inferred)"] if claim.basis == "inferred" else []
        parts += (f"{name}={_value(value)}" for name, value in fields.items())
        parts += ["cites", ", ".join(f"{ids[s.path]}:{_span(s)}" for s in claim.sources)]
        parts += ["not found:", ", ".join(map(excerpts.quoted, missing))] if missing else []
        listed.append(" ".join(parts))
    return f"{text}\n{prompt_context.section('claims', listed)}"


def _value(value: object) -> str:
    return text if (text := str(value)).isalnum() else excerpts.quoted(text)


def _span(source: Source) -> str:
    return f"{source.start}-{source.end}" if source.end > source.start else str(source.start)
