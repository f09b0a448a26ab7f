"""A workspace outlives a question, and rereads only what changed."""

from explainer.index.symbols import symbols
from explainer.runtime.context import RunContext
from explainer.workspace import Workspace
from tests.harness import write_files

FILES = {"a.py": "import b\n", "b.py": "def fire(): ...\n", "c.md": "The kiln is hot.\n"}
CONTEXT = RunContext()


def test_a_refresh_keeps_what_is_known_of_unchanged_files(tmp_path):
    workspace = Workspace(write_files(tmp_path, FILES))
    before = workspace.corpus(CONTEXT).documents
    defined = symbols(before["b.py"])
    assert [(e.source, e.target) for e in workspace.edges(CONTEXT)] == [("a.py", "b.py")]

    write_files(tmp_path, {"a.py": "import new\n", "new.py": "x = 1\n"})
    (tmp_path / "c.md").unlink()
    workspace.refresh(CONTEXT)
    after = workspace.corpus(CONTEXT).documents
    assert list(after) == ["a.py", "b.py", "new.py"]
    assert symbols(after["b.py"]) is defined
    assert [(e.source, e.target) for e in workspace.edges(CONTEXT)] == [("a.py", "new.py")]


def test_a_file_that_becomes_ignored_is_not_kept(tmp_path):
    workspace = Workspace(write_files(tmp_path, FILES))
    assert "c.md" in workspace.corpus(CONTEXT).documents
    write_files(tmp_path, {".explainerignore": "c.md\n"})
    workspace.refresh(CONTEXT)
    assert "c.md" not in workspace.corpus(CONTEXT).documents


def test_the_snapshot_is_kept_until_a_file_changes(tmp_path):
    with Workspace(write_files(tmp_path, FILES)) as workspace:

        def snapshot():
            workspace.refresh(CONTEXT)
            return workspace.snapshot(workspace.corpus(CONTEXT), CONTEXT).folder

        first = snapshot()
        assert snapshot() == first
        write_files(tmp_path, {"c.md": "The kiln is cold again.\n"})
        second = snapshot()
        assert (second / "c.md").read_text() == "The kiln is cold again.\n"
        assert not first.exists()
    assert not second.exists()


def test_the_two_readings_of_web_pages_share_every_other_document(tmp_path):
    workspace = Workspace(write_files(tmp_path, {"a.py": "a = 1", "b.html": "<p>Kiln</p>"}))
    shown = workspace.corpus(RunContext()).documents
    written = workspace.corpus(RunContext(), html_as_source=True).documents
    assert written["a.py"] is shown["a.py"]
    assert ("<p>" in shown["b.html"].text, "<p>" in written["b.html"].text) == (False, True)
