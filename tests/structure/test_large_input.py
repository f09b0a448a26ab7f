"""Sizes are such that quadratic work would not finish."""

from pathlib import Path

import pytest

from explainer.corpus.document import Corpus, Document
from explainer.tasks.structure.descriptions import of_folder
from tests.structure.surveys import surveyed


@pytest.mark.parametrize(
    ("name", "opening"),
    [
        ("pyproject.toml", '[project]\ndescription = """'),
        ("Cargo.toml", '[package]\ndescription = """'),
        ("pom.xml", "<description>"),
    ],
)
def test_description_of_spaces(name, opening):
    document = Document(name, opening + " " * 100_000 + "x" * 500)
    assert of_folder(Corpus(Path(), {name: document}), "") is None


def test_workflow_of_many_commands():
    files = {"go.mod": "module a", ".travis.yml": "- go test -v\n" * 200_000}
    assert [c.text for c in surveyed(files).commands if c.kind == "test"] == ["go test -v"]


def test_manifests_of_many_entry_points():
    files = {
        "pyproject.toml": "[project.scripts]\n" + 'a = "a:main"\n' * 50_000,
        "package.json": '"main": "b.js",\n' * 50_000,
        "a.py": "def main(): ...\n",
        "b.js": "run()\n",
    }
    assert [entry.what for entry in surveyed(files).entries] == ["command a", "library"]
