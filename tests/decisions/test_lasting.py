"""Ids, links and corrections last through mends and updates. The minutes are invented."""

import json
from datetime import date

import pytest

from explainer import Decisions, ExplainerError, Settings, explain, format_report, load_report
from explainer.model.report import Claim, Source
from explainer.tasks.decisions import links
from explainer.tasks.decisions.log import Log
from tests.decisions.minutes import is_linking
from tests.decisions.test_secretary import MINUTES, log_of, saved
from tests.scripted import Reply, answer, claim, tool, verdicts


def test_a_mended_entry_keeps_its_links_and_its_kind(machine, agent):
    first = "On the crane.\n\nWe agreed to buy it.\n\nAction: oil the old winch.\n"
    files = {"2026-01-05.md": first, "2026-02-05.md": "We will sell the crane.\n"}
    buy = claim("Buy the crane", "2026-01-05.md", "We agreed to buy it.", outcome="adopted")
    oil = claim("Oil it daily", "2026-01-05.md", "oil the old winch")
    sell = claim("Sell the crane", "2026-02-05.md", "We will sell the crane.", outcome="adopted")
    subject = {"path": "2026-01-05.md", "quote": "On the crane."}

    def reader(request):
        links = [{"earlier": 1, "later": 2, "relation": "supersedes"}]
        found = answer(buy, oil | {"kind": "action"}, sell)
        return [tool("StructuredOutput", links=links) if is_linking(request) else found]

    mends = [
        buy | {"replaces": 1, "sources": [*buy["sources"], subject]},
        oil | {"replaces": 2, "text": "Oil it"},
    ]
    failed = {"claims": [1, 3], "verdict": "partial", "missing": ["it"]}
    passed = {"claims": [1, 2], "verdict": "supported"}
    judge = [[verdicts(passed, failed)], [answer(*mends)], [verdicts(passed)]]
    report = agent(reader, machine.folder(files), Decisions(), judge=judge).report
    earlier, later = report["claims"]
    assert (len(earlier["sources"]), earlier["superseded_by"]) == (2, later["id"])
    assert (report["journal"]["owed"], report["actions"][0]["text"]) == ([], "Oil it")


def test_a_judge_that_is_cut_off_with_no_verdict_is_not_asked_again(machine, agent):
    folder = machine.folder({"a.md": "We agreed to buy it.\n"})
    found = [[answer(claim("Buy it", "a.md", "We agreed to buy it.", outcome="adopted"))]]
    useless = Reply([verdicts({"claims": [9], "verdict": "supported"})], stop="max_tokens")
    result = agent(found, folder, Decisions(), judge=[useless])
    assert (len(result.model.judged), result.report["support"][0]["verdict"]) == (1, "unchecked")


def test_two_entries_on_one_line_keep_their_own_ids_when_it_is_read_again():
    def entry(text, key=""):
        source = Source(path="a.md", start=1, end=1, quote="both", lines="both")
        return Claim(id=key, text=text, basis="stated", sources=[source])

    log = Log({}, [entry("Buy a crane", "c1"), entry("Sell the boat", "c1-2")])
    log.add([entry("Paint a shed"), entry("Buy the crane"), entry("Sell the old boat")])
    assert [claim.id for claim in log.entries()][1:] == ["c1", "c1-2"]


def test_a_correction_lasts_when_an_earlier_mention_is_added(machine):
    folder, file = machine.folder(MINUTES), machine.base / "fixes.toml"
    gate = log_of(folder).aside["actions"][1]
    file.write_text(f'[{gate.id}]\nstate = "done"\noutcome = "adopted"\n')
    log = saved(log_of(folder, corrections=file), machine.base / "log.json")
    machine.folder({"2023/2023-01-05.md": "## Action items\n\n- [ ] Bo Larch: Fix the gate\n"})
    report = log_of(folder, update=log)
    first = report.aside["actions"][0]
    assert (first.id, first.fields["state"], first.fields["new"]) == (gate.id, "done", False)
    assert f"the action {gate.id} has no `outcome`" in "".join(report.notes)


def test_added_entries_last_through_a_narrow_update_and_a_move(machine):
    folder, file = machine.folder(MINUTES), machine.base / "fixes.toml"
    add = '[[add]]\ntext = "{}"\npath = "2025/2025-04-02.md"\nquote = "like the new stage"\n'
    file.write_text(add.format("Keep it") + add.format("Light it") + 'date = "20250403"\n')
    log = saved(first := log_of(folder, corrections=file), machine.base / "log.json")
    keep, light = first.claims[-2:]
    assert (light.id, light.fields["date"]) == (f"{keep.id}-2", "2025-04-03")
    narrow = explain(folder, Decisions(update=log), Settings(engine="offline", include=["2024/"]))
    (folder / "2025").rename(folder / "later")
    moved = log_of(folder, update=saved(narrow, log))
    for report in (narrow, moved, log_of(folder, update=saved(moved, log))):
        assert [(c.id, c.fields["new"]) for c in report.claims[-2:]] == [
            (keep.id, False),
            (light.id, False),
        ]
    file.write_text(f"[{light.id}]\ndrop = true\n{file.read_text()}")
    assert log_of(folder, update=log, corrections=file).claims[-1].id == keep.id


def test_a_damaged_log_gives_an_error_or_a_report(machine):
    folder, file = machine.folder(MINUTES), machine.base / "fixes.toml"
    file.write_text(f"[{log_of(folder).claims[0].id}]\ndrop = true\n")
    data, log = log_of(folder, corrections=file).to_dict(), machine.base / "log.json"
    data["claims"][0]["sources"][0] |= {"path": "gone.md", "end": 10**12, "lines": "gone"}
    log.write_text(json.dumps(data | {"engine": "agent"}))
    assert log_of(folder, update=log, since=date(2024, 1, 1)).claims
    data["corrections"]["originals"][0]["outcome"] = [1]
    log.write_text(json.dumps(data))
    with pytest.raises(ExplainerError, match="is damaged"):
        load_report(log)


def test_two_bodies_that_meet_on_one_day_are_not_copies(machine):
    def minutes(*things):
        return "".join(f"Decision: Buy the {thing}.\n\n" for thing in ("tea", *things))

    files = {"finance-2024-03-05.md": minutes("safe"), "parks-2024-03-05.md": minutes("mower")}
    assert len(log_of(machine.folder(files)).claims) == 4


@pytest.mark.parametrize(
    "files",
    [
        {"2024-03-05.md": "Bo: {} Smith", "2024-04-05.md": "Bo: {} Jones"},
        {"ward-1/2024-03-05.md": "Bo: {} all", "ward-2/2024-04-05.md": "Bo: {} all"},
    ],
)
def test_tasks_for_other_people_or_other_bodies_are_not_merged(machine, files):
    task = "Send the yearly membership renewal reminder letter and invoice to"
    files = {name: f"## Action items\n\n- {line.format(task)}\n" for name, line in files.items()}
    assert len(log_of(machine.folder(files)).aside["actions"]) == 2


def test_the_owner_filter_does_not_mix_two_peoples_names(machine):
    folder = machine.folder(MINUTES)
    assert log_of(folder, owners=["Bo Moss"]).aside["actions"] == []
    assert len(log_of(folder, owners=["cy moss"]).aside["actions"]) == 1


@pytest.mark.parametrize("format", ["terminal", "markdown", "html", "csv", "github"])
def test_every_format_shows_the_verdict_of_an_action(machine, format):
    report = log_of(machine.folder(MINUTES), actions=True)
    entry = {"verdict": "partial", "by": "model", "missing": ["velvet"]}
    report.details["support"] = [entry | {"claim": report.aside["actions"][0].id}]
    assert "velvet" in format_report(report, format)
    report.request.pop("actions")
    assert "velvet" in format_report(report, format) or format in ("csv", "github")


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        ("Fix the gate by 20 March", "Fix the gate by 18 April", 1),
        ("Renew the hall's lease", "Do not renew the hall's lease", 2),
        ("Publish the minutes of 5 February", "Publish the minutes of 5 March", 2),
    ],
)
def test_a_new_deadline_keeps_a_task_and_a_negation_does_not(machine, first, second, count):
    files = {"2024-03-05.md": first, "2024-04-05.md": second}
    files = {name: f"## Action items\n\n- Bo: {task}\n" for name, task in files.items()}
    assert len(log_of(machine.folder(files)).aside["actions"]) == count


def test_a_saved_link_is_cleared_when_a_mended_date_turns_it_round():
    def entry(key, day, **link):
        fields = {"date": day, "superseded_by": None, "repeats": None} | link
        return Claim(id=key, text=key, basis="stated", sources=[], fields=fields)

    entries = [entry("a", "2025-01-01", superseded_by="b"), entry("b", "2024-01-01", repeats="a")]
    entries += [entry("c", "2023-01-01", superseded_by="b")]
    assert [(c.fields["superseded_by"], c.fields["repeats"]) for c in links.apply([], entries)] == [
        (None, None),
        (None, None),
        ("b", None),
    ]


def test_a_correction_makes_no_link_to_an_entry_that_the_log_lacks(machine):
    folder, file = machine.folder(MINUTES), machine.base / "fixes.toml"
    file.write_text(f'[{log_of(folder).claims[0].id}]\nsuperseded_by = "c0000000000"\n')
    report = log_of(folder, corrections=file, standing=True)
    assert (len(report.claims), "lacks: c0000000000" in "".join(report.notes)) == (3, True)


def test_a_faulty_correction_is_named_with_the_values_that_it_may_have(machine):
    folder = machine.folder(MINUTES | {"fixes.toml": '[c1]\ndrop = true\n[c2]\noutcome = "won"'})
    with pytest.raises(ExplainerError, match=r"in \[c2\].*'won'.*adopted, rejected"):
        log_of(folder, corrections=folder / "fixes.toml")
