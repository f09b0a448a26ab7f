"""Runs the real command, in an environment built from nothing."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tests.preloaded import STARTUP, Fork
from tests.scripted import Model

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"


def write_files(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        file = folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


@dataclass
class Result:
    code: int | None
    out: str
    err: str
    model: Model | None = None

    @cached_property
    def report(self):
        assert self.out.startswith("{"), self.err
        return json.loads(self.out)

    @property
    def ending(self):
        return self.code, self.report["status"], self.report["stop_reason"]

    @property
    def status(self):
        return self.ending[1:]

    def save(self, file):
        file.write_text(self.out)
        return file

    @property
    def texts(self):
        return [claim["text"] for claim in self.report["claims"]]

    @property
    def states(self):
        return {file["path"]: file["state"] for file in self.report["coverage"]["files"]}

    @property
    def notes(self):
        return "\n".join(self.report["notes"])


class Machine:
    """A home, a temporary folder and a working folder, all new."""

    def __init__(self, base):
        self.base = base
        self.home, self.temp = write_files(base / "home", {}), write_files(base / "temp", {})
        self.environment = {
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
            "HOME": str(self.home),
            "TMPDIR": str(self.temp),
            **STARTUP,
        }

    def folder(self, files, name="folder"):
        return write_files(self.base / name, files)

    def start(self, *arguments, env=None, **options):
        """Starts a new interpreter, for a test that signals it or watches it work."""
        defaults = {"cwd": self.base, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(
            [sys.executable, "-m", "explainer", *map(str, arguments)],
            env=self.environment | (env or {}),
            stdin=subprocess.DEVNULL,
            encoding="utf-8",
            **defaults | options,
        )

    def finish(self, process, model=None):
        """Every run is held to this: no traceback, no snapshot and no child left."""
        try:
            out, err = process.communicate(timeout=120)
        finally:
            process.kill()
        assert "Traceback" not in err, err
        assert list(self.temp.iterdir()) == []
        assert self.children() == []
        return Result(process.returncode, out, err, model)

    def run(self, *arguments, env=None, cwd=None, fresh=False, model=None, **options):
        """Forks a preloaded process, unless the test asks for or sets up a new interpreter."""
        env, cwd = self.environment | (env or {}), cwd or self.base
        for_python = {k: v for k, v in env.items() if k.startswith(("PYTHON", "LANG", "LC_"))}
        if fresh or options or for_python != STARTUP:
            return self.finish(self.start(*arguments, env=env, cwd=cwd, **options), model)
        return self.finish(Fork(list(map(str, arguments)), env, cwd), model)

    def json(self, *arguments, **options):
        return self.run(*arguments, "--format", "json", **options)

    def agent(self, script, *arguments, format="json", env=None, judge=None):
        """The support check is one more child, so it runs only where a test gives a `judge`."""
        with Model(script, judge) as model:
            model.environment["EXPLAINER_SUPPORT"] = str(judge is not None)
            env = model.environment | (env or {})
            return self.run(*arguments, "--format", format, env=env, model=model)

    def children(self):
        """The processes that work in our temporary folder. Linux only; elsewhere, none."""
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            try:
                if os.readlink(process / "cwd").startswith(str(self.temp)):
                    found.append(int(process.name))
            except OSError:
                continue
        return found
