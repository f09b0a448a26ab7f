"""How a folder is organised: code surveys it, and the agent says what code cannot."""

from collections.abc import Iterator, Sequence

from explainer.agent.job import Job, Reading, Result
from explainer.agent.templates import built_in
from explainer.render.text import some
from explainer.tasks import prompt_context
from explainer.tasks.base import Draft, Task
from explainer.tasks.prompt_context import fitted, quoted
from explainer.tasks.structure import purpose
from explainer.tasks.structure.survey import Survey, definitions, survey

_README_LINES = 50
_ENTRY_LINES = 60
_SYMBOLS_PER_FILE = 6


def offline(survey: Survey) -> Draft:
    return survey.draft.all_read(
        "No model was used, so nothing says what undescribed parts do or how parts interact."
    )


def plan(survey: Survey, results: Sequence[Result]) -> list[Job]:
    if results:
        return []
    shown, template, settings = Reading(), built_in("structure"), survey.inquiry.settings
    tokens = prompt_context.survey_tokens(settings)
    examples = {
        part.path or "./": f" such as {quoted(', '.join(part.files[:2]))}"
        for part in survey.parts
        if part.is_folder
    }
    facts = [
        f"{quoted(row['path'])} {row['role']}, {row['files']} files"
        + examples.get(row["path"], "")
        + (f", uses {some(list(row['uses']), 6)}" if row["uses"] else "")
        for row in survey.sections["parts"]
    ]
    found = (c for c in survey.draft.claims if c.fields["kind"] != "part" or c.basis == "stated")
    claims = [f"{quoted(claim.text)} {claim.sources[0].place}" for claim in found]
    head = prompt_context.section("survey", facts + fitted(claims, tokens // 5))
    text = prompt_context.whole(survey.draft.corpus, tokens, shown) or "\n".join(
        prompt_context.fitted_excerpts(_excerpts(survey), tokens * 2 // 3, shown)
    )
    prompt = prompt_context.prompt(f"{head}\n{text}", template.fill(), settings)
    return [Job(prompt=prompt, label="Reading the survey", fields=template.fields, shown=shown)]


def _excerpts(survey: Survey) -> Iterator[prompt_context.Excerpt]:
    """Yields the README's start, the entry point, then the central files' main definitions."""
    corpus = survey.draft.corpus
    for readme in purpose.readmes(corpus, "")[:1]:
        yield readme, [n for n, x in enumerate(readme.lines[:_README_LINES], 1) if "![" not in x]
    for at in (entry.citations[0] for entry in survey.starts[:2]):
        document = corpus.documents[at.path]
        yield document, prompt_context.all_lines(document)[(at.line or 1) - 1 :][:_ENTRY_LINES]
    for document in (corpus.documents[path] for path in survey.central):
        longest = sorted(definitions(document), key=lambda s: (not s.top_level, s.line - s.end))
        lines = {symbol.line for symbol in longest[:_SYMBOLS_PER_FILE]}
        if (says := purpose.of_file(document)) and (first := says.citation.line):
            lines.update(range(first, first + says.citation.quote.count("\n") + 1))
        if lines:
            yield document, sorted(lines)


TASK = Task(
    survey=survey,
    offline=offline,
    plan=plan,
    assemble=lambda survey, results: survey.draft.with_results(results),
)
