"""Any question: ranked passages are the offline answer, and the agent's starting point."""

from explainer.agent.job import Job, Reading
from explainer.agent.templates import built_in, notice
from explainer.evidence.quotes import Citation
from explainer.index import search
from explainer.model import saved
from explainer.model.request import Ask
from explainer.tasks import prompt_context
from explainer.tasks.base import Task

_OFFLINE_PASSAGES = 10


class AskTask(Task[Ask]):
    language_notice = "language_of_question"
    unread_reason = "searched by code; the agent did not open it"

    def survey(self) -> None:
        self._earlier: list[str] = []
        subject = self._follow() if self.request.follow else ""
        self._passages = search.rank(
            self.corpus, f"{self.request.question} {subject}", self.context
        )

    def _follow(self) -> str:
        """Take in the earlier report. Returns its question, since "and why?" has no subject."""
        assert self.request.follow
        earlier = saved.load_report(self.request.follow)
        question = str(earlier.request.get("question", ""))
        self._earlier.append(f"Asked: {prompt_context.quoted(question or earlier.task)}")
        lost = 0
        for claim in earlier.claims:
            citations = [Citation(s.path, s.quote, s.start) for s in claim.sources]
            sources = self.verifier.check(citations, by_code=True)[0]
            cited = (
                f"{prompt_context.quoted(s.place)} {prompt_context.quoted(s.quote)}"
                for s in sources
            )
            self._earlier += (
                [f"{prompt_context.quoted(claim.text)} | {' | '.join(cited)}"] if sources else []
            )
            lost += not sources
        if lost:
            self.report.notes.append(
                f"{lost} earlier claim(s) have lost their sources and were not used."
            )
        return question

    def offline(self) -> None:
        self.reading.whole.update(self.corpus.documents)
        for passage in self._passages[:_OFFLINE_PASSAGES]:
            at = Citation.of(self.corpus.documents[passage.path], *passage.focus)
            self.add("passage", f"Passage: {passage.title or passage.path}", "computed", at)
        self.report.notes.append(
            "No model was used. These are the passages that best match the question's words, "
            "best first; they are not an answer."
            if self._passages
            else "Not in these files: no passage matches the question's words. No model was used."
        )

    def jobs(self) -> list[Job]:
        shown, tokens = Reading(), self.survey_tokens
        parts = [prompt_context.starting_point(self.corpus, self._passages, tokens, shown)]
        goal = built_in("ask").fill(question=self.request.question)
        if self._earlier:
            parts.append(
                prompt_context.section("earlier", prompt_context.fitted(self._earlier, tokens // 3))
            )
            goal += "\n\n" + notice("follow_up")
        return [
            Job(prompt=self.prompt("\n".join(parts), goal), label="Reading passages", shown=shown)
        ]
