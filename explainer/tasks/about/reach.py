"""Follows uses and imports backwards, nearest first, to what a change could break."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from explainer.corpus.document import Corpus
from explainer.index.graph import Edge
from explainer.index.languages import language_of
from explainer.index.references import Caller, CodeIndex, Definition, Use
from explainer.index.roles import role_of
from explainer.tasks.about import testing
from explainer.tasks.about.sections import Affected, TestRow

MOST_STEPS = 4
# How much further source is parsed. A megabyte takes about a second, which is worth spending only
# where there are tests to find.
_MOST_CHARACTERS = 1_000_000
_CHARACTERS_WITHOUT_TESTS = 200_000
_CHARACTERS_PER_TEST_CHARACTER = 8
_MOST_CALLERS = 40  # at each step


@dataclass
class Reach:
    affected: dict[str, Affected] = field(default_factory=dict)
    tests: dict[tuple[str, int], TestRow] = field(default_factory=dict)
    helpers: dict[tuple[str, int], TestRow] = field(default_factory=dict)
    """The uses in test code that are in no test: in fixtures, set-up and helpers."""
    unfollowed: list[str] = field(default_factory=list)
    """The callers whose own callers were not looked for."""


def of_symbol(corpus: Corpus, index: CodeIndex, subject: Definition, uses: Sequence[Use]) -> Reach:
    """Only certain uses are followed, but a test's possible use of the subject is listed too."""
    start = Caller(subject.path, subject.name, subject.symbol)
    reach, seen = Reach(), {start}
    code = (document for document in corpus.documents.values() if language_of(document))
    tested = sum(len(document.text) for document in code if role_of(document) == "tests")
    further = _CHARACTERS_WITHOUT_TESTS + _CHARACTERS_PER_TEST_CHARACTER * tested
    limit = sum(index.parsed().values()) + min(further, _MOST_CHARACTERS)
    level = {start: uses}
    for distance in range(1, MOST_STEPS + 1):
        callers: list[Caller] = []
        helpers: list[Caller] = []
        for used, use in ((used, use) for used, found in level.items() for use in found):
            document = corpus.documents[use.path]
            role = role_of(document)
            if use.certain and use.path != subject.path:
                row = Affected(
                    path=use.path, line=use.line, distance=distance, role=role, via=used.name
                )
                reach.affected.setdefault(use.path, row)
            if use.kind == "import" or not (use.certain or distance == 1):
                continue
            in_tests = testing.is_test_code(document, use)
            if in_tests and (test := testing.around(document, use)):
                _add_row(reach.tests, test.line, test.name, use, distance, used)
                continue
            if in_tests:
                line = use.caller.symbol.line if use.caller else use.line
                _add_row(reach.helpers, line, use.caller and use.caller.name, use, distance, used)
            if use.certain and use.caller and use.caller not in seen:
                seen.add(use.caller)
                (helpers if in_tests else callers).append(use.caller)
        level = {}
        for group in (callers, helpers):
            level |= _uses_within_limit(index, group, limit) if distance < MOST_STEPS else {}
            reach.unfollowed += [caller.name for caller in group if caller not in level]
    return reach


def _uses_within_limit(
    index: CodeIndex, callers: list[Caller], limit: int
) -> dict[Caller, Sequence[Use]]:
    """Takes the callers with the rarest names first, until `limit` characters are parsed."""
    defined = {caller: index.definition_of(caller) for caller in callers[:_MOST_CALLERS]}
    holders = {caller: index.searched_for(defined[caller]) for caller in defined}
    sizes = {caller: {d.path: len(d.text) for d in holders[caller]} for caller in holders}
    found: dict[Caller, Sequence[Use]] = {}
    parsed = index.parsed()
    for caller in sorted(sizes, key=lambda caller: sum(sizes[caller].values())):
        is_affordable = sum((sizes[caller] | parsed).values()) <= limit
        if is_affordable and sum(sizes[caller].values()) <= _MOST_CHARACTERS:
            found[caller] = index.uses(defined[caller], holders[caller])
            parsed = index.parsed()
    return found


def _add_row(
    rows: dict[tuple[str, int], TestRow],
    line: int,
    within: str | None,
    use: Use,
    distance: int,
    used: Caller,
) -> None:
    """Keeps one use for the test or helper that begins on `line`: its first certain one, if any."""
    key = use.path, line
    if key not in rows or (use.certain and not rows[key]["certain"]):
        rows[key] = TestRow(
            path=use.path,
            line=use.line,
            within=within,
            distance=distance,
            via=used.name,
            certain=use.certain,
        )


def of_file(corpus: Corpus, edges: Iterable[Edge], path: str) -> list[Affected]:
    importers = defaultdict(list)
    for edge in edges:
        importers[edge.target].append(edge)
    found: dict[str, Affected] = {}
    level, distance = [path], 0
    while level:
        arriving, level = [edge for target in level for edge in importers[target]], []
        distance += 1
        for edge in sorted(arriving, key=lambda edge: edge.source):
            if edge.source != path and edge.source not in found:
                role = role_of(corpus.documents[edge.source])
                found[edge.source] = Affected(
                    path=edge.source, line=edge.line, distance=distance, role=role, via=edge.target
                )
                level.append(edge.source)
    return list(found.values())
