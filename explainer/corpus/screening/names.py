"""Decides whether a name is a secret's, and how much its value must look like one."""

from dataclasses import dataclass
from functools import cache, lru_cache

from explainer.corpus.screening.values import Look, look_of
from explainer.corpus.screening.words import listed, words_of
from explainer.runtime.resources import table

_MOST_WORDS = 4  # in a listed name
_DISTINCTIVE = 5  # letters, from which a name counts at the end of a longer word: PGPASSWORD


@dataclass(frozen=True)
class Name:
    least: Look
    """A value that is given to the name is a secret if it has at least this look."""
    digits: int = 16
    """A number is a secret if it has at least this many digits."""
    plural: bool = False

    def accepts(self, value: str, given: bool) -> bool:
        """Tells whether `value` is a secret. One that is only near the name must look it more."""
        if value.isdigit():
            return len(value) >= self.digits + (not given and self.least is Look.WORD)
        return look_of(value) >= self.least + (not given)


PASSWORD = Name(Look.WORD, digits=4)
_KINDS = {
    "passwords": PASSWORD,
    "pins": Name(Look.MADE_UP, digits=4),
    "everyday": Name(Look.MADE_UP),
    "keys": Name(Look.MADE_UP),
    "tokens": Name(Look.GENERATED),
    "last_words": Name(Look.RANDOM, digits=100),
}


def anchors() -> set[str]:
    """Returns the spellings to search for. Every secret's name holds one of them."""
    names = [name for kind in _KINDS for name in table("secrets")[kind]]
    single = {name for name in names if " " not in name}
    found = set(single)
    for name in set(names) - single:
        # Its last word alone finds an identifier, but not the words before a space or a dot.
        gaps = [" ", "."] if name.split()[-1] in single else [" ", ".", "_", "-", ""]
        found |= {name.replace(" ", gap) for gap in gaps}
    # The search ignores case in ASCII only.
    return {form.encode().lower().decode() for n in found for form in (n, n.title(), n.upper())}


@lru_cache(maxsize=4096)
def secret_name(identifier: str) -> Name | None:
    """Reads a name as a phrase: `db_password` is a password, and `password_file` is a file."""
    words = [word for word in words_of(identifier) if not word.isdigit()]
    for end in range(len(words), 0, -1):
        if head := _head(words[:end]):
            kind, before, plural = head
            name = _qualified(kind, before, words[end:], identifier.isupper())
            if name and plural:  # `passwords: users` is a setting about passwords
                return Name(max(name.least, Look.MADE_UP), plural=True)
            return name
    return None


def is_attribute(word: str) -> bool:
    """Tells whether a word names something about a secret, such as its file or its length."""
    return word in listed("attributes") or word.removesuffix("s") in listed("attributes")


def _head(words: list[str]) -> tuple[str, list[str], bool] | None:
    """Returns the kind of the name that ends `words`, the words before it, and if it is plural."""
    kinds = _kinds()
    for start in range(max(0, len(words) - _MOST_WORDS), len(words)):
        if inflected := _inflected().get("".join(words[start:])):
            return inflected[0], words[:start], inflected[1]
    last = words[-1]
    for cut in range(1, len(last) - 1):
        if (kind := kinds.get(last[cut:])) and (
            len(last) - cut >= _DISTINCTIVE or last[:cut] in listed("owners")
        ):
            return kind, [*words[:-1], last[:cut]], False
    return None


def _qualified(kind: str, before: list[str], after: list[str], is_upper: bool) -> Name | None:
    previous = before[-1] if before else ""
    if any(map(is_attribute, after)) or not listed("public").isdisjoint(before[-2:]):
        return None
    if kind == "last_words" and (after or not before):
        return None
    name = _KINDS[kind]
    if kind == "everyday" and (previous in listed("owners") or (previous and is_upper)):
        name = PASSWORD
    elif kind in ("tokens", "last_words") and previous in listed("owners"):
        name = _KINDS["keys" if kind == "tokens" else "tokens"]
    if set(after) - listed("stages") or previous in listed("actions"):
        return Name(Look(min(name.least + 1, Look.RANDOM)))
    return name


@cache
def _inflected() -> dict[str, tuple[str, bool]]:
    """Returns each name with each ending, with its kind and if it is plural. Earlier ones win."""
    endings = reversed(["", *table("secrets")["endings"]])
    return {name + end: (kind, end == "s") for end in endings for name, kind in _kinds().items()}


@cache
def _kinds() -> dict[str, str]:
    return {name: kind for kind in _KINDS for name in listed(kind)}
