"""What can happen in a conversation, and what can be done about it, in no SDK's terms."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from explainer.agent.prices import Tokens
from explainer.model.report import StopReason


@dataclass(frozen=True)
class Starting:
    seconds_left: float


@dataclass(frozen=True)
class Connected:
    tools: Sequence[str]
    version: str
    pinned_version: str


@dataclass(frozen=True)
class Requesting:
    """A request is leaving, and does not wait for us."""


@dataclass(frozen=True)
class ResponseBegan:
    model: str
    tokens: Tokens


@dataclass(frozen=True)
class ToolCall:
    tool: str
    arguments: dict[str, Any]


@dataclass(frozen=True)
class ResponseEnded:
    tokens: Tokens
    stop_reason: str | None = None
    calls: Sequence[ToolCall] = ()
    text: str = ""
    answer_json: str = ""
    """The answer as it streamed, which may stop half way."""
    streamed: int = 0
    """Our own count of its tokens."""
    broken: bool = False
    """The stream stopped before its end."""


@dataclass(frozen=True)
class ReadReturned:
    path: str
    lines: range


@dataclass(frozen=True)
class SearchReturned:
    path: str
    lines: Sequence[str]
    shows_text: bool


@dataclass(frozen=True)
class ResultsReady:
    """The next request, which carries these tool results, waits for us."""

    results: Sequence[str]
    seconds_left: float


@dataclass(frozen=True)
class ModelStopped:
    """The model called no tool, and is about to be asked for its answer."""


@dataclass(frozen=True)
class Retrying:
    kind: str
    status: int | None
    attempt: int
    delay: float
    waited: float
    """Seconds for which the failed request had no response."""


@dataclass(frozen=True)
class Rejected:
    """One try of a request got an error. The CLI may try again."""

    status: int
    message: str


@dataclass(frozen=True)
class Failed:
    kind: str = ""
    status: int | None = None
    detail: str = ""


@dataclass(frozen=True)
class Ending:
    """As an event, something outside has ended the conversation. As an action, end it now."""

    reason: StopReason
    note: str | None = None
    too_large: bool = False
    fatal: bool = False
    remedy: Literal["repair", "wait", "plain_streaming"] | None = None
    """How a new child might go on from here."""


@dataclass(frozen=True)
class Permit:
    arguments: dict[str, Any] | None
    """What to run the tool with. None refuses the call."""
    told: str | None = None


@dataclass(frozen=True)
class Shorten:
    lines: list[str]


@dataclass(frozen=True)
class Tell:
    text: str


@dataclass(frozen=True)
class Record:
    """Write a line of the trace."""

    event: str
    fields: dict[str, object] = field(default_factory=dict)
