"""The rounds of the support check: judge, mend what fails once, and judge what was mended."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from explainer.agent.job import Result
from explainer.model.report import Claim
from explainer.model.saved import Support
from explainer.support import jobs
from explainer.support.jobs import Case, JudgeJob, MendJob, SupportJob
from explainer.tasks.base import Draft, Inquiry, MendedClaim, Task

_Key = tuple[str, str, int]

_WHY_UNJUDGED = {
    "budget": "the budget ran out",
    "timeout": "time ran out",
    "api_error": "its request failed",
}


@dataclass(frozen=True)
class SupportCheck:
    """Wraps a task, whose own functions never see the jobs of the check."""

    task: Task[Any, Any]
    survey: object
    inquiry: Inquiry[Any]

    def plan(self, results: Sequence[Result]) -> Sequence[SupportJob]:
        """Returns the next round, once the task has no more jobs of its own."""
        corpus, settings = self.inquiry.corpus, self.inquiry.settings
        draft = self._assembled(results, _mends(results))
        entries, rules = self._entries(draft, results), draft.earlier.rules or self.task.rules
        owed = [case for case, entry in entries if entry.get("owed")]
        tried = {
            case.digest
            for result in results
            if isinstance(result.job, JudgeJob) and not _goes_on(result)
            for case in result.job.cases
        }
        if fresh := [case for case in owed if case.digest not in tried]:
            return list(jobs.to_judge(fresh, rules.explanation, corpus, settings))
        if any(isinstance(result.job, MendJob) for result in results):
            return []
        made = {_key(claim): r.job.fields for r in own(results) for claim in r.claims}
        failed = [
            case._replace(missing=entry["missing"] or [case.claim.text])
            for case, entry in entries
            if entry["by"] == "model" and entry["verdict"] != "supported"
            if _key(case.claim) in made
        ]
        fields = {name: field for case in failed for name, field in made[_key(case.claim)].items()}
        fields = {name: f for name, f in fields.items() if name not in rules.unjudged_fields}
        return list(jobs.to_mend(failed, fields, corpus, settings))

    def assemble(self, results: Sequence[Result]) -> Draft:
        """A mended claim takes the place of the first only once it has been judged."""
        draft = self._assembled(results, mends := _mends(results))
        if mends:
            entries = self._entries(draft, results)
            unjudged = {_key(case.claim) for case, entry in entries if not entry["by"]}
            judged = {old: new for old, new in mends.items() if _key(new) not in unjudged}
            draft = self._assembled(results, judged) if judged != mends else draft
        return self.marked(draft, results)

    def marked(self, draft: Draft, results: Sequence[Result] = ()) -> Draft:
        """Returns the draft with its `support` section."""
        entries = [entry for _, entry in self._entries(draft, results)]
        if not (entries or self.inquiry.uses_agent):
            return draft
        notes = list(draft.notes)
        failures = [r for r in results if isinstance(r.job, JudgeJob) and r.stop_reason != "done"]
        if failures and (owed := sum(entry.get("owed", False) for entry in entries)):
            reason = failures[-1].stop_reason
            notes.append(
                f"The judge did not check {owed:,} of the claims: "
                f"{_WHY_UNJUDGED.get(reason, 'it gave no verdict')}. To finish, save the "
                "JSON report and run: explainer check REPORT.json --support"
            )
            notes += failures[-1].notes
            if draft.earlier.wants_judge and reason in ("api_error", "no_answer"):
                # Judging was all that was asked for, so a gate must not pass without it.
                answered = any(result.answered for result in results)
                draft = replace(draft, stop_reason=reason, answered=answered)
        return replace(draft, sections={**draft.sections, "support": entries}, notes=notes)

    def _assembled(self, results: Sequence[Result], mends: dict[_Key, Claim]) -> Draft:
        mended = [
            replace(result, claims=[_mended(c, mends.get(_key(c))) for c in result.claims])
            for result in own(results)
        ]
        return self.task.assemble(self.survey, mended)

    def _entries(self, draft: Draft, results: Sequence[Result]) -> list[tuple[Case, Support]]:
        earlier, corpus = draft.earlier, self.inquiry.corpus
        said = {claim.text for result in results for claim in result.claims}
        verdicts = {entry["digest"]: entry for entry in earlier.support if "digest" in entry}
        verdicts |= _verdicts(results)
        was_owed = any(entry.get("owed") for entry in earlier.support)
        is_wanted = self.inquiry.settings.support and self.inquiry.uses_agent
        is_wanted = was_owed or (is_wanted and bool(results or earlier.wants_judge))
        flagged = {entry["claim"]: entry for entry in earlier.support if entry["by"] == "rule"}
        entries, rules = [], earlier.rules or self.task.rules
        claims = (claim for claim in draft.all_claims if claim.id not in draft.by_hand)
        for claim in (c for c in claims if c.text in said or c.id in earlier.claims):
            case = Case(claim, rules.stated_fields(claim))
            entry = Support(claim=claim.id, verdict="unchecked", by=None, missing=[])
            is_at_hand = all(source.path in corpus.documents for source in claim.sources)
            if faults := rules.faults(claim, corpus):
                entry["verdict"], entry["by"] = max(fault.verdict for fault in faults), "rule"
                entry["missing"] = [word for fault in faults for word in fault.missing]
                entry["reason"] = "; ".join(fault.reason for fault in faults)
            elif known := verdicts.get(case.digest) or (not is_at_hand and flagged.get(claim.id)):
                entry = known | {"claim": claim.id}
            elif is_wanted and is_at_hand:
                entry["owed"] = True
            entries.append((case, entry))
        return entries


def own(results: Sequence[Result]) -> list[Result]:
    """Returns the results of the task's own jobs."""
    return [result for result in results if not isinstance(result.job, SupportJob)]


def _goes_on(result: Result) -> bool:
    """Says whether a judge's answer was cut off after a verdict, so that the rest is asked for."""
    return result.too_large and any(_rows([result]))


def _verdicts(results: Sequence[Result]) -> dict[str, Support]:
    """If a claim was given two verdicts, the worse stands."""
    rows = sorted(_rows(results), key=lambda pair: pair[1]["verdict"] != "supported")
    return {
        case.digest: Support(
            claim=case.claim.id,
            verdict=row["verdict"],
            by="model",
            missing=[] if row["verdict"] == "supported" else row["missing"],
            digest=case.digest,
        )
        for case, row in rows
    }


def _rows(results: Sequence[Result]) -> Iterator[tuple[Case, dict[str, Any]]]:
    for result in results:
        cases = dict(enumerate(result.job.cases, 1)) if isinstance(result.job, JudgeJob) else {}
        for row in (row for row in result.rows if cases and row["verdict"]):
            yield from ((cases[number], row) for number in row["claims"] if number in cases)


def _mends(results: Sequence[Result]) -> dict[_Key, Claim]:
    mends = {}
    for result in results:
        cases = dict(enumerate(result.job.cases, 1)) if isinstance(result.job, MendJob) else {}
        for claim in result.claims:
            if case := cases.get(claim.fields.get("replaces") or 0):
                mends[_key(case.claim)] = claim
    return mends


def _mended(claim: Claim, mend: Claim | None) -> Claim:
    if mend is None:
        return claim
    fields = {name: mend.fields.get(name, value) for name, value in claim.fields.items()}
    if "kind" in fields:  # it says which list the claim is in, and a model may leave it out
        fields["kind"] = claim.fields["kind"]
    return MendedClaim(**vars(replace(mend, id=claim.id, fields=fields)), original=claim)


def _key(claim: Claim) -> _Key:
    return claim.text, claim.sources[0].path, claim.sources[0].start
