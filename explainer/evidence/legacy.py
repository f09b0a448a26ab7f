"""Finds the sources of a report from release 0.1.0, which extracted other text from the same file.

Such a source is checked against the file as that release read it, by the usual rules, so that an
edit still shows. If it holds, it is placed on today's lines by the words that they share.
"""

import re
from collections import defaultdict
from dataclasses import replace

from explainer.corpus.document import Document, per_document
from explainer.evidence.quotes import source_at
from explainer.evidence.relocate import relocate
from explainer.model.report import Source

# What the converters add, and have not always added alike: heading and list marks, fences, empty
# cells at a row's end, the numbers of notes, and the hyphen of a word that a line's end split.
_LAYOUT = re.compile(
    r"^ *(?:#+|-) |^`{3,}$|(?<=\|)(?:  \|)++$|(?<=\[\^)\d+(?=\])|(?<=[^\W\d])-|-(?=[^\W\d])|\u200b",
    re.MULTILINE,
)
# Letters apart from digits, and these singly, since 2501 may now be 250^1.
_TOKEN = re.compile(r"[^\W\d_]+|\d")
_LEAST_CHARACTERS = 10
_SLACK = 3  # lines by which a source may have grown


def relocate_legacy(source: Source, legacy: Document, document: Document) -> Source | None:
    """Returns the source on the lines of `document`, if it holds in `legacy`, the same file."""
    lines, before, after = (_LAYOUT.sub("", t) for t in (source.lines, source.before, source.after))
    found = relocate(replace(source, lines=lines, before=before, after=after), _bare(legacy))
    if found is None:
        return None
    numbers = sorted(range(found.start, found.end + 1), key=lambda n: -len(legacy.lines[n - 1]))
    places = [place for number in numbers if (place := _counterpart(number, legacy, document))]
    if not places:  # a page number, say, which is no longer part of the text
        return source
    near = [place for place in places if abs(place - places[0]) <= len(numbers) + _SLACK]
    return source_at(document, min(near), max(near))


@per_document
def _bare(legacy: Document) -> Document:
    return replace(legacy, text=_LAYOUT.sub("", legacy.text))


@per_document
def _tokens(document: Document) -> tuple[list[frozenset[str]], dict[str, list[int]]]:
    """Returns the tokens of each line, and the lines that have each token."""
    lines = [frozenset(_TOKEN.findall(line)) for line in document.lines]
    having = defaultdict(list)
    for number, tokens in enumerate(lines, 1):
        for token in tokens:
            having[token].append(number)
    return lines, having


def _weight(tokens: frozenset[str]) -> int:
    return sum(map(len, tokens))


def _counterpart(number: int, legacy: Document, document: Document) -> int | None:
    """Returns the line of `document` that is most like a line of `legacy`."""
    (old_lines, old_having), (lines, having) = _tokens(legacy), _tokens(document)
    wanted = old_lines[number - 1]
    rarest = sorted((t for t in wanted if t in having), key=lambda t: (len(having[t]), t))[:3]
    scores = {
        line: (_weight(wanted & lines[line - 1]), -_weight(lines[line - 1]))
        for line in {line for token in rarest for line in having[token]}
    }
    shared = max(scores.values(), default=(0, 0))
    # One of two columns may be the lesser part of the line that ran across both.
    is_whole_line = shared[0] == -shared[1] >= _LEAST_CHARACTERS
    if not (2 * shared[0] > _weight(wanted) or is_whole_line):
        return None
    # Of lines that read alike, such as "Carried.", the third is still the third.
    alike = sorted(line for line, score in scores.items() if score[0] == shared[0])
    old_alike = [line for line in old_having[rarest[0]] if wanted <= old_lines[line - 1]]
    if len(alike) == len(old_alike):
        return alike[old_alike.index(number)]
    expected = number * len(lines) / len(old_lines)
    return min((n for n in alike if scores[n] == shared), key=lambda n: abs(n - expected))
