"""Runs any task's jobs, several at once, over one snapshot and under one budget."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import partial

from explainer.agent import backend, estimate, plan
from explainer.agent.answers import Checker
from explainer.agent.budget import Budget, Need
from explainer.agent.conversation import State
from explainer.agent.events import Record
from explainer.agent.job import Job, Result
from explainer.agent.meter import Meter
from explainer.agent.prices import price_for
from explainer.agent.sdk.session import Session
from explainer.agent.trace import Trace
from explainer.corpus.snapshot import Snapshot
from explainer.evidence.rules import Rules
from explainer.model.report import StopReason, Usage
from explainer.model.settings import Settings
from explainer.runtime.context import RunContext
from explainer.runtime.progress import Progress
from explainer.runtime.reaper import Reaper

_SECONDS_BETWEEN_LOOKS = 0.5
_MOST_FAILURES_IN_A_ROW = 3
_FITS_ANY_MODEL = 2_000  # tokens; if even this is too long, splitting is no remedy
_TOO_LARGE = "this did not fit. What can be split goes on in smaller jobs."


class Scheduler:
    def __init__(
        self,
        snapshot: Snapshot,
        rules: Rules,
        settings: Settings,
        context: RunContext,
        trace: Trace,
    ) -> None:
        self.results: list[Result] = []
        self._snapshot, self._rules = snapshot, rules
        self._settings, self._context, self._trace = settings, context, trace
        self._price = price_for(settings)
        self._budget = Budget(settings.max_budget_usd)
        self._sessions: list[Session] = []
        # What the API has reported so far corrects the counts of the jobs that follow.
        self._typical_scale = self._cautious_scale = 1.0
        self._streams_eagerly = True
        self._failures_in_a_row = 0
        self._tried_again: set[str] = set()
        self._unjudged_tokens = 0
        self._reserves = False

    def run(self, jobs: Sequence[Job], meanwhile: Callable[[], None], *, reserves: bool) -> None:
        """Runs one round of jobs in their order, and adds what comes of them to `results`.

        `meanwhile` is called after each job, and now and then. With `reserves`, money is set aside
        for the support check. When a job's size was badly misjudged, those that have not started
        are left without a result, so that the task can plan them afresh.
        """
        self._reserves = reserves
        with closing(Reaper()) as reaper:
            work = self._round(deque(jobs), reaper, meanwhile)
            try:
                asyncio.get_running_loop()
            except RuntimeError:
                in_a_loop = False
            else:
                in_a_loop = True
            if in_a_loop:  # as in a notebook, whose own loop is busy with this call
                with ThreadPoolExecutor(1) as thread:
                    thread.submit(asyncio.run, work).result()
            else:
                asyncio.run(work)

    def usage(self) -> Usage:
        states = [session.state for session in self._sessions]
        turns = [turn for state in states for turn in state.meter.turns]
        return Usage(
            cost_usd=round(sum(turn.cost for turn in turns), 6) if self._price else None,
            turns=len(turns),
            tool_calls=sum(state.tool_calls for state in states),
            input_tokens=sum(turn.tokens.all_input for turn in turns),
            output_tokens=sum(turn.tokens.output_tokens for turn in turns),
            runs=len(states),
        )

    async def _round(
        self, waiting: deque[Job], reaper: Reaper, meanwhile: Callable[[], None]
    ) -> None:
        running: set[asyncio.Task[Result | None]] = set()
        while waiting or running:
            while waiting and len(running) < self._settings.jobs:
                among = min(self._settings.jobs, len(waiting) + len(running))
                if (meter := self._admit(waiting, among)) is not None:
                    running.add(self._start(waiting, meter, reaper))
                elif running:
                    break
            if running:
                finished, running = await asyncio.wait(
                    running, timeout=_SECONDS_BETWEEN_LOOKS, return_when=asyncio.FIRST_COMPLETED
                )
                for result in filter(None, (task.result() for task in finished)):
                    if result.too_large and not result.job.tools:
                        self._context.progress.note(f"{result.job.label}: {_TOO_LARGE}")
                    if result.too_large or (result is self.results[0] and _was_misjudged(result)):
                        waiting.clear()
            meanwhile()

    def _admit(self, waiting: deque[Job], among: int) -> Meter | None:
        """Lends the first job its allowance. A job that can never start gets its result instead."""
        job, settings = waiting[0], self._settings
        is_failing = self._failures_in_a_row >= _MOST_FAILURES_IN_A_ROW
        if reason := self._context.cancellation.stop_reason or (is_failing and "api_error"):
            self._give_up(waiting, len(waiting), reason)
            return None
        if not plan.fits_context(job, settings):
            self.results.append(
                Result(job=job, stop_reason="budget", short_of="context", too_large=True)
            )
            waiting.popleft()
            return None
        limits = plan.settings_for(job, settings)
        meter = Meter(
            limits, self._price, 0, plan.first_input(job), job.tools, self._cautious_scale
        )
        worst, answer = meter.worst(meter.next_input), plan.likely_output(job, settings)
        likely = plan.cost(plan.likely_input(job) * self._typical_scale, answer, settings)
        reserve = (
            estimate.support_reserve(self._unjudged_tokens + answer, settings) * self._reserves
        )
        if not self._sessions:  # an answer that cannot be judged is better than none
            reserve = min(reserve, max(0, settings.max_budget_usd - worst))
        need = Need(min(likely, worst), worst, worst * (2 if job.tools else 1.2))
        if (allowance := self._budget.offer(need, among, reserve)) is not None:
            self._budget = self._budget.lend(allowance)
            return replace(meter, allowance=allowance)
        if worst > settings.max_budget_usd:
            self._give_up(waiting, 1, "budget")
        elif not self._budget.loans:  # a later, smaller job must not go before this one
            self._give_up(waiting, len(waiting), "budget")
        return None

    def _give_up(self, waiting: deque[Job], count: int, reason: StopReason) -> None:
        self.results += [Result(job=waiting.popleft(), stop_reason=reason) for _ in range(count)]

    def _start(
        self, waiting: deque[Job], meter: Meter, reaper: Reaper
    ) -> asyncio.Task[Result | None]:
        checker = Checker(waiting.popleft(), self._snapshot, self._rules)
        state = State(checker, meter, backend.name(), streams_eagerly=self._streams_eagerly)
        number = len(self._sessions) + 1
        session = Session(state, self._context.cancellation, partial(self._report, number))
        self._sessions.append(session)
        return asyncio.create_task(self._converse(session, number, reaper, waiting))

    async def _converse(
        self, session: Session, number: int, reaper: Reaper, waiting: deque[Job]
    ) -> Result | None:
        """Returns None for a job that is put back in line, to be lent money for another try."""
        result = await session.run(self._settings, reaper)
        meter = session.state.meter
        self._budget = self._budget.settle(meter.allowance, meter.committed)
        self._learn_from(result, session.state)
        self._trace.write(
            "end", run=number, stop_reason=result.stop_reason, claims=len(result.claims)
        )
        # A lost response counts in full, which may use up the job's loan and not the budget.
        was_lost = meter.unanswered or not all(turn.settled for turn in meter.turns)
        is_short = result.stop_reason == "budget" and not (result.answered or result.job.tools)
        if was_lost and is_short and result.job.prompt not in self._tried_again:
            self._tried_again.add(result.job.prompt)
            waiting.appendleft(result.job)
            return None
        self.results.append(result)
        return result

    def _learn_from(self, result: Result, state: State) -> None:
        self._streams_eagerly &= state.streams_eagerly
        self._cautious_scale = max(self._cautious_scale, state.meter.scale)
        for turn in state.meter.turns[:1]:
            self._typical_scale = turn.tokens.all_input / plan.likely_input(result.job)
        self._unjudged_tokens += estimate.TOKENS_PER_CLAIM * len(result.claims)
        if result.fatal:
            self._failures_in_a_row = _MOST_FAILURES_IN_A_ROW
        elif self._failures_in_a_row < _MOST_FAILURES_IN_A_ROW:
            may_shrink = result.too_large and result.job.size[0] > _FITS_ANY_MODEL
            has_failed = result.stop_reason == "api_error" and not may_shrink
            self._failures_in_a_row = self._failures_in_a_row + 1 if has_failed else 0

    def _report(self, number: int, news: Progress | Record) -> None:
        if isinstance(news, Record):
            self._trace.write(news.event, run=number, **news.fields)
        elif news.kind == "note":
            self._context.progress.note(news.text)
        else:
            self._context.progress.status(news.text, self.usage().cost_usd)


def _was_misjudged(result: Result) -> bool:
    """Says whether an answer was far from the size that its job was planned for."""
    expected = result.job.answer_tokens
    return bool(expected and result.claims and not 0.5 < result.answer_tokens / expected < 1.5)
