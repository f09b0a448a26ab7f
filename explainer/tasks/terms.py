"""The `terms` command."""

from explainer.errors import ExplainerError
from explainer.job import Job, Reading
from explainer.request import Terms
from explainer.tasks import material
from explainer.tasks.base import Task
from explainer.templates import built_in


class TermsTask(Task[Terms]):
    def offline(self) -> None:
        raise ExplainerError("terms needs the agent. Set ANTHROPIC_API_KEY.")

    def jobs(self) -> list[Job]:
        shown = Reading()
        overview = material.whole(self.corpus, self.survey_tokens, shown)
        goal = built_in("terms").fill(
            terms=", ".join(self.request.terms) or "the terms that matter most"
        )
        return [Job(prompt=self.prompt(overview, goal), label="Reading the folder", shown=shown)]
