"""Does arithmetic on a corpus's relative paths. The top folder is the empty string."""

import posixpath
from bisect import bisect_left
from collections.abc import Iterator, Sequence


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def join(*parts: str) -> str:
    """Joins and normalises. A result outside the corpus begins with `..` or `/`."""
    path = posixpath.normpath(posixpath.join(*parts))
    return "" if path == "." else path


def ancestors(path: str) -> Iterator[str]:
    """Yields the folders that hold `path`, nearest first."""
    while path:
        path = parent(path)
        yield path


def nearest(candidates: Sequence[str], path: str) -> str:
    """Returns the one of sorted `candidates` that shares most of its beginning with `path`."""
    at = bisect_left(candidates, path)
    neighbours = candidates[max(at - 1, 0) : at + 1]
    return max(neighbours, key=lambda other: len(posixpath.commonprefix([other, path])))


def closest(candidates: Sequence[str], path: str) -> list[str]:
    """Returns all the candidates that share the most folders with `path`, sorted."""
    for folder in ancestors(path):
        if inside := [
            other for other in candidates if not folder or other.startswith(f"{folder}/")
        ]:
            return sorted(inside)
    return []
