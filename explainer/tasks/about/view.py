"""Lays out a symbol or a file: what it is, who uses it, and what it uses."""

from collections.abc import Iterator
from functools import cached_property

from explainer.model.report import Claim, Source
from explainer.render.blocks import Block, Bullets, Claims, Prose, Table, Verbatim
from explainer.render.text import count, some
from explainer.render.view import KindField, View
from explainer.tasks.about.sections import AboutSections, TestRow

Row = list[str | int | Source]

_BY_THE_AGENT = {"purpose": "What it is for", "constraint": "What a change must respect"}
_MOST_QUOTED = 15  # uses; the rest get a line each
_MOST_ROWS = 200
_MOST_MINOR_ROWS = 20
_DOC_LINES = 12


class AboutView(View[AboutSections]):
    section_types, field_types = AboutSections, KindField

    def body(self) -> list[Block]:
        if not (subject := self.sections.get("subject")):
            return super().body()
        name, defined = subject["name"], self.sections.get("definitions", [])
        told = [Prose(t, self._of(kind)) for kind, t in _BY_THE_AGENT.items() if self._of(kind)]
        if subject["kind"] == "symbol":
            return [*self._definition(), *told, *self._users(), *self._calls(), *self._tests()]
        rows: list[Row] = [
            [d["kind"], d["name"], "" if d["kind"] == "file" else self._at(d["path"], d["start"])]
            for d in defined
        ]
        if subject["kind"] == "ambiguous":
            return [*_table(f"{name} can mean", rows)]
        return [*told, *_table(f"Outline of {name}", rows), *self._imports(), *self._dependents()]

    def _definition(self) -> Iterator[Block]:
        yield Claims("Definition", self._of("definition"))
        if doc := next(filter(None, (d["doc"] for d in self.sections.get("definitions", []))), ""):
            lines = doc.split("\n")
            yield Verbatim("", "\n".join(lines[:_DOC_LINES] + ["…"] * (len(lines) > _DOC_LINES)))

    def _users(self) -> Iterator[Block]:
        rows: dict[bool, list[Row]] = {True: [], False: []}
        for use in self.sections.get("references", []):
            rows[use["certain"]].append([use["within"] or "-", self._at(use["path"], use["line"])])
        if uses := self._of("use"):
            yield Claims(f"Uses ({len(uses):,})", uses[:_MOST_QUOTED])
        yield from _table("More uses", rows[True][_MOST_QUOTED:])
        title = "Possible uses, where the name is the same but nothing settles it"
        yield from _table(title, rows[False], _MOST_MINOR_ROWS)
        if files := list(dict.fromkeys(p["path"] for p in self.sections.get("imported_by", []))):
            yield Bullets(f"Imported by {count(len(files), 'file')}", [some(files)])

    def _calls(self) -> Iterator[Block]:
        calls = self.sections.get("calls", [])
        rows: list[Row] = [
            [call["name"], f"{at['path']}:{at['line']}"]
            for call in calls
            if (at := call["defined_at"])
        ]
        yield from _table("What it calls, and where that is defined", rows)
        if possible := [call["name"] for call in calls if not call["certain"]]:
            yield Bullets("Calls that may lead into the folder", [some(possible, _MOST_MINOR_ROWS)])

    def _tests(self) -> Iterator[Block]:
        tests, helpers = self.sections.get("tests", []), self.sections.get("test_helpers", [])
        yield from _table("Tests that reach it", self._test_rows(tests), _MOST_MINOR_ROWS)
        if not (tests or helpers):
            yield Bullets("Tests that reach it", ["None was found."])
        title = "Fixtures, helpers and other test code that reach it"
        yield from _table(title, self._test_rows(helpers), _MOST_MINOR_ROWS)

    def _test_rows(self, tests: list[TestRow]) -> list[Row]:
        return [
            [f"{test['within'] or ''} {_how(test)}", self._at(test["path"], test["line"])]
            for test in tests
        ]

    def _imports(self) -> Iterator[Block]:
        imports = self.sections.get("imports", [])
        rows: list[Row] = [[row["target"], f"on line {row['line']}"] for row in imports]
        yield from _table("Files that it depends on", rows)

    def _dependents(self) -> Iterator[Block]:
        affected = self.sections.get("affected", [])
        rows: list[Row] = [
            [row["role"], self._at(row["path"], row["line"])]
            for row in affected
            if row["distance"] == 1
        ]
        yield from _table("Files that depend on it", rows)
        if not rows:
            yield Bullets("Files that depend on it", ["None was found."])
        further = [row for row in affected if row["distance"] > 1]
        rows = [[f"{row['distance']} steps", row["role"], row["path"]] for row in further]
        yield from _table("Files that depend on those, nearest first", rows, _MOST_MINOR_ROWS)

    def _of(self, kind: str) -> list[Claim]:
        return [claim for claim in self.report.claims if claim.fields.get("kind") == kind]

    def _at(self, path: str, line: int) -> Source | str:
        return self._sources.get((path, line), f"{path}:{line}")

    @cached_property
    def _sources(self) -> dict[tuple[str, int], Source]:
        """Finds code's sources by their first lines. A name can follow its return type's line."""
        claims = (claim for claim in self.report.claims if claim.basis == "computed")
        sources = sorted((claim.sources[0] for claim in claims), key=lambda s: s.start - s.end)
        return {(s.path, n): s for s in sources for n in range(s.start, s.end + 1)[:3]}


def _how(test: TestRow) -> str:
    if test["distance"] > 1:
        return f"(through {test['via']})"
    return "(directly)" if test["certain"] else "(possibly)"


def _table(title: str, rows: list[Row], most: int = _MOST_ROWS) -> Iterator[Block]:
    if rows:
        yield Table(f"{title} ({len(rows):,})", [""] * len(rows[0]), rows[:most], wraps=False)
    if len(rows) > most:
        yield Bullets("", [f"{len(rows) - most:,} more are in the JSON report."])
