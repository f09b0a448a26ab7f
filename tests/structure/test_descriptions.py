import pytest

from tests.structure.surveys import surveyed

SAYS = "Kiln books firing slots."


@pytest.mark.parametrize(
    "readme",
    [
        f"# Kiln\n\n## Installation\n\nThe listed tools come first.\n\n## About\n\n{SAYS}",
        f"# Kiln\n\n[![ci](a.svg)](https://host.test)\n\nMake sure to install it first.\n\n{SAYS}",
        f"# Kiln\n\n> [!WARNING]\n> Version two breaks things.\n\n{SAYS}",
        f"# Kiln\n\nThis project has been moved elsewhere.\n\n{SAYS}",
        f"# Kiln\n\nIt requires Go 1.21 or later.\n\n{SAYS}",
        f"# Kiln\n\nPython 3.11 is required.\n\n{SAYS}",
        f"# Kiln\n\nThe oldest supported browser is ten years old.\n\n{SAYS}",
        f"# Kiln\n\n{SAYS}\n\nKiln is the English word for an oven.",
        f'<p align="center">\n    {SAYS}\n</p>',
    ],
)
def test_a_readme_is_quoted_where_it_describes(readme):
    assert surveyed({"README.md": readme}).description.text == SAYS


def test_a_later_section_counts_only_if_it_defines_the_project():
    readme = "# Kiln\n\n## Running\n\nMaven is a build tool.\n\n"
    assert surveyed({"README.md": readme}).description is None
    assert (
        surveyed({"README.md": readme + "Kiln is a diary."}).description.text == "Kiln is a diary."
    )


def test_a_generators_placeholder_gives_way_to_the_readme():
    files = {
        "pyproject.toml": '[project]\ndescription = "Add your description here"',
        "README.md": SAYS,
    }
    assert surveyed(files).description.text == SAYS


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("env.d.ts", '/// <reference types="kiln/client" />'),
        ("glaze.rb", "# typed: false\n# frozen_string_literal: true\n\nclass Glaze\nend"),
        ("glaze.py", "# -*- coding: utf-8 -*-\n# pylint: disable=all\nx = 1"),
        ("glaze.ts", "/** Mixes one glaze. */\nexport function mix() {}"),
        ("glaze.c", "// Copyright Someone.\n//\n// Anyone may copy it.\n\nint x;"),
    ],
)
def test_a_pragma_licence_or_doc_comment_describes_no_file(name, text):
    parts = surveyed(
        {f"lib/{name}": text, "lib/fire.rb": "# Fires the pots.\n\nclass Fire\nend"}
    ).parts
    assert {p.path: p.description.text for p in parts if p.description} == {
        "lib/fire.rb": "Fires the pots."
    }


@pytest.mark.parametrize(
    ("name", "text", "stale"),
    [
        ("README.md", "The oven is in `src/oven.py`, twice: see `src/oven.py`.", ["src/oven.py"]),
        ("README.md", "- `src/kiln.py`: slots\n- `src/oven.py`: heat", ["src/oven.py"]),
        (
            "CONTRIBUTING.md",
            "Start with `src/oven.py`, and [this](STYLE.md).",
            ["STYLE.md", "src/oven.py"],
        ),
        ("README.md", "Edit `src/main.js` to taste.", []),
        ("CONTRIBUTING.md", "Pages are in `src/site` and [here](src/site/a.md).", []),
        ("CONTRIBUTING.md", "Hooks are no longer\nregistered in `src/hooks.py`.", []),
        ("CONTRIBUTING.md", "Each is in `src/GLAZE_NAME.py`, beside `src/kiln.Slot`.", []),
        ("CONTRIBUTING.md", "Settings are in `src/local.py`; `[a](b.md)` is a link.", []),
        ("docs/development.md", "See [the setup](./guide/setup#tools).", []),
    ],
)
def test_stale_paths(name, text, stale):
    files = {
        ".gitignore": "src/site/",
        "src/kiln.py": "x = 1",
        "src/local.py.example": "",
        "docs/guide/setup.md": "# Setup",
    }
    assert [found.text for found in surveyed(files | {name: text}).stale] == stale


@pytest.mark.parametrize(
    "sentence",
    [
        "In this template, the name is a placeholder.",
        "Place your hooks in this folder.",
        "Hooks have to be executable.",
        "Original code by Ada Potter.",
    ],
)
def test_an_aside_or_an_instruction_describes_nothing(sentence):
    assert surveyed({"README.md": f"# Kiln\n\n{sentence}"}).description is None


@pytest.mark.parametrize(
    ("readme", "is_quoted"),
    [
        ("Helpers that mix glazes.", True),
        ("This folder holds code that can mix glazes.", True),
        ("Glaze is a small recipe engine.", True),
        ("HELP WANTED", False),
        ("This project uses a bundler.", False),
        ("Recipes can be either lists or tables.", False),
        ("Kiln is a diary for potters.", False),
        ("See the manual.\n\nSome ideas for later", False),
    ],
)
def test_a_part_is_described_only_by_words_about_it(readme, is_quoted):
    files = {"README.md": "# Kiln", "glaze/README.md": readme, "glaze/a.py": "x", "b/b.py": "x = 1"}
    assert bool(surveyed(files, depth=1).parts[-1].description) == is_quoted


def test_a_manifest_for_tools_does_not_describe_the_project():
    files = {"package.json": '{"description": "Kiln docs"}', "README.md": "Kiln fires pots."}
    assert surveyed(files | {"lib/kiln.rb": "x = 1"}).description.text == "Kiln fires pots."
    assert surveyed(files | {"lib/kiln.js": "x = 1"}).description.text == "Kiln docs"


def test_the_readme_may_be_in_the_github_folder():
    assert (
        surveyed({".github/README.md": "Kiln fires pots."}).description.text == "Kiln fires pots."
    )


def test_an_attribute_of_a_long_tag_is_no_description():
    readme = (
        '<picture>\n  <source\n  media="(min-width: 9em)"\n  />\n</picture>\n\nKiln fires pots.'
    )
    assert surveyed({"README.md": readme}).description.text == "Kiln fires pots."
