"""The server's tools. Each docstring is what the calling agent reads."""

import json
import re
import threading
from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import Annotated, Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from explainer import pipeline
from explainer.corpus.document import Corpus, Document
from explainer.errors import ExplainerError
from explainer.evidence.quotes import Citation, Verifier, make_claim
from explainer.evidence.surroundings import with_whole_sentences
from explainer.mcp import ahead
from explainer.model.request import Request
from explainer.model.settings import Settings
from explainer.render import terminal
from explainer.render.text import inert, some
from explainer.runtime.cancellation import Cancellation
from explainer.runtime.context import RunContext
from explainer.tasks import registry
from explainer.tasks.about import About
from explainer.tasks.ask.task import ranked
from explainer.tasks.decisions import Decisions, period
from explainer.tasks.decisions.support import RULES, dated_faults
from explainer.tasks.structure import Structure
from explainer.tasks.terms import Terms
from explainer.workspace import Workspace

_PAGE_CHARACTERS, _PAGE_PASSAGES = 12_000, 8
_LONGEST_LINE, _WIDTH = 2_000, 160
_MOST_CLAIMS = 200

Positive = Annotated[int, Field(ge=1)]


class Quote(TypedDict):
    path: str
    quote: str
    line: NotRequired[int]


class Said(TypedDict):
    text: str
    sources: list[Quote]
    outcome: NotRequired[str]
    vote: NotRequired[str]
    owner: NotRequired[str]


class Tools:
    def __init__(self, workspace: Workspace, settings: Settings, stop: threading.Event) -> None:
        self._workspace, self._settings, self._stop = workspace, settings, stop
        self._last: tuple[Request, list[list[str]]] | None = None
        """The latest report's pages, so that turning one does not work it out again."""
        self._ahead: Iterator[bool] = iter(())
        self._corpus: Corpus | None = None

    def read_ahead(self) -> bool:
        """Does one short step of what later calls will need. Returns False if none is left."""
        if self._corpus is None:
            self._fresh()
        return next(self._ahead, False)

    def structure(self, depth: Positive | None = None, page: Positive = 1) -> str:
        """Show how the folder is organised: its parts, entry points, commands and routes."""
        return self._report(Structure(depth=depth), page)

    def about(self, target: str, page: Positive = 1) -> str:
        """Show where a symbol is defined and used, or what a file defines and what depends on it.

        `target` is NAME, Class.method, FILE or FILE:LINE.
        """
        return self._report(About(target), page)

    def terms(self, terms: Sequence[str] = (), page: Positive = 1) -> str:
        """Show how terms are defined and used or, with none, find words with mixed spellings."""
        return self._report(Terms(list(terms)), page)

    def decisions(
        self,
        since: str | None = None,
        until: str | None = None,
        outcomes: Sequence[str] = (),
        page: Positive = 1,
    ) -> str:
        """List the decisions and actions that rules find in meeting notes, newest first.

        `since` and `until` take 2026, 2026-03 or 2026-03-04. `outcomes` takes adopted, rejected,
        deferred, unresolved and unclear. Implied decisions are missed.
        """
        request = Decisions(
            since=period(since, "`since`")[0] if since else None,
            until=period(until, "`until`")[1] if until else None,
            outcomes=list(outcomes),
            newest_first=True,
        )
        return self._report(request, page)

    def search(self, question: str, page: Positive = 1) -> str:
        """Find the passages that best match a question's words, best first, with their lines."""
        if not question.strip():
            raise ExplainerError("`question` is empty. Give the words to look for.")
        corpus, context = self._fresh()
        passages, days = ranked(corpus, question, context)
        found = []
        for passage in passages:
            document, (start, end) = corpus.documents[passage.path], passage.focus
            labels = filter(None, [passage.title, document.locator(start), days.get(passage)])
            head = " · ".join([f"{passage.path}:{start}-{end}", *labels])
            found.append("\n".join([head, *_numbered(document, start, end, 300), ""]))
        pages = [found[at : at + _PAGE_PASSAGES] for at in range(0, len(found), _PAGE_PASSAGES)]
        return _page(pages or [["No passage matches these words. Try others."]], page)

    def read(
        self, path: str, start: Positive = 1, end: Positive | None = None, page: Positive = 1
    ) -> str:
        """Return a file's numbered lines, with secrets masked. Documents come as text."""
        document = _document(self._fresh()[0], path)
        total = len(document.lines)
        if start > min(max(total, 1), end or start):
            raise ExplainerError(f"{document.path} has lines 1 to {total}. Give a range in those.")
        lines = _numbered(document, start, min(end or total, total), None)
        head = "; ".join(filter(None, [f"{document.path}: {total} lines", document.remark]))
        return f"{inert(head)}\n{_page(_pages(lines), page)}"

    def verify(self, claims: list[Said]) -> str:
        """Check claims against the files: where each quote stands, and what the support rules say.

        The rules flag a number, date or identifier that the sources lack, and a quote that is
        struck out, commented out or cut from a negation. They never prove a claim: at best it is
        `unchecked`. Give `line` where a quote occurs twice.
        """
        if not 0 < len(claims) <= _MOST_CLAIMS:
            raise ExplainerError(f"Give from 1 to {_MOST_CLAIMS} claims in one call.")
        corpus = self._fresh()[0]
        return json.dumps(
            {"claims": [_verified(said, corpus) for said in claims]}, ensure_ascii=False
        )

    def _fresh(self) -> tuple[Corpus, RunContext]:
        context = RunContext(Cancellation(self._settings.timeout, self._stop))
        if self._workspace.refresh(context):
            self._last = None
        corpus = self._workspace.corpus(context)
        if corpus is not self._corpus:
            self._corpus = corpus
            unhurried = RunContext(Cancellation(inf, self._stop))
            self._ahead = ahead.read_ahead(corpus, unhurried)
        ahead.forget_excess(corpus)
        return corpus, context

    def _report(self, request: Request, page: int) -> str:
        context = self._fresh()[1]
        if self._last and self._last[0] == request:
            return _page(self._last[1], page)
        report = pipeline.explain(self._workspace, request, self._settings, context)
        text = terminal.render(registry.view(report), width=_WIDTH)
        pages = _pages(text.rpartition("\n\n")[0].split("\n"))  # less the cost
        self._last = (request, pages) if report.status == "complete" else None
        return _page(pages, page)


def _document(corpus: Corpus, path: str) -> Document:
    if document := corpus.find(path.removeprefix(f"{corpus.root}/")):
        return document
    for file in corpus.left_out:
        if path == file.path or (file.path.endswith("/") and path.startswith(file.path)):
            raise ExplainerError(f"{path} is not read ({file.reason}). Name another file.")
    alike = corpus.folders.get(path.rstrip("/") + "/") or [
        known for known in corpus.documents if known.endswith("/" + path.rpartition("/")[2])
    ]
    remedy = (
        f"Try {some(alike, 10)}." if alike else "Give a path inside it, as `search` shows them."
    )
    raise ExplainerError(f"{path} is not a file of the folder. {remedy}")


def _citation(source: Quote, corpus: Corpus) -> Citation:
    """Also takes a path as an editor gives it, and a place as the other tools print it."""
    path, line = source["path"].removeprefix(f"{corpus.root}/"), source.get("line")
    if not corpus.find(path) and (place := re.fullmatch(r"(.+):(\d{1,9})(?:-\d+)?", path)):
        path, line = place[1], line or int(place[2])
    return Citation(path, source["quote"], line)


def _verified(said: Said, corpus: Corpus) -> dict[str, Any]:
    citations = [_citation(source, corpus) for source in said["sources"]]
    sources, problems = Verifier(corpus).check(citations)
    result = {"text": said["text"], "sources": [], "problems": problems}
    if not sources:
        return result | {"verdict": "unsupported", "by": "rule", "missing": []}
    fields = {name: value for name in ("outcome", "vote", "owner") if (value := said.get(name))}
    claim = with_whole_sentences(make_claim(said["text"], "stated", sources, fields), corpus)
    faults = RULES.faults(claim, corpus) if fields else dated_faults(claim, corpus)
    return result | {
        "sources": [
            {"path": s.path, "start": s.start, "end": s.end, "lines": s.lines}
            for s in claim.sources
        ],
        "problems": [*problems, *(fault.reason for fault in faults)],
        "verdict": max((fault.verdict for fault in faults), default="unchecked"),
        "by": "rule" if faults else None,
        "missing": [word for fault in faults for word in fault.missing],
    }


def _numbered(document: Document, start: int, end: int, longest: int | None) -> Iterable[str]:
    for number, line in enumerate(document.lines[start - 1 : end], start):
        line = line[:longest] + "…" if longest and len(line) > longest else line
        for at in range(0, len(line) or 1, _LONGEST_LINE):  # so that a page can end inside it
            yield f"{number}|{line[at : at + _LONGEST_LINE]}"


def _pages(lines: Iterable[str]) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    size = 0
    for line in lines:
        if size + len(line) > _PAGE_CHARACTERS and pages[-1]:
            pages.append([])
            size = 0
        pages[-1].append(line)
        size += len(line) + 1
    return pages


def _page(pages: list[list[str]], number: int) -> str:
    if number > len(pages):
        raise ExplainerError(f"There is no page {number}. Give `page` from 1 to {len(pages)}.")
    more = f"\n\nPage {number} of {len(pages)}. For more, call again with page={number + 1}."
    return inert("\n".join(pages[number - 1]).rstrip()) + more * (number < len(pages))
