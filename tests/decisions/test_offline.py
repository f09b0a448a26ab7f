"""The offline rules, on invented minutes."""

import random
import re
from pathlib import Path

import pytest

from explainer.corpus.document import Document
from explainer.runtime.resources import DATA, table
from explainer.tasks.decisions.finding import Finding
from explainer.tasks.decisions.offline import find, knows_language
from explainer.tasks.decisions.offline.languages import Wording
from explainer.tasks.decisions.words import content_words
from tests.growth import assert_linear

FIXTURES = Path(__file__).parents[2] / "fixtures" / "minutes"


def decisions(text: str, path: str = "minutes.md") -> list[Finding]:
    return [finding for finding in find(Document(path, text)) if finding.kind == "decision"]


def test_the_fixture_meetings():
    paths = sorted(FIXTURES.iterdir())
    found = [f for path in paths for f in find(Document(path.name, path.read_text("utf-8")))]
    expected = [
        ("PostgreSQL", "adopted", (9, 9)),
        ("Thursdays", "adopted", (13, 13)),
        ("Flutter", "rejected", (17, 18)),
        ("migration plan", "action", (20, 20)),
        ("Tuesdays", "adopted", (9, 9)),
        ("public holidays", "question", (13, 13)),
        ("QRIS", "adopted", (11, 11)),
        ("poin", "deferred", (12, 12)),
    ]
    for finding, (subject, outcome, span) in zip(found, expected, strict=True):
        assert subject in finding.text
        assert (finding.outcome or finding.kind, finding.spans[0]) == (outcome, span)
    assert found[2].vote == "1 for and 3 against"
    assert found[3].owner == "Citra"
    assert [f.changes_earlier for f in found] == [f is found[4] for f in found]


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("We agreed not to sell the kiln.", "adopted"),
        ("After a long talk, the board has\ndecided to sell the kiln.", "adopted"),
        ("The board decided against a second kiln.", "rejected"),
        ("We agreed to postpone the kiln sale.", "deferred"),
        ("## Kiln sale\n\nRejected.", "rejected"),
        ("- Kiln sale\n  - Decision: approved", "adopted"),
        ("- Kiln sale: approved", "adopted"),
        ("**Agreed** Sell the kiln", "adopted"),
        ("The committee agreed to:\n\n- sell the kiln", "adopted"),
        ("Ana moved to sell the kiln. Raj seconded. Motion carried 5-2.", "adopted"),
        ("Ana moved that we sell the kiln.\n\nSeconded by Raj, the motion failed.", "rejected"),
        ("Ana made a motion to sell the kiln. Motion to table passed.", "deferred"),
        ("Motion: Sell the kiln.\n\n## Next meeting", "unresolved"),
        ("RESOLVED, that the kiln be sold.\n\nThe motion was tabled.", "deferred"),
        ("RESOLVED, that the kiln be sold.\n\nNo vote was taken.", "unresolved"),
        ("Motion: RESOLVED, that the kiln be sold.\n\nTime ran out.", "unresolved"),
        ("RESOLVED, that the kiln be sold.\n\nApproved, 6-0-1.", "adopted"),
        ("Motion: Sell the kiln (needs two-thirds).\n\nVote: 6 for, 4 against", "rejected"),
        ("Motion: Sell the kiln.\n\nVote: 6 for, 4 against", "adopted"),
        ("Motion: Sell the kiln.\n\nVote:\n- Yes: 2\n- No: 4", "rejected"),
        ("PROPOSAL: Sell the kiln\n\n+1\n\nRESOLUTION: Sell the kiln", "adopted"),
        ("```\n10:02 <ana> #agreed sell the kiln\n10:03 <raj> agreed to it\n```", "adopted"),
        ("* AGREED: Sell the kiln  (ana, 10:02:11)", "adopted"),
        ("| Item | Decision |\n| --- | --- |\n| Kiln sale | Deferred |\n| Glaze | |", "deferred"),
        ("Ana: Hello.\nAna: Agreed to a point.\nAna: So we decided to sell the kiln.", "adopted"),
        ("Ana proposed selling the kiln. No objections.", "adopted"),
        ("## Purchases approved\n\n- A kiln", "adopted"),
        ("Antrag: Kiln kaufen\n\n| Ja | Nein |\n|--|--|\n| 2 | 5 |", "rejected"),
        ("Antrag: Kiln\n\n**Dafür 5**\n**Dagegen 0**\nDer Antrag ist angenommen.", "adopted"),
        ("Rapat sepakat untuk menjual kiln.", "adopted"),
        ("Eko mengusulkan membeli kiln. Usulan tersebut ditolak.", "rejected"),
        ("##Kesimpulan:\n1. Kiln dipindah ke gudang.\n\nTerima kasih.", "adopted"),
        ("Se aprueba por unanimidad la compra del kiln.", "adopted"),
        ("Ana propone vender el kiln. La propuesta fue rechazada.", "rejected"),
        ("Se acuerda aplazar la venta del kiln.", "deferred"),
        ("Der Vorstand beschließt, den Kiln zu verkaufen.", "adopted"),
        ("**Antrag**\nKiln verkaufen.\n\nJa: 2\nNein: 7\nDer Antrag wird abgelehnt.", "rejected"),
        ("## TOP 4 Kiln\n\nAbstimmung: 9 Ja, 1 Nein, 0 Enthaltungen. Damit angenommen.", "adopted"),
        ("Der Verkauf des Kiln wird vertagt.", "deferred"),
        ("L'assemblée décide de vendre le kiln.\n\nCette résolution est adoptée.", "adopted"),
        ("## Vente du kiln\n\nPour : 2, contre : 6, abstention : 1", "rejected"),
        ("La vente du kiln est reportée.", "deferred"),
        ("kiln을 매각하기로 결정했다.", "adopted"),
        ("- kiln 매각안: 찬성 6, 반대 4 로 3분의 2에 미달하여 부결됨", "rejected"),
        ("## 결정 사항\n- kiln 매각은 보류", "deferred"),
    ],
)  # fmt: skip
def test_one_decision_that_names_its_subject(text, outcome):
    [finding] = decisions(text)
    assert finding.outcome == outcome
    assert "kiln" in finding.text.lower()


@pytest.mark.parametrize(
    "heading",
    [
        "## Decisions", "##Decisions", "Decisions\n---------", "=========\nDecisions\n=========",
        "== Decisions ==", "**Decisions**", "DECISIONS", "Decisions:", "## 4. Decisions made",
    ],
)  # fmt: skip
def test_headings(heading):
    found = decisions(f"{heading}\n\n- Sell the kiln\n- Paint the shed\n\n# Other\n\n- Tea rota")
    assert [finding.text for finding in found] == ["Sell the kiln", "Paint the shed"]


@pytest.mark.parametrize(
    "text",
    [
        "We need to decide whether to sell the kiln.",
        "We talked about how decisions are made.",
        "If the board agreed to sell the kiln, we would need a van.",
        "Have we agreed to sell the kiln?",
        "We have not decided to sell the kiln.",
        "Decision: not decided yet",
        "## Conclusion\n\nNone.",
        "## Purchases approved\n\nNone.",
        "Name resolution: slow on the office network.",
        "The DNS bug was resolved on Monday.",
        "At the last meeting we agreed to sell the kiln.",
        "## Previous decisions\n\n- Agreed: sell the kiln",
        "Action: Ana to ask whether the kiln was approved",
        "## Open questions\n\n- Who keeps the kiln",
        "Ana agreed with Raj about the kiln.",
        "~~Decision: sell the kiln~~",
        "<!--\nDecision: sell the kiln\n-->",
        "---\ndecision: sell the kiln\n---",
        "```yaml\ndecision: sell the kiln\n```",
        "Ana moved to adjourn. Motion carried.",
        "## Kesimpulan\n\n### Gudang\nDone : menyapu\nPlan : mengecat",
        "Penjualan tungku belum diputuskan.",
        "No se ha decidido la venta del horno.",
        "Der Verkauf soll im Mai beschlossen werden.",
        "Si le conseil approuve la vente, il faudra un camion.",
        "지난 회의에서 가마를 매각하기로 결정했다.",
    ],
)
def test_not_a_decision(text):
    assert decisions(text) == []


def test_source_code_gives_nothing():
    assert find(Document("kiln.py", "# Decision: sell the kiln\n")) == []


def test_summary_and_body_are_one_finding():
    text = "We agreed to sell the old kiln in May.\n\n## Decisions\n\n- Sell the old kiln in May"
    assert [finding.spans for finding in decisions(text)] == [[(1, 1), (5, 5)]]


def test_motion_and_result_are_both_cited():
    [finding] = decisions("Motion: Sell the kiln.\n\nRaj spoke.\n\nThe motion carried, 5-2.")
    assert (finding.spans, finding.vote) == ([(5, 5), (1, 1)], "5-2")


def test_decisions_that_read_alike_stay_apart():
    text = "Decision: Buy 3 new steel shelves\n\n\n\n\nDecision: Buy 3 new steel desks"
    assert len(decisions(text)) == 2


def test_each_counted_item_is_its_own_decision():
    found = decisions("- New kiln: 5 for, 2 against\n- New shed: 1 for, 6 against")
    assert [(f.outcome, f.spans) for f in found] == [("adopted", [(1, 1)]), ("rejected", [(2, 2)])]


def test_many_results_in_a_row_take_linear_time():
    assert_linear(
        lambda n: find(Document("a.md", "## Kiln\n\n" + "Decision: approved\n" * n)), 3000
    )


def test_owner_and_conditions():
    [finding] = decisions("Decision: Sell the kiln, provided that it is safe. Owner: Ana Ruiz")
    assert (finding.owner, finding.conditions) == ("Ana Ruiz", "provided that it is safe")


def test_a_long_paragraph_is_cited_by_its_sentence():
    filler = "The treasurer went through the accounts for the quarter line by line and\n"
    [finding] = decisions(filler * 20 + "stopped. We agreed to sell the kiln.")
    assert finding.spans == [(21, 21)]


@pytest.mark.parametrize(
    ("text", "known"),
    [
        ("The board met in the hall and talked about the roof that leaks.\n", True),
        ("Der Vorstand traf sich im Saal und sprach über das Dach.\n", True),
        ("La junta se reunió en la sala para hablar del tejado y las goteras.\n", True),
        ("이사회는 강당에 모여 지붕 수리를 논의했다.\n", True),
        ("Zarząd spotkał się w sali i rozmawiał o przeciekającym dachu.\n", False),
        ("Het bestuur kwam bijeen in de zaal en sprak over het dak.\n", False),
        ("理事会は講堂に集まり、屋根の修理について話し合った。\n", False),
    ],
)
def test_knows_language(text, known):
    assert knows_language(Document("minutes.md", text * 12)) is known
    assert knows_language(Document("minutes.md", text))


def test_content_words():
    assert content_words("We agreed that releases go out on Thursdays") == {"releas", "thursday"}
    assert content_words("예산을 승인") == content_words("예산은") == {"예산"}


@pytest.mark.parametrize("path", sorted((DATA / "decisions").glob("??.toml")), ids=lambda p: p.stem)
def test_no_list_in_a_language_file_is_misnamed(path):
    english, wording = table("decisions/en"), Wording((path.stem,))
    for name, lists in table(f"decisions/{path.stem}").items():
        if isinstance(lists, dict) and name != "terms":
            assert set(lists) <= set(english[name])
            for attribute in lists if name == "phrases" else [name]:
                assert not re.search(r"(?<!\?P)<[a-z_]+>", getattr(wording, attribute).source)


@pytest.mark.parametrize(
    "piece",
    [
        "a",
        " ",
        "*",
        "1-",
        "~~a",
        "we agreed ",
        "Motion carried. ",
        "wird ",
        "가",
        "| ",
        "Vote: 1. ",
        "if we agreed ",
        "moved that ",
        "5 for ",
    ],
)
def test_a_long_line_takes_linear_time(piece):
    def work(size):
        find(Document("minutes.md", "Kiln " + piece * (size // len(piece)) + "x"))

    assert_linear(work, 30_000)


@pytest.mark.parametrize(
    "lines",
    ["- Edda: yes\n", "| 2024-03-05 | Sell it | Approved |\n", "Motion: Buy shelf {}\n", "Action: Bo to buy shelf {}\n"],
)  # fmt: skip
def test_many_lines_take_linear_time(lines):
    def work(count):
        body = "".join(lines.format(number) for number in range(count))
        find(Document("a.md", f"Motion: Sell the kiln\n| Date | Decision | Status |\n{body}"))

    assert_linear(work, 600)


def test_any_mixture_of_marks_and_cues_gives_findings_within_the_document():
    pieces = "\n|\n\n|- |## |**|: |. |? |1. |    |> |[x] |☐ |#|…|(|Bo|the kiln|Decision|Motion|Vote|Action|Conclusion|Status|Date|agreed to|rejected|carried|yes|no|0|5-2|0 for, 0 against|by 29 February|2024-02-29|May|moved that|done"
    words, dice = [*pieces.split("|"), "|", " ", " "], random.Random(1)
    for _ in range(200):
        document = Document(
            dice.choice(["a.md", "a.csv", "a.vtt"]), "".join(dice.choices(words, k=40))
        )
        for finding in find(document):
            assert finding.text
            assert all(1 <= start <= end <= len(document.lines) for start, end in finding.spans)


def test_a_struck_task_does_not_leave_its_remark_as_an_action():
    found = find(
        Document("a.md", "## Action items\n\n- ~~Ada to order chairs~~ Done\n- Bo to call\n")
    )
    assert [finding.text for finding in found] == ["Bo to call"]
