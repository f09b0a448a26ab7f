"""Ranks the passages of a corpus for one question. No index is built or kept."""

from explainer.index.search.passage import Passage
from explainer.index.search.ranking import rank
from explainer.index.search.weights import Weights

__all__ = ["Passage", "Weights", "rank"]
