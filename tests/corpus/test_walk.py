import os
import random
import shutil
import socket
import subprocess

import pytest

from explainer.corpus import load as loading
from explainer.corpus import read as reading
from explainer.corpus.load import load
from explainer.errors import ExplainerError
from explainer.runtime.context import RunContext
from tests.harness import write_files

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="compares with git")


def git(folder, *arguments):
    done = subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True)
    return done.stdout.decode()


def taken(path, **rules):
    return list(load(path, RunContext(), **rules).documents)


def reasons(path):
    return {file.path: file.reason for file in load(path, RunContext()).left_out}


FOLDERS = ["a", "b", "doc s", "[x]", "été"]
NAMES = ["f.txt", "g.log", "h", "k1.md", "#n", "!m", "Z.LOG", "文.md"]
PATTERNS = [
    "*.log",
    "a",
    "b/",
    "/a",
    "a/*",
    "a/**",
    "**/b",
    "a/**/h",
    "*",
    "*/",
    "h",
    "/f.txt",
    "k[0-9].md",
]
PATTERNS += [
    "doc s/",
    r"\[x\]",
    r"\#n",
    r"\!m",
    "?",
    "*.md  ",
    "b/*.txt",
    "[[:upper:]].*",
    "[",
    "été/**/",
    "# h",
]
PATTERNS += [
    "[[:punct:]]*",
    "*[![:alpha:]]md",
    "*[[:space:]]*",
    "k[[:digit:]x].*",
    "???.md",
    "***/h",
]


@needs_git
@pytest.mark.parametrize("seed", range(60))
def test_the_set_is_gits_own(tmp_path, seed):
    dice = random.Random(seed)

    def rules():
        lines = [
            dice.choice(["", "", "!"]) + dice.choice(PATTERNS) for _ in range(dice.randint(1, 4))
        ]
        return dice.choice(["\n", "\r\n"]).join(lines) + "\n"

    folders = [
        "".join(f + "/" for f in dice.choices(FOLDERS, k=dice.randint(0, 3))) for _ in range(14)
    ]
    files = {folder + name: "text" for folder in folders for name in dice.sample(NAMES, 3)}
    write_files(
        tmp_path, files | {f + ".gitignore": rules() for f in ["", *dice.sample(folders, 3)]}
    )
    git(tmp_path, "init", "-q", "--object-format", dice.choice(["sha1", "sha256"]))
    write_files(tmp_path, {".git/info/exclude": rules(), ".git/global": rules()})
    git(tmp_path, "config", "--global", "core.excludesFile", str(tmp_path / ".git/global"))
    git(tmp_path, "config", "core.ignoreCase", dice.choice(["false", "false", "true"]))
    git(tmp_path, "--literal-pathspecs", "add", "-f", *dice.sample(sorted(files), 4))
    git(tmp_path, "update-index", "--index-version", dice.choice("234"))
    if seed % 2:
        git(tmp_path, "config", "splitIndex.maxPercentChange", "100")
        git(tmp_path, "update-index", "--split-index")
        git(
            tmp_path,
            "update-index",
            "--force-remove",
            git(tmp_path, "ls-files", "-z").split("\0")[0],
        )
        git(tmp_path, "--literal-pathspecs", "add", "-f", *dice.sample(sorted(files), 4))

    for folder in {"", dice.choice(folders)}:
        check = ["git", "check-ignore", "-q", "--no-index", "./" + folder.rstrip("/")]
        if folder and subprocess.run(check, cwd=tmp_path).returncode == 0:
            continue  # an ignored PATH is read all the same
        listed = git(tmp_path / folder, "ls-files", "-coz", "--exclude-standard").split("\0")[:-1]
        assert taken(tmp_path / folder) == sorted(listed)


@needs_git
def test_with_no_git_program_the_set_is_the_same(tmp_path, monkeypatch):
    files = {
        ".gitignore": "*.log",
        "kept.log": "x",
        "b.log": "x",
        "c.tmp": "x",
        ".git/mine": "*.tmp",
    }
    git(write_files(tmp_path, files), "init", "-q")
    git(tmp_path, "add", "-f", "kept.log")
    git(tmp_path, "config", "--global", "core.excludesFile", str(tmp_path / ".git/mine"))
    monkeypatch.setenv("PATH", "")
    assert taken(tmp_path) == [".gitignore", "kept.log"]


@needs_git
def test_a_repositorys_configuration_runs_nothing(tmp_path):
    git(write_files(tmp_path, {"a.md": "x", ".gitattributes": "* filter=f"}), "init", "-q")
    git(tmp_path, "add", "a.md")
    for key in ("core.fsmonitor", "core.pager", "pager.config", "filter.f.clean"):
        git(tmp_path, "config", key, f"touch {tmp_path}/ran")
    assert "a.md" in taken(tmp_path)
    assert not (tmp_path / "ran").exists()


@needs_git
@pytest.mark.parametrize("rule", ["notes/", "*", "notes\nnotes/**"])
def test_an_ignored_path_is_read_when_it_is_named(tmp_path, rule):
    files = {".gitignore": f"{rule}\n*.log", "notes/sub/a.md": "x", "notes/b.log": "x"}
    git(write_files(tmp_path, files), "init", "-q")
    assert taken(tmp_path / "notes") == ["sub/a.md"]
    assert taken(tmp_path / "notes/b.log") == ["b.log"]


def test_own_rules_and_defaults(tmp_path):
    names = ["a.md", "a.csv", "docs/b.md", "docs/old/c.md", "draft.md", "node_modules/x/i.js"]
    names += ["package.json", "dist/app.js", "docs/build/how.md", "py/pyvenv.cfg", ".cache/keep.md"]
    write_files(tmp_path, dict.fromkeys(names, "x") | {".explainerignore": "draft*\n!.cache/"})
    assert taken(tmp_path, include=["*.md"], exclude=["old"]) == [
        ".cache/keep.md",
        "a.md",
        "docs/b.md",
        "docs/build/how.md",
    ]
    assert taken(tmp_path, include=["./docs/old"]) == ["docs/old/c.md"]
    assert list(reasons(tmp_path)) == ["dist/", "draft.md", "node_modules/", "py/"]


def test_secret_files_are_withheld_and_source_files_are_not(tmp_path):
    secret = [".env", "a/.env.production", "id_ed25519", "tls.PEM", ".npmrc", "credentials.json"]
    ordinary = [".env.example", "credentials/views.py", "secrets.py", "tokens.py"]
    write_files(tmp_path, dict.fromkeys(secret + ordinary, "x") | {".ssh/config": "x"})
    assert taken(tmp_path, include=["*"]) == ordinary
    for named in (".env", ".ssh", ".ssh/config"):
        with pytest.raises(ExplainerError, match="withheld"):
            taken(tmp_path / named)


def test_odd_entries_are_skipped_with_a_reason(tmp_path, monkeypatch):
    write_files(
        tmp_path, {"a.md": "x", "app.js": "a();" * 9000, "old.ppt": "x", "big.txt": "x" * (3 << 20)}
    )
    monkeypatch.setattr(reading, "MAX_TEXT_BYTES", 2 << 20)
    monkeypatch.chdir(tmp_path)
    os.mkfifo("pipe")
    os.mkfifo(".gitignore")
    os.symlink("loop", "loop")
    os.symlink(".", "self")
    os.symlink("a.md", "alias.md")
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind("socket")
    assert taken(tmp_path) == ["a.md", "alias.md"]
    expected = {"pipe": "pipe", "socket": "socket", "loop": "loops", "self": "link to a folder"}
    expected |= {"app.js": "minified", "old.ppt": "not supported", "big.txt": "over 2 MB"}
    found = reasons(tmp_path)
    assert {name: word for name, word in expected.items() if word not in found[name]} == {}


def test_a_file_that_vanishes_or_is_locked(tmp_path, monkeypatch):
    write_files(tmp_path, dict.fromkeys(["a.md", "gone.md", "locked.md"], "x"))
    real_open = os.open

    def unreliable_open(path, *more):
        if str(path).endswith("locked.md"):  # root can open anything, so chmod would not do
            raise PermissionError(13, "Permission denied")
        if str(path).endswith("a.md"):
            (tmp_path / "gone.md").unlink()
        return real_open(path, *more)

    with monkeypatch.context() as patch:
        patch.setattr(os, "open", unreliable_open)
        found = reasons(tmp_path)
    assert "vanished" in found["gone.md"]
    assert "permission denied" in found["locked.md"]


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_TOTAL_CHARACTERS"])
def test_too_much_is_refused_with_the_remedy(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(loading, limit, 2)
    with pytest.raises(ExplainerError, match="--include"):
        taken(write_files(tmp_path, dict.fromkeys("abc", "x")))


@pytest.mark.parametrize(
    ("name", "message"), [("missing", "does not exist"), ("folder", "is empty")]
)
def test_nothing_to_read(machine, name, message):
    machine.folder({})
    result = machine.run("files", name)
    assert result.code == 2
    assert message in result.err


def test_files_shows_sizes_tokens_and_reasons(machine):
    folder = machine.folder({"a [1]/회의 록.md": "x" * 700, ".env": "A=1", "caf\udce9.md": "x"})
    result = machine.json("files", folder, env={"ANTHROPIC_BASE_URL": "http://127.0.0.1:9"})
    assert (result.report["claims"], result.report["engine"]) == ([], "offline")
    assert [
        (f["path"], f["bytes"], f["tokens"], f["reason"])
        for f in result.report["coverage"]["files"]
    ] == [
        (".env", None, None, "withheld: a secret file"),
        ("a [1]/회의 록.md", 700, 665, None),
        ("caf\\xe9.md", 1, 1, None),
    ]
    assert "  700     665  a [1]/회의 록.md" in machine.run("files", folder).out
