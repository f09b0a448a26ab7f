"""Checks the model's claims that two words mean one thing, and adds them to a drafted glossary."""

from collections.abc import Sequence
from dataclasses import replace

from explainer.agent.job import Result
from explainer.corpus.document import Document
from explainer.model.report import Claim, Dropped
from explainer.runtime.context import RunContext
from explainer.tasks.terms import occurrences
from explainer.tasks.terms.occurrences import WRITTEN
from explainer.tasks.terms.sections import DraftRule
from explainer.tasks.terms.spelling import Spelling, spellings


def checked(result: Result) -> Result:
    """Returns the result without the claims of synonyms that do not quote both words."""
    claims, dropped = [], list(result.dropped)
    for claim in result.claims:
        if claim.fields.get("kind") == "synonym" and (fault := _fault(claim)):
            dropped.append(Dropped(text=claim.text, reason=fault))
        else:
            claims.append(claim)
    return replace(result, claims=claims, dropped=dropped)


def with_suggestions(
    drafted: Sequence[DraftRule], claims: Sequence[Claim], documents: Sequence[Document]
) -> list[DraftRule]:
    """Adds a rule for each pair, which prefers the word that is used more and fails no build."""
    pairs = [(claim, _words(claim)) for claim in claims if claim.fields.get("kind") == "synonym"]
    wanted = {word: spellings(word) for _, words in pairs for word in words}
    found = occurrences.find(documents, wanted, RunContext())
    counts = {word: sum(use.context in WRITTEN for use in uses) for word, uses in found.items()}
    rules: list[DraftRule] = []
    for claim, words in pairs:
        preferred, other = sorted(words, key=lambda word: -counts[word])
        rules.append(
            {
                "preferred": preferred,
                "avoid": [other],
                "severity": "suggestion",
                "note": "A model judged that both mean the same.",
                "definition": None,
                "source": ", ".join(source.place for source in claim.sources),
                "uses": counts[preferred],
            }
        )
    # A rule that prefers the other word would approve of every use of it.
    avoided = {Spelling.of(word).key for rule in rules for word in rule["avoid"]}
    return [rule for rule in drafted if Spelling.of(rule["preferred"]).key not in avoided] + rules


def _fault(claim: Claim) -> str | None:
    words = _words(claim)
    if not all(words) or len({Spelling.of(word).key for word in words}) < 2:
        return "it does not name two different words"
    quotes = [Document("quote.txt", source.quote) for source in claim.sources]
    found = occurrences.find(quotes, {word: spellings(word) for word in words}, RunContext())
    short, long = sorted(words, key=len)
    # The "space" in "project space" is no use of the shorter word.
    inside = len(found[long]) if f" {short} ".lower() in f" {long} ".lower() else 0
    missing = long if not found[long] else short if len(found[short]) <= inside else None
    return missing and f'none of its quotes has "{missing}"'


def _words(claim: Claim) -> list[str]:
    return [" ".join(str(claim.fields.get(name) or "").split()) for name in ("term", "other")]
