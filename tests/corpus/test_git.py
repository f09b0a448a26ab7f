"""Compares ignore patterns and index reading with real git."""

import os
import random
import string
import struct

import pytest

from explainer.corpus import git_index, ignore
from explainer.corpus.walk import walk
from explainer.errors import ExplainerError
from tests.corpus.test_walk import git, needs_git
from tests.harness import write_files

pytestmark = needs_git

CLASSES = "alnum alpha blank cntrl digit graph lower print punct space upper xdigit unknown"


def walked(folder):
    return sorted(entry.path for entry in walk(folder) if not entry.skipped)


def listed(folder):
    return sorted(git(folder, "ls-files", "-coz", "--exclude-standard").split("\0")[:-1])


def repository(folder, files, *options):
    """Tracks `files` against a rule that ignores everything."""
    write_files(folder, dict.fromkeys(files, "x") | {".gitignore": "*"})
    git(folder, "init", "-q", *options)
    git(folder, "add", "-f", ".")
    git(folder, "-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "-qm", "First")
    write_files(folder, {"untracked": "x"})
    return folder


@pytest.mark.parametrize("name", CLASSES.split())
def test_posix_classes(tmp_path, name):
    characters = [chr(code) for code in range(1, 128) if chr(code) != "/"] + ["é"]
    git(write_files(tmp_path, {f"x{character}": "x" for character in characters}), "init", "-q")
    for ignore_case in ("false", "true"):
        git(tmp_path, "config", "core.ignoreCase", ignore_case)
        for rule in (f"x[[:{name}:]]", f"x[![:{name}:]]", f"x*\n!x[_[:{name}:]]"):
            write_files(tmp_path, {".gitignore": rule})
            assert walked(tmp_path) == listed(tmp_path), (rule, ignore_case)


def test_odd_patterns(tmp_path):
    dice = random.Random(0)
    names = ["a", "b", "ab", "a ", " ", "a\\", "]", "[", "-", "!", "#", "*", "é", "a\nb"]
    files = {f"{folder}{name}": "x" for folder in ("", "d/", "d/d/", "e/d/") for name in names}
    git(write_files(tmp_path, files), "init", "-q")
    pieces = [*"abd/*/*?[]-!#\\ é\0", "/**", "**/", "/***/", "[/]", "[b-a]", "[!a]", "\\/", "d/"]
    for _ in range(400):
        rule = "".join(dice.choices(pieces, k=dice.randint(1, 4)))
        write_files(tmp_path, {".gitignore": dice.choice(["", "", "*\n!*/\n!"]) + rule})
        assert walked(tmp_path) == listed(tmp_path), (tmp_path / ".gitignore").read_text()


def test_double_star_after_a_name_spans_folders(tmp_path):
    files = dict.fromkeys(["logs1/a", "logs1/deep/a", "logs1/b"], "x")
    assert walked(write_files(tmp_path, files | {".gitignore": "logs**/a"})) == [
        ".gitignore",
        "logs1/b",
    ]


def test_rules_too_large_to_compile_stop_the_run(tmp_path, monkeypatch):
    monkeypatch.setattr(ignore, "_MAX_MATCHER_BYTES", 1 << 20)
    write_files(
        tmp_path, {".gitignore": "\n".join(f"{n}{string.ascii_letters}" for n in range(9000))}
    )
    with pytest.raises(ExplainerError, match=r"\.gitignore are too large"):
        walked(tmp_path)


@pytest.mark.parametrize("hashes", ["sha1", "sha256"])
@pytest.mark.parametrize("version", "234")
@pytest.mark.parametrize("split", ["--split-index", "--no-split-index"])
def test_index_formats(tmp_path, hashes, version, split):
    long = [f"{n}/{'p' * n}/{'q' * n}" for n in (60, 62, 63, 64, 127, 200)]
    repository(tmp_path, [*long, *(f"many/{n}" for n in range(200))], "--object-format", hashes)
    git(tmp_path, "config", "splitIndex.maxPercentChange", "100")
    git(tmp_path, "config", "index.threads", "2")  # puts another extension before `link`
    git(tmp_path, "update-index", "--index-version", version, split)
    git(tmp_path, "rm", "-q", "--cached", "many/1*", "many/7")
    write_files(tmp_path, {"many/2": "changed", "added": "x", "intended": "x"})
    git(tmp_path, "add", "-f", "many/2", "added")
    git(tmp_path, "add", "-fN", "intended")
    git(tmp_path, "update-index", "--skip-worktree", long[-1])
    assert walked(tmp_path) == listed(tmp_path)
    assert {*long, "added", "many/2"} < set(walked(tmp_path))


def test_sparse_index(tmp_path):
    repository(tmp_path, ["in/a", "out/b", "z"])
    git(tmp_path, "sparse-checkout", "set", "--sparse-index", "in")
    assert walked(tmp_path) == [".gitignore", "in/a", "z"]


def test_linked_work_tree_and_submodule(tmp_path):
    main = repository(tmp_path / "main", ["a", "mixed/b"])
    git(main, "worktree", "add", "-q", "../linked")
    linked = tmp_path / "linked"
    repository(linked / "module", ["c"])
    git(linked, "add", "-f", "module")
    git(linked / "mixed", "init", "-q")
    assert walked(linked) == [".gitignore", "a", "mixed/b"]
    assert "another git repository" in {e.path: e.skipped for e in walk(linked)}["module/"]


@pytest.mark.parametrize("version", "24")
def test_a_damaged_index_brings_no_ignored_file_back(tmp_path, version):
    repository(tmp_path, ["a", "untracked.not"])
    git(tmp_path, "update-index", "--index-version", version, "--split-index")
    dice, tracked = random.Random(0), set(listed(tmp_path))
    for file in (tmp_path / ".git").glob("*index*"):
        whole = file.read_bytes()
        for at in range(len(whole) - 20):
            changed = whole[:at] + dice.randbytes(1) + whole[at + 1 : -20]
            for damaged in (whole[:at], changed + whole[-20:], changed + bytes(20)):
                file.write_bytes(damaged)
                paths = git_index.tracked_paths(tmp_path / ".git", "sha1")
                assert b"untracked" not in paths
        file.write_bytes(whole)
    assert set(walked(tmp_path)) == tracked


@pytest.mark.parametrize("filler", [b"\0", b"a", b"\x81", b"\xff", None])
def test_an_endless_index_or_a_pipe_tracks_nothing(tmp_path, filler):
    index = repository(tmp_path, ["a"]) / ".git/index"
    index.unlink()
    if filler:
        index.write_bytes(struct.pack(">4sII", b"DIRC", 4, 10**6) + filler * 2**21 + bytes(20))
    else:
        os.mkfifo(index)
    assert walked(tmp_path) == []


def test_the_index_is_not_read_unless_it_matters(tmp_path, monkeypatch):
    repository(tmp_path, ["a"])
    write_files(tmp_path, {".gitignore": "*.log"})
    monkeypatch.delattr(git_index, "tracked_paths")
    assert walked(tmp_path) == [".gitignore", "a", "untracked"]


@pytest.mark.parametrize("config", [b"[core", b"a = b", b'[a "\\', b'[a]\nb = "\\', b"\xff\0[]"])
def test_damaged_settings_leave_the_users_excludes_in_force(tmp_path, config):
    git(write_files(tmp_path, {"a": "x", "b": "x", ".git/mine": "b"}), "init", "-q")
    git(tmp_path, "config", "--global", "core.excludesFile", str(tmp_path / ".git/mine"))
    (tmp_path / ".git/config").write_bytes(config)
    assert walked(tmp_path) == ["a"]
