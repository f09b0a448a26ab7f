"""Find decisions in minutes from their structure and wording, with no model."""

from explainer.corpus.document import Document
from explainer.tasks.decisions.finding import Finding
from explainer.tasks.decisions.offline.blocks import is_prose, read_blocks
from explainer.tasks.decisions.offline.languages import content_words, is_foreign, wording_for
from explainer.tasks.decisions.offline.reader import Reader
from explainer.tasks.decisions.offline.repeats import merge_repeats

__all__ = ["content_words", "find", "is_prose", "knows_language"]


def find(document: Document) -> list[Finding]:
    """The decisions, action items and open questions that `document` records, in line order."""
    if not is_prose(document):
        return []
    blocks = read_blocks(document.lines)
    wording = wording_for("\n".join(block.text for block in blocks))
    return merge_repeats(Reader(blocks, wording).read())


def knows_language(document: Document) -> bool:
    """False when its prose is clearly in a language that has no word lists."""
    if not is_prose(document):
        return True
    blocks = read_blocks(document.lines)
    return not is_foreign("\n".join(block.text for block in blocks))
