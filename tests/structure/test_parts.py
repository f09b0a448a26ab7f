import pytest

from explainer.corpus.document import Document
from explainer.index.roles import role_of
from tests.structure.surveys import surveyed


@pytest.mark.parametrize(
    ("path", "role"),
    [
        ("db/migrate/1_slots.rb", "migrations"),
        ("src/Data/Migrations/20260101_Init.cs", "migrations"),
        ("kiln/db/migrations/loader.py", "source"),
        ("migration/2026-plan.md", "docs"),
        ("spec/spec_helper.rb", "tests"),
        ("spec/format.md", "docs"),
        ("api/spec/schema.go", "source"),
        ("Kiln.UnitTests/Oven.cs", "tests"),
        ("core/src/commonTest/kotlin/Oven.kt", "tests"),
        ("kiln/test/client.py", "source"),
        ("lang/pt_BR/auth.php", "data"),
        ("templates/home.html", "data"),
        ("src/main/java/com/example/Oven.java", "source"),
        ("packages/playground/main.ts", "examples"),
        ("public/libs/editor.js", "vendored"),
    ],
)
def test_roles(path, role):
    assert role_of(Document(path, "x")) == role


def source_parts(found):
    return [part.path for part in found.parts if part.role == "source"]


def test_a_large_front_end_is_opened_beside_a_larger_server():
    files = {
        f"app/{folder}/{n}.php": "x" * 900 for folder in ("Http", "Models") for n in range(100)
    }
    files |= {
        f"web/assets/js/{folder}/{n}.ts": "x" * 200
        for folder in ("pages", "stores")
        for n in range(100)
    }
    files |= {f"db/migrate/{n}_pots.rb": "x" * 9000 for n in range(300)}
    found = surveyed(files)
    assert source_parts(found) == [
        "app/Http/",
        "app/Models/",
        "web/assets/js/pages/",
        "web/assets/js/stores/",
    ]
    assert sorted(file for part in found.parts for file in part.files) == sorted(files)


def test_parts_that_share_nothing_are_opened_until_one_uses_another():
    files = {f"{name}/a.py": f"from {name} import b" for name in ("oven", "wheel", "glaze")}
    files |= {f"{name}/b.py": "x = 1" for name in ("oven", "wheel", "glaze")}
    uses = {part.path: list(part.uses) for part in surveyed(files, imports=True).parts if part.uses}
    assert uses == {"glaze/a.py": ["glaze/b.py"]}


def test_a_part_with_no_description_shows_its_most_used_definitions():
    files = {
        "oven/heat.ts": "const map = 1\nexport function cool() {\n\n\n}\nexport function fire() {}\nexport const spare = 1",
        "day/a.ts": "import { fire } from '../oven/heat'\nlist.map(fire)\n" * 3,
        "night/b.ts": "import { fire } from '../oven/heat'\nlist.map(coolant)\n" * 3,
    }
    [oven] = (part for part in surveyed(files, imports=True).parts if part.path == "oven/")
    assert [definition.name for definition in oven.definitions] == ["fire", "cool"]


def test_one_statement_weighs_one_and_the_reason_to_read_says_what_is_imported():
    files = {f"store/{name}.go": "package store" for name in ("a", "b", "store")}
    files |= {
        "go.mod": "module host.test/kiln",
        "main.go": 'package main\nimport "host.test/kiln/store"\nfunc main() {}',
    }
    found = surveyed(files, imports=True)
    assert found.parts[0].uses["store/"].statements == 1
    assert [(step.citation.path, step.why) for step in found.reading_order] == [
        ("main.go", "where it starts"),
        ("store/store.go", "its package is imported by 1 file"),
    ]


def test_a_cycle_is_among_files_and_never_a_product_of_grouping():
    files = {
        "oven/a.py": "import wheel.b",
        "oven/b.py": "x = 1",
        "wheel/a.py": "import oven.b",
        "wheel/b.py": "x = 1",
    }
    assert surveyed(files, imports=True).cycles == []
    [cycle] = surveyed(files | {"wheel/b.py": "import oven.a"}, imports=True).cycles
    assert cycle.members == ("oven/a.py", "wheel/b.py")
