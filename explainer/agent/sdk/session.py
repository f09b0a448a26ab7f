"""Drives one conversation: the SDK's messages and hooks become events, and actions are done."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from explainer.agent import backend, conversation, events
from explainer.agent.conversation import Action, State
from explainer.agent.job import Result
from explainer.agent.prices import in_sdk_dollars
from explainer.agent.sdk.child import Child
from explainer.agent.sdk.options import options_for
from explainer.agent.sdk.stream import Json, Stream
from explainer.runtime.cancellation import Cancellation
from explainer.runtime.progress import Progress
from explainer.runtime.reaper import Reaper

_SILENCE = 4.0  # seconds before a silent endpoint is probed, and that the probe then waits

_A = TypeVar("_A")


class Session:
    def __init__(
        self,
        state: State,
        cancellation: Cancellation,
        report: Callable[[Progress | events.Record], None],
    ) -> None:
        self.state, self._cancellation, self._report = state, cancellation, report
        self._stream = Stream()
        self._settled = asyncio.Event()

    async def run(self, scratch: Path, reaper: Reaper) -> Result:
        """`scratch` is a folder of its own for the CLI."""
        job, meter = self.state.checker.job, self.state.meter
        told = _first(events.Tell, self._step(events.Starting(self._cancellation.seconds_left)))
        stderr: deque[str] = deque(maxlen=3)
        options = options_for(
            job,
            meter.settings,
            folder=self.state.checker.snapshot.folder,
            scratch=scratch,
            backstop=in_sdk_dollars(meter.backstop, meter.settings),
            hooks={
                "PreToolUse": self._before_tool,
                "PostToolUse": self._after_tool,
                "PostToolBatch": self._before_request,
                "Stop": self._at_stop,
            },
            stderr=stderr.append,
        )
        self._report(Progress("status", job.label))
        prompt = f"{job.prompt}\n\n{told.text}" if told else job.prompt
        self._child = Child(prompt, options, self._observe, reaper)
        watchdog = asyncio.create_task(self._watch())
        try:
            await self._child.converse()
        except Exception as error:  # the SDK raises plain Exceptions too, and does for our kill
            said = " ".join(stderr) or str(error).partition("\n")[0]
            note = f"The agent's process stopped unexpectedly: {said[:300]}"
            self._step(events.Ending("api_error", note))
        finally:
            watchdog.cancel()
            await self._child.close()
        for event in self._stream.close():
            self._step(event)
        return conversation.result_of(self.state, self._cancellation.stop_reason)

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
        probe: asyncio.Future[bool] | None = None
        while not (reason := self._cancellation.stop_reason):
            if self._stream.waited > _SILENCE and not self.state.meter.turns:
                probe = probe or asyncio.ensure_future(asyncio.to_thread(backend.is_dead, _SILENCE))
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


def _first(kind: type[_A], actions: list[Action]) -> _A | None:
    return next((action for action in actions if isinstance(action, kind)), None)


def _reply(hook: Json, **fields: object) -> Json:
    given = {name: value for name, value in fields.items() if value is not None}
    output = {"hookEventName": hook["hook_event_name"], **given}
    return {"hookSpecificOutput": output} if given else {}
