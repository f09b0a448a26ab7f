"""Applies a person's corrections. The log keeps them, and the entries as they were before."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec

from explainer.corpus.read import read_named_text
from explainer.errors import ExplainerError
from explainer.evidence.quotes import Citation
from explainer.model.report import Claim, ClaimIds, Report, claim_id, claim_to_dict
from explainer.model.saved import claim_from_dict
from explainer.render.text import some
from explainer.tasks.base import Draft
from explainer.tasks.decisions import OUTCOMES
from explainer.tasks.decisions.log import LINK_FIELDS, Log
from explainer.tasks.decisions.merging import kind, owners_of
from explainer.tasks.decisions.sections import Addition, Change, Corrections, DecisionsSections

_Table = TypeVar("_Table", Change, Addition)
Corrected = Mapping[str, Claim]
"""Holds the earlier log's corrected entries by id, each with its source as it stands today."""


def read(file: Path) -> Corrections:
    try:
        tables = tomllib.loads(read_named_text(file, "--corrections"))
        tables = msgspec.to_builtins(tables)  # a bare TOML date becomes its text
        added = msgspec.convert(tables.pop("add", []), list[Any])
        return Corrections(
            changes={name: _typed(table, Change, f"[{name}]") for name, table in tables.items()},
            additions=[_typed(t, Addition, f"[[add]] number {n}") for n, t in enumerate(added, 1)],
            originals=[],
        )
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise ExplainerError(
            f"{file} cannot be used: {error}. It takes a table [ID] for each entry to change and "
            f"[[add]] for each new one, with any of: {', '.join(Change.__annotations__)}. An "
            f"outcome is one of {', '.join(OUTCOMES)}, a state is open or done, and a date is "
            "written 2026-03-04."
        ) from None


def _typed(table: Any, form: type[_Table], name: str) -> _Table:
    try:
        known = msgspec.convert(table, form)
        if unknown := table.keys() - known.keys():
            raise ValueError(f"`{min(unknown)}` is not a field")
        if table.get("date"):
            known["date"] = str(date.fromisoformat(table["date"]))
    except (ValueError, msgspec.ValidationError) as error:
        raise ValueError(f"in {name}, {error}") from None
    return known


def undone(report: Report) -> Report:
    """Returns the log as it was before its corrections, with all of its entries in `claims`."""
    saved = cast(DecisionsSections, report.details).get("corrections")
    if not saved:
        return report
    claims = [claim for claim in report.all_claims if not claim.fields.get("corrected")]
    by_id = {claim.id: claim for claim in claims}
    by_id |= {data["id"]: claim_from_dict(dict(data)) for data in saved["originals"]}
    return replace(report, claims=list(by_id.values()), aside={})


def apply(
    given: Corrections, entries: Sequence[Claim], log: Log, draft: Draft, before: Corrected
) -> list[Claim]:
    """Returns the corrected entries, and adds the `corrections` section to the draft."""
    changes, originals, corrected = given["changes"], list[Any](), []
    dropped = {name for name, change in changes.items() if change.get("drop")}
    added = list(_added(given["additions"], log, draft, before))
    known = {claim.id for claim in (*entries, *added)}
    targets = {None, *known} - dropped
    for claim in (*entries, *added):
        orphaned = {name: None for name in LINK_FIELDS if claim.fields.get(name) in dropped}
        if (orphaned or claim.id in changes) and not claim.fields.get("corrected"):
            originals.append(claim_to_dict(claim))
        claim = replace(claim, fields=claim.fields | orphaned)
        if claim.id in changes:
            changed = _changed(claim, changes[claim.id])
            for name in LINK_FIELDS:  # a link to an entry that the log lacks is not made
                if changed.fields.get(name) not in targets:
                    changed.fields[name] = claim.fields[name]
            claim = changed
        corrected += [] if claim.id in dropped else [claim]
        if unfit := changes.get(claim.id, {}).keys() - {"text", "drop", *claim.fields}:
            draft.notes.append(
                f"A correction was left out: the {kind(claim)} {claim.id} has no `{min(unfit)}`."
            )
    named = (str(change.get(name, "")) for change in changes.values() for name in LINK_FIELDS)
    if unknown := sorted({*changes, *filter(None, named)} - known):
        draft.notes.append(
            f"The corrections name entries that the log lacks: {some(unknown)}. An entry gets a "
            "new id when its own line is edited."
        )
    draft.sections = {**draft.sections, "corrections": given | {"originals": originals}}
    return corrected


def _added(
    additions: Sequence[Addition], log: Log, draft: Draft, before: Corrected
) -> Iterator[Claim]:
    """Yields the added entries. Each needs a quote that is found, as any other entry does."""
    ids = ClaimIds()
    for new in additions:
        at = Citation(new["path"], new["quote"], new.get("line"))
        key = ids.unique(claim_id("added", at.path, at.quote))
        # Its file may have moved, or be outside this run's scope.
        kept = None if draft.corpus.find(at.path) else before.get(key)
        if claim := kept or draft.checked(new["text"], "stated", at):
            fields = claim.fields | {"kind": new.get("kind")}
            yield _changed(log.completed(replace(claim, id=key, fields=fields)), new)


def _changed(claim: Claim, change: Change | Addition) -> Claim:
    fields = claim.fields | {n: v or None for n, v in change.items() if n in claim.fields}
    if "date" in change:
        fields |= {name: None for name in ("date_note", "month") if name in fields}
    claim = replace(
        claim, text=change.get("text") or claim.text, fields=fields | {"corrected": True}
    )
    if "owners" in fields:
        claim.fields["owners"] = owners_of(claim)
    return claim
