"""The server keeps its own bill, and it never passes the budget."""

import json
import random
import re

import pytest

from tests.scripted import Reply, Silence, answer, claim, read, tool, words

LINE = "The tide table for berth {} was checked against the harbour master's own copy.\n"
FILES = {f"log{n}.md": "".join(LINE.format(f"{n}-{i}") for i in range(700)) for n in range(12)}
GOOD = claim("Berth 0-1 was checked.", "log0.md", LINE.format("0-1"))
ALSO = claim("Berth 0-2 was checked.", "log0.md", LINE.format("0-2"))


def ask(machine, script, *options):
    return machine.agent(script, "ask", machine.folder(FILES), "What was checked?", *options)


def greedy(request):
    return [read(f"log{(request.turn * 3 + n) % 12}.md") for n in range(3)]


def obedient(request):
    return [answer(GOOD)] if "Answer now" in request.news else greedy(request)


@pytest.mark.parametrize("budget", [0.25, 0.5])
def test_reads_leave_money_for_the_answer(machine, budget):
    result = ask(machine, obedient, "--max-budget-usd", budget)
    assert result.ending == (3, "partial", "budget")
    assert result.texts == [GOOD["text"]]
    assert result.model.bill() <= budget
    assert result.report["usage"]["cost_usd"] == pytest.approx(result.model.bill())
    assert "unread" in result.states.values()
    assert "Raise --max-budget-usd" in result.notes


def test_a_model_that_never_answers_is_stopped_under_the_budget(machine):
    result = ask(machine, lambda r: Reply(greedy(r), usage={"output_tokens": r["max_tokens"]}))
    assert result.ending == (3, "partial", "budget")
    assert result.model.bill() <= 0.5


@pytest.mark.parametrize("seed", range(3))
def test_random_behaviour_never_passes_the_budget(machine, seed):
    dice = random.Random(seed)
    budget, limit = dice.choice([(0.12, 2000), (0.2, 4000), (0.35, 12000), (0.6, 12000)])

    def script(request):
        blocks = dice.choice(
            [
                greedy(request),
                greedy(request),
                [tool("Grep", pattern="tide", output_mode="content", head_limit=0)] * 4,
                [tool("Glob", pattern="*"), tool("Nothing")],
                [answer(claim("Wrong.", "log0.md", "no such words at all"))],
                [words("Hm.")],
                [],
            ]
        )
        # At worst, no cache hit: all is written to the cache, at 2.3 bytes to a token.
        usage = {"input_tokens": 0, "cache_creation_input_tokens": int(request["size"] / 2.3)}
        usage["output_tokens"] = dice.choice([50, limit // 4, request["max_tokens"]])
        return Reply(blocks, "max_tokens" if dice.random() < 0.1 else None, usage)

    result = ask(machine, script, "--max-budget-usd", budget, "--max-output-tokens", limit)
    assert 0 < result.model.bill() <= budget


def test_a_long_search_result_is_cut_to_what_can_be_afforded(machine):
    search = tool("Grep", pattern="tide", output_mode="content", head_limit=150)
    options = ["--max-budget-usd", 0.07, "--max-output-tokens", 1000]
    result = ask(machine, [[search] * 4, [answer(GOOD)]], *options)
    assert "Cut by explainer" in result.model.requests[1].news
    assert result.texts == [GOOD["text"]]


def test_when_no_request_fits_it_says_what_would(machine):
    result = ask(machine, [[answer(GOOD)]], "--max-budget-usd", 0.01)
    assert (result.code, result.model.requests) == (2, [])
    enough = re.search(r"--max-budget-usd ([\d.]+) or more", result.err)[1]
    assert ask(machine, [[answer(GOOD)]], "--max-budget-usd", enough).texts == [GOOD["text"]]


def test_near_the_turn_limit_the_model_is_told_to_answer(machine):
    def script(request):
        return [answer(GOOD)] if "Answer now" in request.news else [read("log1.md", limit=5)]

    result = ask(machine, script, "--max-turns", 3)
    assert result.ending == (3, "partial", "max_turns")
    assert (result.texts, result.report["usage"]["turns"]) == ([GOOD["text"]], 3)
    assert result.states["log1.md"] == "partial"


def test_turns_are_responses_and_not_tool_calls(machine):
    result = ask(machine, [[tool("Glob", pattern="*")] * 5], "--max-turns", 2)
    usage = result.report["usage"]
    assert (len(result.model.requests), usage["turns"], usage["tool_calls"]) == (2, 2, 10)
    assert result.ending == (3, "partial", "max_turns")


def test_an_answer_over_the_output_limit_keeps_its_whole_claims(machine):
    block = answer(GOOD, ALSO)
    cut = Reply([block], "max_tokens", send_only=len(json.dumps(block["input"])) - 30)
    result = ask(machine, [cut], "--max-output-tokens", 900)
    assert result.model.requests[0]["max_tokens"] == 900
    assert result.ending == (3, "partial", "output_limit")
    assert result.texts == [GOOD["text"]]


def test_the_timeout_ends_a_silent_server(machine):
    result = ask(machine, [Silence], "--timeout", 5)
    assert result.ending == (3, "partial", "timeout")


def test_an_unknown_price_is_said_and_not_guessed(machine):
    script = [Reply([read("log0.md", limit=2)], usage={"input_tokens": 150_000}), [answer(GOOD)]]
    result = ask(machine, script, "--model", "local-7b")
    assert (result.code, result.report["usage"]["cost_usd"]) == (0, None)
    assert "cannot be enforced" in result.err


def test_a_given_price_is_enforced_and_the_sdk_does_not_stop_early(machine):
    options = ["--model", "local-7b", "--price", "0.2,0.4", "--max-budget-usd", 0.03]
    result = ask(machine, obedient, *options)
    assert result.texts == [GOOD["text"]]
    assert result.report["usage"]["cost_usd"] == pytest.approx(
        result.model.bill(0.2, 0.4), abs=1e-6
    )
    assert result.model.bill(0.2, 0.4) <= 0.03
