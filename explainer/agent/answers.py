"""A conversation's answers: unwrapped, checked, and merged with their repairs."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Any

import jiter

from explainer.agent.job import Job
from explainer.agent.templates import Field, notice
from explainer.corpus.snapshot import Snapshot
from explainer.evidence.quotes import Citation, Verifier, make_claim
from explainer.model.report import Basis, Claim, Dropped

_SAME_WORDING = 0.8  # how alike a resent claim's text must be to the one that it replaces


@dataclass(frozen=True)
class Answers:
    """A claim that has passed is never lost, whatever a later answer holds."""

    claims: tuple[Claim, ...] = ()
    dropped: tuple[Dropped, ...] = ()
    rows: tuple[dict[str, Any], ...] = ()
    reason: str | None = None
    given: bool = False
    """A well-formed answer has come."""
    feedback: str | None = None
    """What to tell the model about its latest answer, if anything is wrong with it."""


@dataclass(frozen=True)
class Checker:
    job: Job
    snapshot: Snapshot
    verifier: Verifier

    @property
    def key(self) -> str:
        return self.job.rows or "claims"

    def take(self, earlier: Answers, payload: object) -> Answers | None:
        """Returns `earlier` with one more answer checked and added; None if it is no answer."""
        if (answer := _unwrap(payload, self.key)) is None:
            return None
        items = [_decoded(item) for item in answer[self.key]]
        if self.job.rows:
            rows = (self._fields(item)[0] for item in items if isinstance(item, dict))
            return replace(earlier, rows=(*earlier.rows, *rows), given=True, feedback=None)
        claims, failed, dropped, problems = list(earlier.claims), list(earlier.dropped), [], []
        for item in items:
            text, claim, faults = self._claim(item if isinstance(item, dict) else {"text": item})
            if faults:
                problems.append(f"- {json.dumps(text, ensure_ascii=False)}: {'; '.join(faults)}")
            if claim and (at := _twin(claim, claims, len(earlier.claims))) is not None:
                claims[at] = _merged(claims[at], claim)
                continue
            closest = max(failed, key=lambda old: _likeness(old.text, text), default=None)
            if closest and _likeness(closest.text, text) >= _SAME_WORDING:
                failed.remove(closest)
            if claim:
                claims.append(claim)
            elif all(kept.text != text for kept in earlier.claims):
                dropped.append(Dropped(text=text, reason="; ".join(faults)))
        repair = notice("repair", kept=len(items) - len(problems), problems="\n".join(problems))
        return Answers(
            claims=tuple(claims),
            dropped=(*failed, *dropped),
            reason=_text(answer.get("reason")) or earlier.reason,
            given=True,
            feedback=repair if problems else None,
        )

    def salvage(self, earlier: Answers, cut_off: str) -> Answers:
        """Adds the whole claims of an answer that stopped half way."""
        try:
            partial = jiter.from_json(cut_off.encode("utf-8", "replace"), partial_mode=True)
        except ValueError:
            return earlier
        if not (answer := _unwrap(partial, self.key)):
            return earlier
        whole = _decoded(cut_off) is not cut_off  # if not, its last claim is incomplete
        taken = self.take(earlier, {self.key: answer[self.key][: None if whole else -1]})
        return replace(taken or earlier, given=earlier.given)

    def own_path(self, path: str) -> str:
        document = self.snapshot.document(path)
        return document.path if document else path

    def _claim(self, item: Mapping[str, Any]) -> tuple[str, Claim | None, list[str]]:
        """Returns the item's text, its claim if a source holds, and its faults."""
        if not (text := _text(item.get("text"))):
            return "(a claim with no text)", None, ["it has no text"]
        sources, problems = self.verifier.check(self._citations(item.get("sources")))
        fields, faults = self._fields(item)
        basis: Basis = "inferred" if item.get("basis") == "inferred" else "stated"
        claim = make_claim(text, basis, sources, fields) if sources else None
        return text, claim, problems + faults

    def _citations(self, sources: object) -> list[Citation]:
        sources = _decoded(sources)
        return [
            Citation(
                path=self.own_path(_text(source.get("path"))),
                quote=_text(source.get("quote")),
                line=_value(source.get("line"), Field(type="integer")),
            )
            for source in (sources if isinstance(sources, list) else [sources])
            if isinstance(source, dict)
        ]

    def _fields(self, item: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
        declared = self.job.fields
        values = {name: _value(item.get(name), field) for name, field in declared.items()}
        return values, [
            f"`{name}` must be {' or '.join(field.values) or 'a ' + field.type}"
            for name, field in declared.items()
            if field.required and values[name] is None
        ]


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


def _unwrap(payload: object, key: str, depth: int = 3) -> dict[str, Any] | None:
    """The answer, also where it is wrapped in one more object or written as a string."""
    payload = _decoded(payload)
    if isinstance(payload, list) and all(isinstance(item, dict) for item in payload):
        return {key: payload} if payload and all("text" in item for item in payload) else None
    if not isinstance(payload, dict) or not depth:
        return None
    if isinstance(items := _decoded(payload.get(key)), list):
        return payload | {key: items}
    inner = [found for value in payload.values() if (found := _unwrap(value, key, depth - 1))]
    return inner[0] if len(inner) == 1 else None


def _decoded(value: object) -> object:
    if not isinstance(value, str):
        return value
    fenced = re.split(r"^```\w*[ \t]*$", value, flags=re.MULTILINE)
    candidates = [value, value[value.find("{") : value.rfind("}") + 1]]
    for candidate in candidates + (fenced[1:2] if len(fenced) == 3 else []):
        try:
            return json.loads(candidate)
        except (ValueError, RecursionError):
            continue
    return value


def _text(value: object) -> str:
    """A lone surrogate is valid in JSON, and in no output."""
    return value.encode("utf-8", "replace").decode().strip() if isinstance(value, str) else ""


def _value(value: object, field: Field) -> Any:
    if field.values:
        return next((v for v in field.values if v.lower() == _text(value).lower()), None)
    if field.type == "string":
        return _text(str(value) if isinstance(value, int | float) else value) or None
    value = _decoded(value)
    kinds = {"integer": (int,), "number": (int, float), "boolean": (bool,)}[field.type]
    return value if type(value) in kinds and abs(value) < 1e300 else None  # type: ignore[arg-type]


def _likeness(a: str, b: str) -> float:
    return 1.0 if a == b else SequenceMatcher(None, a[:500], b[:500]).ratio()
