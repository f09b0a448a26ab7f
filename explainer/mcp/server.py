"""Puts the tools and prompts on the `mcp` package's server."""

import os
import threading
from collections.abc import Callable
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
_READ_ONLY = ToolAnnotations(
    read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False
)


def run(location: str, settings: Settings, stop: threading.Event) -> None:
    """Serves until standard input closes, or `stop` is set."""
    context = RunContext(Cancellation(settings.timeout, stop))
    with Workspace.opened(location, settings, context) as workspace:
        workspace.corpus(context)  # a bad PATH is refused now, and one thread reads faster
        tools = Tools(workspace, replace(settings, engine="offline", dry_run=False), stop)
        server = threading.Thread(target=build(tools).run, daemon=True)
        server.start()  # its wait for input cannot be cancelled, so this thread watches `stop`
        while server.is_alive() and not stop.wait(0.1):
            pass
    if server.is_alive():
        os._exit(0)  # everything is cleaned up, and the interpreter would wait for that input


def build(tools: Tools) -> MCPServer:
    instructions = built_in("mcp/server").text
    server = MCPServer(
        "explainer", instructions=instructions, version=__version__, log_level="ERROR"
    )
    lock = threading.Lock()  # the workspace is for one caller at a time

    def guarded(tool: Callable[_P, str]) -> Callable[_P, str]:
        @wraps(tool)
        def call(*arguments: _P.args, **named: _P.kwargs) -> str:
            try:
                with lock:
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
