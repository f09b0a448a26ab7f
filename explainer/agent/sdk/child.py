"""The SDK's child process, with its life in our hands."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Any

from claude_agent_sdk import ClaudeAgentOptions, CLIConnectionError, query
from claude_agent_sdk._internal.transport.subprocess_cli import SubprocessCLITransport

from explainer.runtime.reaper import Reaper

# The SDK logs a child that we killed as a fatal error, and Python would print that.
logging.getLogger("claude_agent_sdk").addHandler(logging.NullHandler())


class Child(SubprocessCLITransport):
    """The SDK's own transport, with two additions that its public API lacks.

    `observe` sees each message before the SDK acts on it, so a hook never runs ahead of the
    usage figures that it depends on. `kill` ends the child at once, where closing waits 5 s.
    """

    def __init__(
        self,
        prompt: str,
        options: ClaudeAgentOptions,
        observe: Callable[[dict[str, Any]], None],
        reaper: Reaper,
    ) -> None:
        super().__init__(prompt, options)
        self._observe, self._reaper = observe, reaper
        self._killed = False

    async def converse(self) -> None:
        async for _ in query(prompt=self._prompt, options=self._options, transport=self):
            pass

    async def connect(self) -> None:
        await super().connect()
        if self._process:  # it has no prompt yet, so it cannot have spent anything
            self._reaper.adopt(self._process.pid)
        if self._killed:
            self.kill()

    async def read_messages(self) -> AsyncIterator[dict[str, Any]]:
        async for message in super().read_messages():
            self._observe(message)
            yield message

    async def write(self, data: str) -> None:
        # A hook's reply can cross the child's death, in a task whose error nobody would collect.
        # The reading side reports a death that we did not cause.
        with suppress(CLIConnectionError):
            await super().write(data)

    def kill(self) -> None:
        self._killed = True
        if self._process and self._process.returncode is None:
            with suppress(ProcessLookupError):
                self._process.kill()

    async def close(self) -> None:
        self.kill()
        if self._process:
            self._reaper.release(self._process.pid)
        await super().close()
