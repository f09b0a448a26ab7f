"""The `terms` command."""

from explainer.tasks.terms.task import TermsTask

__all__ = ["TermsTask"]
