"""Explain a folder, with a checked source for every claim. docs/api.md is the guide.

These names are the public API. Every module below this one is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from explainer.version import __version__

if TYPE_CHECKING:
    from explainer.api import explain, explain_async
    from explainer.cli.config import load_settings
    from explainer.errors import ExplainerError
    from explainer.model.report import Claim, Report, Source
    from explainer.model.request import Ask, Check, Decisions, Files, Run, Structure, Terms
    from explainer.model.saved import load_report
    from explainer.model.settings import Settings
    from explainer.render import format_report
    from explainer.runtime.progress import Progress

__all__ = [
    "Ask",
    "Check",
    "Claim",
    "Decisions",
    "ExplainerError",
    "Files",
    "Progress",
    "Report",
    "Run",
    "Settings",
    "Source",
    "Structure",
    "Terms",
    "__version__",
    "explain",
    "explain_async",
    "format_report",
    "load_report",
    "load_settings",
]

_HOMES = (
    "errors",
    "model.request",
    "model.settings",
    "model.report",
    "runtime.progress",
    "api",
    "cli.config",
    "render",
    "model.saved",
)


def __getattr__(name: str) -> object:
    """Loaded on first use, so that `explainer --help` pays for none of them."""
    if name in __all__:
        for home in _HOMES:
            if hasattr(module := import_module(f"explainer.{home}"), name):
                return getattr(module, name)
    raise AttributeError(f"module 'explainer' has no attribute {name!r}")
