"""Knows the ways in which a term can be spelled, and whether a text spells it at some place."""

import re
import unicodedata
from dataclasses import dataclass

from explainer.corpus.characters import UNSPACED
from explainer.corpus.markup import strip_markup
from explainer.tasks.terms.wording import stop_words, word_list

# Particles attach in Korean, and the others have no spaces, so none has word boundaries.
_UNBOUNDED = re.compile(f"[{UNSPACED}\uac00-\ud7a3]")
_HYPHENS = "-‐‑\u00ad"
_MARKUP = (
    r"(?:[*`\[_]|\](?:\([^()\s]{0,500}\)|\[[^\]\n]{0,80}\])?"
    r"|</?(?:a|b|i|em|strong|span|code)(?: [^<>]{0,300})?>){0,6}+"
)
_SPACE = r"(?:[ \t\xa0\u202f]|&nbsp;)"


def _gap(line_start: str) -> re.Pattern[str]:
    wrap = rf"[{_HYPHENS}]?[ \t]{{0,8}}+\n[ \t>]{{0,80}}+{line_start}"
    return re.compile(rf"{_MARKUP}(?P<sign>{wrap}|[{_HYPHENS}]|{_SPACE}{{1,3}}+)?{_MARKUP}")


PROSE_GAP = _gap(r"(?![*] )")
CODE_GAP = _gap(r"(?:(?:#+|//[/!]?|\*|--) ?)?")
_GAP_STARTS = f"{_HYPHENS} \t\xa0\u202f&\n*`[]_<"
_JOINT = re.compile(rf"\s+|(?<=[^\W_])[{_HYPHENS}_](?=[^\W_])|(?<=[a-z])(?=[A-Z])")
_LONGEST_PIECE = 40
_PIECE = "[A-Za-z0-9À-ɏ]"
# Beside names, these find .js, --js, $js, js() and js/.
_JOINED_BEFORE = re.compile(rf"(?:(?P<word>{_PIECE}++)-|(?:{_PIECE}|[ (*])\.|[\s'\"(]--|\$)\Z")
_JOINED_AFTER = re.compile(rf"-(?P<word>{_PIECE}++)|\.{_PIECE}|\(\)|/(?![^\s,.)])")
_PARTICIPLE = re.compile("[a-z]{2,}[^e]ed")
_SENTENCE_START = re.compile(
    r"""(?:[.!?:|][*_)"”]*\s|\n\s*\n|[>=~-]\n|\w>|\n[ \t>]*(?:[-*+]|\d+\.) )[\s*_\["“(]*\Z"""
)
_SHORTEST_SPACED = 3  # letters before a space that the term as given does not have


def lowered(text: str) -> str:
    """Returns `text` in lower case, at the same length."""
    return (
        text.lower()
        if text.isascii()
        else text.replace("İ", "i").replace("’", "'").lower().replace("ς", "σ")
    )


@dataclass(frozen=True)
class Spelling:
    key: str
    """The term in lower case, without spaces or hyphens."""
    joints: frozenset[int]
    """Where the term as given has a space, a hyphen or a capital."""
    stemmed: bool = False

    @classmethod
    def of(cls, term: str, stemmed: bool = False) -> "Spelling":
        key, joints = "", set()
        for word in _JOINT.split(unicodedata.normalize("NFC", term).strip()):
            joints.add(len(key))
            key += lowered(word)
        return cls(key, frozenset(joints - {0}), stemmed)

    def anchors(self) -> set[str]:
        """Returns strings of which every occurrence begins with one."""
        key, found = self.key, {self.key}
        for at in range(1, len(key)):
            if at in self.joints or at >= _SHORTEST_SPACED or _UNBOUNDED.match(key[at]):
                found.update(key[:at] + start for start in _GAP_STARTS if start not in "- _")
                found.update(
                    key[:at] + sign + after for sign in "- _" for after in key[at] + _GAP_STARTS
                )
            else:
                found.update(key[:at] + hyphen + key[at : at + 2] for hyphen in _HYPHENS)
        return found

    def end(self, text: str, start: int, gaps: re.Pattern[str]) -> int | None:
        """Returns where the term ends in the lowered `text`, if it begins at `start`."""
        if text.startswith(self.key, start):
            return start + len(self.key)
        at, splits = start, 0
        for index, character in enumerate(self.key):
            if not text.startswith(character, at):
                gap = gaps.match(text, at) if index else None
                if not gap or not text.startswith(character, gap.end()):
                    return None
                if index not in self.joints and (gap["sign"] or gap[0] == "_"):
                    splits += not _UNBOUNDED.match(character)
                    if splits > 1 or not self._may_split(index, gap["sign"] or "_"):
                        return None
                at = gap.end()
            at += 1
        return at

    def _may_split(self, index: int, sign: str) -> bool:
        """Allows e-mail and sub project, but not "not able" for notable."""
        word_start = max((joint for joint in self.joints if joint < index), default=0)
        left, right = self.key[word_start:index], self.key[index:]
        if _UNBOUNDED.match(right):
            return "\n" in sign or (len(left) > 1 and len(right) > 1 and right[0] >= "\uac00")
        if not (left[-1].isalnum() and right[0].isalnum()) or (len(right) < 2 and right.isalpha()):
            return False
        if sign[0] in _HYPHENS:
            return len(self.key) > 3
        return len(left) >= _SHORTEST_SPACED and left not in stop_words()


def spellings(term: str) -> list[Spelling]:
    """Returns the term, and its English plural or singular where that is more than an ending."""
    words = [term]
    if re.search("[^aeiou]y$", term, re.IGNORECASE) and len(term) > 3:
        words.append(term[:-1] + "ies")
    elif term.islower() and len(term) > 5 and re.search("[^sui]s$", term):
        singular = re.sub("ies$", "y", term)
        words.append(
            singular if singular != term else re.sub("(?:(?<=ss|ch|sh)e|(?<=x)e)?s$", "", term)
        )
    return [Spelling.of(word) for word in words]


def whole_word(text: str, lower: str, start: int, end: int) -> tuple[int, bool] | None:
    """Returns a match's end with any plural or possessive, and whether it is in an identifier.

    Returns None where the match is only a piece of a longer word.
    """
    left = _edge(text, start - 1, start, -1)
    if left is None:
        return None
    stem = text[start:end]
    endings = [""]
    if (
        lower.startswith(("s", "es"), end)
        and stem[-1].isascii()
        and (len(stem) > 2 or stem.isupper())
    ):
        endings.insert(
            0,
            "es"
            if lower.endswith(("s", "x", "z", "ch", "sh", "o"), start, end) and lower[end] == "e"
            else "s",
        )
    for ending in endings:
        last = end + len(ending)
        if lower.startswith(ending, end) and (right := _edge(text, last, last - 1, 1)) is not None:
            if lower.startswith("'s", last) and not lower[last + 2 : last + 3].isalnum():
                last += 2
            return last, left or right
    return None


def _edge(text: str, outside: int, inside: int, step: int) -> bool | None:
    """Returns False at a word's edge, True at a joint in an identifier, None inside a word."""
    if not 0 <= outside < len(text):
        return False
    beyond, own = text[outside], text[inside]
    if beyond == "_":
        further = outside + step
        further += step * (text[further : further + 1] == "_")
        return further >= 0 and text[further : further + 1].isalnum()
    if beyond.isascii():
        if not beyond.isalnum():
            return False
    elif _UNBOUNDED.match(beyond) or unicodedata.category(beyond)[0] not in "LMN":
        return False
    if _UNBOUNDED.match(own) or unicodedata.category(own)[0] not in "LMN":
        return False
    first = min(outside, inside)
    before, after, following = text[first], text[first + 1], text[first + 2 : first + 4]
    # subProject, or APIServer; but not the last letter of an acronym's plural.
    hump = before.islower() or (
        before.isupper() and len(following) == 2 and following.isalpha() and following.islower()
    )
    return True if after.isupper() and hump else None


def in_name(text: str, start: int, end: int) -> bool:
    """Says whether text[start:end] is a piece of a dotted or hyphenated name, such as Node.js."""
    if text[start - 1 : start] not in ".-$" and text[end : end + 1] not in ".-(/":
        return False
    before = _JOINED_BEFORE.search(text, max(0, start - _LONGEST_PIECE), start)
    after = _JOINED_AFTER.match(text, end)
    if before and (before["word"] or "").lower() not in word_list("compound_prefixes"):
        return True
    if not after:
        return False
    suffix = (after["word"] or "").lower()
    return not (suffix in word_list("compound_suffixes") or _PARTICIPLE.fullmatch(suffix))


def opens_sentence(text: str, start: int) -> bool:
    before = text[max(0, start - 24) : start]
    return bool(_SENTENCE_START.search(before if start > 24 else "\n\n" + before))


def form_of(written: str) -> str:
    """Returns a match as it reads: without markup, and on one line."""
    if written.isalnum():
        return written
    text = re.sub(
        r"[ \t]*\n[ \t>]*(?:(?:#+|//[/!]?|\*|--) ?)?", "\n", written.replace("&nbsp;", " ")
    )
    text = re.sub(f"(?<=[{_HYPHENS}{UNSPACED}])\n", "", text)
    unmarked = (
        strip_markup(re.sub(r"\]\[[^\]]*\]", "", text))
        if re.search(r"\w[*`\]<_]|[*`\[>_]\w", text[1:-1] or "")
        else text
    )
    return " ".join(unmarked.split())
