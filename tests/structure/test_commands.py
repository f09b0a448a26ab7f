import pytest

from tests.structure.surveys import surveyed

CI = ".github/workflows/ci.yml"
NODE = {
    "package.json": '{"scripts": {"test": "vitest", "test:e2e": "x", "test:types": "tsc"}}',
    "a.js": "run()",
    "a.test.js": "it()",
}
UNTESTED = {"build.gradle": "plugins {}", "gradlew": "#!/bin/sh", "A.java": "class A {}"}
GRADLE = UNTESTED | {"test/B.java": "class B {}"}
CARGO = {"Cargo.toml": "[package]", "src/main.rs": "fn main() {}\n#[cfg(test)]\nmod tests {}"}
PYTHON = {"pyproject.toml": 'dev = ["pytest"]', "a.py": "x = 1", "test_a.py": "x"}
MAKE = {"Makefile": "test:\n\tgo test", "go.mod": "module a", "a.go": "package a", "a_test.go": "package a"}  # fmt: skip
CASES = {
    "the lockfile's package manager": (NODE | {"yarn.lock": "#"}, ["yarn run test"]),
    "the wrapper": (GRADLE, ["./gradlew test"]),
    "nothing where nobody wrote a test": (UNTESTED, []),
    "nor where only another stack has tests": (UNTESTED | {"tests/a.js": "it()"}, []),
    "tests inside a source file": (CARGO, ["cargo test"]),
    "the option that the project always gives": (CARGO | {CI: "- run: cargo test --features clay"}, ["cargo test --features clay"]),
    "the switch that tests are behind": (
        {"CMakeLists.txt": "if(KILN_TESTS)\n  enable_testing()\nendif()", "a.c": "int x;"},
        ["cmake -B build -DKILN_TESTS=ON && cmake --build build && ctest --test-dir build"],
    ),
    "no step that needs the one before": (
        {"Kiln.slnx": "<Solution>", "A.cs": "class A {}", "tests/B.cs": "class B {}", CI: "- run: dotnet test --no-build"},
        ["dotnet test Kiln.slnx"],
    ),
    "the solution with the project's name": (
        {"README.md": "# Kiln", "All.slnx": "<Solution>", "Kiln.slnx": "<Solution>", "A.cs": "class A {}", "tests/B.cs": "class B {}"},
        ["dotnet test Kiln.slnx"],
    ),
    "the README before CI": (
        PYTHON | {"README.md": "```\n$ python -m pytest -q  # all\n```", CI: "- run: pytest"},
        ["python -m pytest -q"],
    ),
    "nothing that the README warns against": (GRADLE | {"README.md": "You should not\nrun `./gradlew test`."}, []),
    "a reminder is no warning": (GRADLE | {"README.md": "Do not forget `./gradlew check`."}, ["./gradlew check"]),
    "no script that does not exist": (NODE | {"README.md": "Run `npm run test:all`."}, ["npm run test"]),
    "the whole suite before a corner of it": (
        NODE | {CI: "- run: npm run test:types\n- run: npm run test:e2e"},
        ["npm run test"],
    ),
    "no single file, variable or half of a command": (
        PYTHON | {"uv.lock": "#", "README.md": "Run `pytest tests/test_a.py`.", CI: "- run: pytest ${{ x }}\n- run: docker run \\\n    pytest -q"},
        ["uv run pytest"],
    ),
    "a file's name is no command": (PYTHON | {"tox.ini": "[tox]", CI: "paths:\n  - tox.ini"}, ["pytest"]),
    "each stack in its own folder": (
        {f"api/{k}": v for k, v in PYTHON.items()} | {f"ui/{k}": v for k, v in NODE.items()}
        | {CI: "steps:\n- run: pytest -x\n  working-directory: ./api\n- run: cd ui && npm test"},
        ["npm test in ui/", "pytest -x in api/"],
    ),
    "the plain command before one platform's": (
        MAKE | {CI: "- if: matrix.arch == 'x32'\n  run: go test -short ./...\n- run: GOARCH=386 go test ./..."},
        ["make test"],
    ),
    "or one setting's": (MAKE | {CI: "- run: |\n    case $X in\n    one)\n      CPU=1 make test"}, ["make test"]),
    "npm's placeholder": ({"package.json": '{"scripts": {"test": "echo none && exit 1"}}', "a.js": "run()"}, []),
}  # fmt: skip


def commands(files, kind):
    found = (command for command in surveyed(files).commands if command.kind == kind)
    return sorted(c.text + f" in {c.folder}" * bool(c.folder) for c in found)


@pytest.mark.parametrize(("files", "expected"), CASES.values(), ids=CASES)
def test_the_test_command(files, expected):
    assert commands(files, "test") == expected


@pytest.mark.parametrize(
    ("makefile", "expected"),
    [
        ("all: kiln\nkiln:\n\t$(CC) a.c", ["make all"]),
        ("all: lint kiln\nkiln:\n\t$(CC) a.c", []),
        ("all: docs", []),
    ],
)
def test_make_all_is_a_build_only_if_it_compiles(makefile, expected):
    assert commands({"Makefile": makefile, "a.c": "int x;"}, "build") == expected


def test_a_program_is_run_and_a_library_is_not():
    readme = {"README.md": "```\nnpm run dev\n```", "src/index.ts": "export {}"}
    library = '{"main": "src/index.ts", "scripts": {"dev": "vite"}}'
    assert commands(readme | {"package.json": library}, "run") == []
    page = {"package.json": '{"scripts": {"dev": "vite"}}', "src/main.ts": "createApp(App)"}
    assert commands(readme | page, "run") == ["npm run dev"]
    go = {"go.mod": "module a", "cmd/fire/main.go": "package main\nfunc main() {}"}
    assert commands(go, "run") == ["go run ./cmd/fire"]


def test_an_installed_command_is_how_to_run_it_only_if_a_guide_shows_it():
    files = {"pyproject.toml": '[project.scripts]\nfire = "a:main"', "a.py": "def main(): ..."}
    assert commands(files, "run") == []
    assert commands(files | {"README.md": "```\n$ fire --hot\n```"}, "run") == ["fire"]


@pytest.mark.parametrize(
    ("command", "files"),
    [
        ("make run-server", {"Makefile": "run-server:\n\tphp a", "index.php": "<?php a();"}),
        ("php -S localhost:8000", {"index.php": "<?php a();"}),
        ("bundle exec foreman start", {"Procfile": "jobs: sidekiq", "config.ru": "run Kiln"}),
    ],
)
def test_a_guide_for_contributors_says_how_to_start(command, files):
    found = surveyed(files | {"docs/Contribute.md": f"```\n{command}\n```"})
    assert [each.text for each in found.commands] == [command]
