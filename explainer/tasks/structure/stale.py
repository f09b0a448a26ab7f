"""Finds the paths that a guide names and that do not exist."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import groupby
from urllib.parse import unquote

from explainer.corpus.document import Corpus, Document
from explainer.corpus.ignore import Rules
from explainer.evidence.quotes import Citation
from explainer.index.roles import Role
from explainer.runtime.resources import table
from explainer.tasks.structure.cited import Cited, named, pattern

_LONGEST_LINE = 2000
_LINK = re.compile(r"\]\((?![/#])([^()\s#?:<>{}$@*]{2,200})(?:[#?][^()\s]{0,200})?\)")
_WHOLE_LINK = re.compile(r"\[[^\]]{0,200}\][(\[][^)\]]{0,500}[)\]]")
_CODE_SPAN = re.compile(r"`[^`]{1,200}`")
_MENTION = re.compile(
    r"(?<![\w/.:@~$<>{}*-])(?:\./)?((?:[\w.-]{1,80}/){1,12}[\w.-]{0,80}+)(?![\w/*<{$\[])"
)
_NEW_ITEM = re.compile(r"\s*(?:[-*+|]|\d+\.) ")


def guides(corpus: Corpus, roles: Mapping[str, Role]) -> list[Document]:
    """Lists READMEs and the like, nearest the top first."""
    order = table("structure/stale")["guides"]
    found = [
        (document.path.count("/"), order.index(stem), document.path)
        for document in corpus.documents.values()
        if (stem := document.name.partition(".")[0].lower()) in order
        and document.is_prose
        and (roles[document.path] == "docs" or document.path.startswith(".github/"))
    ]
    return [corpus.documents[path] for *_, path in sorted(found)]


def stale_paths(corpus: Corpus, roles: Mapping[str, Role]) -> Iterator[Cited]:
    paths = _Paths(corpus)
    for guide in guides(corpus, roles):
        first: dict[str, int] = {}
        for passage in _passages(guide):
            missing = [*_dead_links(guide, passage, paths), *_dead_mentions(guide, passage, paths)]
            for number, path in sorted(missing):
                first.setdefault(path, number)
        yield from (Cited(path, Citation.of(guide, number)) for path, number in first.items())


def _passages(guide: Document) -> Iterator[list[tuple[int, str]]]:
    """Yields each paragraph or list that may hold a path, without indented code."""
    regions = (region for region in guide.outline.regions if region.kind == "indented")
    code = {number for region in regions for number in range(region.start, region.end + 1)}
    numbered = enumerate(guide.outline.prose, 1)
    lines = ((n, "" if n in code or len(line) > _LONGEST_LINE else line) for n, line in numbered)
    for _, group in groupby(lines, key=lambda line: bool(line[1].strip())):
        passage = list(group)
        if any("/" in line or "](" in line for _, line in passage):
            yield passage


def _dead_links(
    guide: Document, passage: list[tuple[int, str]], paths: "_Paths"
) -> Iterator[tuple[int, str]]:
    folder = posixpath.dirname(guide.path)
    for number, line in passage:
        for target in map(unquote, _LINK.findall(_CODE_SPAN.sub("code", line))):
            path = posixpath.normpath(posixpath.join(folder, target))
            is_site = re.match(r"www\.|[\w.-]+\.(?:com|org|net|io|dev)(?:/|$)", target)
            # A site's generator resolves a link with no suffix, from a root that only it knows.
            is_page = "." not in posixpath.basename(path) or path.endswith(".html")
            if not (is_site or paths.may_exist(path) or (is_page and folder) or ".html" in path):
                yield number, path


def _dead_mentions(
    guide: Document, passage: list[tuple[int, str]], paths: "_Paths"
) -> Iterator[tuple[int, str]]:
    if posixpath.dirname(guide.path) not in ("", ".github", "docs"):
        return
    rules = table("structure/stale")
    mentions = [
        (place, match[1].rstrip("./"))
        for place, (_, line) in enumerate(passage)
        for match in _MENTION.finditer(_WHOLE_LINK.sub("", line))
        if paths.is_ours(match[1].rstrip("./"), marked=f"`{match[0]}" in line)
    ]
    is_map = not guide.name.lower().startswith("readme")
    is_map |= any(path in paths.known for _, path in mentions)
    for place, path in mentions:
        if paths.may_exist(path) or paths.ends_some_path(path):
            continue
        words = _CODE_SPAN.sub("", _item_around(passage, place))
        excused = pattern(rules["excuses"]).search(words) or re.search(rules["placeholders"], path)
        if not excused and (is_map or pattern(rules["locating"]).search(words)):
            yield passage[place][0], path


def _item_around(passage: list[tuple[int, str]], place: int) -> str:
    """Returns a line with its neighbours, unless those are other items of a list."""
    before, line, after = (
        passage[at][1] if 0 <= at < len(passage) else "" for at in (place - 1, place, place + 1)
    )
    before = "" if _NEW_ITEM.match(line) else re.split(r"[.!?](?: |$)", before)[-1]
    after = "" if _NEW_ITEM.match(after) or line.rstrip().endswith(".") else after
    return f"{before} {line} {after}"


class _Paths:
    """Knows which paths exist, and of which it cannot be told."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._ignore_files: dict[str, Rules] = {}
        self._unseen = tuple(file.path for file in corpus.left_out if file.path.endswith("/"))
        for submodules in named(corpus, ".gitmodules"):
            self._unseen += tuple(f"{p}/" for p in re.findall(r"path = (.+)", submodules.text))
        self.known = {path.rstrip("/") for paths in corpus.folders.values() for path in paths}
        for path in (file.path.rstrip("/") for file in corpus.left_out):
            while path and path not in self.known:
                self.known.add(path)
                path = path.rpartition("/")[0]

    def is_ours(self, path: str, marked: bool) -> bool:
        """Tells a path in this folder from and/or, an import path or a path in another project."""
        top, _, below = path.partition("/")
        is_usual = top in (*table("structure/layout")["containers"], "cmd")
        is_here = top + "/" in self._corpus.folders
        return bool(below) and is_here and (marked or "." in below or is_usual)

    def may_exist(self, path: str) -> bool:
        steps = path.split("/")
        return (
            path in self.known
            or path.startswith(".")
            or f"{path}/".startswith(self._unseen)
            or path in self._stems
            or not set(steps[:-1]).isdisjoint(table("structure/stale")["outputs"])
            or any(self._ignores("/".join([*steps[:n], ""]), path) for n in range(len(steps)))
        )

    def ends_some_path(self, path: str) -> bool:
        """A guide may name a path from any folder, or a definition after its module."""
        return path in self._endings or path.rpartition(".")[0] in self._endings

    def _ignores(self, folder: str, path: str) -> bool:
        if not (file := self._corpus.documents.get(folder + ".gitignore")):
            return False
        if folder not in self._ignore_files:
            self._ignore_files[folder] = Rules(file.lines, file.path)
        return self._ignore_files[folder].covers(path[len(folder) :] + "/any")

    @cached_property
    def _stems(self) -> set[str]:
        """Holds each file without its last suffix: guide/setup.md, config.yml.example."""
        return {path.rpartition(".")[0] for path in self.known if "." in path[1:]}

    @cached_property
    def _endings(self) -> set[str]:
        split = (path.split("/") for path in self.known | self._stems)
        return {"/".join(steps[n:]) for steps in split for n in range(len(steps))}
