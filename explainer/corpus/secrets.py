"""Masks secret values inside a text, and keeps its line numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from ahocorasick_rs import BytesAhoCorasick, Implementation

from explainer.corpus.labelled import Labels, is_placeholder
from explainer.runtime.resources import table

MASK = "[masked]"

Span = tuple[int, int]
_LABEL, _KEY_BLOCK = -1, -2
_KEY_START = re.compile(
    r"-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----|Private-Lines: \d+"
)
_KEY_LINE = re.compile(r"[A-Za-z0-9+/]{32}")
_KEY_RUN = re.compile(r"(?<!\\)[A-Za-z0-9+/=]{2,}")
_KEY_HEADER_LINES = 4  # before the key itself, as in an encrypted or a PGP key


def mask(text: str, suffix: str = "") -> tuple[str, int]:
    """The text without its secrets, and the number of lines that had one."""
    screen = _screen()
    plain = text.replace("\xa0", " ").replace("\u202f", " ")  # as word processors space a colon
    suspects = screen.suspects(plain)
    if not suspects:
        return text, 0
    lines = plain.split("\n")
    in_code = suffix in table("secrets")["code_suffixes"]
    spans: dict[int, list[Span]] = defaultdict(list)
    for number, rules in suspects.items():
        for rule in rules:
            if rule == _KEY_BLOCK:
                found = _key_block(lines, number)
            elif rule == _LABEL:
                found = screen.labels.values(lines, number, in_code)
            else:
                found = _tokens(screen.pattern(rule), lines, number)
            for at, span in found:
                spans[at].append(span)
    if not spans:
        return text, 0
    lines = text.split("\n")
    for number, in_line in spans.items():
        lines[number] = _blank(lines[number], in_line)
    return "\n".join(lines), len(spans)


class _Screen:
    """One pass finds every anchor, so the patterns run only on the few lines that have one."""

    def __init__(self) -> None:
        self.labels = Labels()
        self._tokens = table("secrets")["tokens"]
        anchors = [(a, rule) for rule, token in enumerate(self._tokens) for a in token["anchors"]]
        anchors += [(anchor, _LABEL) for anchor in self.labels.anchors]
        anchors += [("private key", _KEY_BLOCK), ("private-lines", _KEY_BLOCK)]
        self.pattern = cache(self._compile)
        self._rules = [rule for _, rule in anchors]
        self._finder = BytesAhoCorasick(
            [anchor.encode() for anchor, _ in anchors], implementation=Implementation.DFA
        )

    def _compile(self, rule: int) -> re.Pattern[str]:
        return re.compile(self._tokens[rule]["pattern"], re.ASCII)

    def suspects(self, text: str) -> dict[int, set[int]]:
        """For each line index, the rules to try."""
        data = text.encode("utf-8", "replace").lower()
        found: dict[int, set[int]] = defaultdict(set)
        number = counted = 0
        for anchor, _, end in self._finder.find_matches_as_indexes(data, overlapping=True):
            rule = self._rules[anchor]
            if rule == _LABEL and data[end - 1 : end + 1].isalpha():
                continue  # "passed", "author"
            number += data.count(b"\n", counted, end)
            counted = end
            found[number].add(rule)
        return found


@cache
def _screen() -> _Screen:
    return _Screen()


def _tokens(pattern: re.Pattern[str], lines: list[str], number: int) -> Iterator[tuple[int, Span]]:
    for match in pattern.finditer(lines[number]):
        group = match.lastindex or 0
        if not is_placeholder(match[group]):
            yield number, match.span(group)


def _key_block(lines: list[str], first: int) -> Iterator[tuple[int, Span]]:
    """The body of each private key that starts on this line, also where its end is missing."""
    openings = list(_KEY_START.finditer(lines[first]))

    @cache  # a line may open any number of keys
    def ends_below(number: int) -> bool:
        return any("-----END" in line for line in lines[number + 1 : number + 3])

    for opening, following in zip(openings, [*openings[1:], None], strict=False):
        started = False
        for number in range(first, first + 1 if following else len(lines)):
            line, start = lines[number], opening.end() if number == first else 0
            limit = following.start() if following else len(line)
            closing = line.find("-----END", start, limit)
            end = closing if closing >= 0 else limit
            is_key = _KEY_LINE.search(line, start, end) is not None
            if is_key or (started and (closing >= 0 or ends_below(number))):
                started = True
                runs = list(_KEY_RUN.finditer(line, start, end))
                yield from [(number, (runs[0].start(), runs[-1].end()))] if runs else []
            elif (started and line.strip()) or (not started and number - first > _KEY_HEADER_LINES):
                break
            if closing >= 0 or (number > first and _opens_another(line)):
                break


def _opens_another(line: str) -> bool:
    return "-----BEGIN" in line or _KEY_START.search(line) is not None


def _blank(line: str, spans: list[Span]) -> str:
    parts, done = [], 0
    for start, end in sorted(spans):
        if start >= done:
            parts += [line[done:start], MASK]
        done = max(done, end)
    return "".join(parts) + line[done:]
