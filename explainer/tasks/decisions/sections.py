"""The types of what a decision log adds to a report."""

from typing import Annotated, Literal, NotRequired, Required, TypedDict

from msgspec import Meta

from explainer.model.saved import SavedClaim
from explainer.tasks.decisions.journal import Journal


class EntryFields(TypedDict, total=False):
    kind: Literal["action", "question"]
    outcome: Literal["adopted", "rejected", "deferred", "unresolved"] | None
    date: Required[str | None]
    date_note: str | None
    month: Annotated[str, Meta(pattern=r"^[12]\d{3}-(0[1-9]|1[0-2])$")] | None
    vote: str | None
    owner: str | None
    owners: list[str]
    state: Literal["open", "done"] | None
    due: str | None
    conditions: str | None
    superseded_by: str | None
    repeats: str | None
    new: bool
    corrected: bool


class SavedEntry(SavedClaim, EntryFields):
    pass


class _Values(TypedDict, total=False):
    """An empty text clears a field."""

    outcome: Literal["adopted", "rejected", "deferred", "unresolved", ""]
    date: str
    vote: str
    owner: str
    state: Literal["open", "done", ""]
    due: str
    conditions: str
    superseded_by: str
    repeats: str


class Change(_Values, total=False):
    text: str
    drop: bool


class Addition(_Values):
    text: str
    path: str
    quote: str
    line: NotRequired[int]
    kind: NotRequired[Literal["decision", "action", "question"]]


class Corrections(TypedDict):
    changes: dict[str, Change]
    additions: list[Addition]
    originals: list[SavedEntry]
    """The entries that were changed or dropped, as they were before."""


class DecisionsSections(TypedDict, total=False):
    journal: Journal
    corrections: Corrections
