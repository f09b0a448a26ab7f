"""Answers "where is this defined, who uses it, and what does it call?" with no index on disk."""

from explainer.index.references.code_index import Call, CodeIndex
from explainer.index.references.definition import Definition
from explainer.index.references.uses import Caller, Use

__all__ = ["Call", "Caller", "CodeIndex", "Definition", "Use"]
