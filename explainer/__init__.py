"""Explain a folder, with a checked source for every claim. docs/api.md is the guide."""

from explainer.version import __version__

__all__ = ["__version__"]
