"""The `files` command: the coverage is the whole answer."""

from explainer.agent.job import Job
from explainer.model.request import Files
from explainer.tasks.base import Task


class FilesTask(Task[Files]):
    uses_model = False
    needs_documents = False

    def offline(self) -> None:
        self.reading.whole.update(self.corpus.documents)

    def jobs(self) -> list[Job]:
        return []
