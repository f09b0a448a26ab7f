"""Lays out the log, with what replaced each decision, and then actions and questions."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from explainer.model.report import Claim, Report
from explainer.render.blocks import Block, Claims
from explainer.render.view import Annotation, View
from explainer.render.wording import held_on
from explainer.tasks.decisions import Decisions, selection
from explainer.tasks.decisions.sections import DecisionsSections, EntryFields


class DecisionsView(View[DecisionsSections]):
    section_types, field_types = DecisionsSections, EntryFields

    def body(self) -> list[Block]:
        claims, aside = self._ordered(self.report.claims), self.report.aside
        if self.report.request.get("actions"):
            return [Claims("Action items", self._ordered(aside.get("actions", [])))]
        by_id = {claim.id: claim for claim in self.report.all_claims}
        successors = {
            claim.id: by_id[later]
            for claim in claims
            if (later := claim.fields.get("superseded_by")) in by_id
        }
        log = Claims("", claims, successors, timeline=True, hidden=aside.get("filtered_out", []))
        titles = {"actions": "Action items", "open_questions": "Open questions"}
        apart = (Claims(t, self._ordered(aside.get(n, [])), brief=True) for n, t in titles.items())
        return [log, *(block for block in apart if block.claims)]

    def rows(self) -> Iterator[Sequence[object]]:
        return self.rows_of(self._listed())

    def annotations(self) -> Iterator[Annotation]:
        return map(self.annotation_of, self._listed())

    def narrowed(self, request: Decisions) -> Report:
        return selection.narrowed(self.report, request)

    def holds_paid_log(self) -> bool:
        if self.report.engine != "agent" or "dry_run" in self.common:
            return False
        return self.report.status == "complete" or bool(self.report.all_claims)

    def _listed(self) -> list[Claim]:
        """Returns the entries for a format that holds one list."""
        report = self.report
        is_actions = report.request.get("actions")
        return self._ordered(report.aside.get("actions", []) if is_actions else report.claims)

    def _ordered(self, claims: list[Claim]) -> list[Claim]:
        """Newest first, a meeting's own entries keep their order, and undated ones stay last."""
        if not self.report.request.get("newest_first"):
            return claims
        meetings = [(day, list(group)) for day, group in groupby(claims, held_on)]
        meetings.sort(key=lambda meeting: meeting[0], reverse=True)
        return [claim for _, group in meetings for claim in group]
