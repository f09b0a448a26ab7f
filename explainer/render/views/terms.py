"""A digest of the audit. JSON and CSV hold every occurrence."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from explainer.model.report import Claim, Report
from explainer.render.blocks import Bars, Block, Bullets, Claims, Table
from explainer.render.text import count, some

_GROUPS_SHOWN = 25
_BREACHES_SHOWN = 50
_BARS_SHOWN = 6
_BY_CODE = ("definition", "count", "variant", "breach")


def body(report: Report) -> list[Block]:
    details = report.details
    kinds: dict[object, list[Claim]] = defaultdict(list)
    for claim in report.claims:
        kind = claim.fields.get("kind")
        kinds[kind if kind in _BY_CODE else "judged"].append(claim)
    blocks: list[Block] = []
    for term in details.get("terms", ()):
        blocks += _term(
            term, [c for c in kinds["definition"] if c.fields.get("term") == term["term"]]
        )
    if "variants" in details:
        title = f"{count(len(kinds['variant']), 'word')} with more than one spelling"
        blocks.append(_listing(title, kinds["variant"], _GROUPS_SHOWN))
    if "breaches" in details:
        blocks.append(
            _listing(
                f"Breaches of the glossary: {len(kinds['breach']):,}",
                kinds["breach"],
                _BREACHES_SHOWN,
            )
        )
        blocks += [Bullets("Glossary entries never used", [some(details["unused"], 40)])] * bool(
            details["unused"]
        )
    judged = [replace(c, fields={"finding": c.fields.get("kind")}) for c in kinds["judged"]]
    return blocks + ([Claims("Meanings and conflicts", judged)] if judged else [])


def _listing(title: str, claims: list[Claim], most: int) -> Block:
    table = Table(title, ["", ""], [[claim.text, claim.sources[0]] for claim in claims[:most]])
    if claims[most:]:
        table.rows.append([f"{len(claims) - most:,} more are in the JSON and CSV reports.", ""])
    return table if claims else Bullets(title, [])


def _term(term: Mapping[str, Any], definitions: list[Claim]) -> list[Block]:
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
        *([Claims("Defined as", shown)] if shown else []),
        _bars("Forms in prose" if term["forms"] else "Forms", forms),
        _bars("Folders", term["folders"]),
    ]


def _bars(title: str, counts: Mapping[str, int]) -> Bars:
    rows = list(counts.items())
    if len(rest := rows[_BARS_SHOWN:]) > 1:
        rows[_BARS_SHOWN:] = [(f"{len(rest):,} others", sum(number for _, number in rest))]
    return Bars(title, rows)
