"""Whether a source's lines still stand in a document, and still say the same."""

import re
from collections.abc import Sequence

from explainer.corpus.document import Document
from explainer.evidence.normalize import normalize_lines
from explainer.evidence.quotes import Verifier, source_at
from explainer.model.report import Source
from explainer.runtime.resources import table

_NEAR = 6  # lines
_JOIN = 24  # characters of a wrapped sentence that must be the same on each side


def relocate(source: Source, document: Document, verifier: Verifier) -> Source | None:
    """The source as it stands today. The whole lines must hold, and not just the quote."""
    is_cut = source.lines.startswith("…") or source.lines.endswith("…")
    whole = re.sub(r"^…\S*|(?<!\S)\S*…$", "", source.lines) if is_cut else source.lines
    ranked = []
    for start, end in verifier.spans(document, whole) or verifier.spans(document, source.lines):
        above, below = (
            document.lines[max(0, start - 1 - _NEAR) : start - 1],
            document.lines[end : end + _NEAR],
        )
        lines = document.lines[start - 1 : end]
        if is_cut or _reads_the_same(source, document, above, lines, below):
            neighbours = (_last(source.before.split("\n")), _last(source.after.split("\n")[::-1]))
            kept = sum(
                bool(old) and old == new
                for old, new in zip(neighbours, (_last(above), _last(below[::-1])), strict=True)
            )
            ranked.append((-kept, abs(start - source.start), start, end))
    if not ranked:
        return None
    lost_neighbours, _, start, end = min(ranked)
    if lost_neighbours > -2 and _was_rewritten_in_place(source, document, start):
        return None  # what was found is another "Vote passed"
    return source_at(document, start, end, source.quote)


def _reads_the_same(
    source: Source,
    document: Document,
    above: Sequence[str],
    lines: Sequence[str],
    below: Sequence[str],
) -> bool:
    old, before, after = (
        _flat(text.split("\n")) for text in (source.lines, source.before, source.after)
    )
    head, found, tail = (part.strip() for part in _flat(lines).partition(old or "\0"))
    # Words that share its lines now must be those that were wrapped around it then.
    if not (found and before.endswith(head) and after.startswith(tail)):
        return False
    if not document.is_prose:
        return True
    leading, trailing = f"{_flat(above)} {head}".strip(), f"{tail} {_flat(below)}".strip()
    previous, following = source.before.rpartition("\n")[2], source.after.partition("\n")[0]
    if above and above[-1].strip() and _ends_in_negation(leading) and not _ends_in_negation(before):
        return False
    # Where its sentence began on the line above, or goes on below, that is part of it.
    if _runs_on(previous, source.lines) and not leading.endswith(before[-_JOIN:]):
        return previous.strip() in map(str.strip, above)
    return (
        not _runs_on(source.lines, following)
        or trailing.startswith(after[:_JOIN])
        or following.strip() in map(str.strip, below)
    )


def _was_rewritten_in_place(source: Source, document: Document, found_at: int) -> bool:
    """Its two neighbours still enclose something, and that is not what was found."""
    first, second = _last(source.before.split("\n")), _last(source.after.split("\n")[::-1])
    lines = [
        (number, text.strip()) for number, text in enumerate(document.lines, 1) if text.strip()
    ]
    length = sum(bool(line.strip()) for line in source.lines.split("\n"))
    padded = [(0, ""), *lines, (len(document.lines) + 1, "")]
    holes = [
        range(top + 1, bottom)
        for (top, upper), (bottom, lower) in zip(padded, padded[length + 1 :], strict=False)
        if upper == first and lower == second
    ]
    return bool(holes) and not any(found_at in hole for hole in holes)


def _runs_on(line: str, following: str) -> bool:
    return bool(re.search(r"[\w,]\s*$", line[-80:])) and following.lstrip(" >")[:1].islower()


def _ends_in_negation(text: str) -> bool:
    return text.rpartition(" ")[2].lower() in table("negations")["words"] or text.endswith("n't")


def _last(lines: Sequence[str]) -> str:
    return next((line.strip() for line in reversed(lines) if line.strip()), "")


def _flat(lines: Sequence[str]) -> str:
    return normalize_lines(lines, "exact")[0]
