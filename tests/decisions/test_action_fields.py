"""An action's owners, state and deadline, as the offline rules read them from invented minutes."""

import pytest

from explainer.corpus.document import Document
from explainer.tasks.decisions.offline import find


def action(text, title="Board, 5 December 2024"):
    [finding] = find(Document("minutes.md", f"# {title}\n\n## Action items\n\n{text}"))
    assert finding.kind == "action"
    return finding


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("- [x] Bo: Fix the gate", "done"),
        ("- [ ] Bo: Fix the gate", "open"),
        ("- ✅ Bo: Fix the gate", "done"),
        ("- DONE Bo: Fix the gate", "done"),
        ("- Bo: Fix the gate - done", "done"),
        ("- Bo: Fix the gate (not done)", "open"),
        ("- Bo: Fix the gate (carried over)", "open"),
        ("- Carried over: Bo: Fix the gate", "open"),
        ("- Bo: Fix the gate\n  - In progress", "open"),
        ("- Bo: Fix the gate", None),
    ],
)
def test_the_state_is_taken_out_of_the_text(text, state):
    found = action(text)
    assert (found.text, found.owner, found.state) == ("Bo: Fix the gate", "Bo", state)


@pytest.mark.parametrize(
    "text",
    [
        "- Open an account",
        "- Complete the form",
        "- Bo to see that it is done",
        "- Fix the gate\n  - Open questions go to Bo",
        "- Fix the gate\n  - Complete by June",
    ],
)
def test_a_word_of_the_task_is_no_state(text):
    assert action(text).state is None


@pytest.mark.parametrize(
    ("text", "owner"),
    [
        ("- Bo Larch & Cy Moss: Fix the gate", "Bo Larch, Cy Moss"),
        ("- Bo, Cy and Di to fix the gate", "Bo, Cy, Di"),
        ("- @Tobin Reyes Book the hall", "Tobin Reyes"),
        ("- @bo will fix the gate", "bo"),
        ("- Fix the gate (Bo/Cy)", "Bo, Cy"),
        ("- Fix the gate. Owners: Bo Larch and Cy Moss", "Bo Larch, Cy Moss"),
        ("- Bo:\n  - Fix the gate", "Bo"),
        ("- Write to the landlord", None),
        ("- Gate Maintenance: get a quote", None),
    ],
)
def test_owners(text, owner):
    assert action(text).owner == owner


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("- Fix the gate by 20 December", "2024-12-20"),
        ("- Fix the gate by Friday, January 10th", "2025-01-10"),
        ("- Fix the gate, due 1 December", "2024-12-01"),
        ("- Fix the gate 📅 2025-11-25", "2025-11-25"),
        ("- Fix the gate by Friday", "by Friday"),
        ("- Fix the gate before the next meeting", "before the next meeting"),
        ("- Fix the gate by 03/04/2025", "03/04/2025"),
        ("- Fix the gate that broke on 2 December", None),
        ("- Aufgabe: Bo repariert das Tor bis 20. Dezember", "2024-12-20"),
    ],
)
def test_deadlines(text, due):
    assert action(text).due == due


def test_a_deadline_keeps_its_words_when_the_meeting_has_no_date():
    assert action("- Fix the gate by 20 December", "Board").due == "20 December"


def test_a_table_of_actions():
    found = action("| Action | Who | Due | Status |\n| Fix the gate | Bo, Cy | 9 Jan | Not done |")
    assert (found.text, found.owner) == ("Fix the gate", "Bo, Cy")
    assert (found.due, found.state) == ("2025-01-09", "open")
