"""Puts the tools and prompts on the `mcp` package's server."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import wraps
from typing import ParamSpec

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from explainer.agent.excerpts import quoted
from explainer.agent.templates import built_in
from explainer.errors import ExplainerError
from explainer.mcp.tools import Tools
from explainer.model.settings import Settings
from explainer.runtime.cancellation import Cancellation, Stopped
from explainer.runtime.context import RunContext
from explainer.version import __version__
from explainer.workspace import Workspace

_P = ParamSpec("_P")
_POLL_SECONDS = 0.1
_READ_ONLY = ToolAnnotations(
    read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False
)


class _Turns:
    """Gives the workspace to one call at a time, and to other work only between calls."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._latest_call = 0.0

    @contextmanager
    def for_call(self) -> Iterator[None]:
        self._latest_call = time.monotonic()
        with self._lock:
            try:
                yield
            finally:
                self._latest_call = time.monotonic()

    def when_idle(self, step: Callable[[], bool]) -> bool:
        """Returns what `step` does, or False if a call is running, waiting or only just over."""
        is_idle = time.monotonic() > self._latest_call + _POLL_SECONDS
        if not (is_idle and self._lock.acquire(blocking=False)):
            return False
        try:
            return step()
        except Exception:  # the server goes on, and a call that needs this work will report it
            return False
        finally:
            self._lock.release()


def run(location: str, settings: Settings, stop: threading.Event) -> None:
    """Serves until standard input closes, or `stop` is set."""
    context = RunContext(Cancellation(settings.timeout, stop))
    with Workspace.opened(location, settings, context) as workspace:
        workspace.corpus(context)  # a bad PATH is refused now, and one thread reads faster
        tools = Tools(workspace, replace(settings, engine="offline", dry_run=False), stop)
        turns = _Turns()
        server = threading.Thread(target=_build(tools, turns).run, daemon=True)
        server.start()  # its wait for input cannot be cancelled, so this thread watches `stop`
        while server.is_alive() and not stop.is_set():
            if not turns.when_idle(tools.read_ahead):
                stop.wait(_POLL_SECONDS)
    if server.is_alive():
        os._exit(0)  # everything is cleaned up, and the interpreter would wait for that input


def _build(tools: Tools, turns: _Turns) -> MCPServer:
    instructions = built_in("mcp/server").text
    server = MCPServer(
        "explainer", instructions=instructions, version=__version__, log_level="ERROR"
    )

    def guarded(tool: Callable[_P, str]) -> Callable[_P, str]:
        @wraps(tool)
        def call(*arguments: _P.args, **named: _P.kwargs) -> str:
            try:
                with turns.for_call():
                    return tool(*arguments, **named)
            except ExplainerError as error:
                raise ToolError(str(error)) from None
            except Stopped:
                raise ToolError("Time ran out. Start the server with a longer --timeout.") from None

        return call

    for name in ("structure", "search", "about", "terms", "decisions", "read", "verify"):
        server.add_tool(
            guarded(getattr(tools, name)), annotations=_READ_ONLY, structured_output=False
        )
    _add_prompts(server)
    return server


def _add_prompts(server: MCPServer) -> None:
    def goal(template: str, tool: str, /, **values: str) -> str:
        text = built_in(template).fill(**values)
        return built_in("mcp/goal").fill(tool=tool, goal=text)

    @server.prompt(description="Answer a question, with a checked quote for every claim.")
    def ask(question: str) -> str:
        return goal("ask", "search", question=question)

    @server.prompt(description="List the decisions in the meeting notes.")
    def decisions() -> str:
        return goal("decisions", "decisions")

    @server.prompt(description="Explain how the codebase is organised.")
    def structure() -> str:
        return goal("structure", "structure")

    @server.prompt(description="Explain a symbol or a file, and what a change to it must respect.")
    def about(target: str) -> str:
        return goal("about", "about", kind="symbol or file", name=quoted(target))

    @server.prompt(description="Audit how some terms, separated by commas, are used.")
    def terms(terms: str) -> str:
        return goal("terms", "terms", terms=terms)
