"""Which source files tell a newcomer the most."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from explainer.corpus.document import Corpus
from explainer.index.graph import Edge
from explainer.index.roles import Role
from explainer.tasks.structure.parts import Part

_LONGEST_THAT_COUNTS = 60_000  # characters; past this, length says no more about importance
_REPEAT_PENALTY = 0.5  # for each better file in the same part


def central_files(
    corpus: Corpus, parts: Sequence[Part], edges: Sequence[Edge], roles: Mapping[str, Role]
) -> list[str]:
    """Files that are much used and that tie others together, spread over the parts."""
    own = [edge for edge in edges if roles[edge.source] == "source"]
    used, using = Counter(edge.target for edge in own), Counter(edge.source for edge in own)

    def centrality(path: str) -> float:
        length = min(len(corpus.documents[path].text), _LONGEST_THAT_COUNTS)
        return math.log(2 + used[path]) * math.log(2 + using[path]) * math.pow(length, 0.25)

    scores = {}
    for part in parts:
        files = sorted((path for path in part.files if roles[path] == "source"), key=centrality)
        for place, path in enumerate(reversed(files)):
            scores[path] = centrality(path) / (1 + _REPEAT_PENALTY * place)
    return sorted(scores, key=lambda path: (-scores[path], path))
