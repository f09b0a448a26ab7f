"""Pinned peers and inputs, and how a command is timed."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from tests.harness import ROOT

# Outside the checkout, whose ignore rules would otherwise apply to the inputs.
WORK = Path(os.environ.get("EXPLAINER_BENCH_DIR") or Path.home() / ".cache/explainer-benchmarks")
EXPLAINER = [sys.executable, "-m", "explainer"]
ROUNDS = int(os.environ.get("EXPLAINER_BENCH_ROUNDS", "3"))

_FOR_INSTALLERS = ("PATH", "HOME", "PIP_", "NPM_", "npm_", "SSL_", "NODE_EXTRA", "HTTP", "http")


def once(name, install):
    folder = WORK / name.replace("/", "+")
    if not (done := WORK / f"{folder.name}.done").exists():
        print(f"Setting up {name}", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        install(folder)
        done.touch()
    return folder


def _install(*command):
    env = {name: value for name, value in os.environ.items() if name.startswith(_FOR_INSTALLERS)}
    result = subprocess.run(list(map(str, command)), env=env, capture_output=True, text=True)
    if result.returncode:
        sys.exit(result.stderr)


def package(pin):
    """A Python package's files alone, as an input."""
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-compile", "--target"]
    return once(pin, lambda folder: _install(*pip, folder, pin))


def python_peer(pin):
    """The `bin` folder of an environment that holds it."""

    def install(folder):
        _install(sys.executable, "-m", "venv", folder)
        _install(folder / "bin/pip", "install", pin)

    return once(f"peer-{pin}", install) / "bin"


def node_modules(*pins):
    npm = ["npm", "install", "--ignore-scripts", "--prefix"]
    return once(pins[0], lambda folder: _install(*npm, folder, *pins)) / "node_modules"


def django():
    return package("django==5.2.4")


def copies(folder, count):
    def copy(target):
        for n in range(count):
            shutil.copytree(folder, target / f"copy{n}", copy_function=os.link)

    return once(f"{folder.name}-times-{count}", copy)


@dataclass
class Timing:
    seconds: float
    megabytes: float
    """The peak of the largest process."""
    output: str = ""

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def clean_environment(home, command):
    """Builds it from nothing, so that no peer can find a model key either."""
    clean = {"PATH": os.environ["PATH"], "HOME": home, "LANG": "C.UTF-8"}
    return clean | ({"PYTHONPATH": str(ROOT)} if command[0] == sys.executable else {})


def run(command, env=None, cwd=None, ok=(0,)):
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile() as out:
        with open(Path(home, "errors"), "w+") as errors:
            started = time.perf_counter()
            process = subprocess.Popen(
                list(map(str, command)),
                env=clean_environment(home, command) | (env or {}),
                cwd=cwd or home,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=errors,
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
            process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in ok:
            sys.exit(f"{command} failed:\n{Path(home, 'errors').read_text()[-2000:]}")
        out.seek(0)
        return Timing(seconds, usage.ru_maxrss / 1024, out.read().decode())


def report(*arguments, **options):
    return json.loads(run([*EXPLAINER, *arguments, "--format", "json"], **options).output)


def race(*runners, rounds=ROUNDS):
    """The median of each command or function, taking turns so that all meet the same noise."""
    results = [[] for _ in runners]
    for _ in range(rounds):
        for runner, timings in zip(runners, results, strict=True):
            timing = runner() if callable(runner) else run(runner)
            timings.append((timing.seconds, timing.megabytes))
    return [Timing(*map(statistics.median, zip(*timings, strict=True))) for timings in results]


def table(headers, rows):
    for row in (headers, ["---"] * len(headers), *rows):
        print("|", " | ".join(f"{c:.2f}" if isinstance(c, float) else str(c) for c in row), "|")
    print(flush=True)
