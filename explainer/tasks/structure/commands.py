"""How to build and test it, from Makefiles, manifests and CI."""

import re
from collections.abc import Iterator
from typing import Literal

from explainer.corpus.document import Corpus
from explainer.runtime.resources import table
from explainer.tasks.structure.cited import Cited, cite, named

_MOST = 2
_CI_COMMAND = r"^[ \t]*+(?:- )?(?:(?:run|script|command): )?((?:{})(?: [^\n#]{{0,100}}?)?)[ \t]*+$"


def commands(corpus: Corpus, kind: Literal["build", "test"]) -> list[Cited]:
    """One for each tool. Where the top has no manifest, those of the folders just below it."""
    by_tool: dict[str, Cited] = {}
    for command in _found(corpus, kind, ""):
        by_tool.setdefault(command.text.split()[0], command)
    if by_tool:
        return list(by_tool.values())[:_MOST]
    folders = (path for path in corpus.folders.get("", ()) if path.endswith("/"))
    firsts = ((folder, next(_found(corpus, kind, folder), None)) for folder in folders)
    return [Cited(f"{c.text} (in {folder})", c.citation) for folder, c in firsts if c][:_MOST]


def _found(corpus: Corpus, kind: str, folder: str) -> Iterator[Cited]:
    rules = table("structure")
    locked = (
        tool for name, tool in rules["lockfiles"].items() if folder + name in corpus.documents
    )
    npm = next(locked, "npm")
    declared = False
    for rule in rules[kind]:
        if "file" in rule:
            for document in named(corpus, rule["file"], folder):
                if match := re.search(rule["line"], document.text, re.MULTILINE):
                    declared = True
                    yield Cited(
                        match.expand(rule["run"]).replace("{npm}", npm), cite(document, match)
                    )
        elif not (folder or declared):
            pattern = re.compile(_CI_COMMAND.format(rule["ci"]), re.MULTILINE)
            workflows = (d for files in rules["ci_files"] for d in named(corpus, files))
            found = [
                (match, document)
                for document in workflows
                for match in pattern.finditer(document.text)
                if not re.search(r"\$|\\$|skipTests", match[1])  # it would not run as it stands
            ]
            if found:
                match, document = min(found, key=lambda command: len(command[0][1]))
                yield Cited(match[1], cite(document, match))
