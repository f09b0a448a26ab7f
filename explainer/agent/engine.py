"""Runs a command's jobs over one snapshot and one budget."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from explainer.agent import plan
from explainer.agent.budget import Budget
from explainer.agent.job import Job, Outcome, Runner
from explainer.agent.meter import Meter
from explainer.agent.prices import price_for
from explainer.agent.run import Run, Surroundings
from explainer.agent.trace import Trace
from explainer.corpus.document import Corpus
from explainer.corpus.snapshot import Snapshot, snapshot_of
from explainer.evidence.quotes import Verifier
from explainer.model.report import Usage
from explainer.model.settings import Settings
from explainer.runtime.context import RunContext


def work(
    lead: Callable[[Runner], Awaitable[None]],
    corpus: Corpus,
    settings: Settings,
    context: RunContext,
    trace: Trace,
) -> Usage:
    """Let `lead` run its jobs. The snapshot and every child are gone when this returns."""
    with snapshot_of(corpus, context) as snapshot:
        agent = _Agent(snapshot, Verifier(corpus), settings, context, trace)

        async def main() -> None:
            await lead(agent)

        try:
            asyncio.get_running_loop()
        except RuntimeError:
            in_a_loop = False
        else:
            in_a_loop = True
        if in_a_loop:  # as in a notebook, whose own loop is busy with this call
            with ThreadPoolExecutor(1) as thread:
                thread.submit(asyncio.run, main()).result()
        else:
            asyncio.run(main())
        return agent.usage()


class _Agent:
    def __init__(
        self,
        snapshot: Snapshot,
        verifier: Verifier,
        settings: Settings,
        context: RunContext,
        trace: Trace,
    ) -> None:
        self._settings, self._context, self._trace = settings, context, trace
        self._around = partial(Surroundings, snapshot, verifier, context, self._status)
        self._scratch = snapshot.scratch
        self._price = price_for(settings)
        self._budget = Budget(settings.max_budget_usd)
        self._runs: list[Run] = []

    async def run(self, job: Job, among: int = 1) -> Outcome:
        settings = plan.settings_for(job, self._settings)
        if not plan.fits_context(job, settings):
            return Outcome(stop_reason="budget", too_large=True)
        allowance = await self._budget.borrow(plan.worst_case(job, settings), among)
        if allowance is None:
            return Outcome(stop_reason="budget")
        meter = Meter(settings, self._price, allowance, plan.first_input(job))
        try:
            if reason := self._context.cancellation.stop_reason:
                return Outcome(stop_reason=reason)
            if any(run.hopeless for run in self._runs):
                return Outcome(stop_reason="api_error")
            number = len(self._runs) + 1
            trace, scratch = partial(self._trace.write, run=number), self._scratch / str(number)
            self._runs.append(run := Run(job, meter, self._around(trace, settings, scratch)))
            return await run.finish()
        finally:
            self._budget.settle(allowance, meter.committed)

    def usage(self) -> Usage:
        turns = [turn for run in self._runs for turn in run.meter.turns]
        return Usage(
            cost_usd=round(sum(turn.cost for turn in turns), 6) if self._price else None,
            turns=len(turns),
            tool_calls=sum(run.tool_calls for run in self._runs),
            input_tokens=sum(turn.tokens.all_input for turn in turns),
            output_tokens=sum(turn.tokens.output_tokens for turn in turns),
            runs=len(self._runs),
        )

    def _status(self, text: str) -> None:
        self._context.progress.status(text, self.usage().cost_usd)
