"""Dates the passages that come from minutes, and puts the latest first for "where do we stand?"."""

import re
from collections.abc import Sequence

from explainer.corpus.document import Corpus
from explainer.index.search import Passage
from explainer.runtime.resources import table
from explainer.tasks.decisions.meetings import Calendar

_CLOSE_MATCH = 0.45  # of the best score; a passage this good is taken to be about the same matter
_DATED = 40


def without_now(question: str) -> str | None:
    """Returns the subject of a question about the present, or None for any other question."""
    phrases = "|".join(table("search/present")["phrases"])
    subject, found = re.subn(rf"(?i)\b(?:{phrases})\b", " ", question)
    return subject if found else None


def of(passages: Sequence[Passage], corpus: Corpus) -> dict[Passage, str]:
    """Returns the day or month of each of the best passages that has one."""
    calendar, found = Calendar(corpus, None), dict[Passage, str]()
    for passage in passages[:_DATED]:
        if corpus.documents[passage.path].kind not in ("code", "log", "html"):
            meeting = calendar[passage.path].at(passage.focus[0])
            found |= {passage: day} if (day := meeting.date or meeting.month) else {}
    return found


def latest_first(passages: Sequence[Passage], days: dict[Passage, str]) -> list[Passage]:
    """Reorders the dated passages that match nearly as well as the best, in their own places."""
    close = [
        at
        for at, p in enumerate(passages)
        if p in days and p.score >= _CLOSE_MATCH * passages[0].score
    ]
    latest = sorted((passages[at] for at in close), key=days.__getitem__, reverse=True)
    moved = dict(zip(close, latest, strict=True))
    return [moved.get(at, passage) for at, passage in enumerate(passages)]
