"""The conversation and the budget are values, so these tests start no child."""

import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer import Settings
from explainer.agent import events, plan, restarts
from explainer.agent.answers import Checker
from explainer.agent.budget import Budget, Need
from explainer.agent.conversation import State, result_of, step
from explainer.agent.job import Job, Reading
from explainer.agent.meter import Meter
from explainer.agent.prices import Tokens, price_for
from explainer.corpus.document import Corpus, Document
from explainer.corpus.snapshot import Snapshot
from explainer.evidence.rules import Rules
from explainer.runtime.context import RunContext
from explainer.tasks.prompt_context import all_lines, excerpt
from tests.agent.test_tokens import RECORDED
from tests.scripted import claim

GOOD = claim("It opens at six.", "a.md", "The gate opens at six.")
WRONG = claim("It never closes.", "a.md:1", "The gate opens all night.")
FILES = {name: (sample["text"] + "\n") * 300 for name, sample in RECORDED.items()}
FILES["a.md"] = "The gate opens at six.\n" + "Nothing else is said about it.\n" * 900
FILES["big.py"] = RECORDED["code"]["text"] * 170


@pytest.fixture(scope="module")
def begin(tmp_path_factory):
    corpus = Corpus(tmp_path_factory.mktemp("x"), {p: Document(p, t) for p, t in FILES.items()})
    snapshot = Snapshot(corpus.root, corpus)
    snapshot.write(RunContext())

    def begin(job=None, **given):
        job, settings = job or Job(prompt="Go.", label=""), Settings(**given)
        limits, budget = plan.settings_for(job, settings), settings.max_budget_usd
        meter = Meter(limits, price_for(settings), budget, plan.first_input(job), job.tools)
        return State(Checker(job, snapshot, Rules()), meter, "the service")

    return begin


def respond(state, *calls, tokens_in=4000, tokens_out=100, geo="", **more):
    tokens = Tokens(input_tokens=tokens_in, output_tokens=tokens_out, inference_geo=geo)
    state, _ = step(state, events.ResponseBegan("", tokens))
    return step(state, events.ResponseEnded(tokens, calls=calls, **more))


def answer(*claims):
    return events.ToolCall("StructuredOutput", {"claims": list(claims)})


def permit(state, path):
    state, actions = step(state, events.ToolCall("Read", {"file_path": path}))
    return state, actions[-1]


def test_a_good_answer_ends_it_and_leaves_the_earlier_state_alone(begin):
    first = begin()
    state, actions = respond(first, answer(GOOD))
    assert (actions[0], first.meter.turns, first.ending) == (events.Ending("done"), (), None)
    assert [claim.text for claim in result_of(state, None).claims] == [GOOD["text"]]
    assert permit(state, "a.md")[1] == events.Permit(None)


def test_a_refused_quote_is_told_where_it_first_differs(begin):
    state, _ = respond(begin(), answer(WRONG))
    assert 'after "The gate opens" (line 1) the file has "at six.' in state.answers.feedback


def test_a_short_id_may_stand_for_a_path(begin):
    document = Document("a.md", FILES["a.md"])
    job = Job(prompt=excerpt(document, [1, 2, 3], Reading()), label="")
    assert job.message.startswith('<document path="a.md" id="d1"')
    state, _ = respond(begin(job), answer(claim("No more.", "d1:3", "Nothing else is said")))
    assert state.answers.claims[0].sources[0].place == "a.md:3"


def test_a_read_is_cut_only_when_it_does_not_fit_and_the_limit_is_named(begin):
    assert len(FILES["big.py"]) > 50_000
    assert permit(respond(begin())[0], "big.py")[1].told is None
    assert "too little money" in permit(respond(begin(max_budget_usd=0.1))[0], "big.py")[1].told
    state, told = permit(respond(begin(context_tokens=20_000))[0], "big.py")
    assert "too little context" in told.told
    assert result_of(state, None).short_of == "context"


def test_the_counts_follow_what_the_api_reports(begin):
    state = begin()
    dense, _ = respond(state, tokens_in=2 * state.meter.next_input)
    usual, _ = respond(state, tokens_in=state.meter.next_input // 2)
    assert (usual.meter.scale, dense.meter.scale) == (1, pytest.approx(2.1))


def test_a_one_shot_job_is_repaired_from_the_lines_near_the_fault(begin):
    document = Document("a.md", FILES["a.md"])
    prompt = excerpt(document, all_lines(document), Reading()) + "\n\n<goal>\nList.\n</goal>"
    state, _ = respond(
        begin(Job(prompt=prompt, label="", tools=False)), answer(GOOD, WRONG), tokens_in=9000
    )
    state = restarts.after(state, Settings(), 900).state
    message = state.checker.job.message
    assert ("11|" in message, "12|" in message, WRONG["text"] in message) == (True, False, True)
    assert [claim.text for claim in state.answers.claims] == [GOOD["text"]]


@pytest.mark.parametrize(
    ("status", "words", "remedy", "fatal"),
    [
        (400, "Your credit balance is too low.", "Add credit", True),
        (429, "You have reached your specified API usage limits.", "raise that limit", True),
        (403, "No access to this model.", "--model that it may use", True),
        (401, "This key was revoked.", "ANTHROPIC_API_KEY", True),
        (400, "Something odd.", "HTTP 400", False),
    ],
)
def test_an_error_keeps_the_apis_words_and_names_the_remedy(begin, status, words, remedy, fatal):
    state, _ = step(begin(), events.Rejected(status, words))
    state, _ = step(state, events.Failed("", status, "the CLI's paraphrase"))
    result = result_of(state, None)
    assert (words in result.notes[0], remedy in result.notes[0], result.fatal) == (
        True,
        True,
        fatal,
    )
    assert restarts.after(state, Settings(), 900) is None


def test_a_long_rate_limit_is_waited_out_while_there_is_time(begin):
    state, pauses = begin(), []
    while restart := restarts.after(
        step(state, events.Failed("rate_limit", 429))[0], Settings(), 100
    ):
        state, pauses = restart.state, [*pauses, restart.pause]
    assert pauses == [30, 60]


def test_another_cli_than_the_pinned_one_is_refused(begin):
    state, _ = step(begin(), events.Connected(["Read"], "1.0.0", "2.1.358"))
    assert state.ending.fatal
    assert "found version 1.0.0 on PATH" in state.ending.note


@pytest.mark.parametrize("language", [name for name in RECORDED if name != "code"])
def test_no_behaviour_in_any_language_crosses_the_budget(begin, language):
    """Plays the CLI's part, and bills each text at its recorded density, in the dearest way."""
    sample = RECORDED[language]
    density = sample["tokens"] / len(sample["text"])
    for seed in range(6):
        dice = random.Random(seed)
        budget, tools = dice.choice([0.15, 0.3, 0.5]), dice.random() < 0.7
        job = Job(prompt=FILES[language][: dice.randrange(20_000)], label="", tools=tools)
        state = begin(job, max_budget_usd=budget, model=dice.choice(["sonnet", "opus"]))
        price, bill = replace(state.meter.price, regional=True), 0
        context = plan.likely_input(replace(job, prompt="")) + len(job.prompt) * density
        while state.meter.affords() and not state.ending:
            limit = state.meter.settings.max_output_tokens
            used = {"cache_creation_input_tokens" if tools else "input_tokens": int(context)}
            tokens = Tokens(
                **used, output_tokens=dice.choice([50, limit // 2, limit]), inference_geo="us"
            )
            bill, context, results = bill + price.of(tokens), context + tokens.output_tokens, []
            state, _ = step(state, events.ResponseBegan("", tokens))
            state, _ = step(
                state, events.ResponseEnded(tokens, calls=[answer(WRONG)] * dice.randrange(2))
            )
            for _ in range(dice.randrange(3) * tools):
                state, allowed = permit(state, language)
                lines = (
                    FILES[language].split("\n")[: allowed.arguments.get("limit")]
                    if allowed.arguments
                    else []
                )
                results.append("".join(f"{n}\t{line}\n" for n, line in enumerate(lines)))
            context += sum(map(len, results)) * density + 200
            state, _ = step(state, events.ResultsReady(results, 900))
        assert bill <= budget, seed


@given(st.lists(st.tuples(st.floats(0.01, 0.4), st.floats(0, 1), st.booleans()), max_size=30))
def test_jobs_that_run_at_once_cannot_together_cross_the_budget(jobs):
    budget, spent = Budget(1.0), 0
    for worst, share, one_ends in jobs:
        if (allowance := budget.offer(Need(worst / 2, worst, 2 * worst), among=4)) is not None:
            assert allowance >= worst
            budget = budget.lend(allowance)
        assert spent + sum(budget.loans) <= 1 + 1e-9
        if one_ends and budget.loans:
            spent += budget.loans[0] * share
            budget = budget.settle(budget.loans[0], budget.loans[0] * share)


def test_a_job_may_not_expect_to_spend_the_reserve():
    assert Budget(0.2).offer(Need(0.1, 0.15, 0.18), among=1, reserve=0.05) == 0.18
    assert Budget(0.2).offer(Need(0.1, 0.15, 0.18), among=1, reserve=0.11) is None
