"""Says what a file is for, so that tests and generated code cannot crowd out the source."""

import fnmatch
import re
from functools import cache, lru_cache
from typing import Literal, cast

from explainer.corpus.document import Document
from explainer.index.languages import language_of
from explainer.runtime.resources import table

Role = Literal[
    "source", "tests", "docs", "examples", "data", "migrations", "generated", "vendored", "config"
]

_GENERATED = re.compile(
    r"^\W{1,6}(?:code generated .{0,200}do not edit|@generated\b"
    r"|(?:this (?:file|code) (?:is|was|has been) )?(?:auto-?|automatically )generated\b)",
    re.IGNORECASE | re.MULTILINE,
)
# Below these, folders spell a package's name: com/example is no example.
_PACKAGE_ROOT = re.compile(r"(?<=/java/).*|(?<=/kotlin/).*|(?<=/scala/).*")
_TEMPLATES = re.compile(r"(?:^|/)(?:templates?|views|layouts|static|public|wwwroot|src|app)/")


def role_of(document: Document) -> Role:
    folder, _, name = (path := document.path.lower()).rpartition("/")
    by_folder, is_code = _folder_roles(folder), language_of(document) is not None
    for role, rule in table("code/roles").items():
        listed = document.kind in rule.get("kinds", ()) or _pattern(role, "files").match(name)
        by_name = listed and not (role == "docs" and is_code)
        if role == "tests" and by_name and not is_code:
            continue  # test_plan.md
        if role == "tests" and not by_name and document.suffix == ".py" and _is_test_kit(folder):
            continue
        by_path = "paths" in rule and (is_code or role != "tests") and _paths(role).search(path)
        if by_name or by_path or role in by_folder:
            return "tests" if role == "test_data" else cast(Role, role)
    if is_code:
        return "generated" if _GENERATED.search(document.text, 0, 1000) else "source"
    is_template = document.suffix in (".html", ".htm", ".txt") and _TEMPLATES.search(path)
    return "docs" if document.is_prose and document.suffix and not is_template else "data"


def _is_test_kit(folder: str) -> bool:
    """A Python package's own `test` is, by convention, what it offers for writing tests."""
    parent, _, name = folder.rpartition("/")
    return name == "test" and parent not in ("", "src") and "tests" not in _folder_roles(parent)


@lru_cache(maxsize=4096)
def _folder_roles(folder: str) -> frozenset[str]:
    names = _PACKAGE_ROOT.sub("", folder).split("/")
    return frozenset(
        role for role in table("code/roles") if any(map(_pattern(role, "folders").match, names))
    )


@cache
def _pattern(role: str, kind: str) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, table("code/roles")[role][kind])) or "(?!)")


@cache
def _paths(role: str) -> re.Pattern[str]:
    return re.compile(table("code/roles")[role]["paths"])
