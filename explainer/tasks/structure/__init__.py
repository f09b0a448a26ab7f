"""The `structure` command."""

from explainer.tasks.structure.task import StructureTask

__all__ = ["StructureTask"]
