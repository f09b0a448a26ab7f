"""Ignore rules, with git's precedence."""

import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

_POSIX_CLASSES = {
    "[:alpha:]": "a-zA-Z",
    "[:alnum:]": "a-zA-Z0-9",
    "[:digit:]": "0-9",
    "[:lower:]": "a-z",
    "[:upper:]": "A-Z",
    "[:xdigit:]": "0-9a-fA-F",
    "[:space:]": " \t",
    "[:blank:]": " \t",
}
# pathspec's mark for "matched a parent folder of this path".
_PARENT = "ps_d"
# What pathspec writes for `*`, for a leading `**/` and for a `/**` in the middle.
_STAR, _ANY_DEPTH, _ANY_FOLDERS = "[^/]*", "^(?:.+/)?", "(?:/.+)?"


@dataclass(frozen=True)
class Rule:
    regex: str
    flags: int
    ignores: bool
    folders_only: bool
    by_name: bool
    """It has no `/`, so an entry's own name decides, at any depth."""

    def matches(self, path: str, is_folder: bool) -> bool:
        # Git tries a rule on each entry itself. Were a match on a parent to count,
        # `!docs` would bring back every ignored file below docs/.
        if self.folders_only and not is_folder:
            return False
        match = _compile(self.regex, self.flags).search(_name(path) if self.by_name else path)
        return match is not None and match.groupdict().get(_PARENT) is None


class Rules:
    """The rules of one ignore file, which sits in the folder `base` ("" or "a/b/")."""

    def __init__(
        self, lines: Iterable[str], source: str, base: str = "", ignore_case: bool = False
    ) -> None:
        self.source, self.base = source, base
        flags = re.DOTALL | (re.IGNORECASE if ignore_case else 0)
        self.rules = [rule for line in lines if (rule := _parse(line, flags))]
        # Most paths match no rule, and two searches say so.
        self._any_name = _either((rule for rule in self.rules if rule.by_name), flags)
        self._any_path = _either((rule for rule in self.rules if not rule.by_name), flags)

    def verdict(self, path: str, is_folder: bool) -> bool | None:
        """True if the last matching rule ignores `path`, False if it keeps it, else None."""
        path = path[len(self.base) :]
        if self._any_name.search(_name(path)) or self._any_path.search(path):
            for rule in reversed(self.rules):
                if rule.matches(path, is_folder):
                    return rule.ignores
        return None

    def covers(self, path: str) -> bool:
        """Whether the rules pick the file at `path`, by its name or by a parent's."""
        parts = path.split("/")
        for length in range(len(parts), 0, -1):
            verdict = self.verdict("/".join(parts[:length]), length < len(parts))
            if verdict is not None:
                return verdict
        return False

    def spare(self, folder: str) -> None:
        """Drop the rules that would match everything in `folder`. Those like `*.log` stay."""
        anything = folder[len(self.base) :] + "\0"
        self.rules = [rule for rule in self.rules if not rule.matches(anything, True)]


def deciding(stack: Iterable[Rules], path: str, is_folder: bool) -> tuple[bool | None, str]:
    """The verdict of the first rules that have one, and the name of their file."""
    for rules in stack:
        if (verdict := rules.verdict(path, is_folder)) is not None:
            return verdict, rules.source
    return None, ""


def _parse(line: str, flags: int) -> Rule | None:
    if not line.endswith("\\ "):
        line = line.rstrip(" ")
    for name, members in _POSIX_CLASSES.items():
        line = line.replace(name, members)
    line = re.sub(r"\*{3,}", "**", line)
    try:
        regex, ignores = GitIgnoreSpecPattern.pattern_to_regex(line.removesuffix("/"))
        if not isinstance(regex, str) or ignores is None:
            return None
        regex = _without_backtracking(regex)
        if "[" in line:
            _compile(regex, flags)  # only a range can be malformed
        by_name = "/" not in line.removesuffix("/")
        return Rule(regex, flags, ignores, line.endswith("/"), by_name)
    except (ValueError, re.error):
        return None  # in git too, a malformed pattern matches nothing


def _without_backtracking(regex: str) -> str:
    """Each wildcard but the last takes as little as it can, and is never tried again.

    That loses no match, as the next wildcard takes up the rest. Otherwise `*a*a*a*a*b` takes
    time exponential in the number of its stars.
    """
    first, *others = map(_settle_stars, regex.split(_ANY_FOLDERS))
    if not others:
        return first
    if first.startswith(_ANY_DEPTH):
        first = f"^(?>(?:.+?/)??{first.removeprefix(_ANY_DEPTH)}(?=/))"
    middle = "".join(f"(?>(?:/.+?)??{part}(?=/))" for part in others[:-1])
    return first + middle + _ANY_FOLDERS + others[-1]


def _settle_stars(regex: str) -> str:
    first, *others = regex.split(_STAR)
    if not others:
        return first
    return first + "".join(f"(?>{_STAR}?{part})" for part in others[:-1]) + _STAR + others[-1]


def _name(path: str) -> str:
    return path.rpartition("/")[2]


def _either(rules: Iterable[Rule], flags: int) -> re.Pattern[str]:
    """Matches at least what any of `rules` does. A leading "at any depth" only slows a search."""
    patterns = (
        rule.regex.replace(f"?P<{_PARENT}>", "?:").replace(_ANY_DEPTH, "^" * rule.by_name, 1)
        for rule in rules
    )
    anchored: list[str] = []
    free: list[str] = []
    for pattern in patterns:
        (anchored if pattern.startswith("^") else free).append(pattern.removeprefix("^"))
    if not free:
        return _compile(f"^(?:{'|'.join(anchored) or '(?!)'})", flags)
    return _compile("|".join([*free, *(f"^{pattern}" for pattern in anchored)]), flags)


@lru_cache(maxsize=4096)
def _compile(pattern: str, flags: int) -> re.Pattern[str]:
    with warnings.catch_warnings(action="ignore", category=FutureWarning):  # for `[[]`
        return re.compile(pattern, flags)
