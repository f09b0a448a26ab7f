"""Divides the folder into parts, and rolls the import graph up to them."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from explainer.index.graph import Edge
from explainer.index.roles import Role
from explainer.runtime.resources import table

_MOST_PARTS = 24  # beyond the top level, which always appears
_PACKAGE_FILES = ("__init__.py", "mod.rs", "package-info.java")
_FEW_FOLDERS = 4  # beside no more than these, single files are parts too
_MAIN_SHARE = 6  # one source file outweighs this many READMEs, licences or tests beside it
_DOMINANT = 0.5  # a part with this share of the main files is opened
_PASSAGE = 0.9  # a folder that holds this share of its parent is only a way down


@dataclass(eq=False)
class Part:
    path: str
    """A folder ending in `/`, "" for the files at the top, or one file."""
    files: list[str]
    role: Role = "data"
    uses: dict["Part", list[Edge]] = field(default_factory=dict)

    @property
    def is_folder(self) -> bool:
        return not self.path or self.path.endswith("/")


def divide(roles: Mapping[str, Role], main_role: Role, depth: int | None) -> list[Part]:
    """Top-level folders, with those that hold the bulk of the main files opened further."""

    def weight(files: Iterable[str]) -> int:
        return sum(roles[path] == main_role for path in files)

    def open_up(part: Part, room: int) -> list[Part]:
        """Its largest sub-parts. What is left of it stays behind, under its own name."""
        folder = part.path
        groups = _by_child([f for f in part.files if roles[f] == main_role], folder)
        while groups and (inner := max(groups, key=lambda child: len(groups[child]))) != folder:
            if len(groups[inner]) < _PASSAGE * weight(part.files):
                break
            folder, groups = inner, _by_child(groups[inner], inner)
        chosen = sorted(
            (child for child in groups if child != folder), key=lambda c: -len(groups[c])
        )
        inside = _by_child([path for path in part.files if path.startswith(folder)], folder)
        new = [Part(child, inside.pop(child)) for child in chosen[: max(room, 0)]]
        loose = [f for f in groups.get(folder, ()) if f.rpartition("/")[2] not in _PACKAGE_FILES]
        # Go's files share their folder's names, so they are no parts of their own.
        few = len(new) <= _FEW_FOLDERS and 1 < len(loose) <= room - len(new)
        if few and not (depth and new) and not loose[0].endswith((".go", ".java")):
            new += [Part(path, [path]) for path in loose]
        taken = {path for sub in new for path in sub.files}
        rest = [path for paths in inside.values() for path in paths if path not in taken]
        if folder != part.path and rest:
            new.append(Part(folder, rest))
            taken.update(rest)
        part.files = [path for path in part.files if path not in taken]
        return new

    parts = [Part(folder, files) for folder, files in _by_child(list(roles), "").items()]
    total, top_level = weight(roles), len(parts)
    level = list(parts)
    for _ in range(3 if depth is None else min(depth - 1, 50)):
        opened: list[Part] = []
        for part in sorted(level, key=lambda part: -weight(part.files)):
            container = (
                part.path[:-1] in table("structure")["containers"] and weight(part.files) > 1
            )
            bulk = weight(part.files) > _DOMINANT * total
            if part.is_folder and (depth or container or bulk):
                shown = (
                    len(parts)
                    + len(opened)
                    - top_level
                    + sum(weight(p.files) > 0 for p in parts[:top_level])
                )
                opened += open_up(part, len(roles) if depth else _MOST_PARTS - shown)
        parts, level = parts + opened, opened
    for part in parts:
        counts = Counter(roles[path] for path in part.files)
        rivals = sum(counts[role] for role in counts if role not in ("data", "config", main_role))
        on_top = (roles[path] for path in part.files if "/" not in path[len(part.path) :])
        is_main = counts[main_role] * _MAIN_SHARE > rivals or (
            main_role == "source" and main_role in on_top
        )
        part.role = main_role if is_main else max(counts, key=counts.__getitem__, default="data")
    # One that was opened completely is still in the path of each of its sub-parts.
    return sorted((part for part in parts if part.files), key=lambda part: part.path)


def _by_child(paths: Sequence[str], folder: str) -> dict[str, list[str]]:
    """Grouped by the sub-folder of `folder` that each is in, or by `folder` itself."""
    groups = defaultdict(list)
    for path in paths:
        groups[path[: path.find("/", len(folder)) + 1] or folder].append(path)
    return dict(groups)


def connect(parts: Sequence[Part], edges: Iterable[Edge], roles: Mapping[str, Role]) -> None:
    """A test that sits among source files makes no dependency of its part."""
    home = {path: part for part in parts for path in part.files}
    for edge in edges:
        user, used = home[edge.source], home[edge.target]
        if user is not used and roles[edge.source] == user.role:
            user.uses.setdefault(used, []).append(edge)
    for part in parts:
        part.uses = dict(sorted(part.uses.items(), key=lambda use: (-len(use[1]), use[0].path)))


def cycles(parts: Sequence[Part]) -> list[tuple[list[Part], list[Edge]]]:
    """Each set of source parts that all reach one another, with the imports of one short loop."""
    sources = [part for part in parts if part.role == "source"]
    routes = {part: _routes(part) for part in sources}
    found, placed = [], set[Part]()
    for part in sources:
        if part not in placed and part in routes[part]:
            members = [
                other for other in sources if other in routes[part] and part in routes[other]
            ]
            placed.update(members)
            loops = (_loop(member, routes[member]) for member in members)
            found.append((members, min(loops, key=len)))
    return found


def _routes(start: Part) -> dict[Part, Part]:
    """Every part that `start` reaches, with the part before it on a shortest way there."""
    before: dict[Part, Part] = {}
    pending = deque([start])
    while pending:
        for used in (part := pending.popleft()).uses:
            if used not in before and used.role == "source":
                before[used] = part
                pending.append(used)
    return before


def _loop(start: Part, before: Mapping[Part, Part]) -> list[Edge]:
    edges: list[Edge] = []
    part = start
    while not edges or part is not start:
        edges.append(before[part].uses[part][0])
        part = before[part]
    return edges[::-1]


def short_names(paths: Sequence[str]) -> dict[str, str]:
    """For each path, the shortest ending that no other has."""
    steps = {path: path.rstrip("/").split("/") for path in paths}
    endings = Counter("/".join(s[-n:]) for s in steps.values() for n in range(1, len(s) + 1))
    return {
        path: next(
            (name for n in range(1, len(s)) if endings[name := "/".join(s[-n:])] == 1), "/".join(s)
        )
        or "./"
        for path, s in steps.items()
    }
