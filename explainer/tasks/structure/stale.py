"""Finds the paths that a guide names and that do not exist."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

from explainer.corpus.document import Corpus, Document
from explainer.evidence.quotes import Citation
from explainer.index.roles import Role
from explainer.runtime.resources import table
from explainer.tasks.structure.cited import Cited

_LINK = re.compile(r"\]\((?![/#])([^()\s#?:]{2,200})(?:[#?][^()\s]{0,200})?\)")
_MENTION = re.compile(
    r"(?<![\w/.:@~$<>{}*-])(?:\./)?((?:[\w.-]{1,80}/){1,12}[\w.-]{0,80})(?![\w/*<{$])"
)
_NOT_YET_OR_NO_MORE = re.compile(
    r"\b(?:e\.g|example|such as|create|generat|output|will be|your|new|removed|used to|formerly)",
    re.I,
)


def guides(corpus: Corpus, roles: Mapping[str, Role]) -> list[Document]:
    """Lists READMEs and the like, nearest the top first."""
    order = table("structure")["guides"]
    found = [
        (document.path.count("/"), order.index(stem), document.path)
        for document in corpus.documents.values()
        if (stem := document.name.partition(".")[0].lower()) in order
        and (roles[document.path] == "docs" or document.path.startswith(".github/"))
    ]
    return [corpus.documents[path] for *_, path in sorted(found)]


def stale_paths(corpus: Corpus, roles: Mapping[str, Role]) -> Iterator[Cited]:
    unseen = tuple(file.path for file in corpus.left_out if file.path.endswith("/"))
    endings: set[str] = set()  # a guide may name a path from any folder
    known = {path.rstrip("/") for paths in corpus.folders.values() for path in paths}
    for path in (file.path.rstrip("/") for file in corpus.left_out):
        while path and path not in known:
            known.add(path)
            path = path.rpartition("/")[0]
    usual = {*table("structure")["containers"], "cmd"}

    def exists(path: str, anywhere: bool) -> bool:
        if path in known or f"{path}/".startswith(unseen) or path.startswith("."):
            return True
        if not endings:
            for steps in (known_path.split("/") for known_path in known):
                tails = ["/".join(steps[n:]) for n in range(len(steps))]
                endings.update(tails, (tail.rpartition(".")[0] for tail in tails))
        return anywhere and (path in endings or path.rpartition(".")[0] in known)

    for guide in guides(corpus, roles):
        folder = posixpath.dirname(guide.path)
        for number, line in enumerate(guide.outline.prose, 1):
            if len(line) > 2000 or ("/" not in line and "](" not in line):
                continue
            links = (
                posixpath.normpath(posixpath.join(folder, unquote(t))) for t in _LINK.findall(line)
            )
            missing = [
                path for path in links if not exists(path, False) and not path.endswith(".html")
            ]
            if folder in ("", ".github", "docs") and not _NOT_YET_OR_NO_MORE.search(line):
                for match in _MENTION.finditer(
                    re.sub(r"\[[^\]]{0,200}\]\([^)]{0,500}\)", "", line)
                ):
                    path = match[1].rstrip("./")
                    top, _, below = path.partition("/")
                    marked = f"`{match[0]}" in line or "." in below
                    ours = (top in usual and (marked or top in known)) or (
                        top + "/" in corpus.folders and marked
                    )
                    missing += [path] if below and ours and not exists(path, True) else []
            for path in dict.fromkeys(missing):
                yield Cited(path, Citation.of(guide, number))
