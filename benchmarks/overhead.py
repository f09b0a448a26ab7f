"""Start-up, the cost of the wall, and concurrent batches, with a scripted model."""

import sys
import tempfile
from pathlib import Path

from benchmarks.bench import EXPLAINER, race, run, table
from tests.decisions.minutes import folder_of, reader
from tests.harness import FIXTURES, write_files
from tests.scripted import Model, Reply, answer, claim, read, tool

TYPER_APP = "import typer\ndef main(name: str):\n    print(name)\ntyper.run(main)"
SECONDS_PER_TOKEN = 0.001  # some ten times a hosted model's pace, which would hide our own time
THREE_TURNS = [
    [tool("Grep", pattern="refund")],
    [read("shop/orders/refunds.py")],
    [answer(claim("A manager.", "shop/orders/refunds.py", "needs a manager's approval"))],
]


def scripted(script, command, seen=None):
    def once():
        with Model(script) as model:
            timing = run(command, env=model.environment)
        if seen is not None:
            seen[:] = model.requests
        return timing

    return once


def slow_reader(request):
    """As slow as on real minutes, which give an output token for every ten bytes."""
    usage = {"output_tokens": min(len(request.prompt) // 10, request["max_tokens"] // 2)}
    return Reply(reader(request), usage=usage, seconds_per_token=SECONDS_PER_TOKEN)


def main():
    shop, requests = FIXTURES / "shop", []
    helps = race([*EXPLAINER, "--help"], [sys.executable, "-c", TYPER_APP, "--help"], rounds=15)
    turns = race(
        scripted(THREE_TURNS, [*EXPLAINER, "ask", shop, "Who approves?", "--no-support"]),
        scripted(THREE_TURNS, [sys.executable, "-m", "benchmarks.plain_recipe", shop]),
        rounds=5,
    )
    with tempfile.TemporaryDirectory() as temporary:
        files = folder_of(500, 2000)
        command = [
            *EXPLAINER,
            "decisions",
            write_files(Path(temporary), files),
            "--max-budget-usd",
            5,
        ]
        jobs = race(
            *(scripted(slow_reader, [*command, "--jobs", n], requests) for n in (4, 1)), rounds=1
        )
    rows = [
        ["`--help`", "a one-command Typer app", *helps],
        ["a three-turn agent run", "the plain recipe", *turns],
        ["`decisions` on 1 MB, 4 jobs", "one batch at a time", *jobs],
    ]
    table(
        ["work", "beside", "ours", "theirs", "ours / theirs"],
        [
            [a, b, f"{x.seconds:.2f} s", f"{y.seconds:.2f} s", x.seconds / y.seconds]
            for a, b, x, y in rows
        ],
    )
    sent = sum(request["size"] for request in requests) / sum(map(len, files.values()))
    print(f"The {len(requests)} requests came to {sent:.2f} times the folder's bytes.\n")
