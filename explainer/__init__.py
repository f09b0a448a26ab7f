"""Explain a folder, with a checked source for every claim. docs/api.md is the guide.

These names are the public API. Every module below this one is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from explainer.version import __version__

if TYPE_CHECKING:
    from explainer.api import explain, explain_async, format_report
    from explainer.cli.config import load_settings
    from explainer.errors import ExplainerError
    from explainer.model.report import Claim, Report, Source
    from explainer.model.settings import Settings
    from explainer.runtime.progress import Progress
    from explainer.tasks.about import About
    from explainer.tasks.ask import Ask
    from explainer.tasks.check import Check
    from explainer.tasks.decisions import Decisions
    from explainer.tasks.files import Files
    from explainer.tasks.guide import Guide
    from explainer.tasks.guide.site import write_guide
    from explainer.tasks.registry import load_report
    from explainer.tasks.run import Run
    from explainer.tasks.structure import Structure
    from explainer.tasks.terms import Terms

__all__ = [
    "About",
    "Ask",
    "Check",
    "Claim",
    "Decisions",
    "ExplainerError",
    "Files",
    "Guide",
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
    "write_guide",
]

_HOMES = ("errors", "model.settings", "model.report", "runtime.progress", "api", "tasks.registry")
_SLOW_HOMES = {"load_settings": "cli.config", "write_guide": "tasks.guide.site"}


def __getattr__(name: str) -> object:
    """Loads a name on first use, so that `explainer --help` pays for none of them."""
    if name in __all__:
        for home in (*_HOMES, _SLOW_HOMES.get(name, f"tasks.{name.lower()}")):
            if hasattr(module := import_module(f"explainer.{home}"), name):
                return getattr(module, name)
    raise AttributeError(f"module 'explainer' has no attribute {name!r}")
