"""Shortlists files by a rough count, then scores their passages."""

from collections import Counter
from dataclasses import dataclass

from explainer.corpus.document import Corpus, Document
from explainer.index.search import bm25
from explainer.index.search.background import is_background, kinds_asked_about
from explainer.index.search.focus import focus
from explainer.index.search.passage import Passage
from explainer.index.search.query import Query
from explainer.index.search.scan import Scanner
from explainer.index.search.sections import Section, sections
from explainer.index.search.weights import Weights
from explainer.runtime import workers
from explainer.runtime.context import RunContext

_DOING = "Searching"
_DEFAULT = Weights()
_SHORTLIST = 20  # files; parsing them is the costly step
_CHARACTERS_PER_UNIT = 24  # BM25 needs lengths only in proportion, and coarse ones are cheaper
_TITLE_LENGTH = 8  # words
_ENOUGH_TERMS = 4  # so many in one passage are no accident, however long the question
_ENOUGH_SHARE = 0.4  # of the question, where rare words count for more


@dataclass(frozen=True)
class _File:
    document: Document
    in_path: Counter[int]
    score: float
    share: float
    """Scales a score down for tests and generated files."""


@dataclass(frozen=True)
class _Candidate:
    file: _File
    section: Section
    in_text: Counter[int]
    in_title: Counter[int]
    length: int
    opens_named_file: bool
    """It stands for a file that may match by its path alone."""


def rank(
    corpus: Corpus, question: str, context: RunContext, limit: int = 30, weights: Weights = _DEFAULT
) -> list[Passage]:
    """The best passages first, or none if the question's words are met only in passing."""
    query = Query(question)
    if not query.terms:
        return []
    documents = [corpus.documents[path] for path in sorted(corpus.documents)]
    scanner = Scanner(query.terms)
    counts = list(workers.each(scanner.count, documents, context, _DOING))
    in_paths = [query.count_in_name(document.path) for document in documents]
    rarity = bm25.rarities(counts, len(query.terms))
    files = _shortlist(documents, counts, in_paths, query, weights, context)
    candidates = _candidates(files, query, context)
    if not any(_is_about(candidate, rarity) for candidate in candidates):
        return []
    passages = []
    for score, candidate in _spread(_scored(candidates, weights), weights.repeat)[:limit]:
        document, section = candidate.file.document, candidate.section
        lines = focus(document.lines, section, query, rarity)
        passages.append(
            Passage(document.path, section.start, section.end, lines, section.title, score)
        )
    return passages


def _shortlist(
    documents: list[Document],
    counts: list[Counter[int]],
    in_paths: list[Counter[int]],
    query: Query,
    weights: Weights,
    context: RunContext,
) -> list[_File]:
    by_text = bm25.scores(counts, [_length(document.text) for document in documents])
    by_path = bm25.scores(in_paths, [document.path.count("/") + 2 for document in documents])
    asked = kinds_asked_about(query)
    found: list[tuple[float, _File]] = []
    for document, in_path, text, path in zip(documents, in_paths, by_text, by_path, strict=True):
        if text or path:
            context.tick(_DOING, len(found), len(documents))
            share = weights.background if is_background(document, query, asked) else 1.0
            file = _File(document, in_path, weights.file * text + weights.path * path, share)
            found.append(((text + weights.path * path) * share, file))
    return [file for _, file in sorted(found, key=lambda pair: -pair[0])[:_SHORTLIST]]


def _candidates(files: list[_File], query: Query, context: RunContext) -> list[_Candidate]:
    found = []
    for done, file in enumerate(files):
        for number, section in enumerate(sections(file.document)):
            context.tick(_DOING, done, len(files))
            text = "\n".join(file.document.lines[section.start - 1 : section.end])
            in_title = query.count_in_name(section.title or "")
            opens = number == 0 and bool(file.in_path)
            found.append(
                _Candidate(file, section, query.count(text), in_title, _length(text), opens)
            )
    return found


def _is_about(candidate: _Candidate, rarity: list[float]) -> bool:
    """Whether the passage has enough of the question for the match to be no accident."""
    in_names = {*candidate.in_title, *candidate.file.in_path}
    terms = {*candidate.in_text, *in_names}
    return (
        len(terms) >= _ENOUGH_TERMS
        or sum(rarity[term] for term in terms) >= _ENOUGH_SHARE * sum(rarity)
        # A project's own subjects are common words in it, but it names things after them.
        or (bool(in_names) and 2 * len(terms) >= len(rarity))
    )


def _scored(candidates: list[_Candidate], weights: Weights) -> list[tuple[float, _Candidate]]:
    by_text = bm25.scores([c.in_text for c in candidates], [c.length for c in candidates])
    # A qualified name is no weaker a match for being long, so all titles count as equally long.
    by_title = bm25.scores([c.in_title for c in candidates], [_TITLE_LENGTH] * len(candidates))
    return [
        (c.file.share * (c.file.score + weights.passage * text + weights.title * title), c)
        for c, text, title in zip(candidates, by_text, by_title, strict=True)
        if text or title or c.opens_named_file
    ]


def _spread(
    scored: list[tuple[float, _Candidate]], repeat: float
) -> list[tuple[float, _Candidate]]:
    """Best first, after each passage has paid for the better ones in its file."""
    better: Counter[str] = Counter()
    spread = []
    for score, candidate in sorted(scored, key=lambda pair: -pair[0]):
        path = candidate.file.document.path
        spread.append((score * repeat ** better[path], candidate))
        better[path] += 1
    return sorted(spread, key=lambda pair: -pair[0])


def _length(text: str) -> int:
    return len(text) // _CHARACTERS_PER_UNIT + 1
