"""Small invented projects of several stacks, from their files to the report."""

from explainer import Settings, Structure, explain
from tests.harness import write_files
from tests.structure.surveys import of


def report_of(folder, files):
    report = explain(write_files(folder, files), Structure(), Settings(engine="offline"))
    assert report.dropped == []
    return report


def starts(report):
    return [place.partition(":")[0] for _, place in of(report, "entry")]


def commands(report, kind):
    return [command for command, _ in of(report, kind, "command")]


def uses(report):
    return {part["path"]: list(part["uses"]) for part in report.details["parts"] if part["uses"]}


def test_a_cpp_library(tmp_path):
    files = {
        "CMakeLists.txt": "project(kiln CXX)\nadd_library(kiln store/slot.cc)\n",
        "include/kiln/pot.h": "namespace kiln { class Pot {}; }\n",
        "include/kiln/slot.h": "namespace kiln { class Slot { public: int Hour(); }; }\n",
        "store/slot.cc": '#include "kiln/slot.h"\nint kiln::Slot::Hour() { return 9; }\n',
    }
    report = report_of(tmp_path, files)
    assert report.details["summary"]["languages"] == {"C++": 3}
    assert uses(report) == {"store/": ["include/kiln/slot.h"]}


def test_an_android_app(tmp_path):
    files = {
        "README.md": "# Kiln\n\nKiln books firing slots on a phone.\n\nRun `./gradlew testStudioDebug`. Do not run `./gradlew test`.\n",
        "build.gradle.kts": "plugins {\n}\n",
        "gradlew": "#!/bin/sh\n",
        "settings.gradle.kts": 'include(":app", ":core")\n',
        "app/build.gradle.kts": 'dependencies { implementation(project(":core")) }\n',
        "app/src/main/AndroidManifest.xml": '<manifest><application><activity android:name="kiln.Home"><intent-filter><action android:name="android.intent.action.MAIN"/></intent-filter></activity></application></manifest>\n',
        "app/src/main/kotlin/kiln/Home.kt": "package kiln\n\nimport kiln.core.Slot\n\nclass Home(val slot: Slot)\n",
        "core/src/main/kotlin/kiln/core/Slot.kt": "package kiln.core\n\nclass Slot\n",
    }
    report = report_of(tmp_path, files)
    assert starts(report) == ["app/src/main/kotlin/kiln/Home.kt"]
    assert commands(report, "test") == ["./gradlew testStudioDebug"]
    assert uses(report) == {"app/": ["core/"]}


def test_a_rails_app(tmp_path):
    files = {
        "Makefile": "test:\n\trspec\n\nlint:\n\trubocop -A\n\nall: lint test\n",
        "config.ru": "run Kiln::App\n",
        "app/controllers/slots_controller.rb": "class SlotsController\n  def index\n    Slot.all\n  end\nend\n",
        "app/models/slot.rb": "class Slot\nend\n",
        "db/migrate/1_slots.rb": "class Slots\nend\n",
        "db/migrate/2_pots.rb": "class Pots\nend\n",
        "db/migrate/3_kilns.rb": "class Kilns\nend\n",
        "spec/spec_helper.rb": "def helper\nend\n",
        "spec/models/slot_spec.rb": "describe Slot do\nend\n",
    }
    report = report_of(tmp_path, files)
    assert starts(report) == ["config.ru"]
    assert (commands(report, "build"), commands(report, "test")) == ([], ["make test"])
    roles = {part["path"]: part["role"] for part in report.details["parts"]}
    assert (roles["spec/"], roles["db/"]) == ("tests", "migrations")
    assert uses(report)["app/controllers/"] == ["app/models/"]


def test_a_fastapi_app(tmp_path):
    files = {
        "pyproject.toml": '[project]\nname = "kiln"\nversion = "1"\n[dependency-groups]\ndev = ["pytest"]\n[build-system]\nrequires = ["hatchling"]\n[tool.fastapi]\nentrypoint = "app.main:app"\n',
        "app/__init__.py": "",
        "app/main.py": "from fastapi import FastAPI\n\napp = FastAPI()\n",
        "app/seed.py": 'def main():\n    print("seeded")\n\n\nif __name__ == "__main__":\n    main()\n',
        "tests/test_slots.py": "def test_slots():\n    assert True\n",
    }
    report = report_of(tmp_path, files)
    assert starts(report) == ["app/main.py"]
    assert [commands(report, kind) for kind in ("run", "build", "test")] == [
        ["fastapi dev"],
        [],
        ["pytest"],
    ]


def test_laravel_with_vue(tmp_path):
    files = {
        "composer.json": '{"require":{"laravel/framework":"*"}}\n',
        "package.json": '{"private":true,"scripts":{"build":"vite build"}}\n',
        "vite.config.ts": "export default { input: ['resources/js/app.ts'] }\n",
        "bootstrap/app.php": "<?php\nreturn new Kiln();\n",
        "public/index.php": "<?php\n$kiln = require __DIR__.'/../bootstrap/app.php';\n",
        "resources/js/App.vue": "<script setup lang=\"ts\">\nimport { slots } from './store'\n</script>\n",
        "resources/js/app.ts": "import App from './App.vue'\nmount(App)\n",
        "resources/js/store.ts": "export const slots = []\n",
        "resources/js/effects/glow/index.ts": "export const glow = () => 1\n",
    }
    report = report_of(tmp_path, files)
    assert starts(report) == ["public/index.php", "resources/js/app.ts"]
    assert uses(report)["resources/js/App.vue"] == ["resources/js/store.ts"]


def test_terraform(tmp_path):
    files = {
        "README.md": "# Kiln cloud\n\nTerraform module that stores photos of pots.\n",
        "main.tf": 'module "bucket" {\n  source = "./modules/bucket"\n}\n',
        "docs/a.md": "# Upgrading\n\nText.\n",
        "docs/b.md": "# Questions\n\nText.\n",
        "modules/bucket/main.tf": 'resource "null_resource" "b" {}\n',
    }
    report = report_of(tmp_path, files)
    assert (report.details["summary"]["main_role"], starts(report)) == ("source", ["main.tf"])
    assert uses(report) == {"./": ["modules/bucket/"]}


def test_a_file_that_nothing_imports_is_not_to_be_read(tmp_path):
    files = {
        "README.md": "# Kiln\nKiln books pottery oven slots.\n",
        "kiln/__init__.py": '"""Books oven slots."""\n',
        "kiln/main.py": 'from kiln import slots\n\n\ndef main():\n    slots.book()\n\n\nif __name__ == "__main__":\n    main()\n',
        "kiln/slots.py": "def book():\n    pass\n",
    }
    files["misc/birds.py"] = "".join(f"def bird_{n}(): ...\n" for n in range(300))
    report = report_of(tmp_path, files)
    assert [text for text, _ in of(report, "read")] == [
        "Read README.md: the overview.",
        "Read kiln/main.py: where it starts.",
        "Read kiln/slots.py: imported by 1 file.",
    ]
