"""What the offline rules find in one document."""

from dataclasses import dataclass, field
from typing import Literal

Result = Literal["adopted", "rejected", "deferred", "unresolved"]
Outcome = Result | Literal["unclear"]
State = Literal["open", "done"]


@dataclass(kw_only=True)
class Finding:
    text: str
    """A sentence that names its subject, in the document's own words."""
    spans: list[tuple[int, int]] = field(default_factory=list)
    """The first and last line, from 1, of each place that records it. The chief one is first."""
    topics: list[tuple[int, int]] = field(default_factory=list)
    """The spans that only give its topic. Other findings may cite them too."""
    kind: Literal["decision", "action", "question", "unnamed"] = "decision"
    """An unnamed finding is a result whose subject was not found, and makes no entry."""
    outcome: Result | None = None
    """A decision has none when the signs conflict."""
    vote: str | None = None
    owner: str | None = None
    """Several owners are joined by ", "."""
    state: State | None = None
    due: str | None = None
    """An action's deadline is an ISO date if one is stated, or else the words as written."""
    conditions: str | None = None
    changes_earlier: bool = False
    """Its wording says that it reverses or replaces an earlier decision."""
