import pytest

import explainer
from explainer import Ask, Settings
from tests.harness import FIXTURES, write_files
from tests.scripted import Request, answer, claim

SHOP = FIXTURES / "shop"
FILLER = {f"log{n}.md": "The weather was fine and nothing happened.\n" * 300 for n in range(9)}
KILN = {
    "oven.py": "def fire(pot):\n    return pot\n\n\ndef cool_down():\n    pass\n",
    "day.py": "from oven import fire as go\n\n\ndef morning():\n    return go(1)\n",
}


def ask(folder, question, **settings):
    return explainer.explain(folder, Ask(question), Settings(**{"engine": "offline"} | settings))


def test_offline_the_passages_are_the_answer():
    report = ask(SHOP, "Who approves a refund?")
    assert {claim.fields["kind"] for claim in report.claims} == {"passage"}
    assert report.claims[0].sources[0].path == "shop/orders/refunds.py"
    assert "not an answer" in report.notes[0]


def test_not_in_these_files():
    report = ask(SHOP, "Where do penguins hibernate?")
    assert (report.status, report.claims) == ("complete", [])
    assert "Not in these files" in report.notes[0]


@pytest.mark.parametrize(
    ("question", "fact"),
    [
        ("Who calls fire?", "morning calls fire."),
        ("Where is the `fire()` function used?", "morning calls fire."),
        ("What breaks if I change oven.py?", "day.py depends on oven.py."),
    ],
)
def test_facts_come_first_where_they_answer_the_question(tmp_path, question, fact):
    assert fact in [claim.text for claim in ask(write_files(tmp_path, KILN), question).claims[:2]]


@pytest.mark.parametrize(
    ("question", "last"),
    [
        ("Why is a pot left in cool_down?", "definition"),
        ("Is `fire` safe for a pot?", "use"),
        ("When do we fire a pot?", "passage"),
        ("Does `glaze` fire a pot in the oven?", "passage"),
    ],
)
def test_facts_follow_the_passages_where_a_name_is_only_mentioned(tmp_path, question, last):
    kinds = [claim.fields["kind"] for claim in ask(write_files(tmp_path, KILN), question).claims]
    assert (kinds[0], kinds[-1]) == ("passage", last)


def test_the_first_prompt_has_the_facts_and_their_lines(tmp_path):
    report = ask(
        write_files(tmp_path, KILN | FILLER), "Who calls fire?", engine="agent", dry_run=True
    )
    [prompt] = report.details["dry_run"]["prompts"]
    request = Request(messages=[{"role": "user", "content": prompt}])
    assert "morning calls fire." in request.prompt
    assert ("day.py", "return go(1)") in {(path, text.strip()) for path, _, text in request.shown}


def test_a_follow_up_gets_the_best_passages_and_the_claims_that_still_hold(machine):
    folder = machine.folder(
        FILLER | {"gate.md": "The gate opens at six.\nThe tide is why.\n", "x.md": "Old words here"}
    )
    kept = claim("At six.", "gate.md", "The gate opens at six.")
    first = machine.agent(
        [[answer(kept, claim("Outdated.", "x.md", "Old words here"))]],
        "ask",
        folder,
        "When does the gate open?",
    )
    assert "1|The gate opens at six." in first.model.requests[0].prompt
    assert "weather" not in first.model.requests[0].prompt

    (machine.base / "first.json").write_text(first.out)
    (folder / "x.md").write_text("New text")
    second = machine.agent([[answer()]], "ask", folder, "Why?", "--follow", "first.json")
    prompt = second.model.requests[0].prompt
    assert '"At six." | "gate.md:1"' in prompt
    assert "2|The tide is why." in prompt
    assert "Outdated." not in prompt
    assert "1 earlier claim" in second.notes
