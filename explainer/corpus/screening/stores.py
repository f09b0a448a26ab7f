"""Tells a store of secrets from a harmless file with the same name, such as `secrets.toml`."""

import re
from functools import cache, lru_cache
from pathlib import Path

from explainer.corpus.disk import read_regular
from explainer.corpus.document import Unreadable
from explainer.corpus.ignore import Rules
from explainer.corpus.screening.names import is_attribute
from explainer.corpus.screening.values import Look, look_of
from explainer.corpus.screening.words import words_of
from explainer.corpus.secrets import mask
from explainer.runtime.resources import table

_LARGEST = 1 << 18  # bytes
_WORD = re.compile(r"""[^\s"'`,;:=|<>]+""")
_SETTING = re.compile(
    r"""(?m)(?:^|[{,<])[ \t-]*+["']?((?:\w[\w.-]*+ ?){1,4}+)["']?"""
    r"""[ \t]*+[:=>][ \t]*+["']?([^\n"',<#]*)"""
)
_COMMENT_OR_LIST = re.compile(r"""^\s*(?:#|["'])|= \[""")
_NOT_AN_ENTRY = re.compile(r"[:=<\[]")
_LABEL = re.compile(r"[A-Z][a-z]+|(?:19|20)\d\d")


def is_store(path: str) -> bool:
    """Tells whether a file has a store's name, and its text does not show it to be harmless."""
    if not _is_suspect(path.rpartition("/")[2]):
        return False
    try:
        data, status = read_regular(path, _LARGEST)
        text = data.decode("utf-8-sig").replace("\r\n", "\n")
    except (Unreadable, UnicodeDecodeError):
        return True
    is_unclear = status.st_size > _LARGEST or "\0" in text
    return is_unclear or _may_hold_secrets(text, Path(path).suffix.lower())


@lru_cache(maxsize=1024)
def _is_suspect(name: str) -> bool:
    return bool(_suspects().verdict(name, False))


@cache
def _suspects() -> Rules:
    return Rules(table("secrets")["suspect_files"], "suspect_files", ignore_case=True)


def _may_hold_secrets(text: str, suffix: str) -> bool:
    """Judges each value by its look alone, since a store's entries need no secret's name."""
    words = [word.rstrip(".") for word in _WORD.findall(text)]
    if len(words) < 3 or mask(text, suffix)[1] or max(map(look_of, words)) >= Look.GENERATED:
        return True
    entries = [
        value.strip()
        for key, value in _SETTING.findall(text)
        if not any(map(is_attribute, words_of(key)[-1:]))
    ]
    for number, line in enumerate(text.split("\n")):
        in_line = [word.rstrip(".") for word in _WORD.findall(line)]
        if suffix == ".csv":
            entries += [cell.strip(' "') for cell in re.split("[,;]", line) if number]
        elif _COMMENT_OR_LIST.search(line):
            continue
        elif len(in_line) <= 2 and not _NOT_AN_ENTRY.search(line):
            entries += in_line[-1:]
        elif any(look_of(word) >= Look.MADE_UP for word in in_line):
            return True
    return any(look_of(entry) >= Look.WORD and not _LABEL.fullmatch(entry) for entry in entries)
