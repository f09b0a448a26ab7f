"""The agent reads everything, once."""

import json
import threading

import pytest

from tests.decisions.minutes import decisions_in, folder_of, is_linking, meeting, reader
from tests.harness import FIXTURES
from tests.scripted import HttpError, Reply, answer, claim, tool


def expected(count):
    return [f"buy part number {n} for the yard." for n in range(count)]


def paths_sent(result):
    return {path for request in result.model.requests for path, _, _ in request.shown}


def test_500_files_in_concurrent_batches(machine):
    files = folder_of(500, 2000)
    together, arrived = threading.Barrier(3, timeout=60), iter(range(999))

    def script(request):
        if next(arrived) < 3:
            together.wait()
        return reader(request)

    result = machine.agent(script, "decisions", machine.folder(files), "--max-budget-usd", 2)
    assert (result.ending, result.texts) == ((0, "complete", "done"), expected(500))
    assert not together.broken
    assert result.model.bill() <= 2
    sent = sorted(
        (path, line) for request in result.model.requests for path, line, _ in request.shown
    )
    assert sent == [
        (p, n) for p, text in files.items() for n, x in enumerate(text.split("\n"), 1) if x
    ]
    assert sum(request["size"] for request in result.model.requests) <= 1.5 * sum(
        map(len, files.values())
    )


def test_a_decision_on_an_edge_is_neither_lost_nor_doubled(machine):
    items = (
        f"Motion: repaint shed number {n} in the spring.\nShed {n} vote passed.\n"
        for n in range(150)
    )

    def script(request):
        lines = list(request.shown)
        found = []
        for (path, line, text), following in zip(lines, [*lines[1:], None], strict=True):
            if text.startswith("Motion"):
                found.append(
                    claim(text, path, text, line, outcome="adopted" if following else "unresolved")
                )
                found[-1]["sources"] += [{"path": path, "quote": following[2]}] if following else []
        return [answer(*found)]

    folder = machine.folder({"a.md": "".join(items)})
    result = machine.agent(script, "decisions", folder, "--max-output-tokens", 2000)
    assert len(result.model.requests) >= 4
    found = [(c["outcome"], [s["start"] for s in c["sources"]]) for c in result.report["claims"]]
    assert found == [("adopted", [2 * n + 1, 2 * n + 2]) for n in range(150)]


def test_a_cut_off_answer_is_split_and_tried_again(machine):
    def script(request):
        too_many = len(decisions_in(request)) > 6
        return Reply(reader(request), "max_tokens", send_only=500) if too_many else reader(request)

    result = machine.agent(script, "decisions", machine.folder(folder_of(10, 500)))
    assert (result.ending, result.texts) == ((0, "complete", "done"), expected(10))
    assert "smaller jobs" in result.err


def test_a_failed_batch_loses_no_other(machine):
    def script(request):
        return HttpError(400) if "m001.md" in request.prompt else reader(request)

    result = machine.agent(
        script, "decisions", machine.folder(folder_of(3, 5000)), "--max-output-tokens", 1000
    )
    assert result.ending == (3, "partial", "api_error")
    assert result.states == {"m000.md": "read", "m001.md": "unread", "m002.md": "read"}
    assert result.texts == expected(3)[::2]


@pytest.mark.parametrize("one_file", [False, True])
def test_short_of_money_it_reads_the_newest_and_an_update_goes_on(machine, one_file):
    files = folder_of(8, 20_000)
    folder = machine.folder({"all.md": "".join(files.values())} if one_file else files)
    options = ["--max-output-tokens", 4000, "--max-budget-usd"]
    first = machine.agent(reader, "decisions", folder, *options, 0.14)
    assert first.ending == (3, "partial", "budget")
    assert first.err.startswith("Reading everything is likely to cost")
    assert first.model.bill() <= 0.14
    assert 0 < len(first.texts) < 8
    assert first.texts == expected(8)[-len(first.texts) :]

    (machine.base / "log.json").write_text(first.out)
    second = machine.agent(reader, "decisions", folder, *options, 1, "--update", "log.json")
    assert (second.code, second.texts) == (0, expected(8))
    assert [c["text"] for c in second.report["claims"] if not c["new"]] == first.texts
    sent = {entry["text"] for request in second.model.requests for entry in decisions_in(request)}
    assert sent.isdisjoint(first.texts)


def test_update_reads_only_what_changed(machine):
    folder = machine.folder(folder_of(4, 300))
    first = machine.agent(reader, "decisions", folder)
    (machine.base / "log.json").write_text(first.out)
    same = machine.agent(reader, "decisions", folder, "--update", "log.json")
    assert (same.code, same.texts, same.model.requests) == (0, first.texts, [])

    (folder / "m000.md").unlink()
    machine.folder({"m001.md": "\n\n" + meeting(1, 300), "m004.md": meeting(4, 300)})
    later = machine.agent(reader, "decisions", folder, "--update", "log.json")
    assert paths_sent(later) == {"m004.md"}
    assert later.texts == expected(5)[1:]
    assert [c["new"] for c in later.report["claims"]] == [False, False, False, True]
    assert [c["id"] for c in later.report["claims"][:3]] == [
        c["id"] for c in first.report["claims"][1:]
    ]


def test_reversals_are_linked_and_actions_are_kept_apart(machine):
    march, april = "2026-03-04-platform.md", "2026-04-15-platform.md"
    found = answer(
        claim("Tuesdays.", april, "Releases go out on Tuesdays", outcome="adopted"),
        claim("Thursdays.", march, "Releases go out on Thursdays", outcome="adopted", vote="3-1"),
        claim("Citra drafts.", march, "Citra to draft the billing", kind="action", owner="Citra"),
    )
    rows = [(1, 2), (2, 1), (1, 99)]  # code refuses the second for its dates, and the third
    links = [{"earlier": a, "later": b, "relation": "supersedes"} for a, b in rows]

    def script(request):
        return [tool("StructuredOutput", links=links) if is_linking(request) else found]

    result = machine.agent(script, "decisions", FIXTURES / "minutes")
    earlier, later = result.report["claims"]
    assert (earlier["date"], earlier["vote"], earlier["superseded_by"]) == (
        "2026-03-04",
        "3-1",
        later["id"],
    )
    assert later["superseded_by"] is None
    assert [action["owner"] for action in result.report["actions"]] == ["Citra"]
    assert "Bo showed" not in json.dumps(result.model.requests[-1])


def test_a_batch_that_overflows_the_context_is_split(machine):
    def script(request):
        too_long = HttpError(400, "invalid_request_error", "prompt is too long: 9 tokens > 8")
        return too_long if len(decisions_in(request)) > 3 else reader(request)

    result = machine.agent(script, "decisions", machine.folder(folder_of(4, 2000)))
    assert (result.ending, result.texts) == ((0, "complete", "done"), expected(4))


def test_batches_obey_a_small_context(machine):
    options = ["--context-tokens", 12_000, "--max-output-tokens", 4000, "--price", "0,0"]
    result = machine.agent(reader, "decisions", machine.folder(folder_of(8, 3000)), *options)
    assert result.texts == expected(8)
    assert max(request["size"] for request in result.model.requests) / 3 + 4000 <= 12_000
