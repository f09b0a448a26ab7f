"""Works out which symbol or file a TARGET means."""

import difflib
import os
import re
from collections.abc import Sequence

from explainer.corpus.document import Corpus, Document
from explainer.index.languages import language_of
from explainer.index.references import CodeIndex, Definition
from explainer.index.symbols import has_symbols
from explainer.render.text import count, some

Candidate = Document | Sequence[Definition]
"""A file, or the definitions of one symbol."""

_IN_FILE = re.compile(r"(?P<file>.+?)(?::(?P<line>\d{1,9})(?:[:-]\d+)?|::?(?P<name>[^\W\d].*))")


def meanings(corpus: Corpus, index: CodeIndex, target: str) -> list[Candidate]:
    """Returns each thing that `target` can mean."""
    files = _files(corpus, target)
    if files and re.search(r"[./\\]", target):
        return list(files)
    if not (split := _IN_FILE.fullmatch(target)) or not (holders := _files(corpus, split["file"])):
        return [*(index.grouped(index.definitions(target)) or files)]
    if split["line"]:
        return [found for file in holders if (found := _on_line(index, file, int(split["line"])))]
    return [*index.grouped(index.definitions(split["name"], holders))]


def _files(corpus: Corpus, path: str) -> list[Document]:
    """Finds a path that is given from PATH, from the working folder, or by its end."""
    if exact := corpus.find(path) or corpus.find(_from_root(corpus, path)):
        return [exact]
    ending = "/" + path.replace("\\", "/")
    return [document for name, document in corpus.documents.items() if name.endswith(ending)]


def _from_root(corpus: Corpus, path: str) -> str:
    root = os.path.join(os.path.abspath(corpus.root), "")
    return os.path.abspath(path).removeprefix(root)


def _on_line(index: CodeIndex, document: Document, line: int) -> list[Definition]:
    """Returns the definition that is named on the line, or else the innermost around it."""
    while 0 < line < len(document.lines) and document.lines[line - 1].lstrip().startswith(
        ("@", "#[")
    ):
        line += 1  # a decorator belongs to what follows it
    defined = index.defined_in(document)
    named = [d for d in defined if d.symbol.line == line]
    around = [d for d in defined if d.symbol.line < line <= d.symbol.end]
    if not (chosen := next(iter(named or around[::-1]), None)):
        return []
    among = None if chosen.may_span_files else [document]
    others = [d for d in index.definitions(chosen.symbol.name, among) if d != chosen]
    return next(group for group in index.grouped([chosen, *others]) if chosen in group)


def why_not_found(corpus: Corpus, index: CodeIndex, target: str) -> str:
    """Says why a target has no meaning, and what to give instead."""
    split = _IN_FILE.fullmatch(target)
    if split and (holders := _files(corpus, split["file"])):
        what = f"on or around line {split['line']}" if split["line"] else f"of {split['name']}"
        return (
            f"No definition {what} was found in {holders[0].path}, which has "
            f"{count(len(holders[0].lines), 'line')}. Give the file alone to list its definitions."
        )
    target = split["file"] if split and split["line"] else target
    for path in (target.removeprefix("./"), _from_root(corpus, target)):
        if f"{path.rstrip('/')}/" in corpus.folders or target == ".":
            return f"{target} is a folder. Name a file in it, or run `explainer structure` on it."
        for file in corpus.left_out:
            if file.path == path or (file.path.endswith("/") and path.startswith(file.path)):
                return f"{target} was not read ({file.reason}). Name something that was read."
    if "/" in target or language_of(Document(target, "")):
        names = {document.name: document.path for document in corpus.documents.values()}
        close = [names[n] for n in difflib.get_close_matches(target.rpartition("/")[2], names)]
        return f"There is no file {target} in PATH. " + _remedy(close, "Give its path from PATH.")
    last = re.split(r"\W+", target.removesuffix("()"))[-1]
    close = [definition.name for definition in index.definitions(last)]
    if not close:
        sources = (d.text for d in corpus.documents.values() if has_symbols(d))
        begins = re.compile(rf"\b{re.escape(last[:3])}\w*", re.IGNORECASE)
        words = sorted({word for text in sources for word in begins.findall(text)})
        similar = [w for w in words if w.lower() == last.lower()]
        similar += difflib.get_close_matches(last, words, cutoff=0.8)
        close = [word for word in similar[:4] if word != last and index.definitions(word)]
    unparsed = [document.path for document in index.unparsed(last)]
    limit = f"It occurs in code that could not be parsed: {some(unparsed, 3)}. " * bool(unparsed)
    return f"No definition of {target} was found. {limit}" + _remedy(
        close, "To see where a word occurs, use `explainer terms`."
    )


def _remedy(close: list[str], otherwise: str) -> str:
    return f"Did you mean {some(list(dict.fromkeys(close)), 3)}?" if close else otherwise
