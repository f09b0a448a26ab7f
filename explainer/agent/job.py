"""What a task hands to the agent, and what it gets back."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from explainer.agent import excerpts
from explainer.agent.templates import Field
from explainer.corpus.document import Document
from explainer.model.report import Claim, Dropped, FileCoverage, StopReason
from explainer.runtime.tokens import cautious, typical

Shortage = Literal["money", "context"]


@dataclass
class Reading:
    """Which lines of which documents have been seen."""

    lines: dict[str, set[int]] = field(default_factory=dict)
    whole: set[str] = field(default_factory=set)

    skipped: dict[str, str] = field(default_factory=dict)
    """What the task had no need to read, and why."""

    def has(self, path: str, line: int) -> bool:
        return path in self.whole or line in self.lines.get(path, ())

    def add(self, path: str, lines: Iterable[int]) -> None:
        self.lines.setdefault(path, set()).update(lines)

    def update(self, other: "Reading") -> None:
        self.whole |= other.whole
        self.skipped |= other.skipped
        for path, lines in other.lines.items():
            self.add(path, lines)

    def coverage(self, document: Document, why_not: str) -> FileCoverage:
        if document.path in self.whole or not document.text.strip():
            return document.coverage("read")
        if document.path in self.skipped:
            return document.coverage("skipped", self.skipped[document.path])
        if (seen := self.lines.get(document.path)) is None:
            return document.coverage("unread", why_not)
        wanted = {n for n, line in enumerate(document.lines, 1) if line.strip()}
        if wanted <= seen:
            return document.coverage("read")
        count = len(wanted & seen)
        reason = f"{count} of {len(wanted)} lines" if count else "search matches only"
        stretches = runs_of(n for n in sorted(seen) if n <= len(document.lines))
        return replace(document.coverage("partial", reason), lines_read=stretches)


def runs_of(numbers: Iterable[int]) -> list[list[int]]:
    """Returns the first and last of each unbroken run in ascending `numbers`."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return runs


@dataclass(frozen=True, kw_only=True)
class Job:
    """One conversation with the model."""

    prompt: str
    label: str
    fields: Mapping[str, Field] = field(default_factory=dict)
    shown: Reading = field(default_factory=Reading)
    """The lines that the prompt holds."""
    rows: str | None = None
    """Set when the answer is a list of this name, of `fields` alone, instead of claims."""
    tools: bool = True
    """Without tools, the job is one request with nothing cached, and its task sizes it to fit."""
    effort: Literal["low", "medium"] = "medium"
    output_tokens: int = 6_000
    """Its output limit at the default settings. A lower one holds back less of the budget."""
    answer_tokens: int | None = None
    """The likely size of its answer. If the first answer is far off, the task plans afresh."""

    @cached_property
    def ids(self) -> dict[str, str]:
        return excerpts.ids_in(self.prompt)

    @cached_property
    def message(self) -> str:
        return excerpts.with_ids(self.prompt, self.ids)

    @cached_property
    def size(self) -> tuple[int, int]:
        """Counts the tokens of its message, typically and cautiously."""
        return typical(self.message), cautious(self.message)


@dataclass(frozen=True, kw_only=True)
class Result:
    """What came of one job."""

    job: Job
    stop_reason: StopReason
    claims: Sequence[Claim] = ()
    dropped: Sequence[Dropped] = ()
    rows: Sequence[dict[str, Any]] = ()
    reading: Reading = field(default_factory=Reading)
    notes: Sequence[str] = ()
    reason: str | None = None
    """Why the model made no claims, in its own words."""
    wound_down_for: StopReason | None = None
    """The limit for which the model was told to answer, or had a read cut."""
    short_of: Shortage | None = None
    """Which of the two it was, where the limit is `budget`."""
    answer_tokens: int = 0
    """The output of its first response, thinking included."""
    too_large: bool = False
    """The prompt or its answer did not fit; a smaller job might."""
    fatal: bool = False
    """It failed in a way that every other job would too."""

    @property
    def answered(self) -> bool:
        return bool(self.claims or self.rows) or self.stop_reason == "done"
