"""The manual's commands run, print what it says, and its links lead somewhere."""

import json
import re
import shlex
import shutil
import subprocess
import sys

import jsonschema
import pytest

from explainer import __version__
from tests import reference
from tests.harness import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(p, "(?:console|python)")], ids=lambda p: p.name
)
def test_examples_run(machine, page):
    for name in ("fixtures", "examples"):
        shutil.copytree(ROOT / name, machine.base / name)
    for block in blocks(page, "console"):
        for step in block.split("$ explainer ")[1:]:
            command, *shown = step.splitlines()
            result = machine.run(*shlex.split(command))
            assert result.code == 0, result.err
            printed = iter(result.out.splitlines())
            assert [line for line in shown if line != "…" and line not in printed] == []
    for block in blocks(page, "python"):
        subprocess.run(
            [sys.executable, "-c", block], cwd=machine.base, env=machine.environment, check=True
        )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]


def test_the_command_reference_is_current():
    assert reference.PAGE.read_text() == reference.text()


def test_the_schema_is_current_and_the_recorded_reports_fit_it():
    assert reference.SCHEMA.read_text() == reference.schema()
    validator = jsonschema.Draft202012Validator(json.loads(reference.schema()))
    for file in (*ROOT.glob("tests/samples/*.json"), *ROOT.glob("tests/released/outputs/*.json")):
        report = json.loads(file.read_text())
        validator.validate(report)
        assert not validator.is_valid(report | {"claims": [{"id": 1}]})


def test_version_completion_and_examples_in_help(machine):
    assert machine.run("--version").out == f"explainer {__version__}\n"
    words = {
        "_EXPLAINER_COMPLETE": "complete_bash",
        "COMP_WORDS": "explainer de",
        "COMP_CWORD": "1",
    }
    assert machine.run(env=words).out.split() == ["decisions"]
    for command in reference.app.registered_commands:
        assert command.epilog.startswith(f"Example: explainer {command.name} ")
