"""Each failure ends by itself, names its cause, and keeps what was checked."""

import json
import os
import resource
import signal
import socket
import time

import pytest

from explainer import Ask, explain
from explainer.agent.sdk import session
from tests.harness import FIXTURES
from tests.scripted import HttpError, Model, Reply, Silence, answer, claim

FILES = {"a.md": "The gate opens at six.\nThe yard closes at ten.\n"}
GOOD = claim("It opens at six.", "a.md", "The gate opens at six.")
ALSO = claim("It closes at ten.", "a.md", "The yard closes at ten.")
WRONG = claim("It never closes.", "a.md", "The yard is always open.")
FAILED = (4, "failed", "api_error")


def ask(machine, script, *options, **more):
    return machine.agent(script, "ask", machine.folder(FILES), "When?", *options, **more)


def start(machine, model, **options):
    arguments = ["ask", machine.folder(FILES), "When?", "--format", "json", "--no-support"]
    return machine.start(*arguments, env=model.environment, **options)


def test_no_key(machine):
    result = ask(machine, [[answer()]], "--engine", "agent", env={"ANTHROPIC_API_KEY": ""})
    assert (result.ending, result.model.requests) == (FAILED, [])
    assert "No API key" in result.err
    assert "apiKeyHelper" in result.err


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (HttpError(401, "authentication_error"), "HTTP 401"),
        (HttpError(400, message="This organization has been disabled."), "Check the account"),
        (HttpError(404, "not_found_error", "model: x"), "does not know the model 'sonnet'"),
        (HttpError(400, "invalid_request_error", "prompt is too long: 9 > 8"), "--context-tokens"),
    ],
)
def test_what_cannot_heal_is_not_retried_for_long(machine, error, cause):
    result = ask(machine, [error])
    assert result.ending == FAILED
    assert cause in result.err
    assert len(result.model.requests) <= 3


@pytest.mark.parametrize("listens", [False, True], ids=["refused", "accepts and says nothing"])
def test_a_dead_endpoint(machine, monkeypatch, listens):
    monkeypatch.setattr(session, "_SILENCE", 0.5)
    monkeypatch.setattr(session, "_WAKING", 0.5)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if listens:
            ours.listen()
        address = f"127.0.0.1:{ours.getsockname()[1]}"
        monkeypatch.setenv("ANTHROPIC_BASE_URL", f"http://{address}")
        monkeypatch.setenv("ANTHROPIC_API_KEY", "invented")
        report = explain(machine.folder(FILES), Ask("When?"))
    assert (report.status, report.stop_reason) == FAILED[1:]
    assert f"{address} could not be reached" in report.notes[0]


def test_429_and_529_are_retried_in_plain_sight(machine):
    errors = [HttpError(429, "rate_limit_error"), HttpError(529, "overloaded_error")]
    result = ask(machine, [*errors, [answer(GOOD)]])
    assert (result.code, result.texts) == (0, [GOOD["text"]])
    assert "rate limited (HTTP 429); retry 1" in result.err
    assert "overloaded (HTTP 529); retry 2" in result.err


def test_a_stream_cut_mid_answer_is_tried_again_and_paid_for(machine):
    result = ask(machine, [Reply([answer(GOOD, ALSO)], send_only=40, then="close"), [answer(GOOD)]])
    assert (result.code, result.texts) == (0, [GOOD["text"]])
    assert result.report["usage"]["cost_usd"] >= result.model.bill()


def test_a_failure_during_repair_keeps_the_claims(machine):
    result = ask(machine, [[answer(GOOD, WRONG)], HttpError(401, "authentication_error")])
    assert (result.ending, result.texts) == ((3, "partial", "api_error"), [GOOD["text"]])


@pytest.mark.parametrize("how", ["Ctrl-C", "SIGTERM"])
def test_a_signal_gives_the_partial_report(machine, how):
    with Model([[answer(GOOD, WRONG)], Silence]) as model:
        process = start(machine, model, start_new_session=True)
        model.wait_for(2)
        if how == "Ctrl-C":  # a terminal signals the child too
            os.killpg(process.pid, signal.SIGINT)
        else:
            process.terminate()
        result = machine.finish(process)
    assert (result.ending, result.texts) == ((130, "partial", "interrupted"), [GOOD["text"]])


def test_an_interrupted_answer_keeps_its_whole_claims(machine):
    block = answer(GOOD, ALSO)
    with Model(
        [Reply([block], send_only=len(json.dumps(block["input"])) - 9, then="hang")]
    ) as model:
        process = start(machine, model)
        while "Writing the answer" not in process.stderr.readline():
            assert process.poll() is None
        time.sleep(0.5)
        process.terminate()
        assert machine.finish(process).texts == [GOOD["text"]]


@pytest.mark.skipif(not os.path.isdir("/proc"), reason="finds the child through /proc")
def test_a_killed_child(machine):
    with Model([[answer(GOOD, WRONG)], Silence]) as model:
        process = start(machine, model)
        model.wait_for(2)
        for child in machine.children():
            os.kill(child, signal.SIGKILL)
        result = machine.finish(process)
    assert (result.ending, result.texts) == ((3, "partial", "api_error"), [GOOD["text"]])
    assert "stopped unexpectedly" in result.notes


def test_a_snapshot_left_by_sigkill_goes_at_the_next_run(machine):
    with Model([Silence]) as model:
        process = start(machine, model, start_new_session=True)
        model.wait_for(1)
        os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
    assert list(machine.temp.iterdir())
    assert ask(machine, [[answer(GOOD)]]).code == 0  # and `finish` finds the folder empty


def test_a_file_edited_mid_run_is_named(machine):
    def script(_):
        (machine.base / "folder/a.md").write_text("The gate is shut for good.\n")
        return [answer(GOOD)]

    result = ask(machine, script)
    assert result.texts == [GOOD["text"]]
    assert "Changed during the run, and cited as first read: a.md" in result.notes


def test_a_burst_that_never_ends(machine):
    result = ask(machine, [HttpError(529, "overloaded_error")], "--timeout", 6)
    assert result.code in (3, 4)
    assert result.report["stop_reason"] in ("timeout", "api_error")
    assert "overloaded (HTTP 529); retry 1" in result.err


def test_a_server_that_goes_silent_is_tried_again(machine):
    result = ask(machine, [Silence, [answer(GOOD)]], env={"API_TIMEOUT_MS": "1500"})
    assert (result.code, result.texts) == (0, [GOOD["text"]])
    assert "not answering; retry 1" in result.err


def test_a_home_that_cannot_be_written(machine):
    result = ask(machine, [[answer(GOOD)]], env={"HOME": os.devnull + "/home"})
    assert (result.code, result.texts) == (0, [GOOD["text"]])


def test_no_room_for_the_snapshot(machine):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))

    with Model([[answer(GOOD)]]) as model:
        model.environment["PYTHONDONTWRITEBYTECODE"] = "1"  # or it would leave cut-off .pyc files
        result = machine.finish(start(machine, model, preexec_fn=small_disk))
    assert (result.code, model.requests) == (2, [])
    assert "point TMPDIR" in result.err


@pytest.mark.parametrize(
    "stage", ["explainer.corpus.load", "explainer.index.search", "claude_agent_sdk"]
)
def test_ctrl_c_at_each_stage_before_the_first_answer(machine, stage):
    with Model([Silence]) as model:
        model.environment["PYTHONPROFILEIMPORTTIME"] = "1"  # tells us how far it has come
        process = start(machine, model, start_new_session=True)
        while stage not in process.stderr.readline():
            assert process.poll() is None
        os.killpg(process.pid, signal.SIGINT)
        assert machine.finish(process).code == 130


def test_a_survey_by_code_does_not_hide_that_the_engine_failed(machine):
    result = machine.agent([HttpError(401, "authentication_error")], "structure", FIXTURES / "shop")
    assert result.ending == FAILED
    assert "To test it, run: make test" in result.texts


def test_one_turn_is_enough_for_a_folder_that_the_prompt_holds(machine):
    assert ask(machine, [[answer(GOOD)]], "--max-turns", 1).ending == (0, "complete", "done")
