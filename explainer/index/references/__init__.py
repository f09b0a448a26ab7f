"""Answers "where is this defined, who uses it, and what does it call?" with no index on disk."""

from explainer.index.references.code_index import Call, CodeIndex, Use
from explainer.index.references.definition import Definition

__all__ = ["Call", "CodeIndex", "Definition", "Use"]
