import tomllib
from pathlib import Path

import pytest

from explainer.runtime.tokens import cautious, typical

RECORDED = tomllib.loads(Path(__file__).with_name("recorded_tokens.toml").read_text())


@pytest.mark.parametrize("name", RECORDED)
def test_the_counts_against_recorded_ones(name):
    text, tokens = RECORDED[name]["text"], RECORDED[name]["tokens"]
    assert tokens <= cautious(text) <= 3.5 * tokens
    assert typical(text) == pytest.approx(tokens, rel=0.15 if name in ("English", "code") else 0.35)


@pytest.mark.parametrize("name", RECORDED)
def test_a_long_text_is_sampled_evenly(name):
    text = RECORDED[name]["text"] + RECORDED["English"]["text"][:7]
    assert typical(text * 301) == pytest.approx(typical(text) * 301, rel=0.1)


def test_a_long_text_weighs_as_much_as_its_parts():
    part = "zyz→" * 20  # twenty of the heaviest bytes make a whole number of tokens
    assert cautious(part * 1000) == cautious(part) * 1000
