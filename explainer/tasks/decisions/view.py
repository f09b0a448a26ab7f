"""The log, with what replaced each decision, then actions and questions."""

from typing import Literal, Required, TypedDict

from explainer.render.blocks import Block, Claims
from explainer.render.view import View
from explainer.tasks.decisions.journal import Journal


class EntryFields(TypedDict, total=False):
    kind: Literal["action", "question"]
    outcome: Literal["adopted", "rejected", "deferred", "unresolved"] | None
    date: Required[str | None]
    date_note: str | None
    vote: str | None
    owner: str | None
    conditions: str | None
    superseded_by: str | None
    repeats: str | None
    new: bool


class DecisionsSections(TypedDict, total=False):
    journal: Journal


class DecisionsView(View[DecisionsSections]):
    section_types, field_types = DecisionsSections, EntryFields

    def body(self) -> list[Block]:
        claims, aside = self.report.claims, self.report.aside
        by_id = {claim.id: claim for claim in self.report.all_claims}
        successors = {
            claim.id: by_id[later]
            for claim in claims
            if (later := claim.fields.get("superseded_by")) in by_id
        }
        log = Claims("", claims, successors, timeline=True, hidden=aside.get("filtered_out", []))
        titles = {"actions": "Action items", "open_questions": "Open questions"}
        apart = (Claims(title, aside.get(name, []), brief=True) for name, title in titles.items())
        return [log, *(block for block in apart if block.claims)]

    def holds_paid_log(self) -> bool:
        if self.report.engine != "agent" or "dry_run" in self.common:
            return False
        return self.report.status == "complete" or bool(self.report.all_claims)
