"""Follows uses and imports backwards, nearest first, to what a change could break."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from explainer.corpus.document import Corpus
from explainer.index.graph import Edge
from explainer.index.references import CodeIndex, Definition, Use
from explainer.index.roles import role_of
from explainer.tasks.about.sections import Affected, TestRow

MOST_STEPS = 4
_MOST_CHARACTERS = 1_000_000  # of further source, which takes about a second to parse


@dataclass
class Reach:
    affected: dict[str, Affected] = field(default_factory=dict)
    tests: dict[tuple[str, object], TestRow] = field(default_factory=dict)
    unfollowed: list[str] = field(default_factory=list)
    """The callers whose own callers were not looked for."""


def of_symbol(corpus: Corpus, index: CodeIndex, subject: Definition, uses: Sequence[Use]) -> Reach:
    """Only certain uses are followed, but a test's possible use of the subject is listed too."""
    reach, seen = Reach(), {subject}
    paid, room = {d.path for d in index.searched_for(subject)}, _MOST_CHARACTERS
    level = [(subject, uses)]
    for distance in range(1, MOST_STEPS + 1):
        callers: list[Definition] = []
        for used, use in ((used, use) for used, found in level for use in found):
            role = role_of(corpus.documents[use.path])
            if use.certain:
                row = Affected(
                    path=use.path, line=use.line, distance=distance, role=role, via=used.name
                )
                reach.affected.setdefault(use.path, row)
            if use.kind == "import" or not (use.certain or distance == 1):
                continue
            caller = use.within and use.within.outermost
            if role == "tests" or (caller and "tests" in caller.symbol.container):
                _add_test(reach, use, caller, distance, used)
            elif use.certain and caller and caller not in seen:
                seen.add(caller)
                callers.append(caller)
        level = []
        costs = {c: {d.path: len(d.text) for d in index.searched_for(c)} for c in callers[:200]}
        for caller in sorted(costs, key=lambda caller: sum(costs[caller].values())):
            cost = sum(size for path, size in costs[caller].items() if path not in paid)
            if distance < MOST_STEPS and cost <= room:
                room -= cost
                paid.update(costs[caller])
                level.append((caller, index.uses(caller)))
        followed = {caller for caller, _ in level}
        reach.unfollowed += [caller.name for caller in callers if caller not in followed]
    return reach


def _add_test(
    reach: Reach, use: Use, test: Definition | None, distance: int, used: Definition
) -> None:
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
