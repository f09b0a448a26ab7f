"""What was paid for is never lost, and never paid for twice."""

import json
import os
import shutil
import time

import pytest

from explainer import Decisions, Settings, explain, format_report
from tests.decisions.minutes import decisions_in, folder_of, is_linking, meeting, reader
from tests.harness import FIXTURES, ROOT
from tests.scripted import HttpError, Model, Silence, answer, claim, tool

SMALL_BATCHES = ["--max-output-tokens", 1000, "--jobs", 1]


def parts(*numbers):
    return [f"buy part number {n} for the yard." for n in numbers]


def sent(result):
    return [entry["text"] for request in result.model.requests for entry in decisions_in(request)]


@pytest.fixture
def paid(agent, machine):
    """A folder of four meetings, and the log that a model made of it."""
    folder = machine.folder(folder_of(4, 300))
    return folder, agent(reader, folder, Decisions()).save(machine.base / "log.json")


@pytest.mark.skipif(not os.path.isdir("/proc"), reason="finds the child through /proc")
def test_sigkill_keeps_the_finished_jobs_and_ends_the_child(machine, agent):
    folder, log = machine.folder(folder_of(3, 5000)), machine.base / "log.json"
    with Model(lambda r: Silence if "m000.md" in r.prompt else reader(r)) as model:
        process = machine.start(
            "decisions", folder, "-o", log, *SMALL_BATCHES, env=model.environment
        )
        while not any("m000.md" in request.prompt for request in model.requests):
            assert process.poll() is None
            time.sleep(0.05)
        process.kill()
        process.communicate()
        for _ in range(200):
            time.sleep(0.05 * bool(machine.children()))
        assert machine.children() == []
    saved = json.loads(log.read_text())
    assert (saved["status"], [c["text"] for c in saved["claims"]]) == ("partial", parts(1, 2))
    resumed = agent(reader, folder, Decisions(update=log))
    assert (resumed.status[0], resumed.texts, sent(resumed)) == (
        "complete",
        parts(0, 1, 2),
        parts(0),
    )


def test_an_exception_keeps_the_finished_jobs(machine, monkeypatch):
    from explainer import pipeline
    from explainer.runtime.context import RunContext
    from explainer.runtime.progress import ProgressSink
    from explainer.workspace import Workspace

    def fail_at_linking(step):
        if "Linking" in step.text:
            raise ZeroDivisionError

    saved, context = [], RunContext(progress=ProgressSink(fail_at_linking))
    with Model(reader) as model, Workspace(machine.folder(folder_of(2, 300))) as workspace:
        for name, value in model.environment.items():
            monkeypatch.setenv(name, value)
        with pytest.raises(ZeroDivisionError):
            pipeline.explain(workspace, Decisions(), Settings(), context, saved.append)
    assert ([c.text for c in saved[-1].claims], saved[-1].status) == (parts(0, 1), "partial")


def test_many_jobs_with_no_json_output_say_how_to_resume(machine):
    folder = machine.folder(folder_of(3, 5000))
    result = machine.agent([HttpError(401)], "decisions", folder, *SMALL_BATCHES, format="csv")
    assert "With -o FILE.json each is saved" in result.err


def test_linking_that_failed_is_owed(machine, agent):
    def reverses(request):
        assert is_linking(request)
        return [
            tool("StructuredOutput", links=[{"earlier": 1, "later": 2, "relation": "supersedes"}])
        ]

    folder = machine.folder(folder_of(2, 300))
    first = agent(lambda r: HttpError(400) if is_linking(r) else reader(r), folder, Decisions())
    assert (first.status[0], first.report["journal"]["owed"]) == ("partial", ["link"])
    update = Decisions(update=first.save(machine.base / "log.json"))
    assert explain(folder, update, Settings(engine="offline")).status == "partial"
    second = agent(reverses, folder, update)
    earlier, later = second.report["claims"]
    assert (second.status[0], earlier["superseded_by"]) == ("complete", later["id"])


def test_a_narrower_update_keeps_the_other_entries(paid, agent):
    folder, log = paid
    narrow = agent(reader, folder, Decisions(update=log), include=["m001.md"])
    whole = agent(reader, folder, Decisions(update=narrow.save(log)))
    assert narrow.texts == whole.texts == parts(0, 1, 2, 3)
    assert narrow.model.requests == whole.model.requests == []


def test_a_fresh_run_that_fails_half_way_leaves_the_paid_log(paid, machine):
    folder, log = paid
    before, asked = log.read_text(), []

    def one_batch_only(request):
        asked.append(request)
        return reader(request) if len(asked) == 1 else HttpError(401, "authentication_error")

    limits = "--max-output-tokens", "2000", "--jobs", "1"
    machine.folder(folder_of(4, 6000))
    result = machine.agent(one_batch_only, "decisions", folder, "-o", log, *limits)
    assert (result.code, log.read_text(), 0 < len(result.texts) < 4) == (3, before, True)
    assert "everything is read again" in result.err


def test_a_failed_or_offline_run_never_lessens_a_paid_log(paid, machine, agent):
    folder, log = paid
    (folder / "m000.md").unlink()
    machine.folder({"2020/m001.md": (folder / "m001.md").read_text(), "m004.md": meeting(4, 300)})
    (folder / "m001.md").unlink()
    failed = agent([HttpError(401, "authentication_error")], folder, Decisions(update=log))
    assert (failed.status[0], failed.texts) == ("failed", parts(0, 1, 2, 3))

    failed.save(log)
    assert machine.run("decisions", folder, "--update", log, "-o", log).code == 0  # with no key
    before = log.read_text()
    assert [c["text"] for c in json.loads(before)["claims"]][:4] == parts(0, 1, 2, 3)
    forgetful = machine.run("decisions", folder, "-o", log)
    assert (forgetful.code, log.read_text()) == (2, before)
    assert "was paid for" in forgetful.err
    machine.run("decisions", folder, "-o", log, "--format", "markdown")
    assert log.read_text() == before

    later = agent(reader, folder, Decisions(update=log))
    assert (sent(later), later.texts) == (parts(4), parts(1, 2, 3, 4))


def test_a_result_is_reused_only_under_the_same_instruction(machine, agent):
    folder = machine.folder(folder_of(1, 300))
    narrow = agent([[answer()]], folder, Decisions(), instruction="only budgets")
    update = Decisions(update=narrow.save(machine.base / "log.json"))
    assert agent(reader, folder, update, instruction="only budgets").model.requests == []
    assert agent(reader, folder, update).texts == parts(0)


def test_only_new_text_is_sent(machine, agent):
    meetings = [meeting(number, 300) for number in range(31)]
    folder = machine.folder({"all.md": "".join(meetings[:30])})
    first = agent(reader, folder, Decisions())
    (folder / "all.md").unlink()
    machine.folder({"renamed.md": meetings[30] + "".join(meetings[:30])})
    later = agent(reader, folder, Decisions(update=first.save(machine.base / "log.json")))
    assert (sent(later), later.texts) == (parts(30), parts(*range(31)))
    assert [c["id"] for c in later.report["claims"][:30]] == [
        c["id"] for c in first.report["claims"]
    ]


def test_an_update_reports_old_and_new_losses(machine, agent):
    wrong = claim("Sell the yard.", "m000.md", "The yard is to be sold.", outcome="adopted")

    def careless(request):
        return reader(request) if is_linking(request) else [answer(*decisions_in(request), wrong)]

    folder = machine.folder(folder_of(2, 300))
    first = agent(careless, folder, Decisions())
    machine.folder({"m001.md": meeting(1, 300).replace("Decision: buy", "Idea: rent")})
    later = agent(reader, folder, Decisions(update=first.save(machine.base / "log.json")))
    assert later.texts == parts(0)
    assert [d["text"] for d in later.report["dropped"]] == ["Sell the yard.", *parts(1)]


def test_a_log_that_the_first_release_paid_for_is_not_read_again(machine, agent):
    log = ROOT / "tests/samples/v1-decisions-agent.json"
    folder = shutil.copytree(FIXTURES / "minutes", machine.base / "minutes")
    later = agent(reader, folder, Decisions(update=log))
    assert (later.status[0], later.model.requests) == ("complete", [])
    assert [(c["id"], c["superseded_by"]) for c in later.report["claims"]] == [
        (c["id"], c["superseded_by"]) for c in json.loads(log.read_text())["claims"]
    ]


def test_check_and_update_grow_linearly_with_one_long_file(machine):
    from explainer import Check
    from tests.growth import assert_linear

    offline, logs = Settings(engine="offline"), {}

    def work(count):
        text = "".join(meeting(n, 100) + "Vote passed.\n" for n in range(count))
        folder = machine.folder({"all.md": text}, str(count))
        if count not in logs:
            logs[count] = machine.base / f"{count}.json"
            logs[count].write_text(format_report(explain(folder, Decisions(), offline), "json"))
        (folder / "all.md").write_text("A new first line.\n\n" + text)
        assert explain(folder, Check(report=logs[count]), offline).status == "complete"
        assert len(explain(folder, Decisions(update=logs[count]), offline).claims) >= count

    assert_linear(work, 600)


def test_an_update_refuses_the_log_of_another_folder(paid, machine):
    _, log = paid
    other, before = machine.folder({"a.md": "Decision: Sell the van.\n"}, "other"), log.read_text()
    result = machine.agent(reader, "decisions", other, "--update", log, "-o", log)
    assert (result.code, result.model.requests, log.read_text()) == (2, [], before)
    assert "none of its minutes are in this folder" in result.err


def test_an_entry_that_a_second_reading_leaves_out_is_reported(paid, agent):
    folder, log = paid
    narrow = agent(lambda _: [answer()], folder, Decisions(update=log), instruction="only budgets")
    assert (narrow.texts, [d["text"] for d in narrow.report["dropped"]]) == ([], parts(0, 1, 2, 3))
