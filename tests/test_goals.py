import pytest

from tests.harness import FIXTURES, ROOT
from tests.scripted import answer, claim

RISK = ("Holidays are uncovered.", "2026-04-15-platform.md", "who covers public holidays")


def test_a_goal_has_its_own_fields_and_the_same_checks(machine):
    made_up = claim("A flood.", RISK[1], "the basement may flood", severity="low")
    script = [
        [answer(claim(*RISK, severity="dire"), made_up)],
        [answer(claim(*RISK, severity="High"))],
    ]
    result = machine.agent(
        script, "run", FIXTURES / "minutes", "--goal", ROOT / "examples/risks.md"
    )
    assert "`severity` must be low or medium or high" in result.model.requests[1].news
    assert [(c["text"], c["severity"], c["owner"]) for c in result.report["claims"]] == [
        (RISK[0], "high", None)
    ]
    assert [dropped["text"] for dropped in result.report["dropped"]] == ["A flood."]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no goal"),
        ("+++\n[fields.a]\nFind.", "Close them"),
        ("+++\n[fields.text]\n+++\nFind.", "cannot be called 'text'"),
        ('+++\n[fields.a]\ntype = "date"\n+++\nFind.', "[fields.a] takes"),
        ("+++\nmax_budget_usd = 9\n+++\nFind.", "only [fields.NAME]"),
        ("Find {{this}}.", "placeholder {{this}}"),
    ],
)
def test_a_bad_goal(machine, text, message):
    (machine.base / "goal.md").write_text(text)
    result = machine.run("run", FIXTURES / "minutes", "--goal", "goal.md", "--dry-run")
    assert result.code == 2
    assert message in result.err


def test_a_goal_needs_the_agent(machine):
    result = machine.run("run", FIXTURES / "minutes", "--goal", ROOT / "examples/risks.md")
    assert result.code == 2
    assert "ANTHROPIC_API_KEY" in result.err
