"""Any question: ranked passages are the offline answer, and the agent's starting point."""

from collections.abc import Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from explainer.agent.job import Job, Reading, Result
from explainer.agent.templates import built_in, notice
from explainer.corpus.document import Corpus
from explainer.evidence.quotes import Citation, Verifier
from explainer.evidence.rules import Rules
from explainer.index import search
from explainer.runtime.context import RunContext
from explainer.tasks import prompt_context
from explainer.tasks.about import evidence
from explainer.tasks.about.facts import Fact, Facts
from explainer.tasks.ask import Ask, dates, mentions
from explainer.tasks.base import Draft, Inquiry, Task
from explainer.tasks.decisions.support import dated_faults
from explainer.tasks.prompt_context import fitted, quoted
from explainer.tasks.registry import load_report

_OFFLINE_PASSAGES = 10
_EXCERPTS = 10  # of each thing that the question names
_FACTS_OF_A_KIND = 10
_FACTS_OF_A_KIND_IN_PASSING = 3  # where the question names a thing but asks something else


class Survey(NamedTuple):
    inquiry: Inquiry[Ask]
    passages: list[search.Passage]
    earlier: list[str]
    """The question and claims of the report that --follow names, as lines of a prompt."""
    notes: list[str]
    facts: list[Facts]
    """What code knows of the symbols and files that the question names."""
    days: dict[search.Passage, str]


def survey(inquiry: Inquiry[Ask]) -> Survey:
    lines, notes, subject = [], [], ""
    if inquiry.request.follow:
        earlier, verifier = load_report(inquiry.request.follow), Verifier(inquiry.corpus)
        subject = str(earlier.request.get("question", ""))  # "and why?" has none of its own
        lines.append(f"Asked: {quoted(subject or earlier.task)}")
        for claim in earlier.claims:
            cited = [
                f"{quoted(s.place)} {quoted(s.quote)}" for s in verifier.recheck(claim.sources)
            ]
            lines += [" | ".join([quoted(claim.text), *cited])] if cited else []
        if lost := len(earlier.claims) + 1 - len(lines):
            notes.append(f"{lost} earlier claim(s) have lost their sources and were not used.")
    passages, days = ranked(
        inquiry.corpus, f"{inquiry.request.question} {subject}", inquiry.context
    )
    return Survey(inquiry, passages, lines, notes, mentions.facts_for(inquiry), days)


def ranked(
    corpus: Corpus, question: str, context: RunContext
) -> tuple[list[search.Passage], dict[search.Passage, str]]:
    """Returns the passages, best first, and the dates of those that come from dated notes."""
    if subject := dates.without_now(question):
        passages = search.rank(corpus, subject, context)
        days = dates.of(passages, corpus)
        if passages and passages[0] in days:  # else "current" may be a word that the files use
            return dates.latest_first(passages, days), days
    passages = search.rank(corpus, question, context)
    return passages, dates.of(passages, corpus)


def offline(survey: Survey) -> Draft:
    draft = Draft(survey.inquiry.corpus, notes=list(survey.notes))
    facts_lead = mentions.asks_for_facts(survey.inquiry.request.question)
    if facts_lead:
        _add_facts(draft, survey.facts, _FACTS_OF_A_KIND)
    for passage in survey.passages[:_OFFLINE_PASSAGES]:
        at = Citation.of(draft.corpus.documents[passage.path], *passage.focus)
        dated = {"date": survey.days[passage]} if passage in survey.days else {}
        draft.add("passage", f"Passage: {passage.title or passage.path}", "computed", at, **dated)
    if not facts_lead:
        _add_facts(draft, survey.facts, _FACTS_OF_A_KIND_IN_PASSING)
    if survey.facts:
        return draft.all_read(
            "No model was used. The passages only match the question's words; they are not an "
            "answer."
        )
    return draft.all_read(
        "No model was used. These are the passages that best match the question's words, "
        "best first; they are not an answer."
        if survey.passages
        else "Not in these files: no passage matches the question's words. No model was used."
    )


def _add_facts(draft: Draft, found: list[Facts], most: int) -> None:
    for facts in found:
        by_kind: dict[str, list[Fact]] = {}
        for fact in facts.statements:
            by_kind.setdefault(fact.kind, []).append(fact)
        kinds = list(by_kind)
        if facts.sections["subject"]["kind"] == "file":  # its outline answers no such question
            kinds.sort(key="definition".__eq__)
        evidence.add_claims(draft, (fact for kind in kinds for fact in by_kind[kind][:most]))
        draft.notes += facts.notes
        if left := sum(len(same[most:]) for same in by_kind.values()):
            name = facts.sections["subject"]["name"]
            draft.notes.append(f"`explainer about` lists {left:,} more of the facts about {name}.")


def plan(survey: Survey, results: Sequence[Result]) -> list[Job]:
    if results:
        return []
    inquiry, shown = survey.inquiry, Reading()
    tokens = prompt_context.survey_tokens(inquiry.settings)
    goal, parts = built_in("ask").fill(question=inquiry.request.question), []
    if survey.facts:
        parts.append(evidence.summary(survey.facts, tokens // 8))
        goal += "\n\n" + built_in("facts").fill()
    text = prompt_context.starting_point(inquiry.corpus, _passages(survey), tokens, shown)
    text = "\n".join([*parts, text])
    days = [(p, day) for p, day in survey.days.items() if shown.has(p.path, p.focus[0])]
    if dated := [f"{quoted(p.path)} lines {p.start}-{p.end}: {day}" for p, day in days]:
        text += "\n" + prompt_context.section("dates", dated)
        goal += "\n\n" + notice("dated")
    if survey.earlier:
        text += "\n" + prompt_context.section("earlier", fitted(survey.earlier, tokens // 3))
        goal += "\n\n" + notice("follow_up")
    prompt = prompt_context.prompt(text, goal, inquiry.settings, "language_of_question")
    return [Job(prompt=prompt, label="Reading passages", shown=shown)]


def _passages(survey: Survey) -> list[search.Passage]:
    """Lets the lines of the things that are named take turns with the ranked passages."""
    named = (
        search.Passage(document.path, lines[0], lines[-1], (lines[0], lines[-1]), None, 0)
        for facts in survey.facts
        for document, lines in islice(evidence.excerpts(survey.inquiry.corpus, facts), _EXCERPTS)
        if lines
    )
    return list(filter(None, chain.from_iterable(zip_longest(survey.passages, named))))


def assemble(survey: Survey, results: Sequence[Result]) -> Draft:
    why = "searched by code; the agent did not open it"
    return Draft(survey.inquiry.corpus, notes=survey.notes, unread_reason=why).with_results(results)


TASK = Task(survey=survey, offline=offline, plan=plan, assemble=assemble, rules=Rules(dated_faults))
