"""The word lists in `data/decisions/`, and which of them a text needs."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cache, lru_cache

import Stemmer

from explainer.runtime.resources import DATA, table

_WORD = re.compile(r"[^\W_]+")
_URL = re.compile(r"https?://\S+")
_TERM = re.compile(r"<([a-z_]+)>")
_SAMPLE = 200_000
_ENOUGH_WORDS = 40
# Shares of a text's words that are a language's stop words. Prose has 0.3 or more.
_PRESENT, _KNOWN = 0.03, 0.1
_FULL_SENTENCE = 8
# Bot commands and labels such as AGREED are English in minutes of any language.
_ALWAYS = "en"


class Phrases:
    """Alternative patterns, matched without regard to case."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self.source = "|".join(patterns) or "(?!)"
        self._regex = re.compile(rf"(?<!\w)(?:{self.source})(?!\w)")

    def search(self, text: str) -> re.Match[str] | None:
        return self._regex.search(lower(text))

    def finditer(self, text: str) -> Iterable[re.Match[str]]:
        return self._regex.finditer(lower(text))

    def match(self, text: str) -> re.Match[str] | None:
        return self._regex.match(lower(text))

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self._regex.fullmatch(lower(text))


@dataclass(frozen=True, eq=False)
class Wording:
    """The `[phrases]` of one or more languages. `en.toml` says what each list is for."""

    decision_label: Phrases
    conclusion_label: Phrases
    action_label: Phrases
    question_label: Phrases
    motion_label: Phrases
    proposal_label: Phrases
    vote_label: Phrases
    status_label: Phrases
    past_heading: Phrases
    nothing: Phrases
    courtesy: Phrases
    request: Phrases
    decided: Phrases
    rejected: Phrases
    deferred: Phrases
    unresolved: Phrases
    undecided: Phrases
    verdict: Phrases
    assent: Phrases
    refers_back: Phrases
    declining: Phrases
    postponing: Phrases
    motion: Phrases
    proposal: Phrases
    unreal_before: Phrases
    unreal: Phrases
    retold: Phrases
    procedure: Phrases
    collective: Phrases
    votes_for: Phrases
    votes_against: Phrases
    abstentions: Phrases
    unanimous: Phrases
    two_thirds: Phrases
    three_quarters: Phrases
    changes: Phrases
    condition: Phrases
    owner_label: Phrases
    undertakes: Phrases


def lower(text: str) -> str:
    """In lower case and of the same length, so that offsets carry over."""
    return text.replace("İ", "I").lower()


def wording_for(text: str) -> Wording:
    words = Counter(_words(text[:_SAMPLE]))
    if words.total() < _ENOUGH_WORDS:
        return _wording(_codes())
    shares = {code: _share(words, code) for code in _codes()}
    best = max(shares.values())
    if best < _PRESENT:
        return _wording(_codes())
    likely = [code for code in shares if code == _ALWAYS or shares[code] >= best / 4]
    return _wording(tuple(likely))


def is_foreign(text: str) -> bool:
    # Lists of names and terse notes have few stop words in any language, so judge sentences.
    lines = [_words(line) for line in text[:_SAMPLE].split("\n")]
    sentences = (x for x in lines if len(x) >= _FULL_SENTENCE or not "".join(x).isascii())
    words = Counter(word for line in sentences for word in line if not word.isdigit())
    if sum(len(word) * count for word, count in words.items()) < _ENOUGH_WORDS * 5:
        return False
    # Terse English has few stop words too, and other languages seldom do without accents.
    accented = sum(count for word, count in words.items() if not word.isascii())
    known = _KNOWN if accented > words.total() * _PRESENT else _KNOWN / 2
    return all(_share(words, code) < known for code in _codes())


def content_words(text: str) -> set[str]:
    """The stems of the words that say what `text` is about."""
    words = [word for word in _words(text) if word not in _empty_words()]
    stems = {_stem(word) for word in words if len(word) > 1 or word.isdigit() or word > "\u2e7f"}
    return stems - _empty_words()


def _words(text: str) -> list[str]:
    return _WORD.findall(_URL.sub(" ", lower(text)))


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    # One sentence is too short to tell its language, and a word must stem alike in every
    # sentence. So a language with its own script has its endings cut, and the rest share a stemmer.
    for code in _codes():
        if (script := _script(code)) and script.search(word):
            for ending in table(f"decisions/{code}")["endings"].split():
                stem = word.removesuffix(ending)
                if stem != word and len(stem) > 1:
                    return stem
            return word
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


def _share(words: Counter[str], code: str) -> float:
    if script := _script(code):
        count = sum(n for word, n in words.items() if script.search(word))
    else:
        count = sum(words[word] for word in _stop_words(code))
    return count / max(1, words.total())


@cache
def _codes() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in (DATA / "decisions").glob("*.toml")))


@cache
def _script(code: str) -> re.Pattern[str] | None:
    script = table(f"decisions/{code}").get("script")
    return re.compile(script) if script else None


@cache
def _stop_words(code: str) -> frozenset[str]:
    return frozenset(table(f"decisions/{code}")["stop_words"].split())


@cache
def _empty_words() -> frozenset[str]:
    tables = [table(f"decisions/{code}") for code in _codes()]
    keys = ("stop_words", "ambiguous_words", "deciding_words")
    return frozenset(word for data in tables for key in keys for word in data.get(key, "").split())


@cache
def _wording(codes: tuple[str, ...]) -> Wording:
    return Wording(
        **{
            field.name: Phrases(p for code in codes for p in _patterns(code, field.name))
            for field in fields(Wording)
        }
    )


def _patterns(code: str, name: str) -> list[str]:
    data = table(f"decisions/{code}")
    return [
        _TERM.sub(lambda term: f"(?:{data['terms'][term[1]]})", pattern)
        for pattern in data["phrases"].get(name, [])
    ]
