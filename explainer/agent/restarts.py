"""Decides whether a conversation that has ended goes on with a new child, and from what prompt."""

from dataclasses import replace
from typing import NamedTuple

from explainer.agent import excerpts, plan
from explainer.agent.conversation import State
from explainer.agent.templates import notice
from explainer.evidence.surroundings import lines_above
from explainer.model.settings import Settings

_PAUSES = 30, 60, 120  # seconds
_REPAIR_TOKENS = 2_000, 200  # a base, and for each claim
_NEAR_LINES = 10


class Restart(NamedTuple):
    state: State
    pause: float = 0


def after(state: State, settings: Settings, seconds_left: float) -> Restart | None:
    """`settings` are the user's. Returns None if there is no remedy within the limits."""
    ending, job, pause = state.ending, state.checker.job, 0
    limits = state.meter.settings
    match ending and (ending.remedy or ending.reason):
        case "plain_streaming":
            state = replace(state, streams_eagerly=False)
        case "wait" if state.pauses < len(_PAUSES) and _PAUSES[state.pauses] < seconds_left:
            state, pause = replace(state, pauses=state.pauses + 1), _PAUSES[state.pauses]
        case "repair":
            base, each = _REPAIR_TOKENS
            wanted = min(job.output_tokens, base + each * len(state.answers.faulty))
            job = replace(job, prompt=_repair_prompt(state), output_tokens=wanted)
            limits = plan.settings_for(job, settings)
        case "output_limit" if job.tools and not state.is_continued:
            answers = state.checker.salvage(state.answers, state.unfinished_answer)
            saved = "\n".join(f"- {excerpts.quoted(claim.text)}" for claim in answers.claims)
            prompt = f"{job.prompt}\n\n{notice('go_on', saved=saved or '(none)')}"
            job = replace(job, prompt=prompt, output_tokens=Settings.max_output_tokens)
            limits = plan.settings_for(job, settings)
            state = replace(state, answers=answers, is_continued=True, unfinished_answer="")
        case _:
            return None
    meter = state.meter.restarted(plan.first_input(job), limits)
    if len(meter.turns) >= limits.max_turns or not (meter.affords() and meter.context_room):
        return None
    checker = replace(state.checker, job=job)
    state = replace(state, checker=checker, meter=meter, ending=None, wound_down_for=None)
    return Restart(replace(state, rejection=None, retries=0), pause)


def _repair_prompt(state: State) -> str:
    """Shows only the lines around the faulty claims, and then those claims."""
    wanted: dict[str, set[int] | None] = {}
    for citation in (at for faulty in state.answers.faulty for at in faulty.citations):
        lines = wanted.setdefault(citation.path, set())
        if citation.line is None:
            wanted[citation.path] = None
        elif lines is not None:
            lines.update(range(citation.line - _NEAR_LINES, citation.line + _NEAR_LINES + 1))
    for claim in (faulty.claim for faulty in state.answers.faulty):
        for source in claim.sources if claim else ():
            if (lines := wanted.get(source.path)) is not None:
                lines.update(
                    lines_above(source, state.checker.snapshot.corpus.documents[source.path])
                )
    problems = "\n".join(faulty.described(whole=True) for faulty in state.answers.faulty)
    prompt = state.checker.job.prompt.partition("\n</goal>")[0] + "\n</goal>"
    return f"{excerpts.narrowed(prompt, wanted)}\n\n{notice('repair_afresh', problems=problems)}"
