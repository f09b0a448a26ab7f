"""Rules that need no model. They can flag a claim, and can never call it supported."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from explainer.corpus.document import Corpus, Document
from explainer.evidence import figures, force
from explainer.evidence.conflicts import conflicts
from explainer.evidence.surroundings import lines_above
from explainer.index.symbols import symbols
from explainer.model.report import Claim, Source

_OPENING_LINES = 8  # a title, front matter or a `Date:` line dates all that follows
_YEARS = frozenset(range(1900, 2100))
_SMALL = 12
# A program may hold an amount in cents, milliseconds or bytes.
_UNIT_FACTORS = (60, 100, 1000, 1024, 3600, 86_400, 1000**2, 1024**2)
_NAME = re.compile(
    r"`[^`\n]{1,100}`|(?<![\w-])--[a-z][\w-]*|\b[A-Z]{2,10}-\d+\b"
    r"|\b[^\W\d]\w*(?:(?:\.|::|/)\w+)*(?:\(\))?"
)
_CODE_LIKE = re.compile(r"^`|-|\w_|_\w|\(\)|::|^[a-z]{2,}[A-Z]|[a-z]{2}\.[a-z]{2}")
_SHIFT = re.compile(r"\b(\d{1,4})[uUlL]{0,3} ?<< ?(\d\d?)\b")
_VERSION = re.compile(r"\((\d\d?), ?(\d\d?)(?:, ?(\d\d?))?\)")  # (3, 11) is 3.11
_TWO_HUMPS = re.compile(r"[A-Z][a-z]+[A-Z][a-z]")


class Fault(NamedTuple):
    verdict: Literal["partial", "unsupported"]
    reason: str
    """In words that both a reader and a model can act on."""
    missing: Sequence[str] = ()


def faults_of(claim: Claim, corpus: Corpus, says: str = "", known: str = "") -> list[Fault]:
    """Applies the rules that every task shares.

    `says` is the text of the claim's fields, and `known` holds facts that need no quote.
    """
    cited = [(s, document) for s in claim.sources if (document := corpus.find(s.path))]
    if len(cited) < len(claim.sources):
        return []
    text, context = f"{claim.text}\n{says}", f"{context_of(claim, corpus)}\n{known}"
    reasons = (force.doubt(source, document, claim) for source, document in cited)
    faults = [Fault("unsupported", reason) for reason in dict.fromkeys(filter(None, reasons))]
    if not (faults or force.admits_withdrawal(claim)) and all(d.is_prose for _, d in cited):
        context = force.without_withdrawn(context)
    missing = [
        *_missing_figures(text, context, cited),
        *_missing_names(text, context, cited),
        *conflicts(text, context, "\n".join(source.quote for source in claim.sources)),
    ]
    return [*faults, lacking(missing)] if missing else faults


@dataclass(frozen=True)
class Rules:
    """Says how a task's claims are checked against their sources."""

    faults: Callable[[Claim, Corpus], list[Fault]] = faults_of
    unjudged_fields: tuple[str, ...] = ()
    """The judge is not shown these fields, which code fills in or which only affect layout."""
    explanation: str = ""
    """This tells the judge what the other fields mean."""

    def stated_fields(self, claim: Claim) -> dict[str, Any]:
        fields = claim.fields.items()
        return {name: v for name, v in fields if v is not None and name not in self.unjudged_fields}


def lacking(words: Sequence[str]) -> Fault:
    words = list(dict.fromkeys(words))
    return Fault("partial", "its sources lack " + ", ".join(f'"{w}"' for w in words), words)


def context_of(claim: Claim, corpus: Corpus) -> str:
    """Returns the sources' lines, their neighbours, what they stand under, and their paths."""
    parts = []
    for source in claim.sources:
        document = corpus.find(source.path)
        above = lines_above(source, document) if document else []
        parts += [document.lines[line - 1][:500] for line in above if document]
        parts += [source.path, source.locator or "", source.before, source.lines, source.after]
    return "\n".join(parts).replace("\\_", "_")


def _missing_figures(
    text: str, context: str, cited: list[tuple[Source, Document]]
) -> Iterator[str]:
    text, context = figures.respelt(text), f"{context}\n{figures.respelt(context)}"
    if not (stated := figures.stated_in(text)):
        return
    values = figures.values_in(context)
    for _, document in cited:
        opening = "\n".join(line[:200] for line in document.lines[:_OPENING_LINES])
        dates = figures.values_in(opening) if document.is_prose else set()
        values |= {value for value in dates if isinstance(value, tuple) or value in _YEARS}
    if not any(document.is_prose for _, document in cited):
        values |= {Decimal(int(a) << int(b)) for a, b in _SHIFT.findall(context)}
        versions = " ".join(".".join(parts).strip(".") for parts in _VERSION.findall(context))
        values |= figures.values_in(versions)
        amounts = [value for value in values if isinstance(value, Decimal) and value >= 60]
        values |= {amount / factor for amount in amounts for factor in _UNIT_FACTORS}
    claimed = figures.values_in(text)
    quoted = figures.stated_in(" ".join(source.quote for source, _ in cited))
    has_rival = any(not any(reading <= claimed for reading in q.readings) for q in quoted)
    # Where the quote gives another figure, the 4 of a date or of "4." is no amount.
    is_prose = all(document.is_prose for _, document in cited)
    plain = figures.amounts_in(context) if has_rival and is_prose else values
    amounts_at = {figure.start for figure in figures.amounts_among(stated, text)}
    for figure in stated:
        known = plain if figure.start in amounts_at else values
        # "Two options" may be a fair count of a list, unless the quote gives another number.
        is_count = figure.is_spelt and not has_rival and _is_small(figure)
        if not (is_count or any(reading <= known for reading in figure.readings)):
            before = re.search(f"[{figures.CURRENCY_SIGNS}#]?[A-Za-z]*$", text[: figure.start])
            after = re.match(r"[A-Za-z%]*", text[figure.end :])
            yield f"{before and before[0]}{text[figure.start : figure.end]}{after and after[0]}"


def _is_small(figure: figures.Figure) -> bool:
    return all(isinstance(v, Decimal) and v <= _SMALL for v in figure.readings[0])


def _defines(document: Document, name: str) -> bool:
    return any(symbol.name == name for symbol in symbols(document))


def _missing_names(text: str, context: str, cited: list[tuple[Source, Document]]) -> Iterator[str]:
    """Yields the identifiers that the context lacks. The names of people and products pass."""
    words = set(re.findall(r"\w+", context.casefold()))
    words |= {word.strip("_") for word in words} | set(re.findall(r"[^\W_]+", context.casefold()))
    words |= set(re.findall(r"[^\W\d_]+", context.casefold()))  # RFC7231 may be written RFC-7231
    code = [document for _, document in cited if not document.is_prose]
    for name in _NAME.findall(text):
        is_type = _TWO_HUMPS.match(name) and any(_defines(document, name) for document in code)
        parts = re.findall(r"\b[^\W\d]\w*", name.casefold())
        if (is_type or _CODE_LIKE.search(name)) and not all(
            part in words or part.removesuffix("s") in words or not part.isascii() for part in parts
        ):
            yield name.strip("`")
