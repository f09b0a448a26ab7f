"""What an offline entry says was decided, on invented minutes."""

import pytest

from explainer import Decisions, Settings, explain
from explainer.corpus.document import Document
from explainer.tasks.decisions.offline import find


def found(text, kind="decision"):
    return [finding for finding in find(Document("minutes.md", text)) if finding.kind == kind]


@pytest.mark.parametrize(
    ("text", "expected", "lines"),
    [
        # The heading, item or title above it
        ("## Boiler\n\n- Motion to accept by Edda Fenn\n- Seconded by Bo Larch\n- Carried", "Boiler: Motion to accept by Edda Fenn. Carried", [5, 3, 1]),
        ("## Boiler\n\n### Discussion\n\nBo spoke.\n\n### Votes\n\nMotion carries.", "Boiler: Motion carries.", [9, 1]),
        ("## Boiler\n\nWe agreed to wait until spring.", "Boiler: We agreed to wait until spring.", [3, 1]),
        ("## Boiler\n\nWe agreed to sell the boiler.", "We agreed to sell the boiler.", [3]),
        ("3. Garden Committee: The hedge was cut. Bulbs are on order. Report accepted.", "Garden Committee: Report accepted.", [1]),
        ("## Grounds\n\nBoiler repairs\n\nEdda moved, Bo seconded. Carried.", "Boiler repairs: Carried.", [5, 3]),
        ("- Bo asks whether the night gate can go\n  - It squeaks\n  - Decision: remove", "Bo asks whether the night gate can go: remove", [3, 1]),
        ("- ## Night gate\n  - Decision: closing", "Night gate: closing", [2, 1]),
        ("- Night gate https://example.org/7\n  - Decision: closing", "Night gate: closing", [2, 1]),
        ("## Solar lamps beside the slipway\n\n- Cy fears vandals\n\nResolution: Accept this change.", "Solar lamps beside the slipway: Accept this change.", [5, 1]),
        ("## Lamps\n\n- :+1: from @edda, @cy-moss\n- Resolution: Accept the request.", "Lamps: Accept the request.", [4, 1]),
        ("- Vote on the slate of stewards\n  - Edda for the yard\n  - Cy for the pond\n  - Passed unanimously", "Vote on the slate of stewards: Passed unanimously", [4, 1]),
        # The proposal that it answers, past any debate
        ("Edda requested two hives. Bo knows a keeper. Cy fears stings. Approved.", "Edda requested two hives. Approved.", [1]),
        ("- Poll 2: Keep two hives\n  - Present: 9\n  - Consensus: Strong consensus in favor.", "Keep two hives. Strong consensus in favor.", [3, 1]),
        ("Item 1: Enrol Edda Fenn\nAPPROVED: 4-0", "Item 1: Enrol Edda Fenn. 4-0", [2, 1]),
        # What a pronoun or a thin phrase points to
        ("Bo wants to fence the pond.\n\nWe agreed to do so.", "Bo wants to fence the pond. We agreed to do so.", [3, 1]),
        ("Bo wants a gas kiln. Cy would rent it instead. We agreed to do that.", "Bo wants a gas kiln. Cy would rent it instead. We agreed to do that.", [1]),
        ("Bo proposed oak benches. Cy thought steel ones cheaper. This was agreed.", "Cy thought steel ones cheaper. This was agreed.", [1]),
        ("The lifeboat fund has written. It was agreed to donate £50.", "The lifeboat fund has written. It was agreed to donate £50.", [1]),
        ("Bo swept the yard. It was agreed unanimously to buy oak benches for the pond.", "It was agreed unanimously to buy oak benches for the pond.", [1]),
        ("- The pond fence came up. Ed spoke at length. Since the member who asked for quotes was away, we agreed to drop it.", "The pond fence came up: Since the member who asked for quotes was away, we agreed to drop it.", [1]),
        # One decision's details
        ("The following was agreed:\n\n- Plot 7\n- Elm Street\n- No objection", "The following was agreed: Plot 7; Elm Street; No objection", [1]),
    ],
)  # fmt: skip
def test_an_entry_names_and_cites_its_subject(text, expected, lines):
    [finding] = found(text)
    assert (finding.text, [start for start, _ in finding.spans]) == (expected, lines)


@pytest.mark.parametrize(
    "text",
    [
        "## Discussion\n\nThis was agreed.",
        "## Votes\n\nMotion carries.",
        "# Harbour Club meeting\n\nApproved as presented.",
        "## New business\n\nMotion to approve by Edda Fenn. Carried.",
        "## Roll call\n\nWe agreed to do so.",
        "The report was accepted.",
        "All three were elected by a show of hands.",
        "Bo has doubts. Cy fears stings. Di likes honey. Ed is unsure about wasps. Approved.",
    ],
)
def test_a_result_with_no_subject_is_no_entry(text):
    assert (found(text), len(found(text, "unnamed"))) == ([], 1)


def test_the_report_counts_what_was_left_out(tmp_path):
    (tmp_path / "march.md").write_text(
        "Decision: Sell the kiln.\n\n## Discussion\n\nMotion carries.\n"
    )
    report = explain(tmp_path, Decisions(), Settings(engine="offline"))
    assert [claim.text for claim in report.claims] == ["Sell the kiln."]
    assert (
        "Entries left out because their subject could not be found: 1 (march.md:5)." in report.notes
    )


def test_entries_under_one_long_heading_stay_apart():
    text = "## Summer harbour regatta weekend planning\n\nWe agreed to hire tents.\n\n\n\nWe agreed to print big colour posters."
    assert len(found(text)) == 2


def test_an_open_question_names_its_subject():
    [question] = found("## Night opening\n\nNo decision has been made yet.", "question")
    assert question.text == "Night opening: No decision has been made yet."


@pytest.mark.parametrize(
    "text",
    [
        "Bo stated that, after a long debate, the harbour board approved the new quay.",
        "The quay plans were approved by the county.",
        "The quay plans were approved on 3 May 2019.",
        "In 2019 we decided to paint the quay.",
        "Bo knows a cheaper yard and agreed to ask for a price.",
        "We have a big decision to make about the quay.",
        "The quay plans were rejected by the regulator.",
        "In previous meetings, we've agreed to paint the quay.",
        "We decided before against painting the quay.",
        "The regatta menu has been decided.",
        "Whatever colour is adopted for the quay, it will fade.",
        "Berths are decided by lot.",
        "The relay sends all approved notices to the crews.",
        "The candidate we voted for won the harbour seat.",
        "Edda is our newly elected Treasurer",
        "We will talk about the quay and then vote on the motion by email.",
        "RESOLUTION: text",
        "We hope to have the quay repairs in motion by May.",
        "Decision to paint the quay or not is for the crews.",
        "Ed: Hello.\nEd: We decided to paint the quay.\nEd: It looks fine.",
        "Ed: Hello.\nEd: Let's defer the quay, though I would like it painted.\nEd: Bye.",
        "Ed: Hello.\nEd: I suggested painting the quay.\nEd: No objections.",
        "All agreed that the old quay attracts herons.",
        "The board, by motion duly made and carried, adjourned its regular meeting at nine.",
    ],
)
def test_news_opinions_and_one_persons_promise_are_no_decisions(text):
    assert found(text) == []


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("Bo reported that the roof leaks and it was agreed to hire a slater.", "adopted"),
        ("No grant had come, and so it was agreed to raise the mooring fees.", "adopted"),
        ("A motion was made, seconded and approved to hire a slater.", "adopted"),
        ("Council endorses a new lifeboat station.", "adopted"),
        ("Edda Fenn is duly elected Treasurer", "adopted"),
        ("Consensus: Against building a second quay.", "rejected"),
        ("Decision: Against the advice of the surveyor, build the quay.", "adopted"),
        ("We agreed to hold off on the quay lamps.", "deferred"),
        ("## Quay lamps\n\nResolution: Tabling for now.", "deferred"),
        ("- Quay lamps\n  - Defer the vote until May\n  - Carried", "deferred"),
        ("Edda (Bo seconds) moves to paint the quay. Carried.", "adopted"),
        ("The board rejected the quay quote but accepted the gate quote.", None),
        ("Edda moves that we paint the quay.\n\n(7/2/0)", None),
        ("We decided to put the lifeboat station on hold.", "deferred"),
        ("**Proposal.** Keep two hives.\n\nEdda motioned to have it tabled, Bo seconded.\n\nThe motion passed.", "deferred"),
        ("- Poll: Keep two hives\n  - Consensus: Strong consensus against.", "rejected"),
    ],
)  # fmt: skip
def test_more_ways_to_record_a_decision(text, outcome):
    assert [finding.outcome for finding in found(text)] == [outcome]


@pytest.mark.parametrize(
    ("text", "expected", "owner"),
    [
        ("The stile on Elm Street is broken. Action: Clerk", "The stile on Elm Street is broken. Action: Clerk", "Clerk"),
        ("## Open day\n\nTODO: Cy will pick a date", "Open day: Cy will pick a date", "Cy"),
        ("- Action on EF to price a new stile", "EF to price a new stile", "EF"),
        ("**To do for Cy:** oil the night gate", "Cy: oil the night gate", "Cy"),
        ("Action: Posters to be put up in the hall", "Posters to be put up in the hall", None),
        ("## Actions\n\n- Bo reviewed the open tasks\n- Cy is going to oil the gate", "Cy is going to oil the gate", "Cy"),
        ("# Actions\n\n- Cy to oil the gate\n\n## How to keep in touch\n\nJoin the list.", "Cy to oil the gate", "Cy"),
        ("Actions:\n• Cy to oil the gate\n6. NEW BUSINESS\n• The pond is low", "Cy to oil the gate", "Cy"),
    ],
)  # fmt: skip
def test_an_action_is_a_task_with_its_owner(text, expected, owner):
    assert [(x.text, x.owner) for x in found(text, "action")] == [(expected, owner)]


def test_a_task_that_says_enough_takes_no_heading():
    [action] = found("## Boiler\n\nAction: Edda to paint the harbour wall.", "action")
    assert action.text == "Edda to paint the harbour wall."


def test_an_id_does_not_depend_on_the_other_entries_under_its_heading(tmp_path):
    def last_id(*decisions):
        (tmp_path / "march.md").write_text("\n\n".join(["## Boiler", *decisions]))
        last = explain(tmp_path, Decisions(), Settings(engine="offline")).claims[-1]
        assert last.text == "Boiler: We agreed to wait until spring."
        return last.id

    waiting = "We agreed to wait until spring."
    assert last_id(waiting) == last_id("We agreed to ask Edda for three quotes.", waiting)


def test_talk_in_a_list_of_decisions_is_left_out():
    text = """## Decisions

- We might want a second quay.
- Ideas for the regatta include a raffle.
- Edda presented the dredging survey.
- The mooring fee was hotly debated.
- Sell the barge. It might fetch 900.
- Crews must sign out, even if they could be late."""
    assert [finding.spans for finding in found(text)] == [[(7, 7)], [(8, 8)]]
