"""Gathers the meetings' dates and an earlier log's entries, before any text is read."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from explainer.agent.job import Reading
from explainer.corpus.document import Document
from explainer.model.report import Claim
from explainer.runtime.cancellation import Stopped
from explainer.tasks.base import Inquiry
from explainer.tasks.decisions import Decisions, corrections
from explainer.tasks.decisions.journal import GOAL, Asked
from explainer.tasks.decisions.log import Log
from explainer.tasks.decisions.meetings import Calendar
from explainer.tasks.decisions.sections import Corrections
from explainer.tasks.decisions.update import Earlier, carry_over
from explainer.tasks.decisions.view import DecisionsView


@dataclass(frozen=True)
class Survey:
    inquiry: Inquiry[Decisions]
    calendar: Calendar
    asked: Asked
    earlier: Earlier
    skipped: dict[str, str]
    corrections: Corrections | None

    def wanted(self) -> Iterator[Document]:
        documents = self.inquiry.corpus.documents.values()
        return (document for document in documents if document.path not in self.skipped)

    def log(self, readings: Iterable[Sequence[Claim]], replaced: Reading, keeps_gone: bool) -> Log:
        """Adds `readings` to the earlier entries, less the provisional ones in `replaced`."""
        log, earlier = Log(self.calendar, self.earlier.provisional), self.earlier
        standing = (
            claim
            for claim in earlier.provisional
            if not replaced.has(claim.sources[0].path, claim.sources[0].start)
        )
        log.add([*earlier.kept, *standing, *(earlier.gone if keeps_gone else ())], saved=True)
        for claims in readings:
            log.add(claims)
        return log


def survey(inquiry: Inquiry[Decisions]) -> Survey:
    """Never raises `Stopped`, since the earlier log must come through even then."""
    request, settings = inquiry.request, inquiry.settings
    calendar = Calendar(inquiry.corpus, request.date_order)
    asked = Asked(GOAL, settings.instruction or None, settings.language or None)
    earlier, skipped = carry_over(inquiry, calendar, asked), {}
    with suppress(Stopped):
        for path in inquiry.corpus.documents if request.since else ():
            inquiry.context.check()
            days = [meeting.span and meeting.span[1] for meeting in calendar[path].all]
            is_old = all(day and request.since and day < request.since for day in days)
            if is_old and path not in earlier.done.lines:
                skipped[path] = "held before --since"
    saved = DecisionsView(earlier.report).sections.get("corrections") if earlier.report else None
    given = corrections.read(request.corrections) if request.corrections else saved
    return Survey(inquiry, calendar, asked, earlier, skipped, given)
