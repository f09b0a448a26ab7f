"""Answers are checked inside the run, and a repair never costs a good claim."""

import json

import pytest

from tests.harness import FIXTURES
from tests.scripted import Reply, answer, claim, read, tool, words

FILES = {"a.md": "# Yard\n\nThe gate opens at six.\nThe crane was not approved.\n"}
GOOD = claim("It opens at six.", "a.md", "The gate opens at six.")
WRONG = claim("The crane was turned down.", "a.md", "The crane was rejected.")
MENDED = claim("The crane was turned down.", "a.md", "The crane was not approved.")


def ask(machine, script, *options, **more):
    return machine.agent(script, "ask", machine.folder(FILES), "When?", *options, **more)


def test_a_failure_goes_back_for_repair(machine):
    result = ask(machine, [[answer(GOOD, WRONG)], [answer(MENDED)]])
    assert '"The crane was rejected." is not in a.md' in result.model.requests[1].news
    assert result.texts == [GOOD["text"], MENDED["text"]]
    assert result.report["dropped"] == []
    assert result.report["claims"][1]["sources"][0]["start"] == 4
    assert result.report["usage"]["turns"] == 2
    assert result.report["usage"]["cost_usd"] == pytest.approx(result.model.bill())


def test_repair_is_bounded_and_the_failure_is_shown_apart(machine):
    result = ask(machine, [[answer(GOOD, WRONG)]])
    assert len(result.model.requests) == 3
    assert result.ending == (0, "complete", "done")
    assert result.texts == [GOOD["text"]]
    [dropped] = result.report["dropped"]
    assert dropped["text"] == WRONG["text"]
    assert "is not in a.md" in dropped["reason"]


@pytest.mark.parametrize("repair", [[answer()], [tool("StructuredOutput", x=1)], [words("No.")]])
def test_a_failed_repair_loses_nothing(machine, repair):
    result = ask(machine, [[answer(GOOD, WRONG)], repair])
    assert result.texts == [GOOD["text"]]
    assert len(result.report["dropped"]) == 1


@pytest.mark.parametrize(
    "block",
    [
        tool("StructuredOutput", claims=json.dumps([GOOD])),
        tool("StructuredOutput", output={"claims": [GOOD]}),
        words("Here it is:\n```json\n" + json.dumps({"claims": [GOOD]}) + "\n```"),
    ],
    ids=["stringified", "wrapped", "as text"],
)
def test_an_unambiguous_payload_is_accepted(machine, block):
    result = ask(machine, [[block]])
    assert (result.code, result.texts, len(result.model.requests)) == (0, [GOOD["text"]], 1)


@pytest.mark.parametrize(
    "reply",
    [[], [words("I wonder.")], [tool("StructuredOutput", x=1)], Reply([words("No.")], "refusal")],
    ids=["empty", "prose", "malformed", "refusal"],
)
def test_no_answer_is_a_failure(machine, reply):
    assert ask(machine, [reply]).ending == (4, "failed", "no_answer")


def test_no_claims_with_a_reason_is_an_answer(machine):
    result = ask(machine, [[answer(reason="The files say nothing of ships.")]])
    assert result.ending == (0, "complete", "done")
    assert "nothing of ships" in result.notes


def test_language_instruction_progress_and_trace(machine):
    options = ["--language", "Spanish", "--instruction", "Gates {{only}}.", "--trace", "t.jsonl"]
    result = ask(machine, [[read("a.md")], [answer(GOOD)]], *options, format="terminal")
    prompt = result.model.requests[0].prompt
    assert "this language: Spanish" in prompt
    assert "Gates {{only}}." in prompt
    assert "] Read a.md" in result.err
    assert "2 of 12 turns · 1 tool call" in result.out
    assert "a.md:3" in result.out
    events = [json.loads(line) for line in (machine.base / "t.jsonl").read_text().splitlines()]
    assert [e["event"] for e in events] == ["start", "turn", "tool_call", "turn", "answer", "end"]


@pytest.mark.parametrize(
    ("command", "folder", "path", "quote"),
    [
        (["decisions"], "minutes", "2026-03-04-platform.md", "Billing moves to PostgreSQL"),
        (["structure"], "shop", "shop/store.py", "Keeps orders in memory."),
        (["terms", "workspace"], "handbook", "glossary.md", "the set of projects"),
        (["ask", "Who approves?"], "shop", "shop/orders/refunds.py", "needs a manager's approval"),
    ],
)
def test_every_command_runs_through_the_agent(machine, command, folder, path, quote):
    script = [[answer(claim("Said the model.", path, quote, outcome="adopted"))]]
    result = machine.agent(script, command[0], FIXTURES / folder, *command[1:])
    assert result.ending == (0, "complete", "done")
    assert (result.report["task"], result.report["engine"]) == (command[0], "agent")
    assert "Said the model." in result.texts
    assert "quote" in result.model.requests[0].prompt.rpartition("<goal>")[2].lower()


def test_a_converted_document_is_read_as_text_and_cited_as_itself(machine):
    folder = machine.folder(
        {"call.vtt": "WEBVTT\n\n00:12:31.000 --> 00:12:35.000\n<v Bo>The gate opens at six.\n"}
    )
    script = [
        [read("call.vtt.txt")],
        [answer(claim("At six.", "call.vtt.txt", "The gate opens at six."))],
    ]
    result = machine.agent(script, "ask", folder, "When?")
    assert "Bo: The gate opens at six." in result.model.requests[1].news
    source = result.report["claims"][0]["sources"][0]
    assert (source["path"], source["locator"]) == ("call.vtt", "00:12:31")
