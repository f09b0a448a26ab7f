"""The decision log: every line is read once, by the agent in batches or by the offline rules."""

from collections import deque
from collections.abc import Iterator
from datetime import date

from explainer.agent import plan
from explainer.agent.job import Job, Reading, Runner, runs_of
from explainer.agent.templates import built_in
from explainer.corpus.document import Document
from explainer.evidence.quotes import Citation
from explainer.model.report import Claim, Report
from explainer.model.request import Decisions
from explainer.render.text import some
from explainer.runtime import workers
from explainer.runtime.tokens import BYTES_PER_TOKEN
from explainer.tasks import prompt_context
from explainer.tasks.base import Task
from explainer.tasks.decisions import batches, links, offline, update
from explainer.tasks.decisions.batches import Batch, Part
from explainer.tasks.decisions.finding import Finding
from explainer.tasks.decisions.log import Log, kind
from explainer.tasks.decisions.meetings import Calendar

_ANSWER_SHARE_OF_LIMIT = 0.7  # the rest is for thinking, and for minutes that are dense
_SMALLEST_BATCH = 2_000  # bytes
_LINK_TOKENS = 3_000, 10  # for the answer of the linking pass: a base, and for each decision
_OFFLINE = (
    "No model was used. The offline rules find labelled decisions, votes and plain statements, "
    "and miss many that are only implied."
)


class DecisionsTask(Task[Decisions]):
    unread_reason = "not reached"

    def prepare(self) -> None:
        self._meetings = Calendar(self.corpus, self.request.date_order)
        self._log = Log(self._meetings)
        self._earlier: Report | None = None
        self._batches: list[Batch] = []

    def survey(self) -> None:
        if self.request.update:
            self._earlier = earlier = update.open_earlier(self.request.update)
            trusted = earlier.engine == "agent" or self.report.engine == "offline"
            if not trusted:
                self.report.notes.append(
                    "The earlier report was made offline, so all is read again."
                )
            self.reading = update.carry_over(
                earlier, self.corpus, self.verifier, self._log, trusted
            )
        if since := self.request.since:
            for document in list(self._unread()):
                self.context.check()
                if all(m.days and max(m.days) < since for m in self._meetings[document.path].all):
                    self.reading.skipped[document.path] = "held before --since"

    def _unread(self) -> Iterator[Document]:
        for path, document in self.corpus.documents.items():
            if path not in self.reading.whole and path not in self.reading.skipped:
                yield document

    def offline(self) -> None:
        self.report.notes.append(_OFFLINE)
        changes: set[int] = set()
        foreign = []
        for document in list(self._unread()):
            if not offline.is_prose(document):
                self.reading.skipped[document.path] = "code or data, which only the agent reads"
        documents = list(self._unread())
        results = workers.each(_examine, documents, self.context, "Looking for decisions", 8)
        for (findings, is_known), document in zip(results, documents, strict=True):
            found = []
            for finding in findings:
                citations = [Citation.of(document, start, end) for start, end in finding.spans]
                names = ("kind", "outcome", "vote", "owner", "conditions")
                fields = {name: getattr(finding, name) for name in names}
                if claim := self.claim(finding.text, "stated", *citations, **fields):
                    found.append(claim)
                    changes |= {id(claim)} if finding.changes_earlier else set()
            self._log.add(found)
            self.reading.whole.add(document.path)
            foreign += [] if is_known else [document.path]
        if foreign:
            self.report.notes.append(
                "The offline rules do not know the language of these files, so their decisions "
                f"are missed; the agent can read them: {some(foreign)}."
            )
        links.apply(links.from_wording(self._decisions(), changes), self._log)

    def jobs(self) -> list[Job]:
        settings = self.settings
        answer_tokens = settings.max_output_tokens * _ANSWER_SHARE_OF_LIMIT
        size = int(answer_tokens / plan.ANSWER_SHARE * BYTES_PER_TOKEN)
        while True:
            self._batches = batches.pack(self._parts(size), self._meetings, size)
            jobs = list(map(self._job, self._batches))
            too_big = (
                j
                for j, b in zip(jobs, self._batches, strict=True)
                if not plan.fits(j, settings) and batches.split(b, self._meetings)
            )
            if size <= _SMALLEST_BATCH or not any(too_big):
                return jobs
            size = size * 2 // 3

    def _parts(self, size: int) -> Iterator[Part]:
        for document in self._unread():
            self.context.check()
            _ = self._meetings[document.path]  # dated here, where the wait can be interrupted
            seen = self.reading.lines.get(document.path, set())
            for first, last in runs_of(
                n for n in prompt_context.all_lines(document) if n not in seen
            ):
                if any(line.strip() for line in document.lines[first - 1 : last]):
                    lead_in = batches.lead_in_for(document, first, size)
                    yield Part(document, range(first, last + 1), lead_in)

    def _job(self, batch: Batch) -> Job:
        shown, template = Reading(), built_in("decisions")
        text = "\n".join(prompt_context.excerpt(part.document, part.shown, shown) for part in batch)
        return Job(
            prompt=self.prompt(text, template.fill()),
            label=f"Reading {some(list(shown.lines), 2)}",
            fields=template.fields,
            shown=shown,
        )

    async def lead(self, runner: Runner, jobs: list[Job]) -> None:
        import asyncio

        waiting = deque(zip(self._batches, jobs, strict=True))
        running: set[asyncio.Task[None]] = set()

        async def read(batch: Batch, job: Job, among: int) -> None:
            outcome = await runner.run(job, among)
            claims, outcome.claims = outcome.claims, []
            self.agent_answered |= bool(claims)
            if outcome.stop_reason == "done":
                self._log.add(claims)
                for part in batch:
                    self.reading.add(part.document.path, part.lines)
            else:
                self._log.add_provisional(claims)
                if outcome.too_large and (halves := batches.split(batch, self._meetings)):
                    self.context.progress.note(
                        "A batch was too large for one answer; splitting it."
                    )
                    waiting.extendleft((half, self._job(half)) for half in reversed(halves))
                    return
                if outcome.stop_reason == "budget" and plan.fits(job, self.settings):
                    waiting.clear()  # an older, smaller batch must not go before this one
            self.accept(outcome)

        while waiting or running:
            while waiting and len(running) < self.settings.jobs:
                among = min(self.settings.jobs, len(waiting) + len(running))
                running.add(asyncio.create_task(read(*waiting.popleft(), among)))
            finished, running = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
            for task in finished:
                task.result()
        await self._link(runner)

    async def _link(self, runner: Runner) -> None:
        decisions = self._decisions()
        if len({(c.sources[0].path, self._log.meeting(c).line) for c in decisions}) < 2:
            return
        template = built_in("links")
        job = Job(
            prompt=f"{links.listing(decisions)}\n\n<goal>\n{template.fill()}\n</goal>",
            label="Linking repeats and reversals",
            fields=template.fields,
            rows="links",
            output_tokens=_LINK_TOKENS[0] + _LINK_TOKENS[1] * len(decisions),
        )
        outcome = await runner.run(job)
        links.apply(links.from_rows(outcome.rows, decisions), self._log)
        if outcome.stop_reason != "done":
            self.report.notes.append(
                f"The pass that links decisions did not finish ({outcome.stop_reason}), so one "
                "that no longer stands may not be marked."
            )
            self.stop(outcome.stop_reason if outcome.stop_reason != "no_answer" else "done")

    def _decisions(self) -> list[Claim]:
        return [claim for claim in self._log.settle(self.reading) if kind(claim) == "decision"]

    def conclude(self) -> None:
        report, entries = self.report, self._log.settle(self.reading)
        ids = {claim.id for claim in entries}
        known = {claim.id for claim in self._earlier.all_claims} if self._earlier else None
        lists = {"decision": report.claims}
        for name, title in (
            ("action", "actions"),
            ("question", "open_questions"),
            ("", "filtered_out"),
        ):
            lists[name] = report.aside[title] = []
        for claim in entries:
            for link in ("superseded_by", "repeats"):
                if claim.fields.get(link) and claim.fields[link] not in ids:
                    claim.fields[link] = None
            if known is not None:
                claim.fields["new"] = claim.id not in known
            lists[kind(claim) if self._is_wanted(claim) else ""].append(claim)
        unsure = [c for c in report.claims if c.fields["date"] is None]
        if ambiguous := sorted({c.sources[0].path for c in unsure if c.fields["date_note"]}):
            report.notes.append(
                f"Day and month are ambiguous in {some(ambiguous)}. Give --date-order dmy or mdy."
            )
        if unsure and (self.request.since or self.request.until):
            report.notes.append(f"{len(unsure)} with no certain date are kept despite the range.")
        if report.stop_reason != "done" and entries:
            report.notes.append("To go on from here, save the JSON report and pass it to --update.")

    def _is_wanted(self, claim: Claim) -> bool:
        request, days = self.request, self._log.meeting(claim).days
        since, until = request.since or date.min, request.until or date.max
        if days and not any(since <= day <= until for day in days):
            return False
        return not request.outcomes or claim.fields.get("outcome") in request.outcomes


def _examine(document: Document) -> tuple[list[Finding], bool]:
    return offline.find(document), offline.knows_language(document)
