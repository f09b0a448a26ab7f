"""The guide's flow. A scripted writer shows that it works, and nothing about how well it reads."""

import json
import re
from dataclasses import replace

import pytest

from explainer import Check, ExplainerError, Guide, Settings, explain, load_report, write_guide
from tests.scripted import HttpError, Reply, answer, approve_all, claim, tool, verdicts

CODE = {
    "README.md": "# Kiln\n\nKiln fires pots for a pottery club.\n",
    "main.py": "from oven.heat import fire\n\ndef main():\n    fire(900, slowly)\n    hooks.log_it()\n",
    "oven/heat.py": 'def fire(degrees):\n    """Heats the oven. Slowly."""\n    wait(degrees)\n    return min(degrees, 1300)\n',
    "shelf/slots.py": 'def log_it():\n    """Notes what is on the shelf."""\n    return []\n',
}
OUTLINE = [
    {"title": "Kiln", "kind": "overview"},
    {"title": "Firing <pots>", "kind": "part", "parts": ["oven"]},
    {"title": "One firing", "kind": "walkthrough"},
]
SENTENCES = {
    "Kiln": [claim("It fires pots.", "README.md", "Kiln fires pots", section="What it is")],
    "Firing <pots>": [
        claim(
            "`fire` caps the heat.",
            "oven/heat.py",
            "return min(degrees",
            section="Rules",
            show=True,
        )
    ],
    "One firing": [
        claim("It starts the oven.", "main.py", "fire(900, slowly)", section="Steps", calls="fire"),
        claim("Then it surely logs.", "main.py", "hooks.log_it()", section="Steps", calls="log_it"),
    ],
}


def writer(request):
    if "<proposal>" in request.prompt:
        return [tool("StructuredOutput", pages=OUTLINE)]
    title = json.loads(re.search(r'<goal>\n[^"]*("[^"]*")', request.prompt)[1])
    return [answer(*SENTENCES.get(title, []))]


def judge(request):
    doubted = [number for number, text in request.cases.items() if "surely" in text]
    row = {"claims": doubted, "verdict": "partial", "missing": ["surely"]}
    return (
        [answer()]
        if "not found:" in request.prompt
        else [verdicts(*approve_all(request)[0]["input"]["verdicts"], row)]
    )


def contents(folder):
    return {file.name: file.read_text() for file in folder.iterdir()}


def test_a_guide_is_written_and_stays_current(machine, agent):
    code = machine.folder(CODE)
    out = code / "docs/guide"

    def run(script=writer):
        result = agent(script, code, Guide(out), judge=judge, max_budget_usd=2)
        result.messages = write_guide(load_report(result.save(machine.base / "r.json")), out)
        return result

    first, pages = run(), contents(out)
    assert first.status[0] == "complete"
    assert {part for page in first.report["pages"] for part in page["parts"]} == {
        "./",
        "oven/",
        "shelf/",
    }
    firing, walk = pages["firing-pots.md"], pages["one-firing.md"]
    assert r"# Firing \<pots\>" in firing
    assert "`fire` caps the heat.&nbsp;[¹](../../oven/heat.py#L4)\n\n```py\nreturn min(" in firing
    assert re.findall(r"p0(-+>>)p\d: main", walk) == ["->>", "-->>"]
    assert "⚠ Only partly supported" in walk
    assert "cost" not in walk + pages["index.html"].split("<main>")[1]

    same = run()
    assert (same.model.requests, same.model.judged, contents(out)) == ([], [], pages)

    (code / "oven/heat.py").write_text("# A new first line.\n" + CODE["oven/heat.py"])
    assert run().model.requests == []
    assert "heat.py#L5" in (out / "firing-pots.md").read_text()

    (code / "oven/heat.py").write_text(CODE["oven/heat.py"].replace("1300", "1200"))
    stale = machine.run("check", out)
    assert (stale.code, "firing-pots.md: `fire` caps" in stale.out) == (1, True)
    failed = run([HttpError(401)])
    assert (failed.status[0], "It fires pots." in failed.texts) == ("partial", True)
    assert "owed, and the next run writes them: firing-pots.md" in failed.notes
    (out / "README.md").write_text(edited := pages["README.md"] + "A line of my own.\n")
    (code / "README.md").write_text("\n" + CODE["README.md"])
    later = run()
    assert (len(later.model.requests), "1200" in (out / "firing-pots.md").read_text()) == (1, True)
    assert ((out / "README.md").read_text(), len(later.messages)) == (edited, 1)


def test_a_small_budget_writes_the_first_pages_and_the_next_run_goes_on(machine, agent):
    code, out = machine.folder(CODE), machine.base / "out"

    def dear(request):
        return Reply(writer(request), usage={"output_tokens": min(4000, request["max_tokens"])})

    first = agent(dear, code, Guide(out), max_budget_usd=0.16)
    write_guide(load_report(first.save(machine.base / "r.json")), out)
    written = [page["file"] for page in first.report["pages"] if page["written_from"]]
    assert (first.status, written[0]) == (("partial", "budget"), "README.md")
    assert "This page is incomplete" in (out / "vocabulary.md").read_text()
    kept = explain(code, Guide(out), Settings(engine="offline", language="French"))
    assert (kept.status, "It fires pots." in [c.text for c in kept.claims]) == ("partial", True)
    second = agent(writer, code, Guide(out), max_budget_usd=2)
    assert second.status[0] == "complete"
    assert len(second.model.requests) == len(first.report["pages"]) - len(written)


def test_a_mistaken_run_loses_nothing_and_an_edited_page_is_checked(machine, agent):
    code = machine.folder(CODE | {"docs/conf.py": "from oven.heat import fire\n"})
    out = code / "docs"

    def run(script=writer, **settings):
        result = agent(script, code, Guide(out), max_budget_usd=2, **settings)
        write_guide(load_report(result.save(machine.base / "r.json")), out)
        return result

    run()
    pages = {name: text for name, text in contents(out).items() if name != "guide.json"}
    for path, settings in [(code, Settings(include=["oven/"])), (code / "shelf", Settings())]:
        with pytest.raises(ExplainerError, match="give -o another place"):
            explain(path, Guide(out), replace(settings, engine="offline"))
    assert run([HttpError(401)], language="German").status[0] != "complete"
    assert pages.items() <= contents(out).items()
    assert run().model.requests == []

    (out / "firing-pots.md").write_text(pages["firing-pots.md"] + "A line of my own.\n")
    (code / "oven/heat.py").write_text(CODE["oven/heat.py"].replace("1300", "1200"))
    assert run().model.requests == run().model.requests == []
    assert [d.text for d in explain(code, Check(out)).dropped] == [
        "firing-pots.md: `fire` caps the heat."
    ]
    (out / "firing-pots.md").write_text("It now stops at 1200.\n")
    assert explain(code, Check(out)).dropped == []


def test_with_no_key_the_command_writes_what_code_can_say(machine):
    code = machine.folder(CODE)
    assert machine.run("guide", code, "-o", "out", "--link-base", "https://example.com/k").code == 0
    pages = contents(machine.base / "out")
    assert {"README.md", "index.html", "guide.json", "oven.md"} <= pages.keys()
    assert (
        "| fire | Heats the oven. | [`oven/heat.py:1`](https://example.com/k/oven/heat.py#L1) |"
        in pages["oven.md"]
    )
    assert "```mermaid" in pages["README.md"]


@pytest.mark.parametrize("place", ["docs", ".", "main.py/guide"])
def test_a_folder_that_it_must_not_write_to_is_refused_first(machine, place):
    code = machine.folder(CODE | {"docs/README.md": "Mine."})
    with pytest.raises(ExplainerError, match="Name a"):
        explain(code, Guide(code / place), Settings(engine="offline"))


@pytest.mark.parametrize(("functions", "is_whole"), [(900, True), (2500, False)])
def test_a_page_has_tools_unless_it_is_shown_all_of_its_code(machine, functions, is_whole):
    steps = "".join(f"def step_{n}(x):\n    return x + {n} * LIMIT\n" for n in range(functions))
    files = {"oven/heat.py": f"from shelf.limits import LIMIT\n{steps}"}
    code = machine.folder(files | {"shelf/limits.py": "LIMIT = 1300\n" + "PAD = 0\n" * 300})
    report = explain(code, Guide(), Settings(dry_run=True, max_budget_usd=3))
    page = next(p for p in report.details["dry_run"]["prompts"] if "<files_of_this_page>" in p)
    assert ("You have no tools" in page) == is_whole
    assert all(f"x + {n} * LIMIT" in page for n in range(functions)) == is_whole
    assert "LIMIT = 1300" in page or not is_whole
