"""Divides a folder into parts by the weight of its code, and rolls the imports up to them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from explainer.index.graph import Edge
from explainer.index.roles import Role, role_of_folder
from explainer.runtime.resources import table
from explainer.tasks.structure.cited import folder_of, pattern
from explainer.tasks.structure.project import Project, is_side, stack_of, weight

_MOST_PARTS = 22  # not counting slight ones; the top level appears however many it has
_FEW_PARTS = 8  # with fewer than this, smaller folders are opened too
_MOST_FROM_ONE = 16  # new parts, so that one folder leaves room for the next
_MOST_FILE_PARTS = 8
_MOST_LEVELS = 3  # opened in search of a dependency
_MAIN_SHARE = 6  # one source file outweighs this many READMEs, licences or tests beside it
_COPY_SHARE = 0.25  # what a vendored file counts for, so that a test library does not hide tests
_OF_ONE_ROLE = 0.75  # the share of a part's files that its label must be true of
_WIRED = 3  # a folder that imports this many of the project's files belongs to it

# Numbers of main files.
_MANY_FILES = 150  # a folder with this many is opened
_SMALL = 20  # one with fewer is opened only if it is most of the project

# Shares of the project's weight.
_HEAVY = 0.35  # a folder with this much is opened, if it has a third of _MANY_FILES
_HEAVY_AT_TOP = 0.15  # this is enough at the top level
_NOTABLE_CONTAINER = 0.05  # and this for a folder that only holds other parts
_FLAT = 0.4  # a folder whose own files weigh this much is shown file by file
_NOTABLE_CODE = 0.02  # a part with this much source is source, whatever else it holds
_SLIGHT = 0.01  # a lighter folder stays with its parent

# Shares of one folder's weight.
_TELLING = 0.5  # its heaviest files become parts only if they hold this much together
_TELLING_ALONE = 0.15  # or this much, if the folder is most of the project
_PASSAGE = 0.9  # a subfolder with this much is only a way down


@dataclass(frozen=True)
class Use:
    """What one part imports from another."""

    statements: int
    type_only: bool


def divide(project: Project, depth: int | None) -> dict[str, list[str]]:
    """Returns each part's files by its path: a folder, "" for the top's own files, or a file.

    A folder that has been opened keeps the files that none of its sub-parts took.
    """
    divider = _Divider(project)
    if depth is None:
        divider.open_heaviest()
        divider.open_until_connected()
    else:
        divider.open_levels(depth - 1)
    return {path: files for path, files in sorted(divider.parts.items()) if files}


class _Divider:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._weights = {
            path: weight(project.corpus.documents[path]) if role == "source" else 1
            for path, role in project.roles.items()
            if role == project.main_role
        }
        self._total = sum(self._weights.values())
        self.parts = _by_child(project.roles, "")

    def open_levels(self, levels: int) -> None:
        level = list(self.parts)
        while level and (levels := levels - 1) >= 0:
            room = len(self._weights)
            level = [new for path in level if is_folder(path) for new in self._open(path, room, 0)]

    def open_heaviest(self) -> None:
        """Opens a level at a time, so that no folder takes the room that its neighbour needs."""
        level = list(self.parts)
        while wanted := sorted(filter(self._is_too_large, level), key=self._weigh_part):
            level = []
            while wanted:
                share = self._weigh_part(wanted[-1]) / max(sum(map(self._weigh_part, wanted)), 1)
                room = _MOST_PARTS - self._notable_parts()
                room = min(room, max(round(room * share), _FEW_PARTS // 2), _MOST_FROM_ONE)
                path = wanted.pop()
                level += self._open(path, room, _SLIGHT * self._total) if room > 1 else []

    def open_until_connected(self) -> None:
        """Opens the heaviest of parts that do not import one another, to show some dependency."""
        edges = [e for e in self._project.edges if {e.source, e.target} <= self._weights.keys()]
        for _ in range(_MOST_LEVELS):
            home = {file: path for path, files in self.parts.items() for file in files}
            if not edges or any(home[edge.source] != home[edge.target] for edge in edges):
                return
            path = max(sorted({home[edge.source] for edge in edges}), key=self._weigh_part)
            if is_folder(path):
                self._open(path, _FEW_PARTS, 0)

    def _is_too_large(self, path: str) -> bool:
        files = [file for file in self.parts[path] if file in self._weights]
        if not is_folder(path) or not files or is_side(path):
            return False
        share = self._weigh(files) / max(self._total, 1)
        if path[:-1] in table("structure/layout")["containers"] or self._holds_packages(path):
            return share > _NOTABLE_CONTAINER
        if path.count("/") == 1 and share > _HEAVY_AT_TOP and len(files) >= _SMALL:
            return True
        if share > 0.5 and len(files) > 1 and self._notable_parts() < _FEW_PARTS:
            return True
        return len(files) >= _MANY_FILES or (share > _HEAVY and len(files) >= _MANY_FILES // 3)

    def _holds_packages(self, path: str) -> bool:
        packages = self._project.packages
        inside = (folder for folder in packages if folder.startswith(path))
        return path not in packages and len(list(islice(inside, 2))) > 1

    def _notable_parts(self) -> int:
        return sum(self._weigh_part(path) > _SLIGHT * self._total for path in self.parts)

    def _weigh_part(self, path: str) -> int:
        return self._weigh(self.parts[path])

    def _open(self, path: str, room: int, least: float) -> list[str]:
        """Moves a part's heaviest folders, or failing those its files, into parts of their own."""
        files, folder = self.parts[path], path
        groups = _by_child((file for file in files if file in self._weights), folder)
        while groups and (inner := max(groups, key=lambda g: self._weigh(groups[g]))) != folder:
            is_module = inner in self._project.packages and len(groups) > 1
            if is_module or self._weigh(groups[inner]) < _PASSAGE * self._weigh(files):
                break
            folder, groups = inner, _by_child(groups[inner], inner)
        loose = groups.pop(folder, [])
        heaviest = sorted(groups, key=lambda child: (-self._weigh(groups[child]), child))
        if not self._holds_packages(folder) and (loose or len(heaviest) > min(room, _FEW_PARTS)):
            heaviest = [child for child in heaviest if self._weigh(groups[child]) >= least]
        inside = _by_child((file for file in files if file.startswith(folder)), folder)
        new = {child: inside[child] for child in heaviest[:room]}
        is_flat = (
            self._weigh(loose) > _FLAT * self._total
            and self._notable_parts() + len(new) < _FEW_PARTS
        ) or len(self._weights) < _SMALL
        if is_flat and (least or not new):
            new |= self._file_parts(loose, room - len(new), least)
        taken = {file for own in new.values() for file in own}
        rest = [file for file in files if file not in taken and file.startswith(folder)]
        if not new and (folder == path or len(self._weights) == 1):
            return []
        is_its_source = path in self._project.packages and folder == f"{path}src/"
        if folder != path and self._weigh(rest) and not is_its_source:
            self.parts[folder] = rest
            taken.update(rest)
        self.parts[path] = [file for file in files if file not in taken]
        self.parts |= new
        return list(new)

    def _file_parts(self, files: list[str], room: int, least: float) -> dict[str, list[str]]:
        """A header goes with its implementation. Files that are only imported together stay."""
        by_stem = defaultdict(list)
        for file in sorted(files):
            name = file.rpartition("/")[2]
            is_index = name in table("structure/layout")["package_files"]
            if not (is_index or self._project.is_linked_by_folder(file)):
                is_c = name.rpartition(".")[2] in ("c", "cc", "cpp", "h", "hpp")
                by_stem[file.rpartition(".")[0] if is_c else file].append(file)
        units = sorted(by_stem.values(), key=lambda unit: -self._weigh(unit))
        if len(units) < 2 or (len(units) > room and self._project.main_role != "source"):
            return {}
        most = room if len(units) <= room else min(max(room, 0), _MOST_FILE_PARTS)
        chosen = {unit[0]: unit for unit in units[:most]}
        is_alone = self._weigh(files) > (1 - _HEAVY) * self._total
        enough = (_TELLING_ALONE if is_alone else _TELLING) * self._weigh(files)
        is_telling = sum(map(self._weigh, chosen.values())) >= enough
        return chosen if is_telling or not least else {}

    def _weigh(self, files: Iterable[str]) -> int:
        return sum(self._weights.get(file, 0) for file in files)


def is_folder(path: str) -> bool:
    return not path or path.endswith("/")


def _by_child(paths: Iterable[str], folder: str) -> dict[str, list[str]]:
    """Groups paths by the sub-folder of `folder` that each is in, or by `folder` itself."""
    groups = defaultdict(list)
    for path in paths:
        groups[path[: path.find("/", len(folder)) + 1] or folder].append(path)
    return dict(groups)


def role_of_part(project: Project, path: str, files: Sequence[str]) -> Role:
    main, counts = project.main_role, Counter(project.roles[file] for file in files)
    rivals = sum(counts[role] for role in counts if role not in ("data", "config", main))
    on_top = (project.roles[file] for file in files if folder_of(file) == path)
    code = sum(weight(project.corpus.documents[f]) for f in files if project.roles[f] == "source")
    total = project.code_in[""].total()
    is_slight = code < _SLIGHT * total and path not in project.packages
    if is_slight and 2 * counts["migrations"] > len(files):
        return "migrations"
    is_code = main == "source" and (main in on_top or code > _NOTABLE_CODE * total)
    if counts[main] * _MAIN_SHARE > rivals or is_code:
        return main
    return max(counts, key=lambda role: counts[role] * (_COPY_SHARE if role == "vendored" else 1))


def is_mixed(project: Project, path: str, files: Sequence[str], role: Role) -> bool:
    """Says whether neither a part's name nor most of its files bear its role out."""
    if (by_name := role_of_folder(path)) in (role, "config"):
        return by_name != role
    is_weak = pattern(table("structure/layout")["weak_files"]).search
    sure = sum(project.roles[file] == role and not is_weak(file) for file in files)
    return sure < _OF_ONE_ROLE * len(files)


def is_tooling(project: Project, path: str, files: Sequence[str], is_described: bool) -> bool:
    """Says whether a source part is no more than scripts beside the project. No part uses those."""
    members, own = set(files), [file for file in files if project.roles[file] == "source"]
    users = {user for file in own for user in project.importers.get(file, ())} - members
    if any(project.roles[user] == "source" and not is_side(user) for user in users):
        return False
    documents = [project.corpus.documents[file] for file in own]
    share = sum(map(weight, documents)) / max(project.code_in[""].total(), 1)
    if is_side(path):
        return share < _HEAVY
    if path.count("/") > 1 or not is_folder(path):
        return False
    stacks = Counter(map(stack_of, documents))
    if "JavaScript" not in stacks and all(project.is_minor(s) for s, _ in stacks.most_common(1)):
        return path not in project.packages or not path
    used = {target for file in own for target in project.imports.get(file, ())} - members
    return not is_described and share < _NOTABLE_CODE and len(used) < _WIRED


def uses(
    project: Project, parts: Mapping[str, Sequence[str]], roles: Mapping[str, Role]
) -> dict[str, dict[str, Use]]:
    """Returns what each part imports, the most imported first.

    A test among source files adds nothing to its part. A dependency that a manifest declares
    counts as one statement, where no import shows it and it is not only for development.
    """
    home = {file: path for path, files in parts.items() for file in files}
    between = defaultdict(list)
    for edge in project.edges:
        user, used = home[edge.source], home[edge.target]
        if edge.declared:
            counts = roles[user] == roles[used] == "source" and "/" in edge.target and bool(user)
            counts &= not _is_for_development(project, edge)
        else:
            counts = project.roles[edge.source] == roles[user]
            counts &= roles[user] != "source" or project.roles[edge.target] != "tests"
        if counts and user != used:
            between[user, used].append(edge)
    found: dict[str, dict[str, Use]] = {path: {} for path in parts}
    for (user, used), edges in between.items():
        statements = round(sum(edge.weight for edge in edges if not edge.declared))
        found[user][used] = Use(max(statements, 1), all(edge.type_only for edge in edges))
    return {
        path: dict(sorted(own.items(), key=lambda use: (-use[1].statements, use[0])))
        for path, own in found.items()
    }


def _is_for_development(project: Project, declared: Edge) -> bool:
    """Says whether a manifest's dependency is among those for its tests and tools."""
    layout, manifest = table("structure/layout"), project.corpus.documents[declared.source]
    above = reversed(manifest.lines[: declared.line])
    group = next(filter(None, map(pattern(layout["dependency_group"]).search, above)), None)
    return project.roles[manifest.path] == "tests" or bool(group and group["development"])


def short_names(paths: Sequence[str]) -> dict[str, str]:
    """Gives each path the shortest ending that no other has, and that says more than `src`."""
    steps = {path: path.rstrip("/").split("/") for path in paths}
    endings = {path: ["/".join(s[-n:]) for n in range(1, len(s) + 1)] for path, s in steps.items()}
    counts = Counter(ending for own in endings.values() for ending in own)
    counts.update(table("structure/layout")["containers"])
    return {
        path: next((ending for ending in own if counts[ending] == 1), own[-1]) or "./"
        for path, own in endings.items()
    }
