"""A goal of the user's own, behind the same wall, limits and checks."""

from explainer.agent import templates
from explainer.agent.job import Job, Reading
from explainer.corpus.read import read_named_text
from explainer.errors import ExplainerError
from explainer.index import search
from explainer.model.request import Run
from explainer.tasks import prompt_context
from explainer.tasks.base import Task


class RunTask(Task[Run]):
    def prepare(self) -> None:
        file = self.request.goal
        self._template = templates.parse(read_named_text(file, "--goal"), str(file))

    def offline(self) -> None:
        raise ExplainerError(
            "A goal of your own needs the agent. Set ANTHROPIC_API_KEY, or see it with --dry-run."
        )

    def jobs(self) -> list[Job]:
        shown, goal = Reading(), self._template.fill()
        passages = search.rank(self.corpus, goal, self.context)
        text = prompt_context.starting_point(self.corpus, passages, self.survey_tokens, shown)
        fields = self._template.fields
        return [Job(prompt=self.prompt(text, goal), label="Reading", fields=fields, shown=shown)]
