"""The MCP server on Django: a warm call beside the cold command, and memory over many calls."""

import json
import re
import statistics
import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import cycle, islice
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
    rows = []
    with serving(django()) as server:
        server.seconds("search", question="How is a form validated?")
        server.seconds("about", target="slugify")
        for (tool, _, name, text), cold in zip(calls, colds, strict=True):
            first, *again = (server.seconds(tool, **{name: text}) for _ in range(4))
            shares = [
                f"{s:.2f} s, {s / cold.seconds:.0%}" for s in (first, statistics.median(again))
            ]
            rows.append([f"`{tool}` {text}", f"{cold.seconds:.2f} s", *shares])
    table(["call", "the cold command", "warm, asked for the first time", "asked again"], rows)


def memory():
    words, sizes = hundred_terms(), []
    calls = [("search", {"question": f"{a} {b}"}) for a, b in zip(words, words[::-1], strict=True)]
    calls[::10] = [("about", {"target": target}) for target in islice(cycle(TIMED), 10)]
    calls[5::10] = [("terms", {"terms": [word]}) for word in words[:10]]
    with serving(django()) as server:
        for number, (tool, arguments) in enumerate(islice(cycle(calls), CALLS), 1):
            server.seconds(tool, **arguments)
            if number % len(calls) == 0:
                sizes.append([number, server.megabytes()])
    table([f"calls, of {len(calls)} in rotation", "MB"], sizes)


def main():
    speed()
    memory()
