"""Says what a file is for, so that tests and generated code cannot crowd out the source."""

import fnmatch
import re
from functools import cache, lru_cache
from typing import Literal, cast

import re2

from explainer.corpus.document import Document, per_document
from explainer.index.languages import language_of
from explainer.runtime.resources import table

Role = Literal[
    "source", "tests", "docs", "examples", "data", "migrations", "generated", "vendored", "config"
]

# Below these, folders spell a package's name: com/example is no example.
_PACKAGE_ROOT = re.compile(r"(?<=/java/).*|(?<=/kotlin/).*|(?<=/scala/).*")
_TEMPLATES = re.compile(r"(?:^|/)(?:templates?|tpl|views|layouts|static|public|wwwroot|src|app)/")


@per_document
def role_of(document: Document) -> Role:
    folder, _, name = (path := document.path.lower()).rpartition("/")
    by_folder, by_name = _folder_roles(folder), _name_roles(name, document.kind)
    by_path, is_code = _path_roles(path), language_of(document) is not None
    is_code &= not document.text.startswith("<?xml")  # Qt names its translations *.ts
    if is_code:
        by_name -= {"docs"}
        if "docs" in by_folder and re.search(table("code/roles")["docs"]["code_paths"], path):
            by_folder -= {"docs"}
    if "tests" in by_name and not is_code:  # test_plan.md
        by_name, by_folder = by_name - {"tests"}, by_folder - {"tests"}
    if not is_code:
        by_path -= {"tests", "migrations"}  # migration/2026-plan.md
    if document.suffix == ".py" and "tests" in by_folder and _is_test_kit(folder):
        by_folder -= {"tests"}
    if is_page := document.suffix in (".html", ".htm", ".txt") and _TEMPLATES.search(path):
        by_name -= _name_roles("", document.kind)  # a web page is read as Markdown
    if role := _first(by_folder | by_name | by_path):
        return role
    if is_code:
        is_generated = re.search(table("code/roles")["generated"]["header"], document.text[:1000])
        return "generated" if is_generated else "source"
    return "docs" if document.is_prose and document.suffix and not is_page else "data"


def role_of_folder(folder: str) -> Role | None:
    """Returns the role that a folder's path gives to what is in it, if it gives one."""
    return _first(_folder_roles(folder.lower().rstrip("/")))


def _first(found: frozenset[str]) -> Role | None:
    role = next((role for role in table("code/roles") if role in found), None)
    return "tests" if role == "test_data" else cast(Role | None, role)


def _is_test_kit(folder: str) -> bool:
    """A Python package's own `test` is, by convention, what it offers for writing tests."""
    parent, _, name = folder.rpartition("/")
    return name == "test" and parent not in ("", "src") and "tests" not in _folder_roles(parent)


@lru_cache(maxsize=4096)
def _folder_roles(folder: str) -> frozenset[str]:
    names = _PACKAGE_ROOT.sub("", folder).split("/")
    return frozenset(role for name in names for role in _matching("folders", name))


def _name_roles(name: str, kind: str) -> frozenset[str]:
    by_kind = (role for role, rule in table("code/roles").items() if kind in rule.get("kinds", ()))
    return _matching("files", name).union(by_kind)


@lru_cache(maxsize=4096)
def _matching(key: str, name: str) -> frozenset[str]:
    return frozenset(role for role, pattern in _globs(key).items() if pattern.match(name))


@cache
def _globs(key: str) -> dict[str, re.Pattern[str]]:
    listed = {role: rule[key] for role, rule in table("code/roles").items() if rule.get(key)}
    return {
        role: re.compile("|".join(map(fnmatch.translate, globs))) for role, globs in listed.items()
    }


def _path_roles(path: str) -> frozenset[str]:
    matcher, roles = _path_matcher()
    return frozenset(roles[number] for number in matcher.Match(path.encode(errors="replace")) or ())


@cache
def _path_matcher() -> tuple[re2.Set, dict[int, str]]:
    matcher = re2.Set.SearchSet()
    rules = table("code/roles").items()
    roles = {matcher.Add(rule["paths"]): role for role, rule in rules if "paths" in rule}
    matcher.Compile()
    return matcher, roles
