"""Lays out a guide's pages, and the summary that the command prints."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from explainer.model.report import Claim, Dropped
from explainer.render import blocks
from explainer.render.blocks import Block, Bullets, Calls, Diagram, Links, Prose, Table
from explainer.render.diagram import Part
from explainer.render.text import count, some
from explainer.render.view import View
from explainer.tasks.guide.sections import GuideSections, Page, Section, SentenceFields

_KEPT_STALE = "its source has changed; the page was edited, so mend the sentence or delete the page"


class GuideView(View[GuideSections]):
    section_types, field_types = GuideSections, SentenceFields

    def body(self) -> list[Block]:
        table = Table("", ["Page", "Title", "Sentences", "State"])
        for page in self.sections.get("pages", []):
            state = "owed" if self.report.engine == "agent" else "by code alone"
            state = "written" if page["written_from"] else state
            table.rows.append([page["file"], page["title"], len(self.prose_of(page)), state])
        return [table]

    def pages(self) -> list[blocks.Page]:
        return [
            blocks.Page(page["file"], page["title"], self.with_verdicts(self._blocks(page)))
            for page in self.sections.get("pages", [])
        ]

    def claims_of(self, section: Section) -> list[Claim]:
        return [self._by_id[name] for name in section["claims"] if name in self._by_id]

    def page_of(self, claim: str) -> str | None:
        return self._files.get(claim)

    def faults_on_disk(self, folder: Path) -> tuple[list[Dropped], list[str]]:
        from explainer.tasks.guide.site import shown_in

        pages, notes = self.sections.get("pages", []), []
        stale = [
            Dropped(text=f"{page['file']}: {text}", reason=_KEPT_STALE)
            for page in pages
            for text in shown_in(folder / page["file"], page["stale"])
        ]
        is_paid = self.report.engine == "agent"
        lacking = (
            p
            for p in pages
            if not (folder / p["file"]).exists() or (is_paid and not p["written_from"])
        )
        if files := [page["file"] for page in lacking]:
            notes.append(f"These pages are missing, or have yet to be renewed: {some(files, 20)}.")
        return stale, notes

    def way_to_folder(self) -> str | None:
        return self.sections["guide"]["folder"] if "guide" in self.sections else None

    @cached_property
    def _by_id(self) -> dict[str, Claim]:
        return {claim.id: claim for claim in self.report.claims}

    @cached_property
    def _files(self) -> dict[str, str]:
        pages = self.sections.get("pages", [])
        return {c: page["file"] for page in pages for s in page["sections"] for c in s["claims"]}

    def prose_of(self, page: Page) -> list[Claim]:
        prose = (section for section in page["sections"] if section["style"] == "prose")
        return [claim for section in prose for claim in self.claims_of(section)]

    def _blocks(self, page: Page) -> Iterator[Block]:
        if warnings := list(self._warnings(page)):
            yield Bullets("", warnings)
        texts = [s for s in page["sections"] if s["style"] in ("prose", "description")]
        for section in texts[:1]:
            yield Prose(section["heading"], self.claims_of(section), lists_sources=False)
        if page["steps"]:
            yield Calls("", page["steps"])
        if any(part["uses"] for part in self._parts(page)) and page["kind"] == "overview":
            yield Diagram("Architecture", self._parts(page))
        for section in texts[1:]:
            yield Prose(section["heading"], self.claims_of(section), lists_sources=False)
        yield from (self._table(section) for section in page["sections"] if section not in texts)
        if page["kind"] == "part":
            yield Bullets("Parts", [self._listed(path) for path in page["parts"]])
            if any(part["uses"] for part in self._parts(page)) and not self._shares_parts(page):
                yield Diagram("Dependencies", self._parts(page))
        yield self._links(page)

    def _warnings(self, page: Page) -> Iterator[str]:
        if self.report.engine == "agent" and not page["written_from"]:
            yield "This page is incomplete. The next run of explainer guide writes it."
        entries = (self.support.get(claim.id) for claim in self.prose_of(page))
        if unchecked := sum(not entry or entry["verdict"] == "unchecked" for entry in entries):
            yield f"The support check has not judged {count(unchecked, 'sentence')} on this page."

    def _table(self, section: Section) -> Table:
        headers, names = {
            "definitions": (["Name", "About"], ["name", "about"]),
            "commands": (["To", "Run"], ["kind", "command"]),
        }.get(section["style"], (["Why"], ["why"]))
        table = Table(section["heading"], [*headers, "Source"])
        for claim in self.claims_of(section):
            table.rows.append([*(str(claim.fields.get(n, "")) for n in names), claim.sources[0]])
        return table

    def _parts(self, page: Page) -> list[Part]:
        """For a part's page, returns only its own parts and their neighbours."""
        parts, own = (
            self.sections["guide"]["parts"] if "guide" in self.sections else [],
            page["parts"],
        )
        paths = {part["path"] for part in parts}
        near = []
        for part in parts:
            is_own = part["path"] in own or page["kind"] == "overview"
            uses = {to: n for to, n in part["uses"].items() if to in (paths if is_own else own)}
            near.append((is_own, part | {"uses": uses}))
        used = {to for _, part in near for to in part["uses"]}
        return [part for is_own, part in near if is_own or part["uses"] or part["path"] in used]

    def _shares_parts(self, page: Page) -> bool:
        """Says whether another page has the same parts, so that a diagram would be of neither."""
        others = (p for p in self.sections.get("pages", []) if p["kind"] == "part" and p != page)
        return any({*page["parts"]} <= {*other["parts"]} for other in others)

    def _listed(self, path: str) -> str:
        parts = self.sections["guide"]["parts"] if "guide" in self.sections else []
        files = next((part["files"] for part in parts if part["path"] == path), 1)
        return f"{path} ({count(files, 'file')})" if path.endswith("/") else path

    def _links(self, page: Page) -> Links:
        pages = self.sections.get("pages", [])
        if page["kind"] == "overview":
            return Links("Pages", [(other["title"], other["file"]) for other in pages[1:]])
        following = [*pages[pages.index(page) + 1 :][:1], pages[0]]
        return Links("Read next", [(other["title"], other["file"]) for other in following])
