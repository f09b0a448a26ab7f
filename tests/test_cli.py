import os
import pty
import subprocess
import sys

import pytest
from rich.cells import cell_len

from tests.harness import FIXTURES
from tests.scripted import answer, claim

MINUTES = FIXTURES / "minutes"
NOTE = {"a.md": "Decision: The gate opens at six.\n"}


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("--max-turns", "0"),
        ("--max-budget-usd", "nan"),
        ("--max-budget-usd", "-1"),
        ("--max-output-tokens", "0"),
        ("--timeout", "inf"),
        ("--price", "3"),
        ("--price", "1,-2"),
    ],
)
def test_bad_limits_are_refused(machine, option, value):
    result = machine.run("decisions", MINUTES, option, value)
    assert (result.code, result.out) == (2, "")
    assert option in result.err


@pytest.mark.parametrize(
    "arguments", [["--help"], ["decisions", MINUTES], ["ask", MINUTES, "Why?", "--dry-run"]]
)
def test_the_sdk_and_pydantic_are_not_imported_without_the_agent(machine, arguments):
    result = machine.run(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert result.code == 0
    assert "typer" in result.err
    assert "claude_agent_sdk" not in result.err
    assert "pydantic" not in result.err


def test_offline_says_so_and_how_to_turn_the_agent_on(machine):
    result = machine.run("decisions", MINUTES)
    assert "2026-03-04-platform.md:9" in result.out
    assert "No model was used" in result.out
    assert "ANTHROPIC_API_KEY" in result.out
    assert max(map(cell_len, result.out.splitlines())) <= 80
    assert "\x1b" not in result.out


@pytest.mark.parametrize("no_color", ["", "1"])
def test_colour_on_a_terminal_unless_no_color(machine, no_color):
    ours, theirs = pty.openpty()
    machine.run("decisions", machine.folder(NOTE), stdout=theirs, env={"NO_COLOR": no_color})
    assert (b"\x1b[" in os.read(ours, 9999)) == (not no_color)


def test_a_dry_run_shows_prompt_files_and_cost_and_calls_nothing(machine):
    result = machine.agent([[answer()]], "decisions", MINUTES, "--dry-run", format="terminal")
    assert (result.code, result.model.requests) == (0, [])
    for part in (
        "System prompt",
        "9|Decision: Billing",
        "2026-04-15-platform.md",
        "Likely cost: $0.0",
    ):
        assert part in result.out


@pytest.mark.parametrize("format", ["terminal", "markdown", "json"])
def test_escape_codes_and_markup_stay_text(machine, format):
    odd = "\x1b]0;x\x07\x9b2J\u202e[bold]red[/bold] :smile:"
    folder = machine.folder({f"{odd.replace('/', '')}.md": f"The gate {odd} opens at six\n"})
    script = [[answer(claim(odd, f"{odd.replace('/', '')}.md", "opens at six"))]]
    result = machine.agent(script, "ask", folder, "When?", format=format)
    assert not set(result.out + result.err) & set("\x1b\x07\x9b\u202e")
    assert "[bold]red[/bold] :smile:" in result.out


def test_output_format_follows_the_extension_and_may_replace_its_own_report(machine):
    folder = machine.folder(NOTE)
    for _ in range(2):
        assert machine.run("decisions", folder, "-o", folder / "log.md").code == 0
    text = (folder / "log.md").read_text()
    assert "[`a.md:1`](./a.md?plain=1#L1)" in text
    assert "1 claim," in text  # the first report was not read as minutes
    assert sorted(os.listdir(folder)) == ["a.md", "log.md"]


@pytest.mark.parametrize("option", ["-o", "--trace"])
@pytest.mark.parametrize("target", ["folder/a.md", "link.md"])
def test_a_source_document_is_never_overwritten(machine, option, target):
    folder = machine.folder(NOTE)
    (machine.base / "link.md").symlink_to(folder / "a.md")
    result = machine.run("decisions", folder, option, target)
    assert (result.code, (folder / "a.md").read_text()) == (2, NOTE["a.md"])
    assert "would overwrite" in result.err


def test_an_unwritable_output_is_refused_before_any_spending(machine):
    result = machine.agent([[answer()]], "decisions", MINUTES, "-o", "missing/log.json")
    assert (result.code, result.model.requests) == (2, [])


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_does_not_lose_the_report(machine):
    result = machine.run("decisions", machine.folder(NOTE), "-o", "/dev/full")
    assert result.code == 2
    assert "No space left" in result.err
    assert "gate opens at six" in result.out


def test_a_closed_pipe_is_no_error(machine):
    reader, writer = os.pipe()
    os.close(reader)
    result = machine.run("decisions", MINUTES, stdout=writer)
    assert (result.code, result.err) == (0, "")


def test_a_wheel_carries_its_prompts_and_data(machine):
    site = machine.base / "site"
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", site]
    subprocess.run(build, cwd=FIXTURES.parent, check=True, capture_output=True)
    [wheel] = site.iterdir()
    subprocess.run([sys.executable, "-m", "zipfile", "-e", wheel, site], check=True)
    (site / "explainer/prompts/system.md").open("a").write("From the wheel.")
    result = machine.run("decisions", MINUTES, "--dry-run", env={"PYTHONPATH": str(site)})
    assert "From the wheel." in result.out
