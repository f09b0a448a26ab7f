"""A digest of the audit. JSON and CSV hold every occurrence."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from explainer.model.report import Claim
from explainer.render.blocks import Bars, Block, Bullets, Claims, Table
from explainer.render.text import count, some
from explainer.render.view import Annotation, KindField, View, notice_of
from explainer.tasks.terms.sections import Term, TermsSections

_GROUPS_SHOWN = 25
_BREACHES_SHOWN = 50
_BARS_SHOWN = 6
_BY_CODE = ("definition", "count", "variant", "breach")


class TermsView(View[TermsSections]):
    section_types, field_types = TermsSections, KindField

    def body(self) -> list[Block]:
        kinds: dict[object, list[Claim]] = defaultdict(list)
        for claim in self.report.claims:
            kind = claim.fields.get("kind")
            kinds[kind if kind in _BY_CODE else "judged"].append(claim)
        blocks: list[Block] = []
        for term in self.sections.get("terms", []):
            defining = [c for c in kinds["definition"] if c.fields.get("term") == term["term"]]
            blocks += _term(term, defining)
        if "variants" in self.sections:
            title = f"{count(len(kinds['variant']), 'word')} with more than one spelling"
            blocks.append(_listing(title, kinds["variant"], _GROUPS_SHOWN))
        if "breaches" in self.sections:
            title = f"Breaches of the glossary: {len(kinds['breach']):,}"
            blocks.append(_listing(title, kinds["breach"], _BREACHES_SHOWN))
        if unused := self.sections.get("unused"):
            blocks.append(Bullets("Glossary entries never used", [some(unused, 40)]))
        judged = [replace(c, fields={"finding": c.fields.get("kind")}) for c in kinds["judged"]]
        return blocks + ([Claims("Meanings and conflicts", judged)] if judged else [])

    def rows(self) -> Iterator[Sequence[object]]:
        yield (names := ["term", "form", "path", "line", "column", "context"])
        yield from ([*map(use.get, names)] for use in self.sections.get("occurrences", []))

    def annotations(self) -> Iterator[Annotation]:
        level = "error" if self.fails_ci() else "warning"
        for breach in self.sections.get("breaches", []):
            text = f'Use "{breach["preferred"]}" instead of "{breach["form"]}".'
            place = {"line": breach["line"], "col": breach["column"]}
            yield Annotation(level, text, breach["path"], place)
        yield from (notice_of(c) for c in self.report.claims if c.fields.get("kind") != "breach")

    def fails_ci(self) -> bool:
        return bool(self.report.request.get("strict") and self.sections.get("breaches"))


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
