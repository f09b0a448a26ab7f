"""The `structure` command."""

from explainer.errors import ExplainerError
from explainer.job import Job, Reading
from explainer.request import Structure
from explainer.tasks import material
from explainer.tasks.base import Task
from explainer.templates import built_in


class StructureTask(Task[Structure]):
    def offline(self) -> None:
        raise ExplainerError("structure needs the agent. Set ANTHROPIC_API_KEY.")

    def jobs(self) -> list[Job]:
        shown = Reading()
        overview = material.overview(self.corpus, self.survey_tokens, shown)
        goal = built_in("structure").fill()
        return [Job(prompt=self.prompt(overview, goal), label="Reading the folder", shown=shown)]
