"""The jobs in which a model links decisions. Search picks what each entry is compared with."""

from collections import deque
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass

from explainer.agent import plan
from explainer.agent.job import Job
from explainer.agent.templates import built_in
from explainer.model.report import Claim
from explainer.model.settings import Settings
from explainer.tasks import prompt_context
from explainer.tasks.decisions.related import Related, body_of
from explainer.tasks.decisions.words import content_words

_MOST_LISTED, _MOST_IN_ONE = 300, 1_100
_FEW = 60  # so many earlier entries are cheap enough to list without searching
_CANDIDATES, _CANDIDATES_OF_FEW = 4, 12
_LEAST_LIKENESS = 0.1
_ANSWER_TOKENS = 6_000, 10  # a base, which is mostly for thinking, and for each entry


@dataclass(frozen=True, kw_only=True)
class LinkJob(Job):
    entry_ids: list[str]
    """In the order of their numbers."""
    links_for: Set[str]
    """The entries whose candidates are all listed."""


def jobs_for(decisions: Sequence[Claim], owed: Set[str], settings: Settings) -> list[LinkJob]:
    """`decisions` are in order of time. An entry with no candidate needs no job."""
    wanted = [at for at, claim in enumerate(decisions) if claim.id in owed]
    if wanted and len(decisions) <= min(_MOST_LISTED, len(wanted) + _FEW):
        job = _job(decisions, range(len(decisions)), dict.fromkeys(wanted, ()))
        if plan.fits(job, settings):
            return [job]
    candidates = _candidates(decisions, wanted)
    size = _MOST_LISTED
    while True:
        jobs = [_job(decisions, *group) for group in _groups(candidates, size)]
        if size <= _CANDIDATES_OF_FEW or all(plan.fits(job, settings) for job in jobs):
            break
        size //= 2
    if len(jobs) > 1 and len(decisions) <= _MOST_IN_ONE:
        # Batches list many entries twice. One list costs less, and shows what search has missed.
        whole = _job(decisions, range(len(decisions)), candidates)
        if whole.size[0] < sum(job.size[0] for job in jobs) and plan.fits(whole, settings):
            return [whole]
    return jobs


def _candidates(decisions: Sequence[Claim], wanted: list[int]) -> dict[int, Sequence[int]]:
    related = Related(content_words(claim.text) for claim in decisions) if wanted else Related([])
    most = _CANDIDATES_OF_FEW if len(wanted) <= _FEW else _CANDIDATES
    meetings = [(claim.sources[0].path, claim.fields["date"]) for claim in decisions]
    found: dict[int, Sequence[int]] = {}
    for at in wanted:
        near = (i for likeness, i in related.nearest(at, 3 * most) if likeness >= _LEAST_LIKENESS)
        if others := [other for other in near if meetings[other] != meetings[at]][:most]:
            found[at] = others
    return found


def _groups(
    candidates: dict[int, Sequence[int]], size: int
) -> Iterator[tuple[list[int], dict[int, Sequence[int]]]]:
    """Follows candidates from entry to entry, so that one matter's entries are listed once."""
    left, listed, focus = dict(candidates), set[int](), dict[int, Sequence[int]]()
    for seed in candidates:
        queue = deque([seed])
        while queue:
            if (others := left.pop(at := queue.popleft(), None)) is None:
                continue
            if focus and len(listed | {at, *others}) > size:
                yield sorted(listed), focus
                listed, focus = set(), {}
            listed |= {at, *others}
            focus[at] = others
            queue.extendleft(reversed(others))
    if focus:
        yield sorted(listed), focus


def _job(
    decisions: Sequence[Claim], listed: Sequence[int], focus: dict[int, Sequence[int]]
) -> LinkJob:
    numbers = {at: number for number, at in enumerate(listed, 1)}
    bodies: dict[str, int] = {}
    lines = []
    for at, number in numbers.items():
        claim = decisions[at]
        body = bodies.setdefault(body_of(claim), len(bodies) + 1)
        day = claim.fields["date"] or claim.fields.get("month") or "undated"
        like = " ".join(f"#{numbers[other]}" for other in focus.get(at, ()))
        cells = [f"#{number}", body, day, claim.fields["outcome"], " ".join(claim.text.split())]
        lines.append("|".join(map(str, cells)) + (f"|like {like}" if like else ""))
    lines += [f"folder {n} is {prompt_context.quoted(name)}" for name, n in bodies.items()]
    template, listing = built_in("links"), prompt_context.section("decisions", lines)
    return LinkJob(
        prompt=f"{listing}\n\n<goal>\n{template.fill()}\n</goal>",
        label="Linking repeats and reversals",
        fields=template.fields,
        rows="links",
        tools=False,
        output_tokens=_ANSWER_TOKENS[0] + _ANSWER_TOKENS[1] * len(listed),
        entry_ids=[decisions[at].id for at in listed],
        links_for={decisions[at].id for at in focus},
    )
