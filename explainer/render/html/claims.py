"""Claims that open onto their sources, and the links between them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from explainer.model.report import Claim, short_hash
from explainer.model.saved import Support
from explainer.render import wording
from explainer.render.blocks import Claims
from explainer.render.html.excerpt import excerpt
from explainer.render.html.markup import element, text

_OWN_ID = re.compile(r"c[0-9a-f]{10}(-[0-9]+)?")
_PLACES_SHOWN = 3
NONE = '<p class="empty">No claims.</p>'


class Entries:
    """The claims of one block as list items."""

    def __init__(self, block: Claims) -> None:
        self._by_id = {claim.id: claim for claim in block.claims}
        self._successors, self._support = block.successors, block.support
        self._replaced: dict[str, list[Claim]] = defaultdict(list)
        for claim in (*block.hidden, *block.claims):
            if isinstance(later := claim.fields.get("superseded_by"), str):
                self._replaced[later].append(claim)

    def listed(self, claims: Iterable[Claim], *, dated: bool = True) -> str:
        items = "\n".join(self._item(claim, dated) for claim in claims)
        return f'<ol class="claims">{items}</ol>'

    def _item(self, claim: Claim, dated: bool) -> str:
        attributes = f'id="{_anchor(claim)}"'
        if outcome := claim.fields.get("outcome"):
            attributes += f' data-outcome="{text(outcome)}"'
        if claim.fields.get("superseded_by"):
            attributes += " data-superseded"
        labelled = claim if dated else replace(claim, fields=claim.fields | {"date": None})
        doubt = wording.doubt(support := self._support.get(claim.id))
        warning = element("span", doubt, "doubt") if doubt else ""
        return (
            f"<li {attributes}><details><summary>{element('span', claim.text, 'claim')} "
            f'{warning}<span class="labels">{_labels(labelled, support)} {_places(claim)}</span>'
            "</summary>"
            f"{''.join(map(excerpt, claim.sources))}</details>{self._links(claim)}</li>"
        )

    def _links(self, claim: Claim) -> str:
        links = [
            self._link(earlier, f"Supersedes the decision of {_date(earlier)}: {earlier.text}")
            for earlier in self._replaced.get(claim.id, ())
        ]
        repeats = claim.fields.get("repeats")
        if isinstance(repeats, str) and (first := self._by_id.get(repeats)):
            links.append(self._link(first, f"Repeats the decision of {_date(first)}"))
        if successor := self._successors.get(claim.id):
            links.append(self._link(successor, wording.replacement(successor)))
        return "".join(links)

    def _link(self, target: Claim, words: str) -> str:
        if target.id in self._by_id:
            return f'<p class="link"><a href="#{_anchor(target)}">{text(words)}</a></p>'
        # The request's own filter left the target off the page, so it opens in place.
        sources = "".join(map(excerpt, target.sources))
        return f'<details class="link"><summary>{text(words)}</summary>{sources}</details>'


def render(block: Claims) -> str:
    return Entries(block).listed(block.claims) if block.claims else NONE


def _anchor(claim: Claim) -> str:
    """An id from a saved report could otherwise take the name of one of the page's elements."""
    return claim.id if _OWN_ID.fullmatch(claim.id) else f"x{short_hash(claim.id)}"


def _date(claim: Claim) -> object:
    return claim.fields.get("date") or "an unknown date"


def _labels(claim: Claim, support: Support | None) -> str:
    return " ".join(
        element("span", label, "label outcome" if label == claim.fields.get("outcome") else "label")
        for label in wording.labels(claim, support)
    )


def _places(claim: Claim) -> str:
    places = [element("span", source.place, "place") for source in claim.sources[:_PLACES_SHOWN]]
    more = len(claim.sources) - len(places)
    return " ".join(places) + (f" <span>and {more:,} more</span>" if more else "")
