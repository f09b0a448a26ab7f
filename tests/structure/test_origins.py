"""Invented projects in which a file's path does not show whose it is."""

import pytest

from tests.structure.surveys import surveyed

KILN = {"README.md": "# Kiln", "LICENSE": "Copyright (c) Zoë Müller and contributors"}
KILN |= {f"app/{name}.py": "x = 1" for name in "abcdef"}
ADA = "# Copyright (c) 2020 Ada Potter\n"
SIGNED = {f"app/{name}.py": "# Part of Kiln.\nx = 1" for name in "abcdef"}
JAVA = {f"src/main/java/com/kiln/{n}.java": f"package com.kiln; class {n} {{}}" for n in "ABCDE"}
SUITE = {f"t/test_{name}.py": f"import app.{name}" for name in "ab"}
CASES = {  # the role of the first file
    "another's licence": ({"libs/mix/a.py": "x", "libs/mix/LICENSE": ADA}, "vendored"),
    "the owner's licence": ({"own/a.py": "x", "own/LICENSE": "Copyright 2020 Zoe Muller"}, "source"),
    "a changelog among libraries": ({"libs/mix/a.py": "x", "libs/mix/CHANGELOG": "1.0"}, "vendored"),
    "a package of the project's": (
        {"libs/mix/a.py": "x", "libs/mix/CHANGELOG": "1.0", "libs/mix/setup.cfg": "name = kiln-mix"},
        "source",
    ),
    "another's notice": ({"app/mix.py": ADA + "x"}, "vendored"),
    "a contributor's file imports the project": ({"app/mix.py": ADA + "import app.a"}, "source"),
    "or names it": ({"app/mix.py": ADA + "# Part of Kiln.\nx"}, "source"),
    "a notice on much of the project": ({f"app/m{n}.py": ADA + "x" for n in range(4)}, "source"),
    "unsigned, in a project that signs": ({"libs/mix/a.py": "x"} | SIGNED, "vendored"),
    "unsigned, like the rest": ({"libs/mix/a.py": "x"}, "source"),
    "another domain": ({"src/main/java/org/mix/M.java": "package org.mix; class M {}"} | JAVA, "vendored"),
    "a script packed for distribution": ({"static/mix.js": "if (define.amd) mix()"}, "vendored"),
    "declared generated": ({"out/a.py": "x", ".gitattributes": "/out/** linguist-generated"}, "generated"),
    "a whole suffix is not": ({"out/a.py": "x", ".gitattributes": "*.py linguist-generated"}, "source"),
    "a built manual": ({"docs/a.js": "x", "docs/doxygen.css": "a {}"}, "generated"),
    "a manual's site": ({"site/a.js": "x", "site/package.json": '{"private": true, "vitepress": "1"}'}, "docs"),
    "a published theme is not": ({"site/a.js": "x", "site/package.json": '{"vitepress": "1"}'}, "source"),
    "a helper among tests": ({"t/pots.py": "x"} | SUITE, "tests"),
    "a test framework's user": ({"app/checks.py": "import pytest"}, "tests"),
    "a folder named for tests": ({"testing/pots.py": "x"}, "tests"),
    "unless the source needs it": ({"testing/pots.py": "x", "app/g.py": "import testing.pots"}, "source"),
}  # fmt: skip


@pytest.mark.parametrize(("files", "role"), CASES.values(), ids=CASES)
def test_the_project_shows_whose_a_file_is(files, role):
    assert surveyed(KILN | files, imports=True).project.roles[next(iter(files))] == role


def test_copies_may_outnumber_the_projects_own_files():
    files = KILN | {f"app/own{n}.py": "x" for n in range(30)} | {"libs/mix/LICENSE": ADA}
    files |= {f"libs/mix/m{n}.py": "x" for n in range(50)}
    assert {p.path: p.role for p in surveyed(files).parts}["libs/"] == "vendored"
