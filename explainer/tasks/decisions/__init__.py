"""The `decisions` command."""

from explainer.tasks.decisions.task import DecisionsTask

__all__ = ["DecisionsTask"]
