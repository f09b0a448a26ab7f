"""--update: what an earlier report already has."""

from pathlib import Path

from explainer.agent.job import Reading
from explainer.corpus.document import Corpus
from explainer.errors import ExplainerError
from explainer.evidence.quotes import Citation, Verifier
from explainer.model import saved
from explainer.model.report import Claim, Report
from explainer.tasks.decisions.log import Log


def open_earlier(file: Path) -> Report:
    earlier = saved.load_report(file)
    if earlier.task != "decisions" or "dry_run" in earlier.details:
        raise ExplainerError(
            f"{file} is not a decision log. --update takes the JSON of a `decisions` run."
        )
    return earlier


def carry_over(
    earlier: Report, corpus: Corpus, verifier: Verifier, log: Log, trusted: bool
) -> Reading:
    """Put its entries in `log`, checked again. Returns what need not be read again."""
    done = Reading()
    for file in earlier.coverage.files if trusted else ():
        document = corpus.documents.get(file.path)
        if document and document.digest == file.digest:
            if file.state == "read":
                done.whole.add(file.path)
            for first, last in file.lines_read or ():
                done.add(file.path, range(first, min(last, len(document.lines)) + 1))
    kept: list[Claim] = []
    for claim in earlier.all_claims:
        citations = [Citation(source.path, source.quote, source.start) for source in claim.sources]
        sources = verifier.check(citations, by_code=True)[0]
        current = [source for source in sources if done.has(source.path, source.start)]
        claim.sources = current or sources
        if current:
            kept.append(claim)
        elif sources:
            log.add_provisional([claim])
    log.add(kept)
    return done
