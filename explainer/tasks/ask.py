"""The `ask` command."""

from explainer.errors import ExplainerError
from explainer.job import Job, Reading
from explainer.request import Ask
from explainer.tasks import material
from explainer.tasks.base import Task
from explainer.templates import built_in


class AskTask(Task[Ask]):
    language_notice = "language_of_question"

    def offline(self) -> None:
        raise ExplainerError("ask needs the agent. Set ANTHROPIC_API_KEY.")

    def jobs(self) -> list[Job]:
        shown = Reading()
        overview = material.overview(self.corpus, self.survey_tokens, shown)
        goal = built_in("ask").fill(question=self.request.question)
        return [Job(prompt=self.prompt(overview, goal), label="Reading the folder", shown=shown)]
