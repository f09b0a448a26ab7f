"""Drives one conversation: the SDK's messages and hooks become events, and actions are done."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from explainer.agent import backend, conversation, events, restarts
from explainer.agent.conversation import Action, State
from explainer.agent.job import Result
from explainer.agent.prices import in_sdk_dollars
from explainer.agent.sdk.child import Child
from explainer.agent.sdk.options import options_for
from explainer.agent.sdk.stream import DEBUG_LINE, Json, Stream, rejection_in
from explainer.agent.templates import notice
from explainer.model.settings import Settings
from explainer.runtime.cancellation import Cancellation
from explainer.runtime.progress import Progress
from explainer.runtime.reaper import Reaper

_SILENCE = 4.0  # seconds before a silent endpoint is probed
_WAKING = 26.0  # seconds that the probe waits, since a gateway may have been asleep

_A = TypeVar("_A")


class Session:
    def __init__(
        self,
        state: State,
        cancellation: Cancellation,
        report: Callable[[Progress | events.Record], None],
    ) -> None:
        self.state, self._cancellation, self._report = state, cancellation, report
        self._settled = asyncio.Event()

    async def run(self, settings: Settings, reaper: Reaper) -> Result:
        """`settings` are the user's, of which the job may have been given less."""
        job, cancellation = self.state.checker.job, self._cancellation
        self._report(Progress("status", job.label))
        await self._run_child(reaper)
        while not cancellation.stop_reason and (
            restart := restarts.after(self.state, settings, cancellation.seconds_left)
        ):
            self.state = restart.state
            if restart.pause:
                waiting = f"{self.state.service} asks for a long wait; retry in {restart.pause} s."
                self._report(Progress("note", waiting))
            until = cancellation.seconds + restart.pause
            while cancellation.seconds < until and not cancellation.stop_reason:
                await asyncio.sleep(0.05)
            if not cancellation.stop_reason:
                await self._run_child(reaper)
        return replace(conversation.result_of(self.state, cancellation.stop_reason), job=job)

    async def _run_child(self, reaper: Reaper) -> None:
        job, snapshot, meter = self.state.checker.job, self.state.checker.snapshot, self.state.meter
        told = _first(events.Tell, self._step(events.Starting(self._cancellation.seconds_left)))
        self._stream, self._stderr = Stream(), deque[str](maxlen=3)
        options = options_for(
            job,
            meter.settings,
            folder=snapshot.folder,
            scratch=snapshot.new_scratch(),
            backstop=in_sdk_dollars(meter.backstop, meter.settings),
            hooks={
                "PreToolUse": self._before_tool,
                "PostToolUse": self._after_tool,
                "PostToolBatch": self._before_request,
                "Stop": self._at_stop,
            },
            stderr=self._observe_log,
            streams_eagerly=self.state.streams_eagerly,
        )
        turns = meter.settings.max_turns - len(meter.turns)
        limits = notice("limits", turns=turns, tokens=meter.settings.max_output_tokens)
        parts = job.message, limits if job.tools else "", told.text if told else ""
        self._child = Child("\n\n".join(filter(None, parts)), options, self._observe, reaper)
        watchdog = asyncio.create_task(self._watch())
        try:
            await self._child.converse()
        except Exception as error:  # the SDK raises plain Exceptions too, and does for our kill
            said = " ".join(self._stderr) or str(error).partition("\n")[0]
            note = f"The agent's process stopped unexpectedly: {said[:300]}"
            self._step(events.Ending("api_error", note))
        finally:
            watchdog.cancel()
            await self._child.close()
        for event in self._stream.close():
            self._step(event)

    def _observe_log(self, line: str) -> None:
        if rejection := rejection_in(line):
            self._step(rejection)
        elif not DEBUG_LINE.match(line):
            self._stderr.append(line)

    def _step(self, event: object) -> list[Action]:
        self.state, actions = conversation.step(self.state, event)
        for action in actions:
            if isinstance(action, events.Ending):
                self._child.kill()
                self._settled.set()
            elif isinstance(action, Progress | events.Record):
                self._report(action)
        return actions

    def _observe(self, message: Json) -> None:
        for event in self._stream.take(message):
            if isinstance(event, Progress):
                self._report(event)
            self._step(event)
            if isinstance(event, events.ResponseBegan) and not self.state.ending:
                self._settled.clear()
            elif isinstance(event, events.ResponseEnded):
                self._settled.set()

    async def _watch(self) -> None:
        probe: Future[bool] | None = None
        while not (reason := self._cancellation.stop_reason):
            if self._stream.waited > _SILENCE and not self.state.meter.turns:
                probe = probe or _in_background(lambda: backend.is_dead(_WAKING))
                if probe.done() and probe.result():
                    self._step(events.Failed())
            await asyncio.sleep(0.05)
        self._step(events.Ending(reason))

    # The CLI waits for each of these hooks.

    async def _before_tool(self, hook: Json, *_: object) -> Json:
        # Tools start while the response still streams, and its cost decides what can be read.
        with suppress(TimeoutError):
            await asyncio.wait_for(self._settled.wait(), 20)
        call = events.ToolCall(hook["tool_name"], hook["tool_input"])
        permit = _first(events.Permit, self._step(call)) or events.Permit(None)
        if permit.arguments is None:
            return _reply(hook, permissionDecision="deny", permissionDecisionReason=permit.told)
        changed = permit.arguments if permit.arguments != call.arguments else None
        return _reply(hook, updatedInput=changed, additionalContext=permit.told)

    async def _after_tool(self, hook: Json, *_: object) -> Json:
        arguments, result = hook["tool_input"], hook["tool_response"]
        if hook["tool_name"] == "Read":
            if "startLine" in (file := result.get("file") or {}):
                start = max(1, file["startLine"])
                lines = range(start, start + file["numLines"])
                self._step(events.ReadReturned(arguments["file_path"], lines))
            return {}
        found = result["content"].split("\n") if result.get("content") else result["filenames"]
        path, shows_text = str(arguments.get("path") or "."), result.get("mode") == "content"
        cut = _first(events.Shorten, self._step(events.SearchReturned(path, found, shows_text)))
        if cut is None:
            return {}
        text = {"content": "\n".join(cut.lines)}
        shorter = result | (text if result.get("content") else {"filenames": cut.lines})
        return _reply(hook, updatedToolOutput=shorter)

    async def _before_request(self, hook: Json, *_: object) -> Json:
        results = [str(call.get("tool_response", "")) for call in hook["tool_calls"]]
        ready = events.ResultsReady(results, self._cancellation.seconds_left)
        told = _first(events.Tell, self._step(ready))
        return _reply(hook, additionalContext=told and told.text)

    async def _at_stop(self, *_: object) -> Json:
        told = _first(events.Tell, self._step(events.ModelStopped()))
        return {"decision": "block", "reason": told.text} if told else {}


def _in_background(work: Callable[[], _A]) -> Future[_A]:
    """Unlike an executor's thread, this one is not waited for when the command ends."""
    future: Future[_A] = Future()
    threading.Thread(target=lambda: future.set_result(work()), daemon=True).start()
    return future


def _first(kind: type[_A], actions: list[Action]) -> _A | None:
    return next((action for action in actions if isinstance(action, kind)), None)


def _reply(hook: Json, **fields: object) -> Json:
    given = {name: value for name, value in fields.items() if value is not None}
    output = {"hookEventName": hook["hook_event_name"], **given}
    return {"hookSpecificOutput": output} if given else {}
