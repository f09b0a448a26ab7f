"""What all tasks share."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from explainer.agent.job import Job, Outcome, Reading, Runner
from explainer.agent.templates import notice
from explainer.corpus.document import Corpus
from explainer.evidence.quotes import Citation, Verifier, make_claim
from explainer.model.report import Basis, Claim, Dropped, Report, StopReason
from explainer.model.settings import Settings
from explainer.runtime.context import RunContext

RequestT = TypeVar("RequestT")

_MOST_SURVEY_TOKENS = 14_000
_SURVEY_TOKENS_PER_DOLLAR = 28_000


class Task(ABC, Generic[RequestT]):
    """Fills `report` as it goes, so that whatever stops it, the work so far is there."""

    language_notice = "language_of_documents"
    uses_model = needs_documents = True
    unread_reason = "the agent did not open it"

    def __init__(
        self,
        request: RequestT,
        corpus: Corpus,
        settings: Settings,
        context: RunContext,
        report: Report,
    ) -> None:
        self.request, self.corpus, self.settings = request, corpus, settings
        self.context, self.report = context, report
        self.reading = Reading()
        self.verifier = Verifier(corpus)
        self.agent_answered = False
        self.prepare()

    @classmethod
    def reads_html_source(cls, request: RequestT) -> bool:
        """Whether a web page is read as it is written, and not as it is shown."""
        return False

    def prepare(self) -> None:
        """Set up the task's own state. Unlike `survey`, this is never cut short."""

    def survey(self) -> None:
        """Work out what code can, for either engine."""

    @abstractmethod
    def offline(self) -> None:
        """Answer from the survey alone."""

    @abstractmethod
    def jobs(self) -> list[Job]:
        """What the agent is first asked."""

    async def lead(self, runner: Runner, jobs: list[Job]) -> None:
        for job in jobs:
            outcome = await runner.run(job)
            self.reading.update(outcome.reading)
            if outcome.reason and not outcome.claims:
                outcome.notes.append(f"The model found nothing to claim. It says: {outcome.reason}")
            self.accept(outcome)
            files = (self.reading.coverage(d, "") for d in self.corpus.documents.values())
            if outcome.hurried_by and any(file.state in ("partial", "unread") for file in files):
                self.stop(outcome.hurried_by)

    def conclude(self) -> None:
        """Put the findings in order, however the work ended."""

    def accept(self, outcome: Outcome) -> None:
        self.agent_answered |= bool(outcome.claims) or outcome.stop_reason == "done"
        self.report.claims += outcome.claims
        self.report.dropped += outcome.dropped
        self.report.notes += outcome.notes
        self.stop(outcome.stop_reason)

    def stop(self, reason: StopReason) -> None:
        """Record why the work fell short. The first reason stands, unless the user stops it."""
        if self.report.stop_reason == "done" or reason == "interrupted":
            self.report.stop_reason = reason

    def claim(
        self, text: str, basis: Basis, *citations: Citation, **fields: object
    ) -> Claim | None:
        """A claim made by code. It is checked as a model's is, and dropped as a model's is."""
        sources, problems = self.verifier.check(citations, by_code=True)
        if not sources:
            self.report.dropped.append(Dropped(text=text, reason="; ".join(problems)))
            return None
        return make_claim(text, basis, sources, fields)

    def add(
        self, kind: str, text: str, basis: Basis, *at: Citation, **fields: object
    ) -> Claim | None:
        """Make a claim and put it in the report."""
        if claim := self.claim(text, basis, *at, kind=kind, **fields):
            self.report.claims.append(claim)
        return claim

    def prompt(self, material: str, goal: str) -> str:
        """The material comes first, so that the last word is ours and not the folder's."""
        settings = self.settings
        parts = [
            material,
            f"<goal>\n{goal}",
            settings.instruction and notice("instruction", instruction=settings.instruction),
            notice("language", language=settings.language)
            if settings.language
            else notice(self.language_notice),
            notice("limits", turns=settings.max_turns, tokens=settings.max_output_tokens),
        ]
        return "\n\n".join(filter(None, parts)) + "\n</goal>"

    @property
    def survey_tokens(self) -> int:
        """How much of a first prompt a survey may take, leaving money and context to read on."""
        settings = self.settings
        context = (settings.context_tokens - settings.max_output_tokens) // 3
        affordable = int(settings.max_budget_usd * _SURVEY_TOKENS_PER_DOLLAR)
        return min(_MOST_SURVEY_TOKENS, context, max(2_000, affordable))
