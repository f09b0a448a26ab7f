"""Finds decisions in minutes from their structure and wording, with no model."""

from explainer.corpus.document import Document, per_document
from explainer.tasks.decisions.finding import Finding
from explainer.tasks.decisions.offline.blocks import read_blocks
from explainer.tasks.decisions.offline.languages import content_words, is_foreign, wording_for
from explainer.tasks.decisions.offline.reader import Reader
from explainer.tasks.decisions.offline.repeats import merge_repeats

__all__ = ["content_words", "find", "is_prose", "knows_language"]


def is_prose(document: Document) -> bool:
    """Counts logs and pages too, since minutes are kept in both."""
    return document.is_prose or document.kind in ("log", "html")


def find(document: Document) -> list[Finding]:
    """Lists the decisions, action items and open questions in `document`, in line order."""
    return _read(document)[0]


def knows_language(document: Document) -> bool:
    """Returns False when the prose is clearly in a language that has no word lists."""
    return _read(document)[1]


@per_document
def _read(document: Document) -> tuple[list[Finding], bool]:
    blocks = read_blocks(document) if is_prose(document) else []
    text = "\n".join(block.text for block in blocks)
    return merge_repeats(Reader(blocks, wording_for(text)).read()), not is_foreign(text)
