"""One conversation with the model, watched from its first request to its last."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from explainer.agent import backend, failures
from explainer.agent.answers import MAX_REPAIRS, Answers
from explainer.agent.child import Child
from explainer.agent.guard import ANSWER_TOOL, TOOLS, Guard, Refused
from explainer.agent.job import Job, Outcome
from explainer.agent.meter import Meter
from explainer.agent.options import options_for
from explainer.agent.prices import in_sdk_dollars, price_for
from explainer.agent.stream import Json, Response, Stream
from explainer.agent.templates import notice
from explainer.corpus.snapshot import Snapshot
from explainer.evidence.quotes import Verifier
from explainer.model.report import StopReason
from explainer.model.settings import Settings
from explainer.runtime.context import RunContext

_LIMIT_NAMES: dict[StopReason, str] = {"max_turns": "turn", "budget": "size", "timeout": "time"}
_SILENCE = 4.0  # seconds before a silent endpoint is probed, and that the probe then waits
_REFUSAL = "The model declined to answer. Try another --model, or --engine offline."


@dataclass(frozen=True)
class Surroundings:
    """What a run works with."""

    snapshot: Snapshot
    verifier: Verifier
    context: RunContext
    status: Callable[[str], None]
    trace: Callable[..., None]
    settings: Settings
    scratch: Path
    """A folder of its own for the CLI, which makes it."""


class Run:
    def __init__(self, job: Job, meter: Meter, around: Surroundings) -> None:
        self.meter, self.tool_calls = meter, 0
        self.hopeless = False
        """It failed in a way that every other run would too."""
        self._job, self._around, self._settings = job, around, around.settings
        self._guard = Guard(around.snapshot, meter)
        self._answers = Answers(job, around.verifier, self._own_path)
        self._outcome = Outcome(stop_reason="no_answer")
        self._ended = False
        self._closing: StopReason | None = None
        self._repairs = 0
        self._settled = asyncio.Event()
        self._answered_this_turn = False
        self._stream = Stream(meter)
        self._api_error: tuple[str, str] | None = None
        self._stderr: deque[str] = deque(maxlen=3)
        self._guard.pending.update(job.shown)

    async def finish(self) -> Outcome:
        self._child = self._start()
        watchdog = asyncio.create_task(self._watch_over())
        try:
            await self._child.converse()
        except Exception as error:  # the SDK raises plain Exceptions too, and does for our kill
            said = " ".join(self._stderr) or str(error).partition("\n")[0]
            self._end("api_error", f"The agent's process stopped unexpectedly: {said[:300]}")
        finally:
            watchdog.cancel()
            await self._child.close()
        return self._conclude()

    def _start(self) -> Child:
        prompt = self._job.prompt
        if told := self._wind_down():
            prompt += "\n\n" + told
        backstop = self.meter.backstop if price_for(self._settings) else float("inf")
        options = options_for(
            self._job,
            self._settings,
            folder=self._around.snapshot.folder,
            scratch=self._around.scratch,
            backstop=in_sdk_dollars(backstop, self._settings),
            hooks={
                "PreToolUse": self._before_tool,
                "PostToolUse": self._after_tool,
                "PostToolBatch": self._before_request,
                "Stop": self._at_stop,
            },
            stderr=self._stderr.append,
        )
        self._around.status(self._job.label)
        return Child(prompt, options, self._observe)

    def _end(self, reason: StopReason, note: str | None = None) -> None:
        if not self._ended:
            self._ended = True
            self._child.kill()
            self._settled.set()
            # Ctrl-C reaches the child too, and its death must not pass for a failure.
            stopped = self._around.context.cancellation.stop_reason if reason != "done" else None
            self._outcome.stop_reason = stopped or reason
            self._outcome.notes += [note] if note and not stopped else []

    def _conclude(self) -> Outcome:
        outcome, answers = self._outcome, self._answers
        if self._stream.answering and not self._answered_this_turn:
            answers.salvage(self._stream.answer_so_far)
        if answers.given and outcome.stop_reason in ("max_turns", "budget", "no_answer"):
            outcome.stop_reason = "done"  # only a repair was cut short, and `dropped` shows that
        if outcome.stop_reason == "done":
            outcome.hurried_by = self._closing or ("budget" if self._guard.held_back else None)
        outcome.claims, outcome.dropped = answers.claims, answers.dropped
        outcome.rows, outcome.reason = answers.rows, answers.reason
        if any(not turn.settled for turn in self.meter.turns):
            outcome.notes.append("A response was cut off, so its part of the cost is an estimate.")
        self._around.trace("end", stop_reason=outcome.stop_reason, claims=len(outcome.claims))
        return outcome

    # Limits

    def _enforce_limits(self) -> None:
        """End the run unless the next request is within every limit."""
        if len(self.meter.turns) >= self._settings.max_turns:
            self._end("max_turns")
        elif not self.meter.affords():
            self._end("budget")

    def _wind_down(self) -> str | None:
        """The notice to answer now, when the next turn should be the last that needs reading."""
        settings = self._settings
        kept_for_repair = 1 if settings.max_turns > 3 else 0
        if self._closing or self._answers.given:
            return None
        if len(self.meter.turns) + 1 + kept_for_repair >= settings.max_turns:
            self._closing = "max_turns"
        elif not (self.meter.affords_reading_turn() and self.meter.fits_reading_turn()):
            self._closing = "budget"
        elif self._around.context.cancellation.seconds_left < min(120, settings.timeout / 3):
            self._closing = "timeout"
        return self._closing and self._answer_now(self._closing)

    def _answer_now(self, limit: StopReason) -> str:
        return notice("answer_now", limit=_LIMIT_NAMES[limit])

    async def _watch_over(self) -> None:
        probe: asyncio.Future[bool] | None = None
        while not (reason := self._around.context.cancellation.stop_reason):
            if self._stream.waited > _SILENCE and not self.meter.turns:
                probe = probe or asyncio.ensure_future(asyncio.to_thread(backend.is_dead, _SILENCE))
                if probe.done() and probe.result():
                    self._fail("", None, "")
            await asyncio.sleep(0.05)
        self._end(reason)

    # Hooks: the CLI waits for each of these.

    async def _before_tool(self, call: Json, *_: object) -> Json:
        # Tools start while the response still streams, and its cost decides what can be read.
        with suppress(TimeoutError):
            await asyncio.wait_for(self._settled.wait(), 20)
        if self._ended:
            return _reply(call, permissionDecision="deny")
        tool, arguments = call["tool_name"], call["tool_input"]
        try:
            if tool == ANSWER_TOOL:  # a good answer has ended the run by now
                raise Refused(self._answers.feedback or self._answer_now("budget"))
            if self._closing and not self._answers.given:
                raise Refused(self._answer_now(self._closing))
            allowed, told = self._guard.before(tool, arguments)
        except Refused as refusal:
            self._around.trace("refused", tool=tool, reason=str(refusal))
            return _reply(call, permissionDecision="deny", permissionDecisionReason=str(refusal))
        subject = allowed.get("pattern") or self._own_path(allowed.get("file_path", ""))
        self._around.status(f"{tool} {subject}")
        changed = allowed if allowed != arguments else None
        return _reply(call, updatedInput=changed, additionalContext=told)

    async def _after_tool(self, call: Json, *_: object) -> Json:
        shorter = self._guard.after(call["tool_name"], call["tool_input"], call["tool_response"])
        return _reply(call, updatedToolOutput=shorter)

    async def _before_request(self, batch: Json, *_: object) -> Json:
        self.meter.reset_added()  # the results are known now, so the estimates go
        for call in batch["tool_calls"]:
            self.meter.add(str(call.get("tool_response", "")))
        self._enforce_limits()
        return _reply(batch, additionalContext=self._wind_down())

    async def _at_stop(self, *_: object) -> Json:
        """The model wrote text and called no tool. The CLI will ask it once for the answer."""
        feedback = self._answers.feedback if self._answered_this_turn else None
        self.meter.add(feedback or "")
        self._enforce_limits()
        return {"decision": "block", "reason": feedback} if feedback else {}

    # The stream: the CLI does not wait for these.

    def _observe(self, message: Json) -> None:
        match message:
            case {"type": "assistant", "message": {"model": "<synthetic>", "content": blocks}}:
                detail = " ".join(block.get("text", "") for block in blocks)
                self._api_error = (message.get("error") or "", detail)
            case {"type": "assistant" | "stream_event"}:
                self._on_stream(message)
            case {"subtype": "init", "tools": tools} if set(tools) != {*TOOLS, ANSWER_TOOL}:
                self.hopeless = True
                self._end("api_error", f"The SDK offered other tools than were asked for: {tools}.")
            case {"subtype": "status", "status": "requesting"}:
                # After an empty response the CLI asks again with no hook, a few ms from now.
                self._stream.requested()
                self._enforce_limits()
            case {"subtype": "api_retry"}:
                self._on_retry(message)
            case {"type": "result", "subtype": "error_max_turns"}:
                self._end("max_turns")
            case {"type": "result", "subtype": "error_max_budget_usd"}:
                self._end("budget")
            case {"type": "result", "is_error": True} if self._api_error:
                kind, detail = self._api_error
                self._fail(kind, message.get("api_error_status"), detail)
            case {"type": "result"}:
                self._end("no_answer")

    def _on_stream(self, message: Json) -> None:
        turns, answering = len(self.meter.turns), self._stream.answering
        response = self._stream.take(message)
        if len(self.meter.turns) > turns:
            self._settled.clear()
            self._outcome.reading.update(self._guard.pending)
            self._answered_this_turn = False
        if self._stream.answering and not answering:
            self._around.status("Writing the answer")
        if response:
            self._on_response(response)
            self._settled.set()

    def _on_response(self, response: Response) -> None:
        if response.stop_reason in ("max_tokens", "model_context_window_exceeded"):
            self._end("output_limit")  # first of all: the CLI is about to pay for three more tries
            self._outcome.too_large = True
        elif response.stop_reason == "refusal":
            self._end("no_answer", _REFUSAL)
        turn, trace = self.meter.turns[-1], self._around.trace
        cost = turn.cost if turn.price else None
        trace("turn", stop=response.stop_reason, cost_usd=cost, **vars(turn.tokens))
        for call in response.calls:
            if call["name"] != ANSWER_TOOL:
                self.tool_calls += 1
                trace("tool_call", tool=call["name"], input=call["input"])
            elif not self._outcome.too_large:
                self._answered_this_turn = True
                self._answers.take(call["input"])
                trace("answer", input=call["input"], problems=self._answers.feedback)
        if not response.calls and "{" in response.text:
            self._answered_this_turn = self._answers.take(response.text)
        if self._answered_this_turn:
            if not self._answers.feedback or self._repairs == MAX_REPAIRS:
                self._end("done" if self._answers.given else "no_answer")
            else:
                self._repairs += 1
                self._around.status("Asking the model to mend its answer")

    def _on_retry(self, retry: Json) -> None:
        status, attempt = retry.get("error_status"), retry.get("attempt", 1)
        if status is None and self._stream.waited > 2 * _SILENCE:
            self.meter.write_off_request()
        self._stream.requested()
        self._settled.set()
        self._around.trace("retry", status=status, attempt=attempt)
        # One retry lets a token be refreshed; three show that nothing listens at the address.
        if (status in (401, 403) and attempt > 1) or (
            status is None and attempt > 2 and not self.meter.turns
        ):
            self._fail(retry.get("error", ""), status, "")
        self._enforce_limits()
        if not self._ended and status not in (401, 403):
            self._around.context.progress.note(
                f"{backend.name()} is {failures.trouble(status)}; retry {attempt} of "
                f"{retry.get('max_retries')} in {retry.get('retry_delay_ms', 0) / 1000:.0f} s."
            )

    def _fail(self, kind: str, status: int | None, detail: str) -> None:
        self._outcome.too_large = failures.is_overflow(detail)
        self.hopeless = status in (401, 403, 404) or (status is None and not self.meter.turns)
        self.hopeless &= not self._outcome.too_large
        self._end("api_error", failures.describe(kind, status, detail, self._settings.model))

    def _own_path(self, path: str) -> str:
        document = self._around.snapshot.document(path)
        return document.path if document else path


def _reply(event: Json, **fields: object) -> Json:
    given = {name: value for name, value in fields.items() if value is not None}
    output = {"hookEventName": event["hook_event_name"], **given}
    return {"hookSpecificOutput": output} if given else {}
