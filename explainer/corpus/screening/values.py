"""Rates how much a value looks like a secret, whatever its name."""

import re
from enum import IntEnum
from functools import cache

from explainer.corpus.screening.words import listed, words_of
from explainer.runtime.resources import table

_RATED = 200  # characters at the start of a value
_IN_PASSPHRASE = re.compile(r"[A-Za-z0-9][A-Za-z0-9!@#$*-]*")
_LATIN = re.compile(r"[!-\u024f€]+")
_SYMBOL = re.compile(r".[!@#$%^&*+?~]\w")
_CASE_CHANGE = re.compile(r"[a-z][A-Z]")
_IDENTIFIER = re.compile(r"[-_.:/]*+(?:[^\W\d_]++[-_.:/]*+)++\d?")
_SLUG = re.compile(r"(?:[a-z]+\d?|\d+)(?:[-_./](?:[a-z]+\d?|\d+[a-z]?))+")
_PHRASE = re.compile(r"(?:[a-z]+_){2,}[a-z]*\d[a-z_]*")  # `test_login_with_2fa`
_TEMPLATE = re.compile(r"[$#%{][{(][\w .:-]*[})]")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_WORD = re.compile(r"(?=[a-z]{4})(?!.*(?:[^aeiouy]{4}|q[^u]|[jvwxz][^aeiouy]{2})).*[aeiouy].*")
_RUN = re.compile(r"[A-Za-z0-9+/]{16,}|[0-9a-fA-F-]{32,}|(?=[\w-]{24})(?=\S*[A-Z])[\w-]+")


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
    if len(value) < 4 or _shape("other_types").fullmatch(value):
        return Look.HARMLESS
    if is_noise(value):
        return Look.RANDOM
    if is_placeholder(value):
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
    if _PHRASE.fullmatch(value):
        return Look.WORD
    return Look.MADE_UP if len(value) < 10 or _SLUG.fullmatch(value) else Look.GENERATED


def is_placeholder(value: str) -> bool:
    """Tells whether a value stands for a secret, or says something about one."""
    lowered = value.lower()
    if _is_remark(lowered) or is_reference(value) or _shape("stand_ins").search(lowered):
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
    if words and words[-1].isdigit():  # "tea and toast 42"
        words[1:] = (word for word in words[1:] if word not in listed("joining_words"))
    if any(_is_remark(word.lower()) or not _IN_PASSPHRASE.fullmatch(word) for word in words):
        return False
    if any(look_of(word) >= Look.MADE_UP for word in words):
        return True
    return len(words) >= 3 and (value.islower() or any(map(str.isdigit, value)))


def _is_remark(word: str) -> bool:
    """Tells whether a word in lower case is one that people say about a secret: "approved"."""
    return word in _not_secrets() or re.fullmatch("[a-z]{4,}ed", word) is not None


def is_noise(value: str) -> bool:
    """Tells whether a value is random and full of symbols, so that a `(` is there by chance."""
    if len(value) < 12 or len(set(_PUNCTUATION.findall(value))) < 4 or _TEMPLATE.match(value):
        return False
    pieces = words_of(value)
    kinds = [str.isalpha] if len(value) >= 32 else [str.isalpha, str.isdigit]
    is_mixed = all(any(map(kind, pieces)) for kind in kinds) and len(pieces) > len(value) / 5 + 2
    is_dense = value.count(" ") < len(value) / 10
    return is_mixed and is_dense and _letters_in_words(pieces) < len(value) / 3


def _is_scrambled(value: str) -> bool:
    """Tells `xKqTmRwZ` from `selectedRowIndex`, by its many capitals or its lack of words."""
    if not (changes := len(_CASE_CHANGE.findall(value))):
        return False
    pieces, capitals = words_of(value), sum(map(str.isupper, value)) / len(value)
    if len(value) >= 16 and value.isalnum() and _letters_in_words(pieces) < len(value) / 2:
        return True
    return changes >= 2 and (capitals >= 0.4 or len(value) / len(pieces) <= 3.3)


def _spells_nothing(run: str) -> bool:
    pieces = words_of(run)
    is_hexadecimal = re.fullmatch("[0-9a-fA-F-]+", run) is not None
    return len(pieces) > 4 and (is_hexadecimal or _letters_in_words(pieces) < len(run) / 2)


def _letters_in_words(pieces: list[str]) -> int:
    """Counts the letters in the pieces that can be spoken."""
    return sum(len(piece) for piece in pieces if _WORD.fullmatch(piece))


@cache
def _shape(name: str) -> re.Pattern[str]:
    return re.compile("|".join(table("secrets")[name]))


def _names() -> frozenset[str]:
    return listed("passwords", "everyday", "keys", "tokens", "last_words")


@cache
def _not_secrets() -> frozenset[str]:
    return _names() | listed("placeholder_words", "technical_words", "sentence_words")
