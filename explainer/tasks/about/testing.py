"""Tells a test from the fixtures and helpers beside it."""

import re
from typing import NamedTuple

from explainer.corpus.document import Document, per_document
from explainer.index.references import Caller, Use
from explainer.index.references.rules import rules_of
from explainer.index.roles import role_of
from explainer.runtime.resources import table

_MOST_HEAD_LINES = 40
_LONGEST_TITLE = 100
_ENDS_STATEMENT = re.compile(r"\s*(?:$|end$|\}|[^\s/*#@\[].*[{};:]\s*$)")
_TITLE = re.compile(r"""(["'`])(.+?)(?<!\\)\1""")


class Test(NamedTuple):
    name: str
    line: int


def is_test_code(document: Document, use: Use) -> bool:
    """Rust keeps tests in a module of the source file."""
    if role_of(document) == "tests":
        return True
    rules, caller = rules_of(document), use.caller
    if not (caller and rules and rules.crates):
        return False
    return "tests" in caller.symbol.container or _is_test(document, caller)


def around(document: Document, use: Use) -> Test | None:
    """Returns the test that a use in test code stands in, if it stands in one."""
    if use.caller and _is_test(document, use.caller):
        return Test(use.caller.name, use.caller.symbol.line)
    return _blocks(document).get(use.line)


def _is_test(document: Document, caller: Caller) -> bool:
    rules, lines, line = rules_of(document), document.lines, caller.symbol.line
    if not rules or caller.symbol.kind not in ("function", "method"):
        return False
    first = line - 1
    while first > max(0, line - _MOST_HEAD_LINES) and not _ENDS_STATEMENT.match(lines[first - 1]):
        first -= 1
    head = "\n".join(text[:200] for text in lines[first:line])
    pattern = table("code/tests")["heads"].get(rules.family)
    return bool(pattern and re.search(pattern, head))


@per_document
def _blocks(document: Document) -> dict[int, Test]:
    """Gives the test that each line is in, for tests that are blocks. Indentation bounds them."""
    opens = re.compile(table("code/tests")["block"]).match
    found: dict[int, Test] = {}
    test, depth = None, 0
    for number, line in enumerate(document.lines, 1):
        text = line.strip()
        indent = len(line) - len(line.lstrip())
        if text and (not test or indent <= depth):
            if opens(text):
                title = _TITLE.search(text[: 4 * _LONGEST_TITLE])
                test, depth = Test((title[2] if title else text)[:_LONGEST_TITLE], number), indent
            elif not (text[0] in ")]" and text[-1] == "{"):  # as after the table of `it.each([`
                test = None
        if test:
            found[number] = test
    return found
