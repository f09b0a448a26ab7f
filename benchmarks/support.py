"""Scores the support check on labelled claims.

    python -m benchmarks.support CLAIMS.jsonl            the rules alone
    python -m benchmarks.support CLAIMS.jsonl DIR        writes DIR/report.json and DIR/folder
    python -m benchmarks.support CLAIMS.jsonl CHECK.json scores `check --support` of that report

A row has `id`, `claim`, `supported`, and either `quotes`, or `sources` (each with `path` and
`quote`, and perhaps `line`) in the folder that EXPLAINER_BENCH_FOLDER names.
"""

import json
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

from explainer import Check, Report, Settings, explain, format_report
from explainer.corpus.load import load
from explainer.evidence.quotes import Citation, Verifier
from explainer.evidence.surroundings import with_whole_sentences
from explainer.model.report import Claim
from explainer.runtime.context import RunContext
from tests.harness import write_files


def write_report(rows, into):
    files = {f"{n}.md": "\n\n".join(row["quotes"]) for n, row in enumerate(rows) if "quotes" in row}
    folder = (
        write_files(into / "folder", files) if files else Path(os.environ["EXPLAINER_BENCH_FOLDER"])
    )
    corpus, claims = load(folder, RunContext()), []
    for number, row in enumerate(rows):
        cited = [Citation(**source) for source in row.get("sources", ())]
        if not cited:
            document = corpus.documents[f"{number}.md"]
            cited = [
                Citation.of(document, n) for n, text in enumerate(document.lines, 1) if text.strip()
            ]
        sources, problems = Verifier(corpus).check(cited, by_code=True)
        assert sources, problems
        fields = {"date": None, **row["fields"]} if "fields" in row else {}
        claim = Claim(
            id=f"c{number}", text=row["claim"], basis="stated", sources=sources, fields=fields
        )
        claims.append(with_whole_sentences(claim, corpus))
    task = "decisions" if "outcome" in claims[0].fields else "ask"
    report = Report(task=task, engine="agent", root=str(folder), claims=claims)
    write_files(into, {"report.json": format_report(report, "json")})
    return folder


def score(rows, support):
    flagged = {e["claim"] for e in support if e["verdict"] in ("partial", "unsupported")}
    counts = Counter((row["supported"], f"c{n}" in flagged) for n, row in enumerate(rows))
    good, bad = (counts[label, True] + counts[label, False] for label in (True, False))
    caught, false_alarms = counts[False, True] / bad, counts[True, True] / good
    print(
        f"{len(rows)} claims: balanced accuracy {(caught + 1 - false_alarms) / 2:.3f}, "
        f"{caught:.0%} of the bad caught, {false_alarms:.0%} of the good flagged, "
        f"{sum(e['verdict'] == 'unchecked' for e in support)} unchecked"
    )


def main(labels, target=None):
    rows = [json.loads(line) for line in Path(labels).read_text().splitlines()]
    if target and target.endswith(".json"):
        score(rows, json.loads(Path(target).read_text())["support"])
    elif target:
        write_report(rows, Path(target))
    else:
        with tempfile.TemporaryDirectory() as temporary:
            folder = write_report(rows, Path(temporary))
            request = Check(Path(temporary, "report.json"), support=True)
            score(rows, explain(folder, request, Settings(engine="offline")).details["support"])


if __name__ == "__main__":
    main(*sys.argv[1:])
