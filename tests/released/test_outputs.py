"""What was released still prints the same."""

import subprocess
import sys
from pathlib import Path

import pytest

import explainer
from tests.harness import ROOT
from tests.released.commands import COMMANDS, OUTPUTS, outputs

PROGRAM = Path(__file__).with_name("program.py")


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_prints_what_was_recorded(machine, name):
    for file, text in outputs(machine, name).items():
        assert text == (OUTPUTS / file).read_text(), file


def test_a_program_written_for_the_first_release_runs(machine):
    done = subprocess.run(
        [sys.executable, PROGRAM, machine.base],
        cwd=ROOT,
        env=machine.environment,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert set(done.stdout.split()) <= set(explainer.__all__)
    assert len(done.stdout.split()) == 19
