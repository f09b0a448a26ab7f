"""Reads the projects of a Gradle build, and their dependencies, from its scripts as written."""

import re
from collections.abc import Iterator

_STRING = r"""["'][^"'\n]*+["']"""
_COMMENT = re.compile(rf"{_STRING}|(//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z))")
_INCLUDE = re.compile(rf"\binclude[\s(]++((?:{_STRING}[\s,]*+)++)")
_MOVED = re.compile(
    rf"""\bproject\(\s*+({_STRING})\s*+\)\.projectDir\s*+=[^"'\n]{{0,60}}({_STRING})"""
)
_TOKEN = re.compile(
    rf"""\bproject\(\s*+(?:path\s*+[:=]\s*+)?(?P<path>{_STRING})(?!\s*+\)\s*+[.{{])
    | (?<![\w.])projects\.(?P<accessor>[\w.]++)
    | {_STRING}
    | (?P<others>\b(?:subprojects|allprojects|(?:project|configure)\([^{{}}\n]{{0,200}}\))\s*+\{{)
    | (?P<dependencies>\bdependencies\s*+\{{)
    | (?P<block>\{{) | (?P<end>\}})""",
    re.VERBOSE,
)


def included(settings: str) -> dict[str, str]:
    """Returns the folder of each project that a settings file lists, by a path such as `:a:b`."""
    code = _code(settings)
    listed = (name for names in _INCLUDE.findall(code) for name in re.findall(_STRING, names))
    folders = {path: path[1:].replace(":", "/") for path in map(_path, listed)}
    for name, folder in _MOVED.findall(code):
        folders[_path(name)] = re.sub(r"^\$\{?(?:rootDir|settingsDir)\}?/", "", folder[1:-1])
    return folders


def dependencies(script: str) -> Iterator[tuple[str, int]]:
    """Yields the `key` and the line of each project that a build script's own project needs."""
    code = _code(script)
    blocks = [""]  # for each open block, whether it configures other projects or lists needs
    for token in _TOKEN.finditer(code):
        if token.lastgroup in ("path", "accessor"):
            if blocks[-1] == "dependencies":
                name = token["accessor"] or token["path"][1:-1]
                yield key(name), code.count("\n", 0, token.start()) + 1
        elif token.lastgroup == "end":
            if len(blocks) > 1:
                blocks.pop()
        elif token.lastgroup:
            inherits = token.lastgroup == "block" or blocks[-1] == "others"
            blocks.append(blocks[-1] if inherits else token.lastgroup)


def key(name: str) -> str:
    """Spells the path `:core:data-test` and its accessor `core.dataTest` alike."""
    return re.sub("[-_]", "", name).replace(".", ":").strip(":").lower()


def _path(quoted: str) -> str:
    return ":" + quoted[1:-1].lstrip(":")


def _code(script: str) -> str:
    return _COMMENT.sub(lambda found: "\n" * found[1].count("\n") if found[1] else found[0], script)
