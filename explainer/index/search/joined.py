"""Search terms for Chinese, Japanese, Korean and Thai, where spaces do not delimit words.

Overlapping character pairs need no dictionary, and find a word however the text continues.
"""

import re
from functools import cache

from explainer.runtime.resources import table

_HANGUL = "[\uac00-\ud7a3]+"
_HIRAGANA = "[\u3041-\u309f]+"
_ALPHABETS = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]+"
_KATAKANA = "[\u30a1-\u30fa\u30fc]+"
_HAN = "[\u3005\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f]+"
_ONE_SCRIPT = re.compile("|".join((_HANGUL, _HIRAGANA, _ALPHABETS, _KATAKANA, _HAN)))


def pieces(run: str) -> list[str]:
    """What is left of `run` without its grammar, in parts of one script each."""
    parts = _ONE_SCRIPT.findall(_stop_words().sub(" ", run))
    # Beside other scripts, hiragana spells particles and endings.
    parts = [part for part in parts if not re.match(_HIRAGANA, part) or part == run]
    parts = [_without_ending(part) if re.match(_HANGUL, part) else part for part in parts]
    return [part for part in parts if part]


def grams(piece: str) -> list[str]:
    # A letter of Thai or kana says less than a syllable block or an ideograph.
    size = 2 if re.match(f"{_HAN}|{_HANGUL}", piece) else 3
    return [piece[start : start + size] for start in range(max(1, len(piece) - size + 1))]


def _without_ending(word: str) -> str:
    korean = table("search/joined")["korean"]
    endings = [ending for ending in korean["endings"].split() if word.endswith(ending)]
    stem = word.removesuffix(max(endings, key=len, default=""))
    if {word, stem} & set(korean["stop_words"].split()):
        return ""
    # 회의 is a noun, not 회 with a particle.
    return word if len(word) == 2 and word[1] in korean["also_end_nouns"] else stem


@cache
def _stop_words() -> re.Pattern[str]:
    words = " ".join(table("search/joined")["stop_words"].values()).split()
    return re.compile("|".join(sorted(words, key=len, reverse=True)))
