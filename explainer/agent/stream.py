"""The CLI's stream of events, put together into responses and charged to the meter."""

import time
from dataclasses import dataclass, field
from typing import Any

from explainer.agent.guard import ANSWER_TOOL
from explainer.agent.meter import Meter
from explainer.runtime.tokens import cautious

Json = dict[str, Any]


@dataclass
class Response:
    text: str = ""
    calls: list[Json] = field(default_factory=list)
    stop_reason: str | None = None


class Stream:
    def __init__(self, meter: Meter) -> None:
        self._meter = meter
        self._requested_at: float | None = None
        self._open: Response | None = None
        self._answer_pieces: list[str] | None = None

    @property
    def waited(self) -> float:
        """Seconds since a request left, while no response to it has begun."""
        return time.monotonic() - self._requested_at if self._requested_at else 0.0

    @property
    def answering(self) -> bool:
        return self._answer_pieces is not None

    @property
    def answer_so_far(self) -> str:
        """The JSON of the answer in the latest response, as far as it has come."""
        return "".join(self._answer_pieces or ())

    def requested(self) -> None:
        self._requested_at, self._open = time.monotonic(), None

    def take(self, message: Json) -> Response | None:
        """Take in a `stream_event` or an `assistant` message. Returns the response that it ends."""
        match message.get("event") or message:
            case {"type": "message_start", "message": body}:
                self._begin(body)
            case {"type": "content_block_start", "content_block": block}:
                if block.get("name") == ANSWER_TOOL:
                    self._answer_pieces = []
            case {"type": "content_block_delta", "delta": delta} if self._open:
                piece = delta.get("partial_json") or delta.get("text") or delta.get("thinking")
                self._meter.turns[-1].streamed += cautious(piece or "")
                if self._answer_pieces is not None and "partial_json" in delta:
                    self._answer_pieces.append(delta["partial_json"])
            case {"type": "message_delta", "delta": delta} as event:
                self._meter.record(event.get("usage") or {})
                return self._close(delta.get("stop_reason"))
            case {"type": "assistant", "message": body}:
                whole = self._requested_at and body.get("stop_reason")  # a gateway with no stream
                if whole:
                    self._begin(body)
                if self._open:
                    self._open.text += "".join(b.get("text", "") for b in body["content"])
                    self._open.calls += [b for b in body["content"] if b["type"] == "tool_use"]
                return self._close(body["stop_reason"]) if whole else None
        return None

    def _begin(self, body: Json) -> None:
        self._meter.begin(str(body.get("model")))
        self._meter.record(body.get("usage") or {})
        self._requested_at, self._open, self._answer_pieces = None, Response(), None

    def _close(self, stop_reason: str | None) -> Response | None:
        response, self._open = self._open, None
        if response:
            response.stop_reason, self._meter.turns[-1].settled = stop_reason, True
        return response
