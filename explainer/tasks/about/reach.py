"""Follows uses and imports backwards, nearest first, to what a change could break."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from explainer.corpus.document import Corpus
from explainer.index.graph import Edge
from explainer.index.languages import language_of
from explainer.index.references import Caller, CodeIndex, Definition, Use
from explainer.index.roles import role_of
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
    tests: dict[tuple[str, object], TestRow] = field(default_factory=dict)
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
        for used, use in ((used, use) for used, found in level.items() for use in found):
            role = role_of(corpus.documents[use.path])
            if use.certain and use.path != subject.path:
                row = Affected(
                    path=use.path, line=use.line, distance=distance, role=role, via=used.name
                )
                reach.affected.setdefault(use.path, row)
            if use.kind == "import" or not (use.certain or distance == 1):
                continue
            caller = use.caller
            if role == "tests" or (caller and "tests" in caller.symbol.container):
                _add_test(reach, use, caller, distance, used)
            elif use.certain and caller and caller not in seen:
                seen.add(caller)
                callers.append(caller)
        level = _uses_within_limit(index, callers, limit) if distance < MOST_STEPS else {}
        reach.unfollowed += [caller.name for caller in callers if caller not in level]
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


def _add_test(reach: Reach, use: Use, test: Caller | None, distance: int, used: Caller) -> None:
    key = use.path, test or use.line
    if key not in reach.tests or (use.certain and not reach.tests[key]["certain"]):
        reach.tests[key] = TestRow(
            path=use.path,
            line=use.line,
            within=test.name if test else None,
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
