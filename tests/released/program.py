"""A program that uses every public name of release 0.1.0. It must run unchanged, for good."""

import asyncio
import copy
import dataclasses
import json
import pickle
import sys
import threading
from datetime import date
from pathlib import Path

from explainer import (
    Ask,
    Check,
    Claim,
    Decisions,
    ExplainerError,
    Files,
    Progress,
    Report,
    Run,
    Settings,
    Source,
    Structure,
    Terms,
    __version__,
    explain,
    explain_async,
    format_report,
    load_report,
    load_settings,
)

IMPORTED = [name for name in dir() if name[0].isupper() and name != "Path"]
IMPORTED += ["__version__", "explain", "explain_async", "format_report", "load_report"]
IMPORTED += ["load_settings"]
SAVED = Path(sys.argv[1]) / "log.json"

offline = Settings(
    engine="offline",
    model="sonnet",
    max_turns=12,
    max_budget_usd=0.5,
    max_output_tokens=12_000,
    timeout=900,
    context_tokens=200_000,
    jobs=4,
    price=None,
    language=None,
    instruction=None,
    include=(),
    exclude=(),
    trace=None,
    dry_run=False,
)
assert load_settings(engine="offline") == offline
assert __version__.count(".") == 2
assert Progress("note", "Hello", 0.1).cost_usd == 0.1

wanted = Decisions(
    since=date(2026, 1, 1), until=date(2026, 4, 30), outcomes=["adopted"], date_order="dmy"
)
log = explain("fixtures/minutes", wanted, offline, progress=[].append, stop=threading.Event())
assert (log.task, log.engine, log.status, log.stop_reason) == (
    wanted.name,
    "offline",
    "complete",
    "done",
)
assert (log.root, log.model, log.limits, log.dropped) == ("fixtures/minutes", None, {}, [])
assert log.request["outcomes"] == ["adopted"]
assert (log.usage.cost_usd, log.usage.turns, log.usage.runs) == (0, 0, 0)
assert len(log.coverage.having("read")) == len(log.coverage.files) == 3
assert set(log.aside) == {"actions", "open_questions", "filtered_out"}
assert len(log.all_claims) > len(log.claims) == 3
earlier, later = log.claims[1:]
assert earlier.fields["superseded_by"] == later.id
assert earlier.sources[0].place == "2026-03-04-platform.md:13"
assert earlier.sources[0].overlaps(earlier.sources[0])
assert pickle.loads(pickle.dumps(log)) == copy.deepcopy(log) == log
assert dataclasses.asdict(log)["claims"][0]["fields"]["outcome"] == "adopted"

log.details["mine"] = {"kept": True}
log.claims[0].fields["owner"] = "Ada"
SAVED.write_text(format_report(log, "json"))
assert json.loads(SAVED.read_text()) == log.to_dict()
assert load_report(SAVED) == load_report(str(SAVED)) == log
assert len(explain(Path("fixtures/minutes"), Decisions(update=SAVED), offline).claims) == 6
checked = explain("fixtures/minutes", Check(SAVED), offline)
assert {check["state"] for check in checked.details["checks"]} == {"unchanged"}

survey = explain("fixtures/shop", Structure(depth=2), offline)
assert {"from", "to", "line"} <= set(survey.details["graph"]["edges"][0])
assert survey.details["summary"]["main_role"] == "source"

audit = Terms(
    ["workspace"],
    synonyms=[["SSO", "single sign-on"]],
    stem="english",
    glossary=Path("fixtures/glossary.csv"),
    strict=True,
)
terms = explain("fixtures/handbook", audit, offline)
assert [term["term"] for term in terms.details["terms"]] == ["workspace", "SSO"]
assert terms.details["breaches"][0]["line"] > 0

question = Ask("Who approves a refund?", follow=SAVED)
assert asyncio.run(explain_async("fixtures/shop", question, offline)).claims
assert explain("fixtures/shop", Files()).coverage.files
preview = explain("fixtures/minutes", Run(Path("examples/risks.md")), Settings(dry_run=True))
assert preview.details["dry_run"]["prompts"]

source = Source(path="a.md", start=1, end=2, quote="a quote", lines="a quote")
own = Report(task="ask", engine="offline")
own.claims.append(Claim(id="c1", text="Made by hand.", basis="stated", sources=[source]))
for name in ("terminal", "markdown", "json", "html", "csv", "github"):
    assert "Made by hand." in format_report(own, name, link_base="https://example.com/x")
    assert "Made by hand." in format_report(dataclasses.replace(own, task="mine"), name)

try:
    explain("no/such/folder", Files())
except ExplainerError:
    print(*IMPORTED)
