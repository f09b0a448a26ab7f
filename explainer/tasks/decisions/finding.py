"""What the offline rules find in one document."""

from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["decision", "action", "question"]
Result = Literal["adopted", "rejected", "deferred", "unresolved"]


@dataclass(kw_only=True)
class Finding:
    text: str
    """A sentence that names its subject, in the document's own words."""
    spans: list[tuple[int, int]] = field(default_factory=list)
    """The first and last line, from 1, of each place that records it. The chief one is first."""
    kind: Kind = "decision"
    outcome: Result | None = None
    """For a decision."""
    vote: str | None = None
    owner: str | None = None
    conditions: str | None = None
    changes_earlier: bool = False
    """Its wording says that it reverses or replaces an earlier decision."""
