"""Decides which pages a guide has. Whatever a model says, every source part is on some page."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from os.path import basename
from typing import Any

from explainer.render.text import some
from explainer.tasks.guide.sections import Kind, Page
from explainer.tasks.structure.survey import Part

_MOST_PART_PAGES, _MOST_WALKTHROUGHS = 10, 3
_OWN_PAGE = 0.04  # a part with less than this share of the code joins another's page
_MOST_TITLE = 80


@dataclass(frozen=True)
class Topic:
    kind: Kind
    title: str
    parts: tuple[str, ...] = ()
    file: str = ""
    sources: tuple[str, ...] = ()
    """The files that it covers. Pages that share a part divide its files between them."""


@dataclass(frozen=True)
class Codebase:
    name: str
    parts: Mapping[str, Part]
    """The parts that need a page, by path."""
    sizes: Mapping[str, int]

    def proposal(self) -> list[Topic]:
        """Gives the larger parts a page each, the largest first."""
        ranked, total = sorted(self.parts, key=lambda p: -self.sizes[p]), sum(self.sizes.values())
        own = [path for path in ranked if self.sizes[path] >= _OWN_PAGE * total] or ranked
        topics = [Topic("part", self._name(path), (path,)) for path in own[:_MOST_PART_PAGES]]
        overview, *topics = self.completed([Topic("overview", self.name), *topics])
        names = ([self._name(path) for path in ranked if path in t.parts] for t in topics)
        return [
            overview,
            *(replace(t, title=some(n, 3)) for t, n in zip(topics, names, strict=True)),
        ]

    def regrouped(self, rows: Iterable[Mapping[str, Any]]) -> list[Topic]:
        """Takes a model's pages. With none that is usable, the proposal stands."""
        by_name = {path.rstrip("/"): path for path in self.parts}
        topics = [
            Topic(
                row["kind"] or "part",
                " ".join(row["title"].split())[:_MOST_TITLE],
                tuple(by_name[p.rstrip("/")] for p in row["parts"] if p.rstrip("/") in by_name),
                sources=tuple(row["files"]),
            )
            for row in rows
            if row["title"]
        ]

        def of_kind(kind: Kind, most: int, *otherwise: Topic) -> list[Topic]:
            found = [t for t in topics if t.kind == kind and (t.parts or kind != "part")]
            return found[:most] or list(otherwise)

        proposed = (replace(topic, file="") for topic in self.proposal()[1:])
        return self.completed(
            [
                *of_kind("overview", 1, Topic("overview", self.name)),
                *of_kind("part", _MOST_PART_PAGES + 2, *proposed),
                *of_kind("walkthrough", _MOST_WALKTHROUGHS, Topic("walkthrough", "From the start")),
                *of_kind("vocabulary", 1, Topic("vocabulary", "Vocabulary")),
            ]
        )

    def continued(self, pages: Sequence[Page]) -> list[Topic]:
        """Keeps an earlier guide's pages, for the parts as they are today."""
        topics = []
        for page in pages:
            # A folder may be divided into other parts today, so a part's page follows its files.
            files, parts = set(page["sources"]), self.parts.items()
            own = (p for p, part in parts if p in page["parts"] or not files.isdisjoint(part.files))
            sources = tuple(page["sources"])
            topics.append(Topic(page["kind"], page["title"], tuple(own), page["file"], sources))
        kept = self.completed([topic for topic in topics if topic.parts or topic.kind != "part"])
        return [topic for topic in kept if topic.sources or topic.kind != "part"]

    def completed(self, topics: list[Topic]) -> list[Topic]:
        """Places each part that is on no page, and gives each page its file."""
        total = sum(self.sizes.values())
        for path in sorted(self.parts, key=lambda path: -self.sizes[path]):
            homes = [at for at, topic in enumerate(topics) if topic.kind == "part"]
            if any(path in topics[at].parts for at in homes):
                continue
            is_large = self.sizes[path] >= _OWN_PAGE * total and len(homes) < _MOST_PART_PAGES
            if is_large or not homes:
                topics.insert(max(homes, default=0) + 1, Topic("part", self._name(path), (path,)))
            else:
                at = max(homes, key=lambda at: self._nearness(path, topics[at].parts))
                topics[at] = replace(topics[at], parts=(*topics[at].parts, path))
        topics = self._with_sources(topics)
        taken = Counter(topic.file.lower() for topic in topics) + Counter(["readme.md"])
        return [topic if topic.file else _with_file(topic, taken) for topic in topics]

    def _with_sources(self, topics: list[Topic]) -> list[Topic]:
        """A file goes to the page that asked for it, else to the one with the likest file name."""
        given: dict[int, list[str]] = {at: [] for at in range(len(topics))}
        wanted = [set(topic.sources) for topic in topics]
        for path, part in self.parts.items():
            homes = [at for at, t in enumerate(topics) if t.kind == "part" and path in t.parts]
            for file in part.files:
                name = file.rpartition("/")[2]
                asked = [at for at in homes if file in wanted[at] or name in wanted[at]]
                if not asked and len(homes) > 1 and any(topics[at].sources for at in homes):
                    asked = [max(homes, key=lambda at: _likeness(name, topics[at].sources))]
                for at in asked or homes:
                    given[at].append(file)
        return [
            replace(topic, parts=tuple(sorted(set(topic.parts))), sources=tuple(sorted(given[at])))
            for at, topic in enumerate(topics)
        ]

    def _nearness(self, path: str, others: Sequence[str]) -> tuple[int, int]:
        pairs = [(a, b) for other in others for a, b in ((path, other), (other, path))]
        imports = sum(use.statements for a, b in pairs if (use := self.parts[a].uses.get(b)))
        folders = max(len(set(_folders(path)) & set(_folders(other))) for other in others)
        return folders, imports

    def _name(self, path: str) -> str:
        return self.name if path == "./" else self.parts[path].name


def _likeness(name: str, files: Sequence[str]) -> int:
    """Counts the leading characters that a name shares with the likest of the files' names."""
    pairs = (zip(name, basename(file), strict=False) for file in files)
    return max((len(list(takewhile(lambda two: two[0] == two[1], p))) for p in pairs), default=0)


def _folders(path: str) -> list[str]:
    return [path[: at + 1] for at, sign in enumerate(path) if sign == "/"]


def _with_file(topic: Topic, taken: Counter[str]) -> Topic:
    if topic.kind == "overview":
        return replace(topic, file="README.md")
    stem = "-".join(re.findall(r"[^\W_]+", topic.title.lower()))[:50].strip("-") or topic.kind
    file = f"{stem}.md"
    while taken[file]:
        taken[f"{stem}.md"] += 1
        file = f"{stem}-{taken[f'{stem}.md']}.md"
    taken[file] += 1
    return replace(topic, file=file)
