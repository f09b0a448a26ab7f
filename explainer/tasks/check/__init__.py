"""The `check` command."""

from explainer.tasks.check.task import CheckTask, folder_of

__all__ = ["CheckTask", "folder_of"]
