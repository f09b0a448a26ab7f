"""What every command returns. docs/report.md describes its JSON form."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from msgspec import Meta

from explainer.version import __version__

SCHEMA_VERSION = 1
EXTRACTION = 2
"""Rises when the same document comes to give other text. A report that names none had 1."""
ASIDE = ("actions", "open_questions", "filtered_out")

Line = Annotated[int, Meta(ge=1)]
Count = Annotated[int, Meta(ge=0)]
Status = Literal["complete", "partial", "failed"]
StopReason = Literal[
    "done",
    "max_turns",
    "budget",
    "output_limit",
    "timeout",
    "interrupted",
    "api_error",
    "no_answer",
]
Basis = Literal["stated", "inferred", "computed"]
Verdict = Literal["supported", "partial", "unsupported", "unchecked"]
FileState = Literal["read", "partial", "unread", "skipped"]


@dataclass(frozen=True, kw_only=True)
class Source:
    """A quote that code found in a file, and the lines it was found on."""

    path: str
    start: Line
    end: Line
    quote: str
    locator: str | None = None
    lines: str = ""
    """Lines `start` to `end`, whole. Only a very long line is cut, far from the quote."""
    before: str = ""
    after: str = ""

    @property
    def place(self) -> str:
        span = f"{self.start}" if self.start == self.end else f"{self.start}-{self.end}"
        return f"{self.path}:{span}" + (f" ({self.locator})" if self.locator else "")

    def overlaps(self, other: "Source") -> bool:
        return self.path == other.path and self.start <= other.end and other.start <= self.end


@dataclass(kw_only=True)
class Claim:
    id: str
    text: str
    basis: Basis
    sources: list[Source]
    fields: dict[str, Any] = field(default_factory=dict)
    """The task's own fields, such as `outcome`. In JSON they stand beside `text`."""


@dataclass(frozen=True, kw_only=True)
class Dropped:
    """A claim whose sources did not hold."""

    text: str
    reason: str


@dataclass(kw_only=True)
class FileCoverage:
    path: str
    """A folder that was skipped whole ends in `/`."""
    state: FileState
    reason: str | None = None
    bytes: Count | None = None
    tokens: Count | None = None
    digest: str | None = None
    """Of the screened text, so that it tells nothing of a masked value."""
    lines_read: list[Annotated[list[Line], Meta(min_length=2, max_length=2)]] | None = None
    """For a file that was read in part: the first and last line of each stretch."""


@dataclass(kw_only=True)
class Coverage:
    files: list[FileCoverage] = field(default_factory=list)

    def having(self, state: FileState) -> list[FileCoverage]:
        return [file for file in self.files if file.state == state]


@dataclass(kw_only=True)
class Usage:
    cost_usd: float | None = 0.0
    turns: Count = 0
    tool_calls: Count = 0
    input_tokens: Count = 0
    output_tokens: Count = 0
    runs: Count = 0
    seconds: float = 0.0


@dataclass(kw_only=True)
class Report:
    task: str
    engine: Literal["agent", "offline"]
    status: Status = "complete"
    stop_reason: StopReason = "done"
    root: str = "."
    """PATH, as it was given."""
    extraction: int = EXTRACTION
    request: dict[str, Any] = field(default_factory=dict)
    model: str | None = None
    limits: dict[str, float] = field(default_factory=dict)
    claims: list[Claim] = field(default_factory=list)
    dropped: list[Dropped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    coverage: Coverage = field(default_factory=Coverage)
    usage: Usage = field(default_factory=Usage)
    aside: dict[str, list[Claim]] = field(default_factory=dict)
    """Cited entries that are kept apart from `claims`, under the names in `ASIDE`."""
    details: dict[str, Any] = field(default_factory=dict)
    """The task's own sections, such as `graph`, which its view gives types. In JSON they stand
    beside `claims`."""

    @property
    def all_claims(self) -> list[Claim]:
        return self.claims + [claim for claims in self.aside.values() for claim in claims]

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "schema_version": SCHEMA_VERSION,
            "generator": f"explainer {__version__}",
        }
        data |= vars(self) | {
            "claims": [claim_to_dict(claim) for claim in self.claims],
            "dropped": [dict(vars(dropped)) for dropped in self.dropped],
            "coverage": {"files": [dict(vars(file)) for file in self.coverage.files]},
            "usage": dict(vars(self.usage)),
        }
        del data["aside"], data["details"]
        aside = {name: list(map(claim_to_dict, claims)) for name, claims in self.aside.items()}
        return data | aside | self.details


def claim_to_dict(claim: Claim) -> dict[str, Any]:
    sources = [dict(vars(source)) for source in claim.sources]
    head = {"id": claim.id, "text": claim.text, "basis": claim.basis}
    return head | claim.fields | {"sources": sources}


def short_hash(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode("utf-8", "replace")).hexdigest()[:12]


def claim_id(*parts: str) -> str:
    return "c" + short_hash(*parts)[:10]  # with no letter, a spreadsheet may take it for a number


class ClaimIds:
    """Hands out each id once. Two claims can rest on one line, and the second then gets `-2`."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._uses = Counter(taken)

    def unique(self, wanted: str) -> str:
        given = wanted
        while self._uses[given]:
            self._uses[wanted] += 1
            given = f"{wanted}-{self._uses[wanted]}"
        self._uses[given] += 1
        return given
