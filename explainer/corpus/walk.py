"""Lists the files to read, and gives the reason for each that is left out."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from explainer.corpus import git
from explainer.corpus.disk import read_if_present, why
from explainer.corpus.ignore import Rules, first_verdict
from explainer.corpus.screening.stores import is_store
from explainer.runtime.resources import table

SECRET = "withheld: a secret file"
_DEPENDENCIES = "a dependency, cache or build folder"


class Entry(NamedTuple):
    path: str
    """The path is relative to the root, as the system spells it. A folder's ends in `/`."""
    skipped: str | None = None
    is_link: bool = False


@dataclass(frozen=True)
class _Scope:
    """Holds the rules in force in one folder, strongest first."""

    tree: git.WorkTree | None = None
    git_rules: tuple[Rules, ...] = ()
    own_rules: tuple[Rules, ...] = ()
    ignored_by: str | None = None
    """This is set inside an ignored folder that is entered only for the tracked files in it."""


def walk(root: Path, include: Sequence[str] = (), exclude: Sequence[str] = ()) -> Iterator[Entry]:
    """Yields every file below `root`, and every folder that is skipped whole, in any order."""
    base = _folder(root)
    wanted = Rules((p.removeprefix("./") for p in include), "--include")
    unwanted = Rules((p.removeprefix("./") for p in exclude), "--exclude")
    pending = [(base, _scope_above(root))]
    while pending:
        folder, scope = pending.pop()
        try:
            with os.scandir(folder) as listing:
                children = {child.name: child for child in listing}
        except OSError as error:
            yield Entry(folder[len(base) :] or "./", why(error))
            continue
        if folder != base and (reason := _reason_inside(folder, children, scope)):
            yield Entry(folder[len(base) :], reason)
            continue
        scope = _enter(folder, scope, children)
        for name, child in children.items():
            path = folder + name
            relative = path[len(base) :]
            is_folder = child.is_dir(follow_symlinks=False)
            reason, inner = _reason(path, is_folder, scope, children)
            if not reason and unwanted.verdict(relative, is_folder):
                reason = "left out by --exclude"
            if is_folder and not reason:
                pending.append((path + "/", inner))
            elif is_folder:
                yield Entry(relative + "/", reason)
            else:
                if not reason and include and not wanted.covers(relative):
                    reason = "not matched by --include"
                if not reason and not (child.is_symlink() or child.is_file()):
                    reason = "not a regular file (a pipe, socket or device)"
                yield Entry(relative, reason, child.is_symlink())


def is_secret(path: Path) -> bool:
    """Tells whether `path` is a secret file, a credential store, or inside one."""
    rules = _defaults("secret")
    if _is_secret_entry(path.as_posix(), path.is_dir()):
        return True
    # A parent counts by the rules for folders alone: `.ssh/`, not a project called `api.key`.
    parents = (parent.as_posix().lstrip("/") for parent in path.parents)
    return any(rules.verdict(p, True) and not rules.verdict(p, False) for p in parents)


def _is_secret_entry(path: str, is_folder: bool) -> bool:
    if _defaults("secret").verdict(path.lstrip("/"), is_folder):
        return True
    return not is_folder and is_store(path)


def _reason(
    path: str, is_folder: bool, scope: _Scope, siblings: dict[str, os.DirEntry[str]]
) -> tuple[str | None, _Scope]:
    """Returns why the entry at the absolute `path` is skipped, and the scope to use below it."""
    withheld = table("withheld")
    name = path.rpartition("/")[2]
    if name in withheld["version_control"]:
        return "version control data", scope
    if _is_secret_entry(path, is_folder):
        return SECRET, scope
    own, source = first_verdict(scope.own_rules, path, is_folder)
    if own:
        return f"ignored by {source}", scope
    ignored, source = first_verdict(scope.git_rules, path, is_folder)
    if ignored_by := scope.ignored_by or (source if ignored else None):
        if not _is_tracked(path, is_folder, scope.tree):
            return f"ignored by {ignored_by}", scope
        scope = replace(scope, ignored_by=ignored_by)
    if is_folder and own is None:
        if _defaults("dependencies").verdict(path.lstrip("/"), True):
            return _DEPENDENCIES, scope
        is_build = name in withheld["build"] and siblings.keys() & withheld["manifests"]
        if is_build and not _is_tracked(path, is_folder, scope.tree):
            return _DEPENDENCIES, scope
    return None, scope


def _reason_inside(folder: str, children: dict[str, os.DirEntry[str]], scope: _Scope) -> str | None:
    """Returns why a folder is skipped, where only its contents tell."""
    path = folder.removesuffix("/")
    is_repository = ".git" in children and git.git_dir(Path(path))
    if is_repository and scope.tree and not scope.tree.tracks(folder):
        return "another git repository; name it as PATH to read it"
    if children.keys() >= {"HEAD", "objects", "refs"}:
        return "version control data"
    marked = children.keys() & table("withheld")["dependency_markers"]
    return (
        _DEPENDENCIES if marked and first_verdict(scope.own_rules, path, True)[0] is None else None
    )


def _enter(folder: str, scope: _Scope, children: dict[str, os.DirEntry[str]] | None) -> _Scope:
    """Returns the scope inside `folder`. Given no listing, it looks for each ignore file."""

    def present(name: str) -> bool:
        return children is None or name in children

    if scope.tree is None and present(".git") and (tree := git.work_tree_at(Path(folder))):
        excludes = [
            _read_rules(file, "git's excludes", folder, tree) for file in tree.exclude_files
        ]
        scope = replace(scope, tree=tree, git_rules=tuple(excludes))
    if present(".gitignore"):
        rules = _read_rules(Path(folder, ".gitignore"), ".gitignore", folder, scope.tree)
        scope = replace(scope, git_rules=(rules, *scope.git_rules))
    if present(".explainerignore"):
        rules = _read_rules(Path(folder, ".explainerignore"), ".explainerignore", folder, None)
        scope = replace(scope, own_rules=(rules, *scope.own_rules))
    return scope


def _scope_above(root: Path) -> _Scope:
    """Returns the rules that `root` inherits from the work tree around it."""
    scope = _Scope()
    top = next((folder for folder in (root, *root.parents) if git.git_dir(folder)), root)
    root_is_ignored = False
    below = root.relative_to(top).parts
    for depth in range(len(below)):
        scope = _enter(_folder(top.joinpath(*below[:depth])), scope, None)
        child = top.joinpath(*below[: depth + 1]).as_posix()
        stacks = (scope.git_rules, scope.own_rules)
        root_is_ignored |= any(first_verdict(stack, child, True)[0] for stack in stacks)
    if root_is_ignored:  # the user named it, so it is read all the same
        for rules in (*scope.git_rules, *scope.own_rules):
            rules.drop_catch_alls(_folder(root))
    return scope


def _read_rules(file: Path, source: str, base: str, tree: git.WorkTree | None) -> Rules:
    data = read_if_present(file)
    utf16 = data.startswith((b"\xff\xfe", b"\xfe\xff"))  # as PowerShell's `>` writes it
    text = data.decode("utf-16", "replace") if utf16 else os.fsdecode(data)
    lines = text.removeprefix("\ufeff").replace("\r\n", "\n").split("\n")
    return Rules(lines, source, base, ignore_case=tree is not None and tree.ignore_case)


@cache
def _defaults(kind: str) -> Rules:
    return Rules(table("withheld")[kind], kind, ignore_case=True)


def _folder(path: Path) -> str:
    return path.as_posix().removesuffix("/") + "/"


def _is_tracked(path: str, is_folder: bool, tree: git.WorkTree | None) -> bool:
    return tree is not None and (tree.tracks(path) or (is_folder and tree.tracks(path + "/")))
