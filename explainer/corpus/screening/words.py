"""Reads the word lists in `data/secrets.toml`, and splits a name into its words."""

import re
from functools import cache

from explainer.runtime.resources import table

_WORD = re.compile(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+(?![a-z])|\d+")


@cache
def listed(*lists: str) -> frozenset[str]:
    """Returns the entries of the lists, without their spaces."""
    return frozenset(entry.replace(" ", "") for name in lists for entry in table("secrets")[name])


def words_of(name: str) -> list[str]:
    """Splits `dbPassword`, `DB_PASSWORD` and "DB password" alike, into lower case."""
    return [word.lower() for word in _WORD.findall(name)]
