"""Finds Python's import statements without parsing, which would make `structure` too slow.

`python -m benchmarks imports` compares the two. Every pattern accepts an unclosed literal, since
failing and retrying would take quadratic time.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator

from explainer.index.imports.resolver import Mention

_TRIPLE = r"QQQ(?:[^Q\\]++|\\(?s:.)|Q(?!QQ))*+(?:QQQ)?"
_SINGLE = r"Q(?:[^Q\\\n]++|\\(?s:.))*+Q?"
_STRINGS = (form.replace("Q", quote) for form in (_TRIPLE, _SINGLE) for quote in "\"'")
_NOT_CODE = re.compile("|".join((r"#[^\n]*", *_STRINGS)))

_GAP = r"(?:[ \t]|\\\n)"
_STATEMENT = re.compile(
    rf"""[\n;:][ \t]*+
    (?P<statement>from\b{_GAP}*+(?P<dots>\.*+){_GAP}*+(?P<module>(?!import\b)[\w.]++)?{_GAP}*+|)
    import\b{_GAP}*+(?P<names>\([\w\s,]*+|(?:[\w.,*]|{_GAP})*+)""",
    re.VERBOSE,
)
# The first lines of blocks that do not run when their module is imported.
_DEFERRED = re.compile(r"\n([ \t]*+)(?:(?:async[ \t]++)?def\b|if[ \t(]++__name__[ \t]*+==)")
_TYPE_ONLY = re.compile(
    r"\n([ \t]*+)(?:el)?if[ \t(]++(?:\w++\.)?(?:TYPE_CHECKING|MYPY|False)[ \t)]*+(?::|and\b)"
)


def statements(text: str) -> Iterator[Mention]:
    """Yields each module that is imported. `import a.b` reads as `from a.b import *`."""
    last = text.rfind("import")
    if last < 0:
        return
    # Imports are mostly at the top, and nothing after the last of them needs reading. A blank
    # line may lie within a list of names, but a definition cannot.
    ends = [end for word in ("\ndef ", "\nclass ") if (end := text.find(word, last)) > 0]
    code = "\n" + _NOT_CODE.sub(_blank, text[: min(ends, default=None)])
    found = list(_STATEMENT.finditer(code))
    nested = [each.end() for each in found if each.start("statement") > each.start() + 1]
    nested += (each.end() for each in found if each[0][0] != "\n")
    until = max(nested, default=0)
    type_only, deferred = _blocks(_TYPE_ONLY, code, until), _blocks(_DEFERRED, code, until)
    line, counted = 1, 0
    for statement in found:
        start = statement.start("statement")
        line, counted = line + text.count("\n", counted, start - 1), start - 1
        flags = bisect_right(type_only, start) % 2 == 1, bisect_right(deferred, start) % 2 == 1
        items = statement["names"].lstrip("(").replace("\\", "").split(",")
        names = tuple(words[0] for item in items if (words := item.split()))
        if statement["statement"]:
            module = statement["dots"] + (statement["module"] or "")
            yield Mention("import", module, line, (), names, *flags)
        else:
            yield from (Mention("import", name, line, (), ("*",), *flags) for name in names)


def _blank(token: re.Match[str]) -> str:
    """Keeps offsets, and leaves a mark where a string began."""
    return ("" if token[0][0] == "#" else '"').ljust(len(token[0]))


def _blocks(header: re.Pattern[str], code: str, until: int) -> list[int]:
    """Returns the start and the end of each outermost block that `header` opens, in one list."""
    bounds = [0]
    while opening := header.search(code, bounds[-1], until):
        # A closing bracket in the header's column only ends a long signature or condition.
        closing = re.compile(rf"\n[ \t]{{0,{len(opening[1])}}}[^\s)\]}}]")
        end = closing.search(code, opening.end())
        bounds += opening.start(), end.start() if end else len(code)
    return bounds[1:]
