"""Lays out a digest of the audit. JSON and CSV hold every occurrence."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from explainer.model.report import Claim
from explainer.render.blocks import Bars, Block, Bullets, Claims, Table
from explainer.render.text import count, some
from explainer.render.view import Annotation, KindField, View
from explainer.tasks.terms.sections import DraftRule, Term, TermsSections, Undefined, advice

_GROUPS_SHOWN = 25
_BREACHES_SHOWN = 50
_BARS_SHOWN = 6
_LISTED_APART = ("definition", "count", "variant", "undefined", "breach", "synonym")
_LEVELS = {"error": "error", "warning": "warning", "suggestion": "notice"}


class TermsView(View[TermsSections]):
    section_types, field_types = TermsSections, KindField

    def body(self) -> list[Block]:
        kinds: dict[object, list[Claim]] = defaultdict(list)
        for claim in self.report.claims:
            kind = claim.fields.get("kind")
            kinds[kind if kind in _LISTED_APART else "judged"].append(claim)
        blocks: list[Block] = []
        for term in self.sections.get("terms", []):
            defining = [c for c in kinds["definition"] if c.fields.get("term") == term["term"]]
            blocks += _term(term, defining)
        if "variants" in self.sections:
            title = f"{count(len(kinds['variant']), 'word')} with more than one spelling"
            blocks.append(_listing(title, kinds["variant"], _GROUPS_SHOWN))
        if undefined := self.sections.get("undefined"):
            blocks.append(_undefined(undefined, kinds["undefined"]))
        if "draft_glossary" in self.sections:
            blocks.append(_drafted(self.sections["draft_glossary"]))
            if kinds["definition"] and "terms" not in self.sections:
                blocks.append(_listing("Key terms", kinds["definition"], _GROUPS_SHOWN))
        if "breaches" in self.sections:
            title = "New breaches" if "known_breaches" in self.sections else "Breaches"
            title += f" of the glossary: {len(kinds['breach']):,}"
            blocks.append(_listing(title, _by_severity(kinds["breach"]), _BREACHES_SHOWN))
        if unused := self.sections.get("unused"):
            blocks.append(Bullets("Glossary entries never used", [some(unused, 40)]))
        judged = [replace(c, fields={"finding": c.fields.get("kind")}) for c in kinds["judged"]]
        pairs = [replace(claim, fields={}) for claim in kinds["synonym"]]
        found = (
            Claims("Different words for one thing", pairs),
            Claims("Meanings and conflicts", judged),
        )
        return blocks + [block for block in found if block.claims]

    def rows(self) -> Iterator[Sequence[object]]:
        yield (names := ["term", "form", "path", "line", "column", "context"])
        yield from ([*map(use.get, names)] for use in self.sections.get("occurrences", []))

    def annotations(self) -> Iterator[Annotation]:
        usual = "error" if self._is_gate() else "warning"
        for breach in self.sections.get("breaches", []):
            level = _LEVELS[breach.get("severity") or usual]
            place = {"line": breach["line"], "col": breach["column"]}
            yield Annotation(level, advice(breach), breach["path"], place)
        yield from (
            self.annotation_of(c) for c in self.report.claims if c.fields.get("kind") != "breach"
        )

    def fails_ci(self) -> bool:
        severities = (breach.get("severity") for breach in self.sections.get("breaches", []))
        return self._is_gate() and any(severity in (None, "error") for severity in severities)

    def _is_gate(self) -> bool:
        return any(map(self.report.request.get, ("strict", "baseline")))


def _by_severity(claims: list[Claim]) -> list[Claim]:
    """Puts what fails the command first, and says what does not."""
    ranks = {"warning": 1, "suggestion": 2}
    ranked = sorted(claims, key=lambda claim: ranks.get(str(claim.fields.get("severity")), 0))
    return [
        replace(c, text=f"{c.fields['severity']}: {c.text}") if c.fields.get("severity") else c
        for c in ranked
    ]


def _undefined(terms: list[Undefined], claims: list[Claim]) -> Block:
    places = {str(claim.fields.get("term")): claim.sources[0] for claim in claims}
    table = Table("Used often, with no definition found", ["TERM", "USES", "FILES", "FIRST USE"])
    for term in terms[:_GROUPS_SHOWN]:
        table.rows.append(
            [term["term"], term["count"], term["files"], places.get(term["term"], "")]
        )
    if terms[_GROUPS_SHOWN:]:
        table.rows.append([f"{len(terms) - _GROUPS_SHOWN:,} more are in JSON.", "", "", ""])
    return table


def _drafted(rules: list[DraftRule]) -> Block:
    defined = [rule["preferred"] for rule in rules if rule["definition"]]
    others = [rule["preferred"] for rule in rules if not rule["definition"]]
    kinds = {"with a definition": defined, "with none": others}
    items = [f"{len(terms):,} {kind}: {some(terms, 20)}" for kind, terms in kinds.items() if terms]
    return Bullets(f"Drafted glossary: {count(len(rules), 'rule')}", items)


def _listing(title: str, claims: list[Claim], most: int) -> Block:
    table = Table(title, ["", ""], [[claim.text, claim.sources[0]] for claim in claims[:most]])
    if claims[most:]:
        table.rows.append([f"{len(claims) - most:,} more are in the JSON and CSV reports.", ""])
    return table if claims else Bullets(title, [])


def _term(term: Term, definitions: list[Claim]) -> list[Block]:
    title = " = ".join([term["term"], *term["synonyms"]])
    title += f" ({term['paired_with']})" if term["paired_with"] else ""
    if not term["count"]:
        return [Bullets(title, ["not found"])]
    contexts = ", ".join(f"{number:,} {name}" for name, number in term["contexts"].items())
    facts = [f"{count(term['count'], 'use')} in {count(term['files'], 'file')}: {contexts}"]
    facts += [] if definitions else ["definition: none found"]
    facts += [
        f'in {same["files"]} files: "{same["text"][:200]}" {same["path"]}:{same["line"]}'
        for same in term["repeated"][:1]
    ]
    forms = term["forms"] or term["other_forms"]
    forms = {form + " (stemmed)" * (form in term["stemmed"]): n for form, n in forms.items()}
    shown = [
        replace(c, fields={k: c.fields.get(k) for k in ("cue", "repeated")}) for c in definitions
    ]
    return [
        Bullets(title, facts),
        *([Claims("Defined as", shown, minor=True)] if shown else []),
        _bars("Forms in prose" if term["forms"] else "Forms", forms),
        _bars("Folders", term["folders"]),
    ]


def _bars(title: str, counts: Mapping[str, int]) -> Bars:
    rows = list(counts.items())
    if len(rest := rows[_BARS_SHOWN:]) > 1:
        rows[_BARS_SHOWN:] = [(f"{len(rest):,} others", sum(number for _, number in rest))]
    return Bars(title, rows)
