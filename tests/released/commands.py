"""Every command in every format, on the fixtures, with what it printed kept in `outputs/`.

`python -m tests.released.commands` records them again. Do that only for a change that is meant,
and read the difference: a program may depend on any field of the JSON or column of the CSV.
"""

import re
import shutil
import tempfile
from pathlib import Path

from tests.decisions.minutes import decisions_in, is_linking
from tests.harness import ROOT, Machine
from tests.scripted import answer, claim, tool

OUTPUTS = Path(__file__).parent / "outputs"
FORMATS = {
    "json": "json",
    "terminal": "txt",
    "markdown": "md",
    "html": "html",
    "csv": "csv",
    "github": "github",
}


def _minutes(request):
    if is_linking(request):
        link = {"earlier": 2, "later": 3, "relation": "supersedes"}
        return [tool("StructuredOutput", links=[link])]
    return [answer(*decisions_in(request))]


def _saying(*claims):
    return lambda request: [answer(*claims)]


_REFUND = ("shop/orders/refunds.py", "needs a manager's approval")
_WORKSPACE = ("glossary.md", "the set of projects")
_BILLING = ("2026-03-04-platform.md", "Billing moves to PostgreSQL")

# The arguments, and the model's script where the agent is used.
COMMANDS = {
    "decisions": (["decisions", "fixtures/minutes"], None),
    "decisions-filtered": (["decisions", "fixtures/minutes", "--until", "2026-03"], None),
    "decisions-update": (["decisions", "fixtures/minutes", "--update", "log.json"], None),
    "decisions-agent": (["decisions", "fixtures/minutes"], _minutes),
    "decisions-dry-run": (["decisions", "fixtures/minutes", "--dry-run"], None),
    "structure": (["structure", "fixtures/shop"], None),
    "structure-agent": (
        ["structure", "fixtures/shop"],
        _saying(claim("Large refunds need approval.", *_REFUND, kind="overview")),
    ),
    "terms": (["terms", "fixtures/handbook", "workspace", "SSO"], None),
    "terms-variants": (["terms", "fixtures/handbook"], None),
    "terms-glossary": (
        ["terms", "fixtures/handbook", "--glossary", "fixtures/glossary.csv", "--strict"],
        None,
    ),
    "terms-agent": (
        ["terms", "fixtures/handbook", "workspace"],
        _saying(claim("It is a set of projects.", *_WORKSPACE, kind="meaning", term="workspace")),
    ),
    "about": (["about", "fixtures/shop", "with_tax"], None),
    "ask": (["ask", "fixtures/shop", "Who approves a refund?"], None),
    "ask-agent": (
        ["ask", "fixtures/shop", "Who approves a refund?"],
        _saying(claim("A manager.", *_REFUND), claim("Nobody.", _REFUND[0], "no such words here")),
    ),
    "run-agent": (
        ["run", "fixtures/minutes", "--goal", "examples/risks.md"],
        _saying(claim("Billing is to be moved.", *_BILLING, severity="high")),
    ),
    "files": (["files", "fixtures/handbook"], None),
    "check": (["check", "log.json"], None),
}


def outputs(machine, name):
    """The file name and the text of each format, less what differs from run to run."""
    for folder in ("fixtures", "examples"):
        shutil.copytree(ROOT / folder, machine.base / folder)
    shutil.copy(ROOT / "tests/samples/v1-decisions.json", machine.base / "log.json")
    arguments, script = COMMANDS[name]
    # A new interpreter shows that each command imports all that it needs.
    result = machine.agent(script, *arguments) if script else machine.json(*arguments, fresh=True)
    saved = re.sub(r'"seconds": [\d.]+', '"seconds": 0.0', result.out)
    if script:  # the size of a request depends on the temporary folder's name
        saved = re.sub(r'"(cost_usd|input_tokens)": [\d.]+', r'"\1": 0', saved)
    (machine.base / "saved.json").write_text(saved)
    found = {f"{name}.json": saved, f"{name}.exit": f"{result.code}\n"}
    for format, extension in list(FORMATS.items())[1:]:
        text = machine.run("render", "saved.json", "--format", format).out
        found[f"{name}.{extension}"] = re.sub(
            r"(?s)<(style|script)>.*?</\1>|'sha256-[^']*'", "", text
        )
    return found


if __name__ == "__main__":
    OUTPUTS.mkdir(exist_ok=True)
    for command in COMMANDS:
        with tempfile.TemporaryDirectory() as base:
            for file, text in outputs(Machine(Path(base)), command).items():
                (OUTPUTS / file).write_text(text)
