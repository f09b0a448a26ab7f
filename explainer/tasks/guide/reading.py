"""Ranks the lines of code that each kind of page starts from."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from explainer.agent.job import Reading
from explainer.corpus.document import Corpus, Document
from explainer.index import search
from explainer.index.references import Definition
from explainer.index.symbols import CLASS_KINDS, symbols
from explainer.runtime.tokens import cautious
from explainer.tasks.guide.outline import Topic
from explainer.tasks.guide.survey import Survey
from explainer.tasks.prompt_context import Excerpt, all_lines, excerpt
from explainer.tasks.structure import descriptions
from explainer.tasks.structure.ranking import definitions

_README_LINES, _HEAD_LINES, _LONGEST_BODY = 120, 6, 120
_COMMENT_WORTH = 4  # lines of code; what its author explained is likely to matter
_MOST_FILES = 60
_SMALL_FILE = 4_000  # characters; such a file often holds the defaults and limits


def excerpts(survey: Survey, topic: Topic, tokens: int) -> Iterator[Excerpt]:
    """Yields the most telling lines first, so that the prompt can be cut anywhere."""
    corpus = survey.inquiry.corpus
    files = survey.files_of(topic) if topic.kind in ("part", "walkthrough") else []
    files = files or [corpus.documents[path] for path in survey.structure.ranked_files]
    if topic.kind in ("overview", "vocabulary"):
        yield from readme_of(survey)
    if topic.kind in ("overview", "walkthrough"):
        for at in (entry.citations[0] for entry in survey.structure.entries[:2]):
            document = corpus.documents[at.path]
            yield document, all_lines(document)[(at.line or 1) - 1 :][:60]
    if tokens_of(files, tokens) <= tokens:
        yield from ((document, all_lines(document)) for document in files)
    if topic.kind in ("part", "walkthrough"):
        own = Corpus(corpus.root, {document.path: document for document in files})
        for passage in search.rank(own, topic.title, survey.inquiry.context)[:8]:
            yield corpus.documents[passage.path], range(passage.start, passage.end + 1)
    if topic.kind == "part":
        yield from _tests(survey, files)
        yield from _small_imports(survey, files)
    layers = [_layers(survey, document) for document in files[:_MOST_FILES]]
    for depth in range(3 if topic.kind != "vocabulary" else 1):
        # Each file gives a few pieces in turn, and the more telling files give more.
        ranked = [
            ((1 + at) * (3 + rank), document, lines)
            for rank, (document, layer) in enumerate(zip(files, layers, strict=False))
            for at, lines in enumerate(layer[depth])
        ]
        ranked.sort(key=lambda piece: piece[0])
        heads = ranked[: tokens // 400] if depth == 0 and topic.kind != "vocabulary" else ranked
        yield from ((document, lines) for _, document, lines in heads)


def tokens_of(files: Sequence[Document], most: int) -> float:
    """Returns what the files take in a prompt, whole, or infinity if that is far over `most`."""
    if sum(len(document.text) for document in files) > 3 * most:
        return math.inf
    return sum(cautious(excerpt(d, all_lines(d), Reading())) for d in files)


def _small_imports(survey: Survey, files: Sequence[Document]) -> Iterator[Excerpt]:
    project, own = survey.structure.project, {document.path for document in files}
    used = Counter(e.target for e in project.edges if e.source in own and e.target not in own)
    found = (project.corpus.documents.get(path) for path, _ in used.most_common())
    small = (d for d in found if d and len(d.text) < _SMALL_FILE)
    yield from ((document, all_lines(document)) for document in islice(small, 2))


def _layers(survey: Survey, document: Document) -> list[list[Sequence[int]]]:
    """Returns a file's main heads with their comments, its longest bodies, and all else."""
    top = {(symbol.line, symbol.name) for symbol in definitions(document)}
    found = [d for d in survey.index.defined_in(document) if (d.symbol.line, d.symbol.name) in top]
    found.sort(key=lambda d: d.symbol.line - d.symbol.end - _comment_lines(d) * _COMMENT_WORTH)
    heads: list[Sequence[int]] = []
    bodies: list[Sequence[int]] = []
    if (says := descriptions.of_file(document)) and says.citation.line:
        heads.append(all_lines(document)[says.citation.line - 1 :][: 3 * _HEAD_LINES])
    for definition in found:
        symbol, doc = definition.symbol, definition.doc
        comment = range(doc.start, doc.end + 1) if doc else range(0)
        if symbol.kind in CLASS_KINDS or (symbol.top_level and symbol.kind == "function"):
            heads.append([symbol.line, *comment[: 2 * _HEAD_LINES]])
        if symbol.kind in ("function", "method"):
            body = (
                n for n in range(symbol.line, symbol.end + 1) if n not in comment[_HEAD_LINES:-1]
            )
            bodies.append([*comment[:_HEAD_LINES], *body][:_LONGEST_BODY])
    lines = all_lines(document)
    return [heads, bodies, [lines[at : at + 60] for at in range(0, len(lines), 60)]]


def _comment_lines(definition: Definition) -> int:
    doc = definition.doc
    return min(doc.end - doc.start + 1, 2 * _HEAD_LINES) if doc else 0


def _tests(survey: Survey, files: Sequence[Document]) -> Iterator[Excerpt]:
    """Yields the first cases of each test file that imports one of `files` and bears its name."""
    project, found = survey.structure.project, dict[str, None]()
    for document in files:
        stem = document.name.partition(".")[0].lower()
        importers = project.importers.get(document.path, [])
        named = (path for path in importers if stem in path.rpartition("/")[2].lower())
        found |= dict.fromkeys(path for path in named if project.roles[path] == "tests")
    for test in (project.corpus.documents[path] for path in list(found)[:4]):
        cases = [
            s
            for s in symbols(test)
            if s.kind in ("function", "method") and "test" in s.name.lower()
        ]
        yield test, [n for case in cases[:3] for n in range(case.line, case.end + 1)[:8]]


def readme_of(survey: Survey) -> Iterator[Excerpt]:
    for readme in descriptions.readmes(survey.inquiry.corpus, "")[:1]:
        yield readme, [n for n, x in enumerate(readme.lines[:_README_LINES], 1) if "![" not in x]
