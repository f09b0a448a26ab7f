"""Rates how much a value looks like a secret, whatever its name."""

import re
from enum import IntEnum
from functools import cache

from explainer.corpus.screening.words import listed, words_of
from explainer.runtime.resources import table

_RATED = 200  # characters at the start of a value
_PASSPHRASE_WORDS = 24
_LATIN = re.compile(r"[!-\u024f€]+")
_SYMBOL = re.compile(r"[!@#$%^&*+?~]\w")
_CASE_CHANGE = re.compile(r"[a-z][A-Z]")
_IDENTIFIER = re.compile(r"[-_.:/]*+(?:[^\W\d_]++[-_.:/]*+)++\d?")
_SLUG = re.compile(r"[a-z]+\d?(?:[-_./](?:[a-z]+\d?|\d+[a-z]?))+")
_RUN = re.compile(r"[A-Za-z0-9+/]{16,}|[0-9a-fA-F-]{32,}|[\w-]{24,}")


class Look(IntEnum):
    HARMLESS = 0
    """A placeholder, a reference, a sentence, or a value of another type, such as a date."""
    WORD = 1
    """`swordfish`, or a passphrase."""
    MADE_UP = 2
    """`tulip42`."""
    GENERATED = 3
    """`Tulip-harbour-4271`."""
    RANDOM = 4
    """A long run of characters that spells nothing."""


def look_of(value: str) -> Look:
    value = value[:_RATED]
    if len(value) < 4 or is_placeholder(value) or _shape("other_types").fullmatch(value):
        return Look.HARMLESS
    if " " in value:
        return Look.WORD if _is_passphrase(value) else Look.HARMLESS
    if not _LATIN.fullmatch(value):  # a translation of "password", or a sentence with no spaces
        return Look.MADE_UP if re.fullmatch(r"[^\W\d]+\d{3,}\W?", value) else Look.HARMLESS
    if not any(map(str.isalpha, value)) or _shape("codes").fullmatch(value):
        return Look.WORD
    if _IDENTIFIER.fullmatch(value) and not _is_scrambled(value):
        is_numbered_word = value[-1].isdigit() and value.isalnum() and len(words_of(value)) == 2
        is_field = value[:-1].lower() in _names()  # a form's `password2`
        return Look.MADE_UP if is_numbered_word and len(value) >= 6 and not is_field else Look.WORD
    if any(_spells_nothing(run) for run in _RUN.findall(value)):
        return Look.RANDOM
    if len(value) < 6 or not (
        any(map(str.isdigit, value)) or _SYMBOL.search(value) or _is_scrambled(value)
    ):
        return Look.WORD
    return Look.MADE_UP if len(value) < 10 or _SLUG.fullmatch(value) else Look.GENERATED


def is_placeholder(value: str) -> bool:
    """Tells whether a value stands for a secret, or says something about one."""
    lowered = value.lower()
    if lowered in _not_secrets() or is_reference(value) or _shape("stand_ins").search(lowered):
        return True
    if _IDENTIFIER.fullmatch(value):  # the name of a field or a variable, such as `new_password`
        words = words_of(value.rstrip("0123456789"))
        is_name = len(words) > 1 and not _names().isdisjoint(words)
        return is_name and listed("boasts").isdisjoint(words) and not _is_scrambled(value)
    return False


def is_reference(value: str) -> bool:
    """Tells whether a value is filled in from elsewhere, as `${NAME}` is."""
    return _shape("references").fullmatch(value[:_RATED]) is not None


def _is_passphrase(value: str) -> bool:
    words = value.split()
    if not all(re.fullmatch(r"[A-Za-z0-9!-]+", word) for word in words):
        return False
    said = listed("sentence_words") | _not_secrets()
    if any(word in said or re.fullmatch(r"[a-z]{4,}(?:ed|ly)", word) for word in words_of(value)):
        return False
    is_plain = value.islower() or any(map(str.isdigit, value))
    return is_plain and 3 <= len(words) <= _PASSPHRASE_WORDS


def _is_scrambled(value: str) -> bool:
    """Tells `xKqTmRwZ` from `selectedRowIndex`, by its many capitals or its short words."""
    if len(_CASE_CHANGE.findall(value)) < 2:
        return False
    capitals = sum(map(str.isupper, value)) / len(value)
    return capitals >= 0.4 or len(value) / len(words_of(value)) <= 3.3


def _spells_nothing(run: str) -> bool:
    pieces = words_of(run)
    in_words = sum(len(p) for p in pieces if len(p) > 3 and re.search("[aeiouy]", p))
    is_hexadecimal = re.fullmatch("[0-9a-fA-F-]+", run) is not None
    return len(pieces) > 4 and (is_hexadecimal or in_words < len(run) / 2)


@cache
def _shape(name: str) -> re.Pattern[str]:
    return re.compile("|".join(table("secrets")[name]))


def _names() -> frozenset[str]:
    return listed("passwords", "everyday", "keys", "tokens", "last_words")


@cache
def _not_secrets() -> frozenset[str]:
    return _names() | listed("placeholder_words", "technical_words")
