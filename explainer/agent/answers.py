"""A run's answers: unwrapped, checked, and merged with their repairs."""

import json
import re
from collections.abc import Callable, Mapping
from difflib import SequenceMatcher
from typing import Any

import jiter

from explainer.agent.job import Job
from explainer.agent.templates import Field, notice
from explainer.evidence.quotes import Citation, Verifier, make_claim
from explainer.model.report import Basis, Claim, Dropped

MAX_REPAIRS = 2
_SAME_WORDING = 0.8  # how alike a resent claim's text must be to the one that it replaces


class Answers:
    """A claim that has passed is never lost, whatever a later answer holds."""

    def __init__(self, job: Job, verifier: Verifier, own_path: Callable[[str], str]) -> None:
        self._job, self._verifier, self._own_path = job, verifier, own_path
        self._key = job.rows or "claims"
        self._failed: list[Dropped] = []
        self.claims: list[Claim] = []
        self.rows: list[dict[str, Any]] = []
        self.reason: str | None = None
        self.given = False
        """A well-formed answer has come."""
        self.feedback: str | None = None
        """What to tell the model about its latest answer, if anything is wrong with it."""

    @property
    def dropped(self) -> list[Dropped]:
        return list(self._failed)

    def take(self, payload: object) -> bool:
        """Check one answer. False if it is not an answer at all."""
        answer = _unwrap(payload, self._key)
        if answer is None:
            self.feedback = notice("malformed", key=self._key)
            return False
        self.given = True
        items = [_decoded(item) for item in answer[self._key]]
        if self._job.rows:
            self.rows += [self._fields(item)[0] for item in items if isinstance(item, dict)]
            self.feedback = None
            return True
        if isinstance(reason := answer.get("reason"), str) and reason.strip():
            self.reason = _text(reason)
        earlier = list(self.claims), list(self._failed)
        problems = [problem for item in items if (problem := self._claim(item, *earlier))]
        kept = len(items) - len(problems)
        self.feedback = (
            notice("repair", kept=kept, problems="\n".join(problems)) if problems else None
        )
        return True

    def salvage(self, cut_off: str) -> None:
        """Keep the whole claims of an answer that stopped half way."""
        data = cut_off.encode("utf-8", "replace")
        try:
            answer = _unwrap(jiter.from_json(data, partial_mode=True), self._key)
        except ValueError:
            return
        if answer:
            whole = _decoded(cut_off) is not cut_off  # if not, its last claim is incomplete
            given = self.given
            self.take({self._key: answer[self._key][: None if whole else -1]})
            self.given = given

    def _claim(self, item: object, kept: list[Claim], failed: list[Dropped]) -> str | None:
        """File one claim, in place of its version in `kept` or `failed`. Returns its faults."""
        if not isinstance(item, dict):
            item = {"text": item}
        text = _text(item.get("text"))
        sources, problems = self._verifier.check(self._citations(item.get("sources")))
        fields, faults = self._fields(item)
        if not text:
            text, sources, problems = "(a claim with no text)", [], ["it has no text"]
        twin = next((c for c in self.claims if c.text == text and c.sources == sources), None)
        places = {(source.path, source.start) for source in sources}
        twin = twin or next(
            (
                claim
                for claim in kept
                if places & {(source.path, source.start) for source in claim.sources}
                and _likeness(claim.text, text) >= _SAME_WORDING
            ),
            None,
        )
        if twin:
            twin.sources += [s for s in sources if all(s.place != t.place for t in twin.sources)]
            twin.fields |= {name: value for name, value in fields.items() if value is not None}
        else:
            self._forget_failure(text, failed)
            if sources:
                basis: Basis = "inferred" if item.get("basis") == "inferred" else "stated"
                self.claims.append(make_claim(text, basis, sources, fields))
            elif all(claim.text != text for claim in kept):
                self._failed.append(Dropped(text=text, reason="; ".join(problems)))
        if problems or faults:
            return f"- {json.dumps(text, ensure_ascii=False)}: {'; '.join(problems + faults)}"
        return None

    def _forget_failure(self, text: str, failed: list[Dropped]) -> None:
        closest = max(failed, key=lambda dropped: _likeness(dropped.text, text), default=None)
        if closest and _likeness(closest.text, text) >= _SAME_WORDING:
            failed.remove(closest)
            self._failed.remove(closest)

    def _citations(self, sources: object) -> list[Citation]:
        sources = _decoded(sources)
        return [
            Citation(
                path=self._own_path(_text(source.get("path"))),
                quote=_text(source.get("quote")),
                line=_value(source.get("line"), Field(type="integer")),
            )
            for source in (sources if isinstance(sources, list) else [sources])
            if isinstance(source, dict)
        ]

    def _fields(self, item: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
        declared = self._job.fields
        values = {name: _value(item.get(name), field) for name, field in declared.items()}
        return values, [
            f"`{name}` must be {' or '.join(field.values) or 'a ' + field.type}"
            for name, field in declared.items()
            if field.required and values[name] is None
        ]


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
