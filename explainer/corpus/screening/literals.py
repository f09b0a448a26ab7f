"""Reads the value that starts at a place in a text, quoted or not."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from explainer.corpus.screening.names import Name
from explainer.corpus.screening.values import is_noise

Span = tuple[int, int]

_QUOTED = re.compile(
    r"""(?:[bruBRUNL@]|u8)?(?:(?:"\\"|\\"|\"\"\"|'''|\[\[(?=\S))((?:(?!\]\])[^"'\\\n]){1,4000}+)"""
    r"""(?:\\"|\"\"\"|'''|\]\])"""
    r"""|(["'`])((?:\\.|(?!\2)[^\\\n]){0,4000}+)\2|[“‘„«「] ?([^”’“»」\n]{1,200}?) ?[”’“»」])"""
)
_BARE = re.compile(
    r"""(?:[^\s"`;&<\\，。、（]{1,50}+|[;&](?![\w ]{1,30}=)|<(?![/a-z])|\\(?![n"\n])){1,80}+"""
)
# A word up to a space, unless it is a run of options such as `a1&user=bo&page=2`.
_WHOLE_WORD = re.compile(r"""(?=[^\s"'`]{12,200}+(?!\S))(?![\w%.-]*+[&;]\w+=[\w%.-]*+[&;\s])\S+""")
_CALL = re.compile(
    r"[@&*!(\[\]]*(?:[A-Za-z_$.:>-]|\d{1,2}(?![A-Za-z\d]))+[(\[<](?:$|.*[)\]>,]|[A-Za-z_.']*$)"
)
# `settings.db`, and not `Thistle.Down7`, whose capitals and digit no variable has.
_MEMBER = re.compile(
    r"(?!(?:[A-Z][a-z]+\.)+[A-Za-z]+\d\Z)(?:[A-Za-z_]+|\d)(?:(?:\.|::|->)[A-Za-z_]+\d?)+"
)
_MARKUP = re.compile(r"""<[^<>\n]{1,80}>|[\w:-]{1,60}=["']\w|\S{0,60}?\]\(""")
_REST = re.compile(r"[^\n]{0,200}")
_REMARK = re.compile(
    r"\s+(?:[#(|]|[-–—/] |//)|[,;] |[ ;]\w[\w ]*=|\s*<[/a-z]|[\"`]|\s+\\$|\s*[}\]]"
)
_SCHEME = re.compile(r"(?:Bearer|Basic|Token|Bot|ApiKey|pass)[ :](?=\S)")
_BLOCK = re.compile(r"[|>][-+\d]{0,2}[ \t]*\n(?=([ \t]+))")


class Literal(NamedTuple):
    start: int
    end: int
    after: int
    """The text goes on here, past any closing quote."""


def quoted_at(text: str, at: int) -> Literal | None:
    if match := _QUOTED.match(text, at):
        return Literal(*match.span(match.lastindex or 0), match.end())
    return None


def bare_at(text: str, at: int) -> Literal | None:
    """Reads one word, without the punctuation around it. An expression is no literal."""
    if (word := _WHOLE_WORD.match(text, at)) and is_noise(word[0]):
        return Literal(at, at + len(word[0].removesuffix(".")), word.end())
    if not (match := _BARE.match(text, at)):
        return None
    value = match[0].rstrip(".,;:|'")
    if _CALL.match(match[0], 0, 200) or _MEMBER.fullmatch(value) or _MARKUP.match(text, at):
        return None
    for opening, closing in ("()", "{}", "[]", "()"):
        value = value if opening in value else value.rstrip(closing + "'")
    if value.startswith("**") and value.strip("*"):
        at, value = at + len(value) - len(value.lstrip("*")), value.strip("*")
    return Literal(at, at + len(value), match.end())


def block_at(text: str, at: int) -> Span | None:
    """Reads the lines of a YAML block that `|` or `>` opens."""
    if not (opening := _BLOCK.match(text, at)):
        return None
    line = text[text.rfind("\n", 0, at) + 1 : at]
    indent = len(line) - len(line.lstrip(" \t-"))
    lines = re.compile(rf"(?:[ \t]{{{indent + 1}}}.*\n?|[ \t]*\n)*+").match(text, opening.end())
    return lines.span() if lines else None


def rest_of_value(text: str, at: int) -> str:
    """Returns the words from `at` to the end of the line, or to a remark before that."""
    line = _REST.match(text, at)
    return _REMARK.split(line[0] if line else "", maxsplit=1)[0].rstrip()


def secret_at(text: str, at: int, name: Name, given: bool, *, word: bool = False) -> Iterator[Span]:
    """Yields the value at `at` if it is a secret. With `word`, a space ends it, as in a command."""
    if quoted := quoted_at(text, at):
        yield from secret_in(text, quoted.start, quoted.end, name, given)
    elif block := block_at(text, at):
        lines = text[slice(*block)].split("\n", 1)
        yield from [block] if name.accepts(lines[0].strip(), given) else []
    elif bare := bare_at(text, scheme.end() if (scheme := _SCHEME.match(text, at)) else at):
        rest = rest_of_value(text, bare.start)
        is_alone = word or " " not in rest
        if name.accepts(text[bare.start : bare.end], given and is_alone):
            yield bare.start, bare.end
        elif not is_alone and name.accepts(rest, given):
            yield bare.start, bare.start + len(rest)


def secret_in(text: str, start: int, end: int, name: Name, given: bool) -> Iterator[Span]:
    """Yields a value whose bounds are known, if it is a secret."""
    if scheme := _SCHEME.match(text, start, end):
        start = scheme.end()
    if name.accepts(text[start:end], given):
        yield start, end
