"""Secrets known only by the name before them: `api_key = "…"`, "Wi-Fi password: …"."""

import re
from collections.abc import Iterator
from functools import cache

from ahocorasick_rs import AhoCorasick, MatchKind

from explainer.runtime.resources import table

Span = tuple[int, int]

_QUOTED = re.compile(r"""[bru@]?(["'`“‘„«])((?:\\.|(?!\1)[^\\”’“»]){1,4000}+)(?:\1|[”’“»])""")
_BARE = re.compile(r"""[^\s"`]{1,4000}""")
_REFERENCE = re.compile(
    r"[~^]?\d+\.\d+\.\d+|\$[\w-]+\$|<.*>|\[.*\][+*]?|\{.*\}|\(.*\)|%.*%|__\w+__|%(?:\(\w+\))?[sdr]|\$[A-Za-z_]+\d?|[:@!&*][a-z_]+"
    r"|.*(?:\$\{|\$\(|\{\{|\{%|#\{|<%|%\(|%s|\{\w*\}).*|(?:[a-z]+://|\.{0,2}/|~/)[\w./:-]*"
)
_EXPRESSION = re.compile(r"[A-Za-z_$][\w.:>$-]*[(\[].*|[A-Za-z_]+(?:(?:\.|::|->)[A-Za-z_]+\d?)+")
_NAME = re.compile(r"(?:[A-Z]?[a-z]++|[A-Z]++|[-_. ])++\d?")
_NAMES_A_SECRET = re.compile("pass|pwd|secret|token|key|auth|cred", re.IGNORECASE)
_COMMENT = re.compile(r"\s*(?:#|//|/?\*|--)")
_PASSPHRASE_WORDS = 6


class Labels:
    def __init__(self) -> None:
        words = table("secrets")
        names = words["passwords"] + words["keys"]
        self._passwords = {_squeezed(name) for name in words["passwords"]}
        self._everyday = set(words["everyday"])
        parts = {name.replace(" ", gap) for name in names for gap in ("", *"-_. ")}
        parts |= {part + "nya" for part in parts}  # Indonesian for "its"
        # Only ASCII is folded when anchors are looked for.
        cased = {form for part in parts for form in (part, part.title(), part.upper())}
        self.anchors = sorted({form.encode().lower().decode() for form in cased})
        verbs = "|".join(
            verb if not verb.isascii() else rf"(?<=\s){verb}\b" for verb in words["verbs"]
        )
        self._names = AhoCorasick(sorted(parts), matchkind=MatchKind.LeftmostLongest)
        self._link = re.compile(
            r"""(?:[-_.](?:\d|prod\w{0,6}|dev|live|test|staging|new|old))?\d?["'`*\]]{0,3}"""
            r"(?P<about>(?: \(?[^\W\d][\w'-]{0,19}\)?){1,5}?)??[ \t]{0,40}"
            r"(?:(?P<sign>:[ ]?[\w&\[\]]{1,20} =|=>|:=|=(?![=~])|[:：](?!:)|>(?=[^<>\s]{1,200}</)"
            r"""|(?<=["']), ?value[:=]|(?<=") value=)"""
            rf"|(?P<verb>(?:{verbs}):?|(?<=\s)[-–—→](?=\s)))"
            r"(?:\*\*(?=\s))?[ \t]*+",
            re.IGNORECASE,
        )

    def values(self, lines: list[str], number: int, in_code: bool) -> Iterator[tuple[int, Span]]:
        """(line index, span) of each secret that a label on this line introduces."""
        line = lines[number]
        in_code = in_code and not _COMMENT.match(line)
        if in_code and ":" not in line and "=" not in line:
            return
        lowered = line.replace("İ", "i").lower()  # the one letter that lower() lengthens
        for _, first, last in self._names.find_matches_as_indexes(lowered):
            word = _squeezed(lowered[first:last])
            everyday = word in self._everyday
            before = line[first - 1 : first]
            if (everyday or word == "auth") and before.isalpha() and not line[first:last].istitle():
                continue  # bypass, spin
            strict = word not in self._passwords or (everyday and before not in ("_", "-"))
            link = self._link.match(line, last)
            if link is None:
                if not in_code and "|" in line and not strict:
                    yield from _table_cells(lines, number, (first, last))
                continue
            in_sentence = bool(link["verb"] or link["about"])
            at, start = number, link.end()
            if start == len(line) and not in_code and not in_sentence and number + 1 < len(lines):
                at = number + 1
                start = len(lines[at]) - len(lines[at].lstrip(" \t>*-"))
                if len(lines[at][start:].split()) != 1 or lines[at].endswith(":"):
                    continue
                in_sentence = True
            span = _value(lines[at], start, word, strict, in_sentence, in_code)
            if span:
                yield at, span


def _value(
    line: str, start: int, label: str, strict: bool, in_sentence: bool, in_code: bool
) -> Span | None:
    if quoted := _QUOTED.match(line, start):
        value = quoted[2]
        if " " in value:
            secret = not (strict or in_sentence) and _is_passphrase(value)
        else:
            secret = _is_secret(value, label, strict, in_sentence and in_code)
        return quoted.span(2) if secret else None
    if not (bare := _BARE.match(line, start)):
        return None
    value = bare[0]
    if re.search(r"[?&;][\w-]{1,40}=$", line[max(0, start - 42) : start]):
        value = re.split("[&;')]", value)[0]  # in a URL or a connection string
    elif in_code:
        return None
    value = value.partition("</")[0].rstrip(".,;|'。")
    for opening, closing in ("()", "{}", "[]"):
        value = value if opening in value else value.removesuffix(closing)
    if _EXPRESSION.fullmatch(value) or "://" in value or line.startswith("[", start):
        return None
    rest = re.split(r" [#(|]| - ", line[start : start + 200])[0].rstrip(" .")
    more_words = " " in rest
    if _is_secret(value.strip("*") or value, label, strict, in_sentence or more_words):
        return start, start + len(value)
    if more_words and not (strict or in_sentence) and _is_passphrase(rest):
        return start, start + len(rest)
    return None


def _is_secret(value: str, label: str, strict: bool, among_words: bool) -> bool:
    if len(value) < 4 or is_placeholder(value):
        return False
    if not strict and not among_words:
        return not _is_word_in_another_script(value)
    digits = sum(map(str.isdigit, value))
    if value.isdigit():
        return label in ("pin", "pincode", "passcode") or len(value) >= (16 if strict else 5)
    scrambled = len(re.findall("[a-z][A-Z]", value)) >= max(1, len(value) // 6)
    made_up = value.isascii() and any(map(str.isalpha, value))
    made_up &= bool(digits or re.search(r"[!@#$%^&*+?]\w", value) or scrambled)
    if not strict:
        return made_up or value.count("-") >= 2
    shortest = 6 if label in table("secrets")["everyday"] else 8 if "secret" in label else 12
    return made_up and len(value) >= shortest and not (digits < 2 and _is_wordy(value))


def is_placeholder(value: str) -> bool:
    lowered = value.lower()
    if lowered in _words("placeholder_words") or _REFERENCE.fullmatch(value):
        return True
    if _NAME.fullmatch(value) and _NAMES_A_SECRET.search(value) and not value[-1].isdigit():
        return True  # the name of a field or a variable, such as "new_password"
    labels = _words("passwords")
    return lowered in labels or any(part in lowered for part in _words("placeholder_parts"))


def _is_wordy(value: str) -> bool:
    """An identifier, such as `selectedRowIndex`."""
    pieces = re.findall("[A-Z]?[a-z]+|[A-Z]+", value)
    return bool(_NAME.fullmatch(value)) and len(value) / max(1, len(pieces)) > 3.5


def _is_word_in_another_script(value: str) -> bool:
    """Such as a translation of "password"."""
    return not any(character.isascii() and character.isalnum() for character in value)


def _is_passphrase(value: str) -> bool:
    words = value.lower().split()
    plain = all(re.fullmatch(r"[a-z][a-z0-9!-]*", word) for word in words)
    said = _words("sentence_words") | _words("placeholder_words") | _words("passwords")
    return plain and 3 <= len(words) <= _PASSPHRASE_WORDS and said.isdisjoint(words)


def _table_cells(lines: list[str], number: int, name: Span) -> Iterator[tuple[int, Span]]:
    """The cell beside a label, or the cells below it when it heads a column."""
    line = lines[number]
    if len(line) > 2000 or not re.match(r"[*` ]*\|", line[name[1] :]):
        return
    column = line.count("|", 0, name[0])
    cells = [(number, column + 1)]
    if number == 0 or "|" not in lines[number - 1]:
        for below in range(number + 1, len(lines)):
            if "|" not in lines[below]:
                break
            cells.append((below, column))
    for at, index in cells:
        parts = lines[at].split("|")
        value = parts[index].strip("*` ") if index < len(parts) else ""
        if " " not in value and value.strip("-:") and _is_secret(value, "", False, True):
            start = len("|".join(parts[:index])) + 1 + parts[index].find(value) - (index == 0)
            yield at, (start, start + len(value))


def _squeezed(name: str) -> str:
    return re.sub("[-_. ]|nya$", "", name.lower())


@cache
def _words(name: str) -> frozenset[str]:
    return frozenset(table("secrets")[name])
