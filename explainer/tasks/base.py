"""What a task is: functions over values, which the pipeline calls."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Generic, TypeVar

from explainer.agent.job import Job, Reading, Result, Shortage
from explainer.corpus.document import Corpus
from explainer.evidence.quotes import Citation, Verifier, make_claim
from explainer.evidence.rules import Rules
from explainer.model.report import Basis, Claim, ClaimIds, Dropped, StopReason
from explainer.model.saved import Support
from explainer.model.settings import Settings
from explainer.runtime.context import RunContext
from explainer.workspace import Workspace

RequestT = TypeVar("RequestT")
SurveyT = TypeVar("SurveyT")


@dataclass(frozen=True)
class Inquiry(Generic[RequestT]):
    """One request, with all that a task needs to survey the folder for it."""

    request: RequestT
    workspace: Workspace
    corpus: Corpus
    settings: Settings
    context: RunContext
    uses_agent: bool


@dataclass(frozen=True)
class EarlierClaims:
    """Describes, for the support check, the claims that a draft takes from a saved report."""

    claims: Set[str] = frozenset()
    """The ids of those that a model made."""
    support: Sequence[Support] = ()
    wants_judge: bool = False
    """They are to be judged even if the task has no work for a model."""
    rules: Rules | None = None
    """Those of the task that made them, where that is another."""


@dataclass(kw_only=True)
class MendedClaim(Claim):
    """A claim that the model has rewritten for the support check."""

    original: Claim
    """A task takes the id from this, since earlier rounds have used that id."""


@dataclass
class Draft:
    """A task's part of the report. The pipeline adds the request, the cost and the coverage."""

    corpus: Corpus
    claims: list[Claim] = field(default_factory=list)
    aside: dict[str, list[Claim]] = field(default_factory=dict)
    dropped: list[Dropped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    sections: Mapping[str, object] = field(default_factory=dict)
    reading: Reading = field(default_factory=Reading)
    unread_reason: str = "the agent did not open it"
    stop_reason: StopReason = "done"
    answered: bool = False
    """The model has given something, so a failure leaves the report partial and not failed."""
    earlier_model: str | None = None
    """For an offline run that keeps what a model gave before: that model."""
    earlier: EarlierClaims = field(default_factory=EarlierClaims)
    by_hand: Set[str] = frozenset()
    """The ids of the claims that a person has written or corrected, which are not judged."""
    short_of: Shortage | None = None
    _ids: ClaimIds = field(default_factory=ClaimIds)

    @property
    def all_claims(self) -> list[Claim]:
        return self.claims + [claim for claims in self.aside.values() for claim in claims]

    def checked(self, text: str, basis: Basis, *at: Citation, **fields: object) -> Claim | None:
        """Makes a claim of code's. It is checked as a model's is, and dropped as a model's is."""
        sources, problems = Verifier(self.corpus).check(at, by_code=True)
        if not sources:
            self.dropped.append(Dropped(text=text, reason="; ".join(problems)))
            return None
        return make_claim(text, basis, sources, fields)

    def add(self, kind: str, text: str, basis: Basis, *at: Citation, **fields: object) -> bool:
        """Makes a claim and lists it. Returns False if it was dropped."""
        if claim := self.checked(text, basis, *at, kind=kind, **fields):
            self.claims.append(replace(claim, id=self._ids.unique(claim.id)))
        return claim is not None

    def stop(self, reason: StopReason) -> None:
        """Records why the work fell short. The first reason stands, unless the user stops it."""
        if self.stop_reason == "done" or reason == "interrupted":
            self.stop_reason = reason

    def all_read(self, *notes: str) -> "Draft":
        """Returns a copy for an answer that code gave from every document."""
        skipped = self.reading.skipped
        reading = Reading(whole=self.corpus.documents.keys() - skipped.keys(), skipped=skipped)
        return replace(self, reading=reading, notes=[*self.notes, *notes])

    def with_results(self, results: Sequence[Result]) -> "Draft":
        """Returns a copy with the model's claims after those of code."""
        draft = replace(self, claims=list(self.claims), notes=list(self.notes), reading=Reading())
        draft.reading.update(self.reading)
        ids = ClaimIds(claim.id for claim in self.claims)
        for result in results:
            draft.claims += [replace(claim, id=ids.unique(claim.id)) for claim in result.claims]
            draft.dropped = [*draft.dropped, *result.dropped]
            draft.notes += result.notes
            if result.reason and not result.claims:
                draft.notes.append(f"The model found nothing to claim. It says: {result.reason}")
            draft.answered |= result.answered
            draft.short_of = draft.short_of or result.short_of
            draft.reading.update(result.reading)
            draft.stop(result.stop_reason)
            files = (draft.reading.coverage(d, "") for d in self.corpus.documents.values())
            if result.wound_down_for and any(f.state in ("partial", "unread") for f in files):
                draft.stop(result.wound_down_for)
        return draft


@dataclass(frozen=True, kw_only=True)
class Task(Generic[RequestT, SurveyT]):
    """None of these functions changes a survey or a result, so each can be called again."""

    survey: Callable[[Inquiry[RequestT]], SurveyT]
    """Works out what code can, for either engine."""
    offline: Callable[[SurveyT], Draft]
    """Answers from the survey alone."""
    plan: Callable[[SurveyT, Sequence[Result]], Sequence[Job]] = lambda survey, results: []
    """Returns the next round of jobs, given all results so far; none when the work is done."""
    assemble: Callable[[SurveyT, Sequence[Result]], Draft]
    """Puts the report together from the results so far, however the work ended."""

    rules: Rules = field(default_factory=Rules)
    prepare: Callable[[RequestT], RequestT] = lambda request: request
    """Opens what the request names, where that decides how the folder is read."""
    uses_model: Callable[[RequestT], bool] = lambda request: True
    reads_html_source: Callable[[RequestT], bool] = lambda request: False
    """Says whether a web page is read as it is written, and not as it is shown."""
    own_folder: Callable[[RequestT], Path | None] = lambda request: None
    """Names a folder that the task's output goes to, which is not read back."""
    accepts_empty: Callable[[Corpus], bool] = lambda corpus: False
    """Says whether the task can answer for this corpus, which has no documents."""
