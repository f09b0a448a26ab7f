from tests.harness import FIXTURES
from tests.scripted import answer, claim

SHOP = FIXTURES / "shop"
FILLER = {f"log{n}.md": "The weather was fine and nothing happened.\n" * 300 for n in range(9)}


def test_offline_the_passages_are_the_answer(machine):
    result = machine.json("ask", SHOP, "Who approves a refund?")
    best = result.report["claims"][0]
    assert (best["kind"], best["sources"][0]["path"]) == ("passage", "shop/orders/refunds.py")
    assert "not an answer" in result.notes


def test_not_in_these_files(machine):
    result = machine.json("ask", SHOP, "Where do penguins hibernate?")
    assert (result.code, result.texts) == (0, [])
    assert "Not in these files" in result.notes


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
