"""Runs any task's jobs, several at once, over one snapshot and under one budget."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

from explainer.agent import backend, plan
from explainer.agent.answers import Checker
from explainer.agent.budget import Budget
from explainer.agent.conversation import State
from explainer.agent.events import Record
from explainer.agent.job import Job, Result
from explainer.agent.meter import Meter
from explainer.agent.prices import price_for
from explainer.agent.sdk.session import Session
from explainer.agent.trace import Trace
from explainer.corpus.snapshot import Snapshot
from explainer.evidence.quotes import Verifier
from explainer.model.report import StopReason, Usage
from explainer.model.settings import Settings
from explainer.runtime.context import RunContext
from explainer.runtime.progress import Progress
from explainer.runtime.reaper import Reaper

_SECONDS_BETWEEN_LOOKS = 0.5
_TOO_LARGE = "this did not fit. What can be split goes on in smaller jobs."


class Scheduler:
    def __init__(
        self, snapshot: Snapshot, settings: Settings, context: RunContext, trace: Trace
    ) -> None:
        self.results: list[Result] = []
        self._snapshot, self._verifier = snapshot, Verifier(snapshot.corpus)
        self._settings, self._context, self._trace = settings, context, trace
        self._price = price_for(settings)
        self._budget = Budget(settings.max_budget_usd)
        self._sessions: list[Session] = []

    def run(self, jobs: Sequence[Job], meanwhile: Callable[[], None]) -> None:
        """Runs one round of jobs in their order, and adds what comes of them to `results`.

        `meanwhile` is called after each job, and now and then. When a job proves too large, those
        that have not started are left without a result, so that the task can plan them afresh.
        """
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
        running: set[asyncio.Task[Result]] = set()
        while waiting or running:
            while waiting and len(running) < self._settings.jobs:
                among = min(self._settings.jobs, len(waiting) + len(running))
                if (meter := self._admit(waiting, among)) is not None:
                    running.add(
                        asyncio.create_task(self._converse(waiting.popleft(), meter, reaper))
                    )
                elif running:
                    break
            if running:
                finished, running = await asyncio.wait(
                    running, timeout=_SECONDS_BETWEEN_LOOKS, return_when=asyncio.FIRST_COMPLETED
                )
                for result in (task.result() for task in finished):
                    if result.too_large:
                        self._context.progress.note(f"{result.job.label}: {_TOO_LARGE}")
                        waiting.clear()
            meanwhile()

    def _admit(self, waiting: deque[Job], among: int) -> Meter | None:
        """Lends the first job its allowance. Jobs that can never start are taken off instead."""
        job, settings = waiting[0], plan.settings_for(waiting[0], self._settings)
        failed = any(result.fatal for result in self.results)
        if reason := self._context.cancellation.stop_reason or (failed and "api_error"):
            self._give_up(waiting, len(waiting), reason)
        elif not plan.fits(job, settings):
            self._give_up(waiting, 1, "budget", too_large=not plan.fits_context(job, settings))
        elif (allowance := self._budget.offer(plan.worst_case(job, settings), among)) is not None:
            self._budget = self._budget.lend(allowance)
            return Meter(settings, self._price, allowance, plan.first_input(job))
        elif not self._budget.loans:  # a later, smaller job must not go before this one
            self._give_up(waiting, len(waiting), "budget")
        return None

    def _give_up(
        self, waiting: deque[Job], count: int, reason: StopReason, too_large: bool = False
    ) -> None:
        jobs = (waiting.popleft() for _ in range(count))
        self.results += [Result(job=job, stop_reason=reason, too_large=too_large) for job in jobs]

    async def _converse(self, job: Job, meter: Meter, reaper: Reaper) -> Result:
        state = State(Checker(job, self._snapshot, self._verifier), meter, backend.name())
        number = len(self._sessions) + 1
        session = Session(state, self._context.cancellation, partial(self._report, number))
        self._sessions.append(session)
        result = await session.run(self._snapshot.new_scratch(), reaper)
        self._budget = self._budget.settle(meter.allowance, session.state.meter.committed)
        self.results.append(result)
        self._trace.write(
            "end", run=number, stop_reason=result.stop_reason, claims=len(result.claims)
        )
        return result

    def _report(self, number: int, news: Progress | Record) -> None:
        if isinstance(news, Record):
            self._trace.write(news.event, run=number, **news.fields)
        elif news.kind == "note":
            self._context.progress.note(news.text)
        else:
            self._context.progress.status(news.text, self.usage().cost_usd)
