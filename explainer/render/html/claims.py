"""Works out a list of claims' anchors, its groups, and the links within it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from explainer.model.report import Claim, short_hash
from explainer.render import wording
from explainer.render.blocks import Claims

_OWN_ID = re.compile(r"c[0-9a-f]{10}(-[0-9]+)?")


class Relations:
    def __init__(self, block: Claims) -> None:
        self.listed = {claim.id: claim for claim in block.claims}
        self._successors = block.successors
        self._replaced: dict[str, list[Claim]] = defaultdict(list)
        for claim in (*block.hidden, *block.claims):
            if isinstance(later := claim.fields.get("superseded_by"), str):
                self._replaced[later].append(claim)

    def of(self, claim: Claim) -> Iterator[tuple[Claim, str]]:
        """Yields each claim that this one is tied to, with the words of the link."""
        for earlier in self._replaced.get(claim.id, ()):
            yield earlier, f"Supersedes the decision of {_date(earlier)}: {earlier.text}"
        repeats = claim.fields.get("repeats")
        if isinstance(repeats, str) and (first := self.listed.get(repeats)):
            yield first, f"Repeats the decision of {_date(first)}"
        if successor := self._successors.get(claim.id):
            yield successor, wording.replacement(successor)


def anchor(claim: Claim) -> str:
    """An id from a saved report could otherwise take the name of one of the page's elements."""
    return claim.id if _OWN_ID.fullmatch(claim.id) else f"x{short_hash(claim.id)}"


def page_anchor(file: str) -> str:
    return "page-" + re.sub(r"[^\w-]", "", file.removesuffix(".md"))


def by_date(claims: Sequence[Claim], digits: int) -> Iterator[tuple[str, list[Claim]]]:
    groups = groupby(claims, lambda claim: wording.held_on(claim)[:digits])
    return ((when, list(group)) for when, group in groups)


def undated(claim: Claim) -> Claim:
    return replace(claim, fields=claim.fields | {"date": None})


def outcomes(claims: Sequence[Claim]) -> list[tuple[str, int]]:
    return Counter(
        str(c.fields["outcome"]) for c in claims if c.fields.get("outcome")
    ).most_common()


def _date(claim: Claim) -> str:
    return wording.held_on(claim) or "an unknown date"
