"""Matches ignore rules as git does. dulwich translates them, and RE2 runs them in linear time."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass

import re2
from dulwich.wildmatch import MalformedPattern, translate

from explainer.errors import ExplainerError

_MAX_MATCHER_BYTES = 256 << 20


@dataclass(frozen=True)
class Rule:
    regex: bytes
    ignores: bool
    folders_only: bool


class Rules:
    """Holds the rules of one ignore file, which sits in the folder `base` ("" or "a/b/")."""

    def __init__(
        self, lines: Iterable[str], source: str, base: str = "", ignore_case: bool = False
    ) -> None:
        self.source, self.base = source, base
        options = re2.Options()
        options.encoding = re2.Options.Encoding.LATIN1  # git matches bytes, not characters
        options.case_sensitive = not ignore_case
        options.dot_nl = True
        options.log_errors = False
        options.max_mem = _MAX_MATCHER_BYTES
        self._matcher = re2.Set.FullMatchSet(options)
        try:
            rules = filter(None, map(_parse, lines))
            self._rules: dict[int, Rule] = {self._matcher.Add(rule.regex): rule for rule in rules}
            self._matcher.Compile()
        except re2.error:
            raise ExplainerError(
                f"The rules of {source} are too large to apply in {base or 'PATH'}. Shorten them."
            ) from None

    def verdict(self, path: str, is_folder: bool) -> bool | None:
        """Returns True if the last matching rule ignores `path`, False if it keeps it, or None."""
        for number in self._matching(path) if self._rules else ():
            if (rule := self._rules.get(number)) and (is_folder or not rule.folders_only):
                return rule.ignores
        return None

    def covers(self, path: str) -> bool:
        """Tells whether the rules pick the file at `path`, by its name or by a parent's."""
        parts = path.split("/")
        for length in range(len(parts), 0, -1):
            verdict = self.verdict("/".join(parts[:length]), length < len(parts))
            if verdict is not None:
                return verdict
        return False

    def drop_catch_alls(self, folder: str) -> None:
        """Drops the rules that would match everything in `folder`. Those like `*.log` stay."""
        for number in self._matching(folder + "\0"):
            self._rules.pop(number, None)

    def _matching(self, path: str) -> list[int]:
        numbers = self._matcher.Match(os.fsencode(path[len(self.base) :]))
        return sorted(numbers, reverse=True) if numbers else []


def first_verdict(stack: Iterable[Rules], path: str, is_folder: bool) -> tuple[bool | None, str]:
    """Returns the verdict of the first rules that have one, and the name of their file."""
    for rules in stack:
        if (verdict := rules.verdict(path, is_folder)) is not None:
            return verdict, rules.source
    return None, ""


def _parse(line: str) -> Rule | None:
    """Returns None for a line that matches nothing in git: a comment, or a malformed pattern."""
    line = line.partition("\0")[0]
    pattern = line.rstrip(" ")
    if _ends_in_escape(pattern):
        pattern = line[: len(pattern) + 1]
    folders_only = pattern.endswith("/")
    pattern = pattern.removeprefix("!").removesuffix("/")
    if not pattern or line.startswith("#") or _ends_in_escape(pattern):
        return None
    ignores = not line.startswith("!")
    start = b"" if "/" in pattern else b"(?:.*/)?"
    pattern = pattern.removeprefix("/")
    # git may let the `**` of `logs**/a` span folders. Only a rule that withholds is read so.
    if ignores and not start and (literal := re.match(r"[^*?[\\]*(?=\*\*)", pattern)):
        start, pattern = re.escape(os.fsencode(literal[0])), pattern[literal.end() :]
    # dulwich knows only the plain spellings of git's `**\/`, `\/` and `***`.
    pattern = re.sub(r"(?<![^/])\*{2,}\\/", "**/*/", pattern)
    pattern = re.sub(r"(\\\\)|\\(/)", r"\1\2", pattern)
    pattern = re.sub(r"(?<![^/])\*{3,}(?![^/])", "**", pattern)
    try:
        regex = translate(os.fsencode(pattern))
    except MalformedPattern:
        return None
    if b"(?!)" in regex:  # an empty class such as `[/]`, in a form that RE2 refuses
        return None
    return Rule(start + regex, ignores, folders_only)


def _ends_in_escape(pattern: str) -> bool:
    return (len(pattern) - len(pattern.rstrip("\\"))) % 2 == 1
