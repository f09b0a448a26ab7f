"""What the product relies on in the SDK, so that an upgrade cannot change it unseen."""

import asyncio
from contextlib import suppress

import pytest

from explainer.agent import plan
from explainer.agent.job import Job
from explainer.agent.prices import Tokens, listed, model_id
from explainer.agent.sdk.options import options_for
from explainer.model.settings import Settings
from explainer.runtime.resources import table
from explainer.runtime.tokens import cautious
from tests.scripted import Model, Reply, answer, read, words

JOB = Job(prompt="Go.", label="")


def converse(tmp_path, script, backstop=float("inf"), **settings):
    """With the product's options and none of its hooks."""
    from claude_agent_sdk import ResultMessage, query

    (folder := tmp_path / "folder").mkdir(exist_ok=True)
    options = options_for(
        JOB,
        Settings(**settings),
        folder=folder,
        scratch=tmp_path / "cli",
        backstop=backstop,
        hooks={},
        stderr=print,
    )
    results = []

    async def main():
        with suppress(Exception):
            async for message in query(prompt=JOB.prompt, options=options):
                results.extend([message] if isinstance(message, ResultMessage) else [])

    with Model(script) as model:
        options.env |= model.environment
        asyncio.run(main())
    return results[0], model


@pytest.mark.parametrize("model", [*table("prices")["aliases"], *table("prices")["models"]])
def test_prices_are_the_sdks_own(tmp_path, model):
    usage = {
        "input_tokens": 1_000,
        "output_tokens": 3_000,
        "cache_read_input_tokens": 150_000 if model == "haiku" else 50_000,
        "cache_creation_input_tokens": 7_000,
        "inference_geo": "us" if model == "sonnet" else "",
    }
    result, server = converse(tmp_path, [Reply([answer()], usage=usage)], model=model)
    assert server.requests[0]["model"] == model_id(model)
    assert listed(model_id(model)).of(Tokens(**usage)) == pytest.approx(result.total_cost_usd)


@pytest.mark.parametrize(
    "reply", [Reply([words("x")], "max_tokens"), Reply([words("x")], "refusal"), []]
)
def test_the_backstop_stops_the_requests_that_no_hook_precedes(tmp_path, reply):
    assert len(converse(tmp_path, [reply], backstop=1e-6)[1].requests) == 1


def test_the_options_confine_reads_without_our_hooks(tmp_path):
    (tmp_path / "outside.txt").write_text("PLANTED")
    _, server = converse(tmp_path, [[read(tmp_path / "outside.txt")], [answer()]])
    assert len(server.requests) == 2
    assert "PLANTED" not in server.received


def test_the_first_request_is_within_its_cautious_count(tmp_path):
    _, server = converse(tmp_path, [[answer()]])
    assert server.requests[0]["size"] / 2.3 < plan.first_input(JOB)


def test_the_system_prompt_is_short():
    assert cautious(plan.system_prompt(JOB)) < 1200
