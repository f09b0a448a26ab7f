"""What each kind of job sends, and how a run goes on when the API does not take it."""

import json
import time

import pytest

from explainer import Ask, Decisions, Settings, explain, format_report
from explainer.agent import restarts
from explainer.agent.sdk import session
from tests.decisions.minutes import decisions_in, folder_of, is_linking, meeting, reader
from tests.scripted import HttpError, Reply, answer, claim, read

FILES = {"a.md": "The gate opens at six.\nThe yard closes at ten.\n"}
GOOD = claim("It opens at six.", "a.md", "The gate opens at six.")
ALSO = claim("It closes at ten.", "a.md", "The yard closes at ten.")


def test_a_batch_has_no_tools_no_cache_and_its_own_effort(machine, agent, monkeypatch):
    monkeypatch.setenv("CLAUDE_CODE_EFFORT_LEVEL", "max")
    batch, linking = agent(reader, machine.folder(folder_of(2, 300)), Decisions()).model.requests
    assert [tool["name"] for tool in batch["tools"]] == ["StructuredOutput"]
    assert "cache_control" not in json.dumps([batch, linking])
    assert [r["output_config"]["effort"] for r in (batch, linking)] == ["low", "medium"]
    assert batch.streams_eagerly
    assert linking["max_tokens"] >= 6000


def test_a_model_with_a_thinking_budget_keeps_room_to_answer(machine, agent):
    result = agent([[answer(GOOD)]], machine.folder(FILES), Ask("When?"), model="claude-haiku-4-5")
    [request] = result.model.requests
    assert (request["max_tokens"], request["thinking"]["budget_tokens"]) == (6000, 1500)


def test_opus_reads_and_answers_at_the_default_budget(machine, agent):
    code = "".join(f"def gate_{n}(key):\n    return open_gate(key, {n})\n" for n in range(500))
    script = [[read("gates.py")], Reply([answer(GOOD)], usage={"inference_geo": "us"})]
    result = agent(script, machine.folder(FILES | {"gates.py": code}), Ask("When?"), model="opus")
    assert (result.status[0], result.texts) == ("complete", [GOOD["text"]])
    assert "open_gate(key, 499)" in result.model.requests[1].news
    assert (
        result.model.bill(4, 20) < result.report["usage"]["cost_usd"] < result.model.bill(4.4, 22)
    )


def test_a_cut_answer_goes_on_from_its_last_whole_entry(machine, agent):
    dense = {"all.md": "".join(meeting(number, 0) for number in range(120))}
    result = agent(reader, machine.folder(dense), Decisions())
    batches = [request for request in result.model.requests if not is_linking(request)]
    assert (result.status[0], len(result.texts), len(set(result.texts))) == ("complete", 120, 120)
    assert len(batches) == 2
    assert len(decisions_in(batches[1])) < 50


def test_a_cut_answer_to_a_question_is_continued_with_a_higher_limit(machine, agent):
    block = answer(GOOD, ALSO)
    cut = Reply([block], "max_tokens", send_only=len(json.dumps(block["input"])) - 30)
    result = agent([cut, [answer(ALSO)]], machine.folder(FILES), Ask("When?"))
    assert (result.status[0], result.texts) == ("complete", [GOOD["text"], ALSO["text"]])
    assert result.model.requests[-1]["max_tokens"] == 12_000


def test_hidden_thinking_is_paid_for_when_a_stream_breaks(machine, agent):
    broken = Reply([{"type": "thinking", "thinking": "", "signature": ""}], then="close")
    result = agent([broken, [answer(GOOD)]], machine.folder(FILES), Ask("When?"))
    assert result.report["usage"]["output_tokens"] > 4000


def test_a_batch_whose_stream_breaks_is_lent_money_for_another_try(machine, agent):
    asked = []

    def breaks_once(request):
        asked.append(request)
        reply = reader(request)
        return Reply(reply, send_only=20, then="close") if len(asked) == 1 else reply

    result = agent(breaks_once, machine.folder(folder_of(8, 30_000)), Decisions(), jobs=4)
    assert (result.status[0], len(result.texts)) == ("complete", 8)


def test_an_endpoint_that_refuses_eager_streaming_is_asked_without(machine, agent):
    refusal = HttpError(
        400, "invalid_request_error", "tools.0.eager_input_streaming: not permitted"
    )
    result = agent(
        lambda r: refusal if r.streams_eagerly else [answer(GOOD)],
        machine.folder(FILES),
        Ask("When?"),
    )
    assert result.texts == [GOOD["text"]]


@pytest.mark.parametrize(
    ("error", "most"),
    [
        (HttpError(400, "invalid_request_error", "Your credit balance is too low. Top up."), 1),
        (HttpError(429, "rate_limit_error", "Your spend limit is reached until May."), 1),
        (HttpError(400, "invalid_request_error", "An error that we do not know."), 3),
    ],
)
def test_what_no_retry_can_heal_stops_all_jobs(machine, agent, error, most):
    folder = machine.folder(folder_of(9, 5000))
    result = agent([error], folder, Decisions(), max_output_tokens=1000, jobs=1)
    assert (result.status, result.report["usage"]["runs"]) == (("failed", "api_error"), most)
    assert error.message in result.notes


def test_a_rate_limit_that_the_cli_will_not_wait_for(machine, agent, monkeypatch):
    monkeypatch.setattr(restarts, "_PAUSES", [0.1])
    script = [HttpError(429, "rate_limit_error", retry_after=90), [answer(GOOD)]]
    result = agent(script, machine.folder(FILES), Ask("When?"))
    assert result.texts == [GOOD["text"]]
    assert "asks for a long wait" in result.err


def test_a_gateway_that_is_slow_to_wake_is_not_dead(machine, agent, monkeypatch):
    assert session._SILENCE + session._WAKING > 15
    monkeypatch.setattr(session, "_SILENCE", 0.1)
    result = agent(lambda _: time.sleep(1) or [answer(GOOD)], machine.folder(FILES), Ask("When?"))
    assert result.texts == [GOOD["text"]]


def test_a_dry_run_leads_with_a_summary_and_keeps_long_prompts_back(machine):
    folder = machine.folder(folder_of(40, 9000))
    brief, whole = (
        format_report(explain(folder, Decisions(), Settings(dry_run=True, show_prompts=show)))
        for show in (False, True)
    )
    assert len(brief.splitlines()) < 25 < 4000 < len(whole.splitlines())
    summary = " ".join(brief.split())
    for words in ("40 files", "Likely cost", "does not cover it", "Likely time", "opus $"):
        assert words in summary
