"""Checks a conversation's answers, and merges them with their repairs."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from typing import Any

import jiter

from explainer.agent.job import Job
from explainer.agent.payload import decoded, text_of, unwrap, value_of
from explainer.agent.templates import Field, notice
from explainer.corpus.snapshot import Snapshot
from explainer.evidence.quotes import Citation, Verifier, make_claim
from explainer.evidence.rules import Rules
from explainer.evidence.surroundings import with_whole_sentences
from explainer.model.report import Basis, Claim, Dropped

_SAME_WORDING = 0.8  # how alike a resent claim's text must be to the one that it replaces
_MENDED_WORDING = 0.5  # the same, where the model was asked to reword it


@dataclass(frozen=True)
class Checked:
    """One item of an answer."""

    text: str
    claim: Claim | None
    """None if no source holds."""
    faults: list[str]
    citations: list[Citation]
    fields: dict[str, Any]

    def described(self, *, whole: bool = False) -> str:
        """`whole` is for a model that has not seen the answer."""
        sources = [
            {"path": f"{at.path}:{at.line}" if at.line else at.path, "quote": at.quote}
            for at in self.citations
        ]
        given = {name: value for name, value in self.fields.items() if value is not None}
        shown = {"text": self.text, **given, "sources": sources} if whole else self.text
        return f"- {json.dumps(shown, ensure_ascii=False)}: {'; '.join(self.faults)}"


@dataclass(frozen=True)
class Answers:
    """A claim that has passed is never lost, whatever a later answer holds."""

    claims: tuple[Claim, ...] = ()
    dropped: tuple[Dropped, ...] = ()
    places: Mapping[str, int] = field(default_factory=dict)
    """Where each text first came in the answers, so that a mended claim keeps its place."""
    rows: tuple[dict[str, Any], ...] = ()
    reason: str | None = None
    given: bool = False
    """A well-formed answer has come."""
    faulty: tuple[Checked, ...] = ()
    """The items of the latest answer that have something wrong with them."""
    feedback: str | None = None
    """What to tell the model about its latest answer, if anything is wrong with it."""


@dataclass(frozen=True)
class Checker:
    job: Job
    snapshot: Snapshot
    rules: Rules

    @property
    def key(self) -> str:
        return self.job.rows or "claims"

    def take(self, earlier: Answers, payload: object) -> Answers | None:
        """Returns `earlier` with one more answer checked and added; None if it is no answer."""
        if (answer := unwrap(payload, self.key)) is None:
            return None
        items = [decoded(item) for item in answer[self.key]]
        if self.job.rows:
            rows = (self._fields(item)[0] for item in items if isinstance(item, dict))
            return replace(earlier, rows=(*earlier.rows, *rows), given=True, feedback=None)
        checked = [self._check(x if isinstance(x, dict) else {"text": x}) for x in items]
        faulty = tuple(item for item in checked if item.faults)
        if any(item.claim is None for item in faulty) or not earlier.given:
            problems = "\n".join(item.described() for item in faulty)
        else:
            problems = ""  # a rule can be wrong, so the model is not pressed twice
        repair = notice("repair", kept=len(items) - len(faulty), problems=problems)
        return replace(
            self._merge(earlier, checked),
            reason=text_of(answer.get("reason")) or earlier.reason,
            given=True,
            faulty=faulty,
            feedback=repair if problems else None,
        )

    def salvage(self, earlier: Answers, cut_off: str) -> Answers:
        """Adds the whole claims of an answer that stopped half way."""
        try:
            partial = jiter.from_json(cut_off.encode("utf-8", "replace"), partial_mode=True)
        except ValueError:
            return earlier
        if not (answer := unwrap(partial, self.key)):
            return earlier
        whole = decoded(cut_off) is not cut_off  # if not, its last claim is incomplete
        taken = self.take(earlier, {self.key: answer[self.key][: None if whole else -1]})
        return replace(taken or earlier, given=earlier.given)

    def own_path(self, path: str) -> str:
        document = self.snapshot.document(path)
        return document.path if document else path

    def _merge(self, earlier: Answers, checked: list[Checked]) -> Answers:
        claims, failed, dropped = list(earlier.claims), list(earlier.dropped), []
        places = dict(earlier.places)
        flagged = [c for c in claims if self.rules.faults(c, self.snapshot.corpus)]
        for item in checked:
            if item.claim and (old := _mended_by(item.claim, flagged, earlier.claims)):
                flagged.remove(old)
                claims[claims.index(old)] = item.claim
                places.setdefault(item.text, places[old.text])
            elif item.claim and (at := _twin(item.claim, claims, len(earlier.claims))) is not None:
                claims[at] = _merged(claims[at], item.claim)
            else:
                closest = max(failed, key=lambda old: _likeness(old.text, item.text), default=None)
                if closest and _likeness(closest.text, item.text) >= _SAME_WORDING:
                    failed.remove(closest)
                    places.setdefault(item.text, places[closest.text])
                places.setdefault(item.text, len(places))
                if item.claim:
                    claims.append(item.claim)
                elif all(kept.text != item.text for kept in earlier.claims):
                    dropped.append(Dropped(text=item.text, reason="; ".join(item.faults)))
        if earlier.given:
            claims.sort(key=lambda claim: places[claim.text])
        return replace(earlier, claims=tuple(claims), dropped=(*failed, *dropped), places=places)

    def _check(self, item: Mapping[str, Any]) -> Checked:
        if not (text := text_of(item.get("text"))):
            return Checked("(a claim with no text)", None, ["it has no text"], [], {})
        corpus, given = self.snapshot.corpus, decoded(item.get("sources"))
        listed = given if isinstance(given, list) else [given]
        citations = [self._citation(source) for source in listed if isinstance(source, dict)]
        sources, problems = Verifier(corpus).check(citations)
        fields, faults = self._fields(item)
        basis: Basis = "inferred" if item.get("basis") == "inferred" else "stated"
        said = fields | ({"basis": basis} if basis == "inferred" else {})
        if not sources:
            return Checked(text, None, problems + faults, citations, said)
        claim = with_whole_sentences(make_claim(text, basis, sources, fields), corpus)
        faults += (fault.reason for fault in self.rules.faults(claim, corpus))
        if not problems:
            citations = [Citation(source.path, source.quote, source.start) for source in sources]
        return Checked(text, claim, problems + faults, citations, said)

    def _citation(self, source: Mapping[str, Any]) -> Citation:
        """Reads a path or a document's id, which a colon and a line may follow."""
        path, line = (
            text_of(source.get("path")),
            value_of(source.get("line"), Field(type="integer")),
        )
        with_line = re.fullmatch(r"(.+):L?(\d{1,9})(?:-\d+)?", path)
        if with_line and not self.snapshot.document(path):
            path, line = with_line[1], int(with_line[2])
        if not self.snapshot.document(path):
            path = next((known for known, name in self.job.ids.items() if name == path), path)
        return Citation(self.own_path(path), text_of(source.get("quote")), line)

    def _fields(self, item: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
        declared = self.job.fields
        values = {name: value_of(item.get(name), kind) for name, kind in declared.items()}
        return values, [
            f"`{name}` must be {' or '.join(kind.values) or 'a ' + kind.type}"
            for name, kind in declared.items()
            if kind.required and values[name] is None
        ]


def _mended_by(claim: Claim, flagged: list[Claim], earlier: tuple[Claim, ...]) -> Claim | None:
    """Returns the claim that a rule flagged, if `claim` is a new version of it."""

    def nearness(old: Claim) -> float:
        shares_lines = any(a.overlaps(b) for a in old.sources for b in claim.sources)
        return _likeness(old.text, claim.text) + (_SAME_WORDING - _MENDED_WORDING) * shares_lines

    nearest = max(earlier, key=nearness, default=None) if flagged else None
    return (
        nearest if nearest and nearest in flagged and nearness(nearest) >= _SAME_WORDING else None
    )


def _twin(claim: Claim, claims: list[Claim], from_earlier_answers: int) -> int | None:
    """Returns the position of the claim that `claim` repeats or mends."""
    places = {(source.path, source.start) for source in claim.sources}
    for at, other in enumerate(claims):
        if (other.text, other.sources) == (claim.text, claim.sources) or (
            at < from_earlier_answers
            and places & {(source.path, source.start) for source in other.sources}
            and _likeness(other.text, claim.text) >= _SAME_WORDING
        ):
            return at
    return None


def _merged(claim: Claim, resent: Claim) -> Claim:
    places = {source.place for source in claim.sources}
    sources = claim.sources + [source for source in resent.sources if source.place not in places]
    given = {name: value for name, value in resent.fields.items() if value is not None}
    return replace(claim, sources=sources, fields=claim.fields | given)


def _likeness(a: str, b: str) -> float:
    return 1.0 if a == b else SequenceMatcher(None, a[:500], b[:500]).ratio()
