"""The support check through the real SDK. A scripted judge shows the flow, and not the quality."""

import csv
import io
import json

from explainer import Ask, Check, Decisions, format_report, load_report
from tests.decisions.minutes import folder_of, meeting, reader
from tests.scripted import HttpError, answer, approve_all, claim, verdicts

FILES = {
    "a.md": "The gate opens at six.\n\n\n\nThe budget is $15,000.\n\n\n\nThe yard may close.\n"
}
GOOD = claim("It opens at six.", "a.md", "The gate opens at six.")
INFLATED = claim("The budget is $50,000.", "a.md", "The budget is $15,000.")
OVERREACH = claim("The yard will close for good.", "a.md", "The yard may close.")


def strict(mend):
    def judge(request):
        if "not found:" in request.prompt:
            return [answer(*mend)]
        bad = [number for number, text in request.cases.items() if "for good" in text]
        failed = {"claims": bad, "verdict": "partial", "missing": ["for good"]}
        return [verdicts({"claims": list(request.cases), "verdict": "supported"}, failed)]

    return judge


def verdicts_of(result):
    return [(e["verdict"], e["by"], e["missing"]) for e in result.report["support"]]


def test_what_fails_goes_back_once_and_is_mended(machine, agent):
    script = [
        [answer(GOOD, INFLATED, OVERREACH)],
        [answer(INFLATED | {"text": "The budget is $15,000."})],
    ]
    narrowed = OVERREACH | {"text": "The yard may close.", "replaces": 1}
    result = agent(script, machine.folder(FILES), Ask("What?"), judge=strict([narrowed]))
    assert 'lack "$50,000"' in result.model.requests[1].news
    assert result.texts == [GOOD["text"], "The budget is $15,000.", narrowed["text"]]
    assert verdicts_of(result) == [("supported", "model", [])] * 3
    assert [len(request.cases) for request in result.model.judged] == [3, 1, 1]
    assert all(len(request["tools"]) == 1 == request.turn for request in result.model.judged)


def test_what_still_fails_is_marked_in_every_format_and_fails_check(machine, agent):
    folder = machine.folder(FILES)
    result = agent([[answer(GOOD, INFLATED, OVERREACH)]], folder, Ask("What?"), judge=strict([]))
    assert (result.status[0], result.report["dropped"]) == ("complete", [])
    expected = [
        ("supported", "model", []),
        ("partial", "rule", ["$50,000"]),
        ("partial", "model", ["for good"]),
    ]
    assert verdicts_of(result) == expected
    report = load_report(saved := result.save(machine.base / "report.json"))
    for format in ("terminal", "markdown", "html", "csv", "github"):
        text = " ".join(format_report(report, format).split())
        assert text.count("Only partly supported by its quotes") == 2, format
    verdicts = "the model's claims: 1 supported by their quotes, 2 partly supported"
    assert verdicts in format_report(report)
    rows = csv.DictReader(io.StringIO(format_report(report, "csv")))
    assert [row["support"] for row in rows] == ["supported", "partial", "partial"]

    again = agent([], folder, Check(saved, support=True), judge=approve_all)
    assert (verdicts_of(again), again.model.judged) == (expected, [])
    assert machine.run("check", saved).code == 0
    offline = machine.json("check", saved, "--support")
    assert (offline.code, verdicts_of(offline)) == (1, expected)


def test_without_the_judge_claims_are_unchecked_and_check_can_judge_them(machine, agent):
    folder = machine.folder(FILES)
    result = machine.agent(
        [[answer(GOOD)]], "ask", folder, "What?", "--no-support", judge=approve_all
    )
    assert (result.code, verdicts_of(result), result.model.judged) == (
        0,
        [("unchecked", None, [])],
        [],
    )
    later = agent(
        [], folder, Check(result.save(machine.base / "r.json"), support=True), judge=approve_all
    )
    assert verdicts_of(later) == [("supported", "model", [])]
    refused = agent([], folder, Check(machine.base / "r.json", True), judge=[HttpError(401)])
    assert refused.status == ("failed", "api_error")


def test_a_check_of_a_check_pays_for_no_verdict_again(machine, agent):
    folder, file = machine.folder(folder_of(1, 300)), machine.base / "r.json"
    agent(reader, folder, Decisions()).save(file)
    agent([], folder, Check(file, support=True), judge=approve_all).save(file)
    again = agent([], folder, Check(file, support=True), judge=approve_all)
    assert (again.model.judged, verdicts_of(again)) == ([], [("supported", "model", [])])


def test_a_judge_that_fails_is_owed_and_a_verdict_is_paid_for_once(machine, agent):
    folder, log = machine.folder(folder_of(1, 300)), machine.base / "log.json"
    first = agent(reader, folder, Decisions(), judge=[HttpError(400)])
    assert (first.status[0], verdicts_of(first)) == ("complete", [("unchecked", None, [])])
    assert "The judge did not check 1 of the claims" in first.notes
    second = agent(reader, folder, Decisions(update=first.save(log)), judge=approve_all)
    assert (second.model.requests, verdicts_of(second)) == ([], [("supported", "model", [])])
    machine.folder({"m000.md": "\n\n" + meeting(0, 300) + meeting(1, 300)})
    third = agent(reader, folder, Decisions(update=second.save(log)), judge=approve_all)
    assert [list(r.cases.values()) for r in third.model.judged] == [third.texts[1:]]
    assert len(json.loads(third.out)["support"]) == 2


def test_money_is_set_aside_for_the_judge(machine, agent):
    folder = machine.folder(folder_of(6, 20_000))
    limits = {"max_budget_usd": 0.14, "max_output_tokens": 4000}
    result = agent(reader, folder, Decisions(), judge=approve_all, **limits)
    assert result.status == ("partial", "budget")
    assert {verdict for verdict, *_ in verdicts_of(result)} == {"supported"}
    assert result.model.bill() <= 0.14
