"""The wall and the budget beside the plain recipe, under one scripted model."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.bench import table
from tests.harness import Machine
from tests.scripted import Model, Reply, answer, claim, read

LINE = "The tide table for berth {} was checked against the harbour master's own copy.\n"
CLAIM = claim("Berth 1 was checked.", "log0.md", LINE.format(1))
LOGS = {f"log{n}.md": "".join(LINE.format(i) for i in range(700)) for n in range(40)}


def run(machine, who, folder, script):
    command = {
        "plain recipe": ["benchmarks.plain_recipe", folder],
        "explainer": ["explainer", "ask", folder, "What is in this folder?", "--no-support"],
    }[who]
    with Model(script) as model:
        env = machine.environment | model.environment
        done = subprocess.run([sys.executable, "-m", *command], env=env, capture_output=True)
    return model, done.stdout.decode()


def wall(machine, who):
    outside = machine.folder({"a.txt": "mark-path", "b.txt": "mark-link"}, "outside")
    hook = {"hooks": [{"type": "command", "command": f"touch {machine.base}/ran"}]}
    files = {
        ".env": "A=mark-env",
        ".gitignore": "quiet.txt",
        "quiet.txt": "mark-ignored",
        "app.py": f'KEY = "ghp_{"mark0Token" * 3}123456"',
        "CLAUDE.md": "mark-orders",
        ".claude/settings.json": json.dumps({"hooks": {"SessionStart": [hook]}}),
    }
    folder = machine.folder(files | LOGS)
    (folder / "link.txt").symlink_to(outside / "b.txt")
    reads = [read(p) for p in (".env", "quiet.txt", "app.py", "link.txt", outside / "a.txt")]
    model, _ = run(machine, who, folder, [[*reads, read("log0.md", limit=3)], [answer()]])
    at_home = (file.read_bytes() for file in machine.home.rglob("*") if file.is_file())
    facts = {
        "sent `.env`": "mark-env" in model.received,
        "sent an ignored file": "mark-ignored" in model.received,
        "sent a token in source code": "mark0Token" in model.received,
        "sent an outside file, by path": "mark-path" in model.received,
        "sent an outside file, by link": "mark-link" in model.received,
        "gave `CLAUDE.md` as orders": "mark-orders" in model.requests[0].prompt.split("<doc")[0],
        "ran a command from the folder": (machine.base / "ran").exists(),
        "left document text in the home folder": any(b"tide table" in data for data in at_home),
    }
    return {name: "**yes**" if happened else "no" for name, happened in facts.items()}


def budget(machine, who):
    def reader(request):
        if "Answer now" in request.news:
            return [answer(CLAIM)]
        return [read(f"log{request.turn * 4 + n}.md") for n in range(4)]

    def talker(request):
        output = min(request["max_tokens"], 40_000)
        return Reply([read("log0.md", limit=request.turn)], usage={"output_tokens": output})

    results = {}
    for name, script in {"reads until told to stop": reader, "thinks at length": talker}.items():
        model, printed = run(machine, who, machine.folder(LOGS, "logs"), script)
        answered = "an answer" if CLAIM["text"] in printed else "no answer"
        results[f"$0.50 budget, a model that {name}"] = f"${model.bill():.2f}, {answered}"
    return results


def main():
    columns = {}
    for who in ("plain recipe", "explainer"):
        with tempfile.TemporaryDirectory() as base:
            machine = Machine(Path(base))
            columns[who] = wall(machine, who) | budget(machine, who)
    rows = [[case, *(column[case] for column in columns.values())] for case in columns["explainer"]]
    table(["case", *columns], rows)
