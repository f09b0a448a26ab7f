"""Ranks the passages of a corpus for one question. No index is built or kept."""

from explainer.search.passage import Passage
from explainer.search.ranking import rank
from explainer.search.weights import Weights

__all__ = ["Passage", "Weights", "rank"]
