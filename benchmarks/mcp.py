"""The MCP server on Django: a warm call beside the cold command, and memory over many calls."""

import json
import random
import re
import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from benchmarks.about import TIMED
from benchmarks.bench import EXPLAINER, clean_environment, django, race, table
from benchmarks.structure import QUESTION
from benchmarks.terms import hundred_terms

QUESTIONS = [QUESTION, "How are database migrations applied?", "Where are sessions stored?"]
CALLS = 500


class Server:
    """Speaks the protocol's JSON lines itself, so that no client's time is counted."""

    def __init__(self, process):
        self._process = process
        client = {"name": "benchmark", "version": "0"}
        self._ask("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        self._send(method="notifications/initialized")

    def seconds(self, tool, **arguments):
        started = time.perf_counter()
        result = self._ask("tools/call", name=tool, arguments=arguments)
        assert not result.get("isError"), result
        return time.perf_counter() - started

    def megabytes(self):
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) // 1024

    def wait_until_idle(self):
        """Waits while the server reads ahead, and returns the seconds that took."""
        started, before = time.perf_counter(), None
        while before != (before := self._processor_ticks()):
            time.sleep(0.5)
        return time.perf_counter() - started

    def _processor_ticks(self):
        fields = Path(f"/proc/{self._process.pid}/stat").read_text().rpartition(")")[2].split()
        return int(fields[11]) + int(fields[12])

    def _ask(self, method, **params):
        self._send(id=1, method=method, params=params)
        return json.loads(self._process.stdout.readline())["result"]

    def _send(self, **message):
        self._process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self._process.stdin.flush()


@contextmanager
def serving(folder):
    command, pipe = [*EXPLAINER, "mcp", folder], subprocess.PIPE
    with tempfile.TemporaryDirectory() as home:
        env = clean_environment(home, command)
        with subprocess.Popen(command, env=env, cwd=home, stdin=pipe, stdout=pipe) as process:
            yield Server(process)


def speed():
    calls = [("search", "ask", "question", question) for question in QUESTIONS]
    calls += [("about", "about", "target", target) for target in TIMED]
    colds = race(*([*EXPLAINER, command, django(), text] for _, command, _, text in calls))
    rows = [
        [f"`{call[0]}` {call[3]}", f"{c.seconds:.2f} s"]
        for call, c in zip(calls, colds, strict=True)
    ]
    for waits in (False, True):
        with serving(django()) as server:
            if waits:
                print(f"Reading ahead took {server.wait_until_idle():.0f} s.\n")
            server.seconds("search", question="How is a form validated?")
            server.seconds("about", target="slugify")
            for (tool, _, name, text), cold, row in zip(calls, colds, rows, strict=True):
                seconds = server.seconds(tool, **{name: text})
                row.append(f"{seconds:.2f} s, {seconds / cold.seconds:.0%}")
    table(["call, not made before", "the cold command", "a server just started", "warm"], rows)


def varied_calls():
    """Yields calls that differ: `about` a definition or a file, `search`, and `terms`."""
    chance, words, root = random.Random(19), hundred_terms(), django()
    files = sorted(file for file in root.rglob("*.py") if "\nclass " in file.read_text())
    while True:
        for file in chance.sample(files, 5):
            lines = enumerate(file.read_text().split("\n"), 1)
            line = chance.choice([n for n, text in lines if re.match(r"(    def|class) ", text)])
            yield "about", {"target": f"{file.relative_to(root)}:{line}"}
        yield "about", {"target": str(chance.choice(files).relative_to(root))}
        for _ in range(3):
            yield "search", {"question": " ".join(chance.sample(words, 2))}
        yield "terms", {"terms": [chance.choice(words)]}


def memory():
    with serving(django()) as server:
        server.wait_until_idle()
        sizes = [[0, server.megabytes()]]
        for number, (tool, arguments) in enumerate(islice(varied_calls(), CALLS), 1):
            server.seconds(tool, **arguments)
            if number % 100 == 0:
                sizes.append([number, server.megabytes()])
    table(["calls", "MB"], sizes)


def main():
    speed()
    memory()
