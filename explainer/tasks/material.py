"""The folder's text, as a prompt shows it."""

import json
from collections import Counter
from collections.abc import Iterable

from explainer.corpus.document import Corpus, Document
from explainer.job import Reading
from explainer.tokens import cautious


def excerpt(document: Document, lines: range, shown: Reading, **attributes: str | None) -> str:
    """Every line starts with its number, so no text can pass for the closing tag."""
    shown.add(document.path, lines)
    described = {"path": document.path} | attributes
    if len(lines) < len(document.lines):
        described["lines"] = f"{lines.start}-{lines.stop - 1} of {len(document.lines)}"
    head = " ".join(f"{name}={quoted(value)}" for name, value in described.items() if value)
    body = (f"{n}|{text}" for n in lines if (text := document.lines[n - 1]).strip())
    return "\n".join((f"<document {head}>", *body, "</document>"))


def all_lines(document: Document) -> range:
    return range(1, len(document.lines) + 1)


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("<", "\\u003c")


def section(name: str, lines: Iterable[str]) -> str:
    return "\n".join((f"<{name}>", *lines, f"</{name}>"))


def fitted(pieces: Iterable[str], tokens: int) -> list[str]:
    """The leading pieces that fit in `tokens`."""
    kept = []
    for piece in pieces:
        if (tokens := tokens - cautious(piece) - 1) < 0:
            break
        kept.append(piece)
    return kept


def listing(corpus: Corpus, tokens: int) -> str:
    """Every file with its length or, where that is too long, the folders."""
    documents = corpus.documents.values()
    lines = fitted((f"{quoted(d.path)} {len(d.lines)} lines" for d in documents), tokens)
    if len(lines) < len(documents):
        folders = Counter(d.path.rpartition("/")[0] + "/" for d in documents)
        shallow_first = sorted(folders, key=lambda folder: (folder.count("/"), folder))
        lines = sorted(fitted((f"{quoted(f)} {folders[f]} files" for f in shallow_first), tokens))
        lines.append(f"({len(documents)} files in {len(folders)} folders; Glob lists them)")
    return section("files", lines)


def overview(corpus: Corpus, tokens: int, shown: Reading) -> str:
    """A small folder whole, which saves the turns to read it; of a larger one, the listing."""
    documents = corpus.documents.values()
    whole = Reading()
    texts = fitted((excerpt(d, all_lines(d), whole) for d in documents), tokens)
    if len(texts) < len(documents):
        return listing(corpus, tokens // 3)
    shown.update(whole)
    return "\n\n".join(texts)
