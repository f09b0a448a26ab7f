"""Lays out a symbol or a file: what it is, who uses it, and what it uses."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from explainer.model.report import Source
from explainer.render.blocks import Block, Bullets, Claims, Table, Verbatim
from explainer.render.text import count, some
from explainer.render.view import KindField, View
from explainer.tasks.about.sections import AboutSections, DefinitionRow, Place

Row = list[str | int | Source]

_BY_THE_AGENT = {"purpose": "What it is for", "constraint": "What a change must respect"}
_MOST_ROWS = 100
_MOST_MINOR_ROWS = 20
_DOC_LINES = 12
_LINE_LENGTH = 70


class AboutView(View[AboutSections]):
    section_types, field_types = AboutSections, KindField

    def body(self) -> list[Block]:
        if not (subject := self.sections.get("subject")):
            return super().body()
        told = [
            Claims(title, claims)
            for kind, title in _BY_THE_AGENT.items()
            if (claims := [c for c in self.report.claims if c.fields.get("kind") == kind])
        ]
        defined = self.sections.get("definitions", [])
        if subject["kind"] == "symbol":
            return [*self._definitions(defined), *told, *self._symbol()]
        rows: list[Row] = [[d["kind"], d["name"], self._defined_at(d)] for d in defined]
        if subject["kind"] == "ambiguous":
            return [*_table(f"{subject['name']} can mean", rows)]
        return [*told, *_table(f"Outline of {subject['name']}", rows), *self._file()]

    def _definitions(self, defined: list[DefinitionRow]) -> Iterator[Block]:
        rows: list[Row] = [[row["signature"], self._defined_at(row)] for row in defined]
        for row in defined[:1]:
            yield Table(f"{row['name']} ({row['kind']})", ["", ""], rows)
        if doc := next((row["doc"] for row in defined if row["doc"]), None):
            lines = doc.split("\n")
            yield Verbatim("", "\n".join(lines[:_DOC_LINES] + ["…"] * (len(lines) > _DOC_LINES)))

    def _symbol(self) -> Iterator[Block]:
        references = self.sections.get("references", [])
        for certain, title, most in (
            (True, "Uses", _MOST_ROWS),
            (
                False,
                "Possible uses, where the name is the same but nothing settles it",
                _MOST_MINOR_ROWS,
            ),
        ):
            rows: list[Row] = [
                [use["within"] or "-", self._code(use), self._source(use)]
                for use in references
                if use["certain"] == certain
            ]
            yield from _table(title, rows, most)
        if importers := list(
            dict.fromkeys(p["path"] for p in self.sections.get("imported_by", []))
        ):
            yield Bullets(f"Imported by {count(len(importers), 'file')}", [some(importers)])
        calls = self.sections.get("calls", [])
        rows = [
            [call["name"], f"defined at {at['path']}:{at['line']}", self._source(call)]
            for call in calls
            if (at := call["defined_at"])
        ]
        rows += [[c["name"], "possible", self._source(c)] for c in calls if not c["certain"]]
        yield from _table("What it calls in the folder", rows)
        rows = [
            [
                test["within"] or "-",
                f"through {test['via']}"
                if test["distance"] > 1
                else "directly"
                if test["certain"]
                else "possibly",
                self._source(test),
            ]
            for test in self.sections.get("tests", [])
        ]
        none = [Bullets("Tests that reach it", ["None was found."])]
        yield from _table("Tests that reach it", rows, _MOST_MINOR_ROWS) if rows else none

    def _file(self) -> Iterator[Block]:
        rows: list[Row] = [[i["target"], self._source(i)] for i in self.sections.get("imports", [])]
        yield from _table("What it imports from the folder", rows)
        affected = self.sections.get("affected", [])
        rows = [
            [row["role"], self._code(row), self._source(row)]
            for row in affected
            if row["distance"] == 1
        ]
        none = [Bullets("Files that depend on it", ["None was found."])]
        yield from _table("Files that depend on it", rows) if rows else none
        further = [row for row in affected if row["distance"] > 1]
        rows = [[f"{r['distance']} steps", r["path"], f"through {r['via']}"] for r in further]
        roles = Counter(row["role"] for row in further).most_common()
        title = "Files that depend on those: " + ", ".join(f"{n:,} {role}" for role, n in roles)
        yield from _table(title, rows, _MOST_MINOR_ROWS, counted=False)

    def _defined_at(self, row: DefinitionRow) -> Source | str:
        return (
            ""
            if row["kind"] == "file"
            else self._source({"path": row["path"], "line": row["start"]})
        )

    def _source(self, place: Place) -> Source | str:
        return self._sources.get((place["path"], place["line"]), f"{place['path']}:{place['line']}")

    def _code(self, place: Place) -> str:
        source = self._source(place)
        text = source.quote if isinstance(source, Source) else ""
        return text if len(text) <= _LINE_LENGTH else text[:_LINE_LENGTH] + "…"

    @cached_property
    def _sources(self) -> dict[tuple[str, int], Source]:
        """Gives each line the shortest source of code's that holds it."""
        claims = (c for c in self.report.claims if c.basis == "computed")
        sources = sorted((claim.sources[0] for claim in claims), key=lambda s: s.start - s.end)
        return {
            (s.path, n): s for s in sources for n in range(s.start, min(s.end, s.start + 3) + 1)
        }


def _table(
    title: str, rows: Sequence[Row], most: int = _MOST_ROWS, counted: bool = True
) -> Iterator[Block]:
    if rows:
        title += f" ({len(rows):,})" * counted
        yield Table(title, [""] * len(rows[0]), list(rows[:most]))
    if len(rows) > most:
        yield Bullets("", [f"{len(rows) - most:,} more are in the JSON report."])
