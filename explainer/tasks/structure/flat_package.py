"""Links the files of a Go package that is most of its project, so that it can be shown by file.

A Go import names a whole package, and the files of one package use each other with no import.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from explainer.corpus.document import Corpus, Document
from explainer.index.graph import Edge
from explainer.index.roles import role_of
from explainer.tasks.structure.cited import folder_of, line_at
from explainer.tasks.structure.project import weight

_DEFINED = re.compile(r"^(?:type|func) (?!main\b|init\b)(\w+)", re.MULTILINE)
# Comments and strings are matched only to be passed over. So are the names of members: after a dot
# or a receiver, before a colon, and first on a line that declares a field, a method or a variable.
_USED = re.compile(
    r"""//.*|/\*[\s\S]*?(?:\*/|\Z)|`[^`]*`?|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?"""
    r"|\.\w+|^func \([^()\n]*\) \w+|\w++:|^\t+\w++(?= |\([^()\n]*\) [\w(*\[])|(\w+)",
    re.MULTILINE,
)
_VARIABLE = re.compile(r"\b(\w++)(?=(?:, \w++){0,5} := | [\w*\[][\w.*\[\]]{0,60}[,)])")
_MEMBER = re.compile(r"\.([A-Z]\w*)")


def linked(corpus: Corpus, edges: Sequence[Edge]) -> Sequence[Edge]:
    """Adds the uses within such a package, and narrows each import of it to the files used."""
    files = _dominant_package(corpus)
    if len(files) < 2:
        return edges
    definers = defaultdict(set)
    for document in files:
        for name in _DEFINED.findall(document.text):
            definers[name].add(document.path)
    # A name in several files belongs to whichever of them a build tag selects.
    homes = {name: min(paths) for name, paths in definers.items() if len(paths) == 1}
    members, found = {document.path for document in files}, list[Edge]()
    imports: dict[str, list[Edge]] = defaultdict(list)
    for edge in edges:
        (imports[edge.source] if edge.target in members else found).append(edge)
    for source, own in imports.items():
        used = set(map(homes.get, _MEMBER.findall(corpus.documents[source].text)))
        kept = [edge for edge in own if edge.target in used] or own
        found += (replace(edge, weight=1 / len(kept)) for edge in kept)
    return found + [edge for document in files for edge in _uses(document, homes)]


def _dominant_package(corpus: Corpus) -> list[Document]:
    """Lists the files of the top package or of a program, if they are most of the source."""
    sources = [d for d in corpus.documents.values() if role_of(d) == "source"]
    weights = Counter[str]()
    for document in sources:
        weights[folder_of(document.path)] += weight(document) * (document.suffix == ".go")
    total = sum(map(weight, sources))
    folders = [folder for folder, size in weights.items() if 2 * size > total]
    files = [d for d in sources if d.suffix == ".go" and folder_of(d.path) in folders]
    is_main = any("/" not in d.path or "\nfunc main()" in d.text for d in files)
    return files if is_main else []


def _uses(document: Document, homes: dict[str, str]) -> list[Edge]:
    first: dict[str, int] = {}
    variables = set(_VARIABLE.findall(document.text))  # each hides a definition of its name
    for match in _USED.finditer(document.text):
        if match[1] in homes and match[1] not in variables:
            first.setdefault(homes[match[1]], match.start())
    return [
        Edge(document.path, home, line_at(document, at), implicit=True)
        for home, at in first.items()
        if home != document.path
    ]
