"""Puts the CLI's messages together into the events of a conversation."""

import json
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any

from claude_agent_sdk._cli_version import __cli_version__

from explainer.agent import events
from explainer.agent.guard import ANSWER_TOOL
from explainer.agent.prices import Tokens
from explainer.runtime.progress import Progress
from explainer.runtime.tokens import cautious

Json = dict[str, Any]
DEBUG_LINE = re.compile(r"\S+Z \[[A-Z]+\] ")
_API_ERROR = re.compile(DEBUG_LINE.pattern + r"API error \(attempt [\d/]+\): (\d{3}) (?:\1 )?(.*)")


@dataclass
class _Response:
    usage: dict[str, Any] = field(default_factory=dict)
    blocks: list[Json] = field(default_factory=list)
    answer_pieces: list[str] | None = None
    streamed: int = 0

    def record(self, usage: Json | None) -> None:
        """Takes in usage figures, which the API gives as running totals."""
        figures = {**(usage or {}), **((usage or {}).get("cache_creation") or {})}
        for name in (known.name for known in fields(Tokens)):
            if isinstance(figure := figures.get(name), int):
                self.usage[name] = max(self.usage.get(name, 0), figure)
        if isinstance(region := figures.get("inference_geo"), str) and region:
            self.usage["inference_geo"] = region


class Stream:
    def __init__(self) -> None:
        self._requested_at: float | None = None
        self._open: _Response | None = None
        self._api_error: tuple[str, str] | None = None

    @property
    def waited(self) -> float:
        """Seconds since a request left, while no response to it has begun."""
        return time.monotonic() - self._requested_at if self._requested_at else 0.0

    def take(self, message: Json) -> Iterator[object]:
        match message.get("event") or message:
            case {"type": "message_start", "message": body}:
                yield from self._begin(body)
            case {"type": "content_block_start", "content_block": block} if self._open:
                if block.get("name") == ANSWER_TOOL:
                    self._open.answer_pieces = []
                    yield Progress("status", "Writing the answer")
            case {"type": "content_block_delta", "delta": delta} if self._open:
                piece = delta.get("partial_json") or delta.get("text") or delta.get("thinking")
                self._open.streamed += cautious(piece or "") + _hidden_thinking(delta)
                if self._open.answer_pieces is not None and "partial_json" in delta:
                    self._open.answer_pieces.append(delta["partial_json"])
            case {"type": "message_delta", "delta": delta} as event if self._open:
                self._open.record(event.get("usage"))
                yield from self.close(delta.get("stop_reason"), broken=False)
            case {"type": "assistant", "message": {"model": "<synthetic>", "content": blocks}}:
                detail = " ".join(block.get("text", "") for block in blocks)
                self._api_error = (message.get("error") or "", detail)
            case {"type": "assistant", "message": body}:
                whole = self._requested_at and body.get("stop_reason")  # a gateway with no stream
                yield from self._begin(body) if whole else ()
                if self._open:
                    self._open.blocks += body["content"]
                yield from self.close(body["stop_reason"], broken=False) if whole else ()
            case {"subtype": "init", "tools": tools}:
                yield events.Connected(
                    tools, message.get("claude_code_version", ""), __cli_version__
                )
            case {"subtype": "status", "status": "requesting"}:
                # After an empty response the CLI asks again with no hook, a few ms from now.
                yield from self.close()
                self._requested_at = time.monotonic()
                yield events.Requesting()
            case {"subtype": "api_retry"}:
                yield from self.close()
                waited, self._requested_at = self.waited, time.monotonic()
                yield events.Retrying(
                    kind=message.get("error", ""),
                    status=message.get("error_status"),
                    attempt=message.get("attempt", 1),
                    delay=message.get("retry_delay_ms", 0) / 1000,
                    waited=waited,
                )
            case {"type": "result", "subtype": "error_max_turns"}:
                yield events.Ending("max_turns")
            case {"type": "result", "subtype": "error_max_budget_usd"}:
                yield events.Ending("budget")
            case {"type": "result", "is_error": True} if self._api_error:
                kind, detail = self._api_error
                yield events.Failed(kind, message.get("api_error_status"), detail)
            case {"type": "result"}:
                yield events.Ending("no_answer")

    def close(self, stop_reason: str | None = None, broken: bool = True) -> Iterator[object]:
        """Yields the end of the response that is open, if one is."""
        response, self._open = self._open, None
        if response:
            calls = (block for block in response.blocks if block["type"] == "tool_use")
            yield events.ResponseEnded(
                tokens=Tokens(**response.usage),
                stop_reason=stop_reason,
                calls=[events.ToolCall(call["name"], call["input"]) for call in calls],
                text="".join(block.get("text", "") for block in response.blocks),
                answer_json="".join(response.answer_pieces or ()),
                streamed=response.streamed,
                broken=broken,
            )

    def _begin(self, body: Json) -> Iterator[object]:
        yield from self.close()
        self._requested_at, self._open = None, _Response()
        self._open.record(body.get("usage"))
        yield events.ResponseBegan(str(body.get("model")), Tokens(**self._open.usage))


def rejection_in(line: str) -> events.Rejected | None:
    """Reads a line of the CLI's debug log."""
    if not (match := _API_ERROR.match(line)):
        return None
    message = match[2]
    with suppress(ValueError, LookupError, TypeError):
        message = str(json.loads(message)["error"]["message"])
    return events.Rejected(int(match[1]), message)


def _hidden_thinking(delta: Json) -> int:
    return tokens if isinstance(tokens := delta.get("estimated_tokens"), int) else 0
