"""Outcomes, motions, subjects and tables in the offline rules, on invented minutes."""

import pytest

from explainer import Decisions, Settings, explain
from explainer.corpus.document import Document
from explainer.tasks.decisions.offline import find


def decisions(text, path="minutes.md"):
    return [finding for finding in find(Document(path, text)) if finding.kind == "decision"]


def outcomes(text, path="minutes.md"):
    return [(finding.text, finding.outcome) for finding in decisions(text, path)]


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("Decision: Access is denied by default", "adopted"),
        ("We agreed not to defer the release.", "adopted"),
        ("Decision: Late applications are rejected.", "adopted"),
        ("Decision: Requests without a token will be rejected.", "adopted"),
        ("Decision: Retry uploads that were rejected by the server.", "adopted"),
        ("Decision: Keep a list of declined invitations.", "adopted"),
        ("Decision: The release will not be postponed.", "adopted"),
        ("Decision: Use deferred loading for images.", "adopted"),
        ("We agreed that the deferred maintenance should be funded.", "adopted"),
        ("Resolved: that the failed pump be replaced.", "adopted"),
        ("It was agreed that any request which was denied may be appealed.", "adopted"),
        ("Decision: Failed payments are retried twice.", "adopted"),
        ("Decision: No dogs in the hall.", "adopted"),
        ("Decision: Rejected drafts are archived for a year.", "adopted"),
        ("Decision: Postponed matches are played on Sundays.", "adopted"),
        ("Decision: Deferred revenue goes in its own account.", "adopted"),
        ("Decision: We defer to the landlord on paint colours.", "adopted"),
        ("Decision: Give the tabled papers to the archive.", "adopted"),
        ("Motion: Reopen the rejected applications.\n\nCarried.", "adopted"),
        ("Motion to deny the variance for 12 Elm Street. Motion carried 4-1.", "adopted"),
        ("Motion to postpone the fair. Motion failed 2-5.", "rejected"),
        ("Motion to postpone the fair. Motion carried.", "deferred"),
        ("Decision: Defer the roof until spring.", "deferred"),
        ("Decision: Reject the bid from Acme.", "rejected"),
        ("We agreed that the kiln is dear, so the purchase was deferred.", None),
        ("The board agreed to reject the bid from Acme.", "rejected"),
        ("The board accepted the gate quote and rejected the fence quote.", None),
        ("Motion: Sell the kiln.\n\nVote: 2 for, 5 against. Motion carried.", None),
        ("Motion: Sell the kiln.\n\nVote: 3 for, 3 against", None),
        ("Motion: Sell the kiln.\n\nThe motion failed 5-2.", "rejected"),
        ("Motion: Sell the kiln.\n\nCarried Defeated", None),
        ("Motion: Sell the kiln.\n\nVote: 5 for 0 against 1 absent", "adopted"),
        ("Motion: Sell the kiln.\n\nVote (yes-no-abstain): 7-0-1", "adopted"),
    ],
)  # fmt: skip
def test_the_act_gives_the_outcome_and_the_matter_does_not(text, outcome):
    assert [finding.outcome for finding in decisions(text)] == [outcome]


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("Motion: Sell the kiln.\n\nVotes: 0 against, 6 in favour", "adopted"),
        ("Motion: Sell the kiln.\n\nApproved; 9-0-0, 12 March 2024", "adopted"),
        ("Motion: Sell the kiln.\n\nApproved 6/7", "adopted"),
        ("Motion: Sell the kiln.\n\nResult: 6 Yes / 0 No / 1 Abstain", "adopted"),
        ("Motion: Sell the kiln.\n\nVote: +1: 5, -1: 0", "adopted"),
        ("AGREED: Sell the kiln (+7, 0, -0)", "adopted"),
        ("AGREED: APPROVED (+7, 1, -0) sell the kiln", "adopted"),
        ("Motion: Sell the kiln.\n\nAYES: Edda, Bo, Cy\n\nNOES: None\n\nABSENT: Di", "adopted"),
        ("## Kiln\n\nMotion: Sell the kiln.\n\n### Discussion\n\nLong.\n\n### Vote\n\nPassed.", "adopted"),
        ("On a motion by Edda Fenn, seconded by Bo Larch, the Board voted 5-0 to buy a kiln.", "adopted"),
        ("Upon motion duly made and seconded, the kiln purchase was unanimously approved.", "adopted"),
        ("A motion was made by Edda and seconded by Bo to buy a kiln. The motion passed unanimously.", "adopted"),
        ("Moved by Edda, seconded by Bo, that the kiln be sold. CARRIED.", "adopted"),
        ("Moved by Edda Fenn\nSeconded by Bo Larch\n\nTHAT the kiln be sold.\n\nCARRIED", "adopted"),
        ("M/S/C (Fenn/Larch) to buy a kiln. Motion carried.", "adopted"),
        ("## Kiln\n\n**Motion:** Buy a kiln\n**Moved:** Edda\n**Seconded:** Bo\n**Result:** Carried", "adopted"),
        ("## Kiln\n\nMotion: Buy a kiln\nMoved by: Edda\nSeconded by: Bo\nOutcome: Passed", "adopted"),
        ("## Kiln\n\nMotion: Buy a kiln\n\n☐ Carried ☑ Defeated", "rejected"),
        ("## Kiln\n\nMotion: Buy a kiln\n\n☑ Carried ☐ Defeated", "adopted"),
        ("Motion 7: Buy a kiln. ☑ Carried ☐ Defeated", "adopted"),
        ("## Night opening\n\n### Conclusion\n\nWe will not pursue this.", "rejected"),
        ("## Night opening\n\n### Conclusion\n\nWe won't do this for now.", "rejected"),
        ("## Night opening\n\n### Conclusion\n\nRejected.", "rejected"),
        ("## Night opening\n\n### Conclusion\n\nThe proposal is rejected.", "rejected"),
        ("## Night opening\n\n### Conclusion\n\nWe don't think it is worth the cost.", None),
        ("## Night opening\n\n### Conclusion\n\nWe will revisit this next month.", "deferred"),
        ("## Night opening\n\nRESOLVED, that the hall opens at night.\n\nApproved, 6-0-1.", "adopted"),
        ("Edda moved to buy a kiln. Bo seconded. All in favor. None opposed.", "adopted"),
        ("Edda moved to buy a kiln, Bo seconded, all approved.", "adopted"),
        ("Edda moves to buy a kiln. Bo seconds. Passes.", "adopted"),
        ("Edda motions to buy a kiln; seconded; no objections.", "adopted"),
        ("Vote to buy a kiln: 5-0", "adopted"),
        ("VOTE: Buy a kiln for the studio. Passed 5-0.", "adopted"),
        ("- Vote on buying a kiln\n  - Passed unanimously", "adopted"),
        ("The proposal to buy a kiln was accepted.", "adopted"),
        ("The proposal to buy a kiln was not accepted.", "rejected"),
        ("The request for a kiln was denied.", "rejected"),
        ("The kiln purchase is postponed until May.", "deferred"),
        ("The minutes of the last meeting were approved.", "adopted"),
        ("## Kiln\n\nStatus: Accepted", "adopted"),
        ("## Kiln\n\n| Status | Accepted |\n|--|--|\n| Moved By | Edda |\n| Seconded By | Bo |", "adopted"),
        ("## Kiln keeper\n\n| Status | Accepted |\n|--|--|\n| Nominated | Edda |", "adopted"),
        ("Motion: Buy a kiln\n\n| Result | Defeated |\n|--|--|\n| Proposed by | Edda |", "rejected"),
        ("## Kiln\n\nWe decided to wait until the next meeting.", "deferred"),
        ("The talk went on until nine in the evening and then it was agreed to buy a kiln.", "adopted"),
        ("Although the kiln is dear, the board agreed to buy it.", "adopted"),
        ("## Kiln\n\nDecision: No", "rejected"),
        ("## Kiln\n\nDecision: Yes", "adopted"),
        ("## Kiln\n\nMotion: Buy a kiln\n\n- [ ] Carried\n- [x] Defeated", "rejected"),
    ],
)  # fmt: skip
def test_ways_to_record_a_result(text, outcome):
    assert [finding.outcome for finding in decisions(text)] == [outcome]


@pytest.mark.parametrize(
    "text",
    [
        "## Kiln\n\nMotion: [text of the motion]\n\nMoved by: [Name]\n\nCarried / Defeated",
        "# Minutes, [Date]\n\nMotion: To approve the agenda.\n\nCARRIED",
        "Decision: <describe the decision>",
        "The bank's loan was approved last year.",
        "Edda reported that the grant was approved.",
        "The tests passed.",
        "The kiln stays shut until a safe plan for the weekend firings is agreed.",
        "While everyone agreed to look at a kiln, there were doubts:\n\n- It may be too dear.",
        "Nobody was elected as treasurer.",
        "Bo reports the budget was approved.",
        "Our abstract was rejected.",
        "Bo Larch (BL) agreed that the term is vague.",
        "The build failed.",
        "Edda passed the sign-in sheet around.",
        "The boiler failed in January.",
        "Quorum: yes\nRecording: no",
        "## Attendance\n\n- Edda: yes\n- Bo: no\n- Cy: yes",
        "## Kiln\n\nMoved by: Edda\nSeconded by: Bo\n\n☐ Carried ☐ Defeated",
        "# Board\n\n## Kiln\n\nBo spoke.\n\n## Conclusion\n\nThe next meeting will be online.",
        "On Monday, Bo wrote:\n> We agreed to sell the kiln.",
    ],
)
def test_not_a_decision(text):
    assert decisions(text) == []


def test_a_template_is_no_minutes():
    assert decisions("Motion: Approve the agenda. Carried.", "minutes_template.md") == []


@pytest.mark.parametrize(
    ("text", "vote"),
    [
        ("Decision: Hire 2-3 interns", None),
        ("Approved: hire 2-3 interns for the summer", None),
        ("The board approved 2-3 interns for the summer.", None),
        ("Decision: Votes on hiring an intern must be unanimous", None),
        (
            "Resolution: Hire an intern\n\nEd: Any objections?\n\nEd: No.\n\nEd: Shall we stop early?\n\nBo: +1\nCy: +1",
            None,
        ),
        (
            "Motion: Hire an intern\n\n- Fenn-Moss, Edda, aye\n- Larch, Bo, nay\n- Mary-Jo - aye",
            "2-1",
        ),
        ("The board voted 5-2 to hire 2-3 interns.", "5-2"),
        ("Motion: Hire an intern\n\nVote: 5 yes, 0 no, 1 abstain", "5 yes, 0 no, 1 abstain"),
        ("Motion: Hire an intern\n\nFive for, one against.", "5-1"),
        ("Motion: Hire an intern\n\nAyes: Edda, Bo and Cy\nNays: Di", "3-1"),
        ("Motion: Hire an intern\n\nEdda - Yes\nBo - No\nCy - Aye", "2-1"),
    ],
)
def test_the_vote(text, vote):
    assert [(x.outcome, x.vote) for x in decisions(text)] == [("adopted", vote)]


def test_a_motion_outlasts_a_long_debate_and_a_roll_call():
    debate = "Bo spoke about the cost.\n\n" * 40
    roll = "".join(f"- {name}: Yes\n" for name in ("Edda", "Bo", "Cy"))
    text = f"#### Boiler\n\nMotion: Replace it.\n\n{debate}**Vote:**\n\n{roll}\n**Passes 3-0**"
    [finding] = decisions(text)
    assert (finding.outcome, finding.vote) == ("adopted", "3-0")
    assert finding.text.startswith("Boiler: Replace it")
    assert finding.spans[0] == (text.count("\n") + 1,) * 2


def test_a_motion_ends_with_its_section():
    assert outcomes("## Kiln\n\nMotion: Sell the kiln.\n\n## Shed\n\nPassed.") == [
        ("Sell the kiln.", "unresolved"),
        ("Shed: Passed.", "adopted"),
    ]


def test_an_amendment_has_its_own_result():
    text = """Edda moved to approve the kiln sale.

Bo moved to amend the motion to add the shelves.

The amendment failed.

The main motion carried."""
    found = [("kiln" in text, outcome) for text, outcome in outcomes(text)]
    assert found == [(False, "rejected"), (True, "adopted")]


@pytest.mark.parametrize(
    ("text", "outcome", "spans"),
    [
        ("### Proposal: beehives\n\n- Worry about the cost\n\nRejected - for the reasons listed.", "rejected", [(5, 5), (1, 1)]),
        ("### Beehives\n\n* Deferred to next week.", "deferred", [(3, 3), (1, 1)]),
        ("## Beehives\n\n### Conclusion\n\nNOT approved for the trial phase.", "rejected", [(5, 5), (1, 1)]),
        ("## Beehives\n\n### Conclusion\n\nNo conclusion today. We will come back to it.", "deferred", [(5, 5), (1, 1)]),
        ("Should we keep beehives? Resolved: no, not this year.", "rejected", [(1, 1)]),
        ("### 2nd order of business\n\nBo asked for beehives.\n\nVote on motion BV_7:\n\n- Vote: 5 in favor, 0 opposed", "adopted", [(7, 7), (3, 3)]),
        ("- Decision: Buy two beehives.\n  - The motion was approved by a roll-call vote.", "adopted", [(2, 2), (1, 1)]),
        ("- Beehives\n  - Motion: Bo; Second: Cy; 8 Yes, 1 Abstain", "adopted", [(2, 2), (1, 1)]),
        ("- Beehives\n  - We agreed to do it.", "adopted", [(2, 2), (1, 1)]),
        ("## Beehives\n\n7 in favor, 0 opposed (Bo, Cy away). The proposal is accepted.", "adopted", [(3, 3), (1, 1)]),
        ("## Beehives\n\n| Moved by | Edda |\n|--|--|\n| Status | Accepted |", "adopted", [(5, 5), (1, 1)]),
    ],
)  # fmt: skip
def test_an_entry_with_no_subject_takes_and_cites_its_topic(text, outcome, spans):
    [finding] = decisions(text)
    assert ("beehives" in finding.text.lower(), finding.outcome) == (True, outcome)
    assert finding.spans == spans


def test_a_verb_may_come_first():
    text = "- Accepted [Plan 12](https://example.org/12).\n- Rejected Plan 13 (parking).\n- Postponed Plan 14 until autumn.\n- Accepted papers are printed in May."
    assert [outcome for _, outcome in outcomes(text)] == ["adopted", "rejected", "deferred"]


def test_a_transcript():
    text = """Mara Quill: Okay, are we all here? I agreed to chair today.
Mara Quill: Any objections? None. Okay, so we've decided to move the
Mara Quill: conference to Lisbon in October.
Ines Varga: Have we decided to raise the dues?
Mara Quill: No. Let's park the dues until May.
Mara Quill: All in favour of the 40,000 budget? That's five for, one against. Motion carries."""
    lisbon, dues, budget = decisions(text, "call.vtt")
    assert [x.outcome for x in (lisbon, dues, budget)] == ["adopted", "deferred", "adopted"]
    assert "Lisbon" in lisbon.text and "dues" in dues.text and "budget" in budget.text
    assert budget.vote == "5-1"


def test_the_marks_of_note_taking_programs():
    text = """> [!decision] Adopt the new logo

- decision:: Cap travel at 800 per trip
- Move the wiki to the new host #decision
- We agreed to renew the [[Hosting Contract|hosting contract]].

<aside>
✅ Decision: Drop the printed annual report
</aside>"""
    assert [finding.text for finding in decisions(text)] == [
        "Adopt the new logo",
        "Cap travel at 800 per trip",
        "Move the wiki to the new host",
        "We agreed to renew the hosting contract.",
        "Drop the printed annual report",
    ]


def test_a_table_is_read_by_its_columns():
    text = """| Item | Proposal | Decision |
| 1 | Replace the rejected gate | Approved |
| 2 | Sell the old mower | Rejected |
| 3 | The text of the proposal | Approved/Rejected |"""
    assert outcomes(text) == [
        ("Replace the rejected gate: Approved", "adopted"),
        ("Sell the old mower: Rejected", "rejected"),
    ]


@pytest.mark.parametrize(("path", "mark"), [("a.csv", ","), ("a.csv", ";"), ("a.tsv", "\t")])
def test_a_register(path, mark):
    text = """ID,Date,Decision,Status,Owner
D-1,2024-02-06,"Paint
the hall",Approved,Edda Fenn & Bo Larch
D-2,2024-05-07,Sell the van,Rejected,
D-3,2024-09-03,Replace the till,Pending,Cy Moss
D-4,2024-09-03,Hire a cleaner,See Bo,"""
    found = decisions(text.replace(",", mark), path)
    assert [(x.text, x.outcome, x.owner, x.spans[0][0]) for x in found] == [
        ("Paint the hall", "adopted", "Edda Fenn, Bo Larch", 2),
        ("Sell the van", "rejected", None, 4),
        ("Replace the till", "unresolved", "Cy Moss", 5),
        ("Hire a cleaner", None, None, 6),
    ]


def test_other_data_gives_nothing():
    assert decisions("name,comment\nBo,We agreed to sell the kiln", "survey.csv") == []


def test_the_same_words_at_two_meetings_are_two_entries():
    text = "# 5 March 2024\n\nDecision: Sell the kiln\n\n# 2 April 2024\n\nDecision: Sell the kiln"
    assert len(decisions(text)) == 2


def test_two_votes_with_the_same_count_stay_apart():
    text = "- Bo put the gate to the meeting. Vote: 9 for, 0 against\n- Cy put the fence to the meeting. Vote: 9 for, 0 against"
    assert ["gate" in text for text, _ in outcomes(text)] == [True, False]


@pytest.mark.parametrize(
    "text",
    [
        "Consensus was that the old kiln is slower than the new one.",
        "The committee agreed that the open day was a great success.",
        "Our grant application to the arts fund was rejected.",
        "The poster proposal, submitted to the craft fair, was rejected.",
        "## Updates\n\n- The bypass scheme was approved.",
        "The decision to sell a kiln must be taken by the board.",
        "Each pot is weighed, glazed, passed or failed.",
        "Decision on the kiln: not yet taken.",
        "Date: 4 March 2026\n\nCarried.",
        "This was approved on Slack.",
        "Decision: Not ready to make a decision.",
    ],
)
def test_opinions_news_and_results_of_nothing_are_left_out(text):
    assert decisions(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Consensus was that we should sell the kiln.",
        "We agreed that the kiln is a problem and should be sold.",
        "## Updates\n\n- The board approved the kiln sale.",
        "# Board updates\n\nThe kiln sale was approved.",
        "Decision on the kiln: sell it by May.",
    ],
)
def test_a_decision_that_looks_like_an_opinion_or_news_is_kept(text):
    assert [outcome for _, outcome in outcomes(text)] == ["adopted"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## Bees\n\nBo knows a keeper. Approved.", "Bees: Bo knows a keeper. Approved."),
        ("## Garden\n\nBo proposed two hives. Approved.", "Garden: Bo proposed two hives. Approved."),
        ("4) Bees\n\nBo spoke.\n\nWe agreed to do it.", "Bees: We agreed to do it."),
        ("1. Shed\n2. Bees\n\nWe agreed to sell the kiln.", "We agreed to sell the kiln."),
        ("- RFC: Bees\n  - Decision: Accept RFC", "RFC: Bees: Accept RFC"),
        ("- Shed\n- - Paint\n- Bees\n- - Approved", "Bees: Approved"),
        ("● Shed\n○ Bees\n■ Approved", "Shed: Bees: Approved"),
        ("- Bees\n  - Motion: Edda; Second: Cy; 8 Yes, 1 Abstain (Bo)", "Bees: Edda; Second: Cy; 8 Yes, 1 Abstain (Bo)"),
        ("- Grants\n  1. Kiln fund\n- The May minutes were approved.", "The May minutes were approved."),
        ("# Bees\n\nOpened: 4 May by Edda Status: Accepted", "Bees: Opened: 4 May by Edda Status: Accepted"),
    ],
)  # fmt: skip
def test_the_borrowed_subject_is_the_right_one(text, expected):
    assert outcomes(text) == [(expected, "adopted")]


def test_a_result_finds_its_motion_by_number():
    text = "- Motion 7: Replace the gate.\n- Motion 8: Sell the mower.\n\nMotion 8 was carried. Motion 7 was rejected."
    assert outcomes(text) == [
        ("Replace the gate. Motion 7 was rejected.", "rejected"),
        ("Sell the mower. Motion 8 was carried.", "adopted"),
    ]


def test_a_tick_takes_the_name_of_its_column():
    text = "| Motion | Carried | Lost |\n| Replace the gate | X | |\n| Sell the mower | | ✓ |"
    assert [outcome for _, outcome in outcomes(text)] == ["adopted", "rejected"]


def test_an_action_in_common_words_is_no_result():
    [action] = find(Document("a.csv", "Action,Owner,Status\nOrder the chairs,Edda,Done"))
    assert (action.kind, action.owner, action.state) == ("action", "Edda", "done")


def test_the_coverage_names_a_template(tmp_path):
    for name in ("template.md", "march.md"):
        (tmp_path / name).write_text("Decision: Sell the kiln.\n")
    report = explain(tmp_path, Decisions(), Settings(engine="offline"))
    assert [(file.path, file.state, file.reason) for file in report.coverage.files] == [
        ("march.md", "read", None),
        ("template.md", "skipped", "a template, by its name or its blank date"),
    ]
    assert (report.status, len(report.claims)) == ("complete", 1)


@pytest.mark.parametrize("label", ["Deferred", "Rejected"])
@pytest.mark.parametrize("form", ["## {}\n", "- {}:"])
def test_a_list_takes_the_verdict_that_heads_it(form, label):
    text = f"{form.format(label)}\n  - New kiln shelves\n  - Night opening"
    assert outcomes(text) == [
        (f"{label}: New kiln shelves", label.lower()),
        (f"{label}: Night opening", label.lower()),
    ]


def test_the_voters_below_a_result_are_no_decisions():
    text = "Motion: Sell the kiln.\n\nApproved (2 votes):\n\n- Edda Fenn\n- Bo Larch"
    assert [outcome for _, outcome in outcomes(text)] == ["adopted"]


def test_elections_with_the_same_voters_stay_apart():
    motion = "- **MOTION** brought by Edda, to elect {} as steward, carried with these votes:\n"
    roll = "".join(f"  - {name}, yay\n" for name in ("Edda", "Larch", "Moss", "Quill"))
    found = decisions(motion.format("Larch") + roll + motion.format("Moss") + roll)
    assert [(x.text, x.outcome, x.vote) for x in found] == [
        (f"MOTION brought by Edda, to elect {name} as steward, carried with these votes", "adopted", "4-0")
        for name in ("Larch", "Moss")
    ]  # fmt: skip
