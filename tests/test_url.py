"""A git URL as PATH, with `file://` and a server on loopback."""

import base64
import socket
import subprocess
import tempfile
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from explainer import Decisions, ExplainerError, Files, Settings, explain, format_report
from explainer.corpus import clone
from explainer.model.origin import permalink

NOTE = "# 2026-03-04\n\nDecision: The gate opens at six.\n"


@pytest.fixture
def git(machine, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(machine.temp))
    folder = machine.folder({"a.md": NOTE, ".gitattributes": "*.md filter=planted\n"}, "yard")

    def git(*arguments):
        identity = ["-c", "user.name=Ada", "-c", "user.email=ada@example.com"]
        return subprocess.check_output(
            ["git", *identity, *arguments], cwd=folder, text=True
        ).strip()

    git("init", "-qb", "main")
    git("add", ".")
    git("commit", "-qm", "First")
    git.folder, git.url = folder, folder.as_uri()
    yield git
    assert list(machine.temp.iterdir()) == []


@contextmanager
def served(folder, login):
    """Git's own smart protocol, behind a password."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.headers.get("Authorization") != f"Basic {base64.b64encode(login).decode()}":
                self.send_response(401)
                self.send_header("WWW-Authenticate", "Basic")
                return self.end_headers()
            path, _, query = self.path.partition("?")
            variables = {
                "GIT_PROJECT_ROOT": str(folder.parent),
                "GIT_HTTP_EXPORT_ALL": "1",
                "PATH_INFO": path,
            }
            variables |= {"QUERY_STRING": query, "REQUEST_METHOD": self.command}
            variables |= {"CONTENT_TYPE": self.headers.get("Content-Type", "")}
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            reply = subprocess.check_output(["git", "http-backend"], env=variables, input=body)
            return self.wfile.write(b"HTTP/1.0 200 OK\r\n" + reply)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"127.0.0.1:{server.server_port}/yard"
        server.shutdown()


def test_a_ref_is_read_with_no_hook_or_filter_and_check_follows_the_url(machine, git):
    ran, first = machine.base / "ran", git("rev-parse", "HEAD")
    hook = machine.folder({"post-checkout": f"#!/bin/sh\ntouch {ran}\n"}, "hooks") / "post-checkout"
    hook.chmod(0o755)
    settings = f'[core]\nhooksPath = {hook.parent}\n[filter "planted"]\nsmudge = touch {ran}\n'
    machine.folder({".gitconfig": settings}, "home")
    result = machine.json("decisions", git.url, "--ref", "main")
    assert (result.texts, ran.exists()) == (["The gate opens at six."], False)
    assert result.report["origin"] == {"url": git.url, "ref": "main", "commit": first}
    saved = result.save(machine.base / "log.json")
    (git.folder / "a.md").write_text(NOTE.replace("six", "nine"))
    git("commit", "-qam", "Second")
    assert (machine.run("check", saved).code, machine.run("check", saved, "--ref", first).code) == (
        1,
        0,
    )


def test_credentials_are_used_and_never_shown_and_nothing_is_asked(git):
    with served(git.folder, b"ada:invented-word") as address:
        report = explain(f"http://ada:invented-word@{address}", Decisions())
        assert (len(report.claims), report.root) == (1, f"http://{address}")
        assert "invented-word" not in format_report(report, "json")
        for login in ("", "ada:wrong-word@"):
            with pytest.raises(ExplainerError, match="without asking for a password") as error:
                explain(f"http://{login}{address}", Decisions())
            assert "wrong-word" not in str(error.value)


def test_the_timeout_and_the_size_limit_hold(git, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}/yard"
        for request in (Decisions(), Files()):
            late = explain(url, request, Settings(timeout=0.3))
            assert (late.stop_reason, "The fetch took over" in late.notes[-1]) == ("timeout", True)
    with pytest.raises(ExplainerError, match="Give --ref a branch"):
        explain(git.url, Decisions(), Settings(ref="nowhere"))
    monkeypatch.setattr(clone, "MAX_BYTES", 10)
    with pytest.raises(ExplainerError, match="Clone it yourself"):
        explain(git.url, Decisions())


@pytest.mark.parametrize(
    ("url", "start"),
    [
        ("https://github.com/ada/yard.git", "https://github.com/ada/yard/blob/"),
        ("git@github.com:ada/yard.git", "https://github.com/ada/yard/blob/"),
        (
            "ssh://git@gitlab.example.com:2222/club/boats/yard",
            "https://gitlab.example.com/club/boats/yard/-/blob/",
        ),
        ("https://example.com/yard", None),
    ],
)
def test_links_are_permalinks_on_the_forges(git, url, start):
    report = explain(git.folder, Decisions())
    report.root, report.details["origin"] = url, {"url": url, "ref": None, "commit": "a" * 40}
    assert permalink(report.details["origin"]) == (start and f"{start}{'a' * 40}/")
    assert (f"]({start}{'a' * 40}/a.md?plain=1#L3)" in format_report(report, "markdown")) == bool(
        start
    )
