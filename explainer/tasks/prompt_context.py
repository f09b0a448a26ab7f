"""Builds a prompt: the folder's text as the model sees it, and then the goal."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from explainer.agent import excerpts, plan
from explainer.agent.excerpts import quoted as quoted
from explainer.agent.job import Reading
from explainer.agent.templates import notice
from explainer.corpus.document import Corpus, Document
from explainer.index.roles import role_of
from explainer.model.settings import Settings
from explainer.runtime.tokens import cautious

if TYPE_CHECKING:
    from explainer.index.search import Passage

_MOST_SURVEY_TOKENS = 16_000
_SURVEY_SHARE = 0.064  # of the budget

Excerpt = tuple[Document, Sequence[int]]


def prompt(
    text: str, goal: str, settings: Settings, language: str = "language_of_documents"
) -> str:
    """Puts the folder's text first, so that the last word is ours and not the folder's."""
    parts = [
        text,
        f"<goal>\n{goal}",
        settings.instruction and notice("instruction", instruction=settings.instruction),
        notice("language", language=settings.language) if settings.language else notice(language),
    ]
    return "\n\n".join(filter(None, parts)) + "\n</goal>"


def survey_tokens(settings: Settings) -> int:
    """Returns how much of a first prompt a survey may take, leaving room to read on."""
    context = (settings.context_tokens - settings.max_output_tokens) // 3
    affordable = int(settings.max_budget_usd * _SURVEY_SHARE / (plan.cost(1, 0, settings) or 1e-9))
    return min(_MOST_SURVEY_TOKENS, context, max(2_000, affordable))


def excerpt(document: Document, lines: Sequence[int], shown: Reading, brief: bool = False) -> str:
    shown.add(document.path, lines)
    return excerpts.written(document, lines, len(lines) >= len(document.lines), brief)


def all_lines(document: Document) -> range:
    return range(1, len(document.lines) + 1)


def section(name: str, lines: Iterable[str]) -> str:
    return "\n".join((f"<{name}>", *lines, f"</{name}>"))


def fitted(pieces: Iterable[str], tokens: int) -> list[str]:
    """Returns the leading pieces that fit in `tokens`."""
    kept = []
    for piece in pieces:
        if (tokens := tokens - cautious(piece) - 1) < 0:
            break
        kept.append(piece)
    return kept


def listing(corpus: Corpus, tokens: int) -> str:
    """Lists every file with its length or, where that is too long, the folders."""
    documents = corpus.documents.values()
    lines = fitted((f"{quoted(d.path)} {len(d.lines)} lines" for d in documents), tokens)
    if len(lines) < len(documents):
        folders = Counter(
            d.path.rpartition("/")[0] + "/" for d in documents if role_of(d) != "data"
        )
        shallow_first = sorted(folders, key=lambda folder: (folder.count("/"), folder))
        lines = sorted(fitted((f"{quoted(f)} {folders[f]} files" for f in shallow_first), tokens))
        lines.append(f"({len(documents)} files in all; Glob lists them)")
    return section("files", lines)


def fitted_excerpts(
    wanted: Iterable[Excerpt], tokens: int, shown: Reading, patience: int = 3
) -> list[str]:
    """Returns as many as fit in `tokens`, merged by file. Up to `patience` misfits are skipped."""
    kept: dict[str, tuple[Document, set[int]]] = {}
    misses = 0
    for document, lines in wanted:
        known = kept[document.path][1] if document.path in kept else set()
        new = [line for line in lines if line not in known]
        size = cautious(excerpt(document, new, Reading()))
        if new and size <= tokens:
            tokens -= size
            kept[document.path] = document, known.union(new)
        elif new and (misses := misses + 1) == patience:
            break
    return [excerpt(document, sorted(lines), shown) for document, lines in kept.values()]


def whole(corpus: Corpus, tokens: int, shown: Reading) -> str:
    """Returns all of a small folder, which saves the turns to read it; else nothing."""
    documents = corpus.documents.values()
    if sum(len(document.text) for document in documents) > 3 * tokens:
        return ""
    seen = Reading()
    text = "\n".join(excerpt(document, all_lines(document), seen) for document in documents)
    if cautious(text) > tokens:
        return ""
    shown.update(seen)
    return f"{text}\n{notice('whole_folder')}"


def starting_point(
    corpus: Corpus, passages: Iterable["Passage"], tokens: int, shown: Reading
) -> str:
    """Returns a small folder whole, or a larger one's layout and best passages."""
    best = ((corpus.documents[p.path], range(p.start, p.end + 1)) for p in passages)
    return whole(corpus, tokens, shown) or "\n".join(
        [listing(corpus, tokens // 10), *fitted_excerpts(best, tokens * 2 // 3, shown)]
    )
