"""The claims, with the fields that the user's goal declared."""

from dataclasses import replace

from explainer.model.report import Claim
from explainer.render.blocks import Block, Claims
from explainer.render.view import View
from explainer.render.wording import NOT_LABELS


class RunView(View[None]):
    def body(self) -> list[Block]:
        return [Claims("", list(map(_with_plain_fields, self.report.claims)))]


def _with_plain_fields(claim: Claim) -> Claim:
    """Renames a user's field that has the name of one of ours, so that it is shown as a label."""
    fields = {f"{k}_" if k in NOT_LABELS else k: v for k, v in claim.fields.items()}
    return replace(claim, fields=fields)
