"""The log, with what replaced each decision, then actions and questions."""

from explainer.model.report import Report
from explainer.render.blocks import Block, Claims


def body(report: Report) -> list[Block]:
    by_id = {claim.id: claim for claim in report.all_claims}
    successors = {
        claim.id: by_id[later]
        for claim in report.claims
        if (later := claim.fields.get("superseded_by")) in by_id
    }
    titles = {"actions": "Action items", "open_questions": "Open questions"}
    apart = (
        Claims(title, report.aside.get(name, []), brief=True) for name, title in titles.items()
    )
    return [Claims("", report.claims, successors), *(block for block in apart if block.claims)]
