"""Actions, copies, corrections, linking and the published page. The minutes are invented."""

import csv
import io
from datetime import date, timedelta

import pytest

from explainer import Decisions, ExplainerError, Settings, explain, format_report
from explainer.model.report import Claim, Source
from explainer.tasks.decisions import linking
from explainer.tasks.decisions.related import body_of
from tests.decisions.minutes import folder_of, is_linking, meeting, reader
from tests.growth import assert_linear

OFFLINE = Settings(engine="offline")
MINUTES = {
    "2024/2024-03-05.md": "Decision: The hall closes at nine.\n\nDecision: Buy a red kettle.\n\n"
    "## Action items\n\n- [ ] Ada Fenn: Order the chairs\n- [ ] Bo Larch & Cy Moss: Fix the gate\n"
    "- [ ] Bo Larch: Paint shed 3\n",
    "2025/2025-04-02.md": "Decision: Sell the old piano.\n\nWe all like the new stage.\n\n"
    "## Action items\n\n- [x] Ada Fenn: Order the chairs\n- [ ] Bo Larch & Cy Moss: Fix the gate\n"
    "- [ ] Bo Larch: Paint shed 4\n",
}


def log_of(folder, **request):
    return explain(folder, Decisions(**request), OFFLINE)


def saved(report, file):
    file.write_text(format_report(report, "json"))
    return file


def test_an_action_that_is_carried_over_is_one_entry_with_its_last_state(machine):
    folder = machine.folder(MINUTES)
    log = saved(first := log_of(folder), machine.base / "log.json")
    for report in (first, log_of(folder, update=log)):
        assert [
            (a.fields["date"], a.fields["state"], a.fields["owners"], len(a.sources))
            for a in report.aside["actions"]
        ] == [
            ("2024-03-05", "done", ["Ada Fenn"], 2),
            ("2024-03-05", "open", ["Bo Larch", "Cy Moss"], 2),
            ("2024-03-05", "open", ["Bo Larch"], 1),
            ("2025-04-02", "open", ["Bo Larch"], 1),
        ]
    result = machine.run("render", log, "--owner", "cy", "--state", "open", "--format", "csv")
    assert [row["owner"] for row in csv.DictReader(io.StringIO(result.out))] == [
        "Bo Larch, Cy Moss"
    ]


def test_two_copies_of_a_meeting_give_one_entry_and_two_bodies_do_not(machine):
    text = "# 5 March 2024\n\nDecision: The hall closes at nine.\n"
    files = {"board/draft.md": text, "board/final.txt": text, "choir/notes.md": text}
    assert [len(claim.sources) for claim in log_of(machine.folder(files)).claims] == [2, 1]


def test_corrections_last_through_updates_and_can_be_taken_back(machine):
    folder, file = machine.folder(MINUTES), machine.base / "fixes.toml"
    hall, kettle, piano = plain = log_of(folder).claims
    file.write_text(
        f'[{kettle.id}]\ndrop = true\n[{hall.id}]\ntext = "Close at 21:00."\ndate = 2025-05-01\n'
        '[c0000000000]\ndrop = true\n[[add]]\ntext = "Keep the stage."\noutcome = "adopted"\n'
        'path = "2025/2025-04-02.md"\nquote = "like the new stage"\n'
    )
    log = saved(first := log_of(folder, corrections=file), machine.base / "log.json")
    updated = log_of(folder, update=log)
    for report in (first, updated):
        assert [(c.text, c.fields["date"], "corrected" in c.fields) for c in report.claims] == [
            (piano.text, "2025-04-02", False),
            ("Keep the stage.", "2025-04-02", True),
            ("Close at 21:00.", "2025-05-01", True),
        ]
        assert any("log lacks: c0000000000" in note for note in report.notes)
    assert format_report(updated).count("· corrected") == 2
    file.write_text("")
    undone = log_of(folder, update=saved(updated, log), corrections=file)
    assert [(c.id, c.text) for c in undone.claims] == [(c.id, c.text) for c in plain]


@pytest.mark.parametrize(
    "text",
    [
        '[c1]\ntxet = "x"',
        '[c1]\noutcome = "won"',
        '[c1]\ndate = "May"',
        "[[add]]\ntext = 'x'",
        "[c1",
    ],
)
def test_a_faulty_corrections_file_is_refused_before_any_work(machine, text):
    folder = machine.folder(MINUTES | {"fixes.toml": text})
    with pytest.raises(ExplainerError, match=r"fixes\.toml cannot be used"):
        log_of(folder, corrections=folder / "fixes.toml")


def test_a_page_to_publish(machine):
    log = saved(log_of(machine.folder(MINUTES)), machine.base / "log.json")
    options = ["--title", "Hall <board>", "--newest-first", "--since", "2024-03", "--standing"]
    page = machine.run("render", log, *options, "--format", "markdown").out
    headings = [line for line in page.splitlines() if line.startswith("#")]
    assert headings[:5] == [
        r"# Hall \<board\>",
        "## 2025",
        "### 2025-04-02",
        "## 2024",
        "### 2024-03-05",
    ]
    html = format_report(
        log_of(machine.base / "folder", title="Hall", until=date(2024, 12, 31)), "html"
    )
    assert "piano" not in html
    assert html.index("kettle") < html.index("<dt>Cost")


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("board/2024/03/a.md", "board"),
        ("2024-Q1/a.md", ""),
        ("minutes-2023/May/a.md", "minutes"),
        ("w3c/a.md", "w3c"),
    ],
)
def test_folders_that_only_say_when_are_one_bodys(path, body):
    assert (
        body_of(
            Claim(
                id="",
                text="",
                basis="stated",
                sources=[Source(path=path, start=1, end=1, quote="")],
            )
        )
        == body
    )


def entries(count):
    return [
        Claim(
            id=str(n),
            text=f"Set the fee for berth{n % (count // 2)} at the harbour",
            basis="stated",
            sources=[Source(path=f"{n}.md", start=1, end=1, quote="")],
            fields={"date": str(date(2000, 1, 1) + timedelta(n)), "outcome": "adopted"},
        )
        for n in range(count)
    ]


def test_a_long_log_is_linked_in_batches_that_hold_each_entry_with_its_like():
    def work(count):
        log = entries(count)
        return linking.jobs_for(log, {claim.id for claim in log}, Settings())

    jobs = work(1200)
    assert max(len(job.entry_ids) for job in jobs) <= 300
    assert sorted(int(n) for job in jobs for n in job.links_for) == list(range(1200))
    assert all(str((int(n) + 600) % 1200) in job.entry_ids for job in jobs for n in job.links_for)
    assert_linear(work, 2400)


def test_an_update_links_only_what_is_new(machine, agent):
    folder = machine.folder(folder_of(70, 0))
    log = agent(reader, folder, Decisions()).save(machine.base / "log.json")
    machine.folder({"new.md": meeting(70, 0).replace("number 70", "number 12")})
    [request] = filter(is_linking, agent(reader, folder, Decisions(update=log)).model.requests)
    assert request.prompt.count("buy part") <= 13
    assert request.prompt.count("number 12 ") == 2
