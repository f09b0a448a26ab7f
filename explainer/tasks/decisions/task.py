"""The decisions in meeting notes."""

import re

from explainer.job import Job, Reading
from explainer.request import Decisions
from explainer.tasks import material
from explainer.tasks.base import Task
from explainer.templates import built_in
from explainer.verify import Citation

_MARKER = re.compile(
    r"\W*(?:decision|decided|resolved|resolution|agreed|keputusan)\W*:\W*(.+)", re.I
)


class DecisionsTask(Task[Decisions]):
    def offline(self) -> None:
        self.report.notes.append("No model was used: only lines with a label were found.")
        for document in self.corpus.documents.values():
            self.reading.whole.add(document.path)
            for number, line in enumerate(document.lines, 1):
                if match := _MARKER.match(line):
                    citation = Citation(document.path, line, number)
                    if claim := self.claim(match[1], "stated", citation, outcome="adopted"):
                        self.report.claims.append(claim)

    def jobs(self) -> list[Job]:
        shown, template = Reading(), built_in("decisions")
        prompt = self.prompt(
            material.overview(self.corpus, self.survey_tokens, shown), template.fill()
        )
        return [Job(prompt=prompt, label="Reading the notes", shown=shown, fields=template.fields)]
