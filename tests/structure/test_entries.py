import pytest

from tests.structure.surveys import surveyed

STRAY = 'def main(): ...\n\nif __name__ == "__main__":\n    main()\n'
GO_MAIN = "package main\n\nfunc main() {}\n"
CASES = {
    "a manifest before a stray main": (
        {"pyproject.toml": '[tool.fastapi]\nentrypoint = "app.web:app"', "app/web.py": "app = make()", "app/seed.py": STRAY},
        ["app/web.py"],
    ),
    "a framework's application": (
        {"app/web.py": '"""\napp = Flask("no")\n"""\napp = Flask(__name__)', "app/docs.py": '"""\napp = Flask("no")\n"""', "app/main.py": STRAY},
        ["app/web.py"],
    ),
    "a container": (
        {"Dockerfile": 'CMD ["uvicorn", "kiln.web:app"]', "kiln/web.py": "app = 1", "kiln/uvicorn.py": "x = 1"},
        ["kiln/web.py"],
    ),
    "a server's settings are no entry": (
        {"Procfile": "web: bundle exec puma -C config/puma.rb", "config/puma.rb": "port 1", "config.ru": "run Kiln"},
        ["config.ru"],
    ),
    "commands in their manifest's order": (
        {"setup.cfg": "[metadata]\nname = kiln\nconsole_scripts =\n  fire = kiln.cli:main\n  kiln = kiln.admin.cli:main", "kiln/cli.py": STRAY, "kiln/admin/cli.py": STRAY * 9},
        ["kiln/cli.py", "kiln/admin/cli.py"],
    ),
    "the server before the larger front end": (
        {"api/requirements.txt": "django", "api/manage.py": "execute_from_command_line(argv)\n" * 3, "ui/package.json": "{}", "ui/src/main.tsx": "createRoot(el)\n" * 20},
        ["api/manage.py", "ui/src/main.tsx"],
    ),
    "the package with the project's name": (
        {"package.json": '{"name": "kiln-monorepo"}', "packages/glaze/package.json": '{"main": "dist/index.js"}', "packages/glaze/src/index.ts": "export {}\n" * 9, "packages/kiln/package.json": '{"main": "index.js"}', "packages/kiln/index.js": "module.exports = require('./dist/kiln.js')", "packages/kiln/src/index.ts": "export {}"},
        ["packages/kiln/src/index.ts", "packages/glaze/src/index.ts"],
    ),
    "no generator or tool": (
        {"go.mod": "module host.test/kiln", "cmd/fire/main.go": GO_MAIN * 2, "cmd/kiln/main.go": GO_MAIN, "gen.go": "//go:build ignore\n" + GO_MAIN, "internal/tables/main.go": GO_MAIN, "hack/main.go": GO_MAIN},
        ["cmd/kiln/main.go", "cmd/fire/main.go"],
    ),
    "the launcher among activities": (
        {"app/build.gradle": "plugins {}", "app/src/main/AndroidManifest.xml": '<activity android:name=".Help"/>\n<activity android:name=".Login"></activity>\n<activity\n android:name=".Home">\n<action android:name="android.intent.action.MAIN"/></activity>'}
        | {f"app/src/main/java/kiln/{name}.kt": f"class {name}" for name in ("Help", "Login", "Home")},
        ["app/src/main/java/kiln/Home.kt"],
    ),
    "a library, and not its examples": (
        {"pom.xml": "<project>\n  <artifactId>kiln</artifactId>\n<mainClass>org.kiln.examples.Show</mainClass>", "src/main/java/org/kiln/Kiln.java": "public class Kiln {}", "src/main/java/org/kiln/examples/Show.java": "class Show {\n  public static void main(String[] a) {}\n}"},
        ["src/main/java/org/kiln/Kiln.java"],
    ),
    "the header that the README shows": (
        {"README.md": "    #include <pots/oven.h>", "include/pots/oven.h": "class Oven {};", "include/pots/clay.h": "class Clay {};", "dump.cc": "int main() {}"},
        ["include/pots/oven.h"],
    ),
    "a site before its small worker, and no unused library": (
        {"web/package.json": '{"next": "1"}', "web/pages/_app.tsx": "show()\n" * 20, "jobs/package.json": '{"start": "node a.js"}', "jobs/a.js": "run()", "bin/package.json": '{"main": "b.js"}', "bin/b.js": "run()"},
        ["web/pages/_app.tsx", "jobs/a.js"],
    ),
    "a site's own server first": (
        {"package.json": '{"next": "1", "start": "node dist/index.js"}', "pages/_app.tsx": "show()", "server/index.ts": "serve()"},
        ["server/index.ts", "pages/_app.tsx"],
    ),
    "no class that a step of the build runs": (
        {"pom.xml": "<execution><mainClass>org.kiln.Tables</mainClass></execution>", "src/main/java/org/kiln/Tables.java": "class Tables {}"},
        [],
    ),
    "the class that the README makes": (
        {"README.md": "    $a = new \\Kiln\\Oven();", "src/Heat.php": "<?php\nfinal class Oven {}", "src/Clay.php": "<?php\nclass Clay {}"},
        ["src/Heat.php"],
    ),
    "but not one of two with that name": ({"README.md": "    a = Oven()", "kiln/a.py": "class Oven: ...", "kiln/b.py": "class Oven: ..."}, []),
    "a Go library before its tool": (
        {"README.md": "    db, err := kiln.Open(path)", "go.mod": "module host.test/kiln", "db.go": "package kiln\nfunc Open() {}", "cmd/kiln/main.go": GO_MAIN},
        ["db.go", "cmd/kiln/main.go"],
    ),
    "the Go type with the project's name": (
        {"go.mod": "module host.test/kiln", "README.md": "    a := kiln.Read(b)", "api.go": "package kiln\ntype Kiln struct {}", "kiln.go": "package kiln\nfunc Read() {}"},
        ["api.go"],
    ),
    "the package whose manifest has the project's name": (
        {"package.json": '{"name": "kiln"}', "a/package.json": '{"main": "a.js"}', "a/a.js": "run()\n" * 9, "b/package.json": '{"name": "kiln", "main": "b.js"}', "b/b.js": "run()"},
        ["b/b.js", "a/a.js"],
    ),
    "but not a front end with that name": (
        {"go.mod": "module kiln", "main.go": GO_MAIN, "ui/package.json": '{"name": "kiln"}', "ui/src/main.js": "createApp(a)\n" * 9},
        ["main.go", "ui/src/main.js"],
    ),
    "the core of several libraries": (
        {"glaze/package.json": '{"main": "a.js"}', "glaze/a.js": "run()\n" * 9, "core/package.json": '{"main": "b.js"}', "core/b.js": "run()", "try/package.json": "{}", "try/main.jsx": "mount(a)"},
        ["core/b.js", "try/main.jsx", "glaze/a.js"],
    ),
    "one of the files that Django writes for servers": (
        {"jobs/wsgi.py": "application = a()", "kiln/wsgi.py": "application = a()", "kiln/views.py": "x = 1\n" * 9, "jobs/asgi.py": "application = a()"},
        ["kiln/wsgi.py"],
    ),
    "a gem's launcher is no entry": (
        {"Procfile": "web: bin/proxy bin/rails server", "bin/proxy": '#!/usr/bin/env ruby\nload Gem.bin_path("a", "b")', "bin/rails": '#!/usr/bin/env ruby\nrequire "rails/commands"', "config.ru": "run Kiln"},
        ["config.ru"],
    ),
    "a crate's own program before its helpers": (
        {"Cargo.toml": '[[bin]]\nname = "man"\npath = "src/man.rs"', "src/man.rs": "fn main() {}", "src/main.rs": "fn main() {}"},
        ["src/main.rs", "src/man.rs"],
    ),
    "the class that a README in .github extends": (
        {".github/README.md": "    class Mine : Oven<Pot> {}", "src/Heat.cs": "public abstract class Oven<T> {}"},
        ["src/Heat.cs"],
    ),
    "no manage.py that only runs a library's tests": (
        {"manage.py": 'setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")\nexecute_from_command_line()\n' + STRAY},
        [],
    ),
    "the project's name without its language": ({"README.md": "# java-kiln", "src/Kiln.java": "public class Kiln {}"}, ["src/Kiln.java"]),
    "nothing, among many stray mains": ({f"job{n}.py": STRAY for n in range(5)}, []),
}  # fmt: skip


@pytest.mark.parametrize(("files", "paths"), CASES.values(), ids=CASES)
def test_entry_points(files, paths):
    assert [entry.path for entry in surveyed(files).entries] == paths


def test_an_entry_cites_its_definition_and_then_its_manifest():
    files = {
        "pyproject.toml": '[project.scripts]\nfire = "kiln:main"',
        "kiln.py": "import os\n" + STRAY,
    }
    [entry] = surveyed(files).entries
    assert entry.what == "command fire"
    assert [(at.path, at.line) for at in entry.citations] == [("kiln.py", 2), ("pyproject.toml", 2)]


@pytest.mark.parametrize(
    "files",
    [
        {"include/kiln-cpp/kiln.h": "int fire();", "CMakeLists.txt": "project(kiln-cpp)"},
        {"kiln.h": "int fire();", "CMakeLists.txt": "project(kiln)", "try.c": "int main() {}"},
        {"wsgi.py": "kiln = create_app()"},
        {"src/routes/__root.tsx": "a()", "package.json": '{"@tanstack/react-start": "1"}'},
    ],
)
def test_an_entry_point_by_convention(files):
    assert [entry.path for entry in surveyed(files).entries] == list(files)[:1]


def test_a_library_is_cited_by_a_definition_and_not_by_its_package_line():
    files = {"go.mod": "module host.test/kiln", "kiln.go": "package kiln\n\nfunc Fire() {}"}
    [entry] = surveyed(files).entries
    assert entry.citations[0].quote == "func Fire() {}"
