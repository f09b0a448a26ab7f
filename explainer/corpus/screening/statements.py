"""Finds the value that a statement gives to a name: in code, a setting, a command or a sentence."""

import re
from collections.abc import Iterator
from functools import cache

from explainer.corpus.screening.literals import (
    Literal,
    Span,
    bare_at,
    quoted_at,
    secret_at,
    secret_in,
)
from explainer.corpus.screening.names import Name, is_attribute
from explainer.corpus.screening.values import Look
from explainer.corpus.screening.words import listed, words_of
from explainer.runtime.resources import table

_NEAR = 200  # characters on each side of a name that can belong to its statement
_CLOSE = r"""(?:\\?["'`]|\*\*?|__|\[\w{0,9}\]|[\])]){0,4}"""
_TYPE = (
    r"(?::[ ]?[A-Za-z&][\w&'\[\]<>.?]{0,30}(?: \| \w+| str)? | [Aa]s \w+ | string "
    r"| \{[ a-z;]{1,30}\} )"  # C#'s `{ get; set; }`
)
_SIGN = re.compile(
    rf"{_CLOSE}(?:{_TYPE}=|[ \t]{{0,40}}(?:[=!]==?|=>|(?:[:?+]|\|\|)?=(?!~)|<-|[:：](?!:)))"
    r"(?:\*\*(?=\s))?[ \t]*+(?:!!str )?"
)
_SUBSTITUTION = re.compile(r":[-=]?(?![?+])([^{}\n]{1,200})\}")
_OR = r"\|\||\?\?|\?:|\bor\b|\belse\b|\b(?:default|fallback)(?:_?[vV]alue)? ?[=:(]"
_FALLBACK = re.compile(
    rf"{_CLOSE}\s{{0,40}}(?:(?:\| ?)?(?:{_OR})|(?<=\) )\{{|\.(\w+)\((?:\|_\|)?)\s*+"
)
_ARGUMENT = re.compile(r"""\\?["'] ?,\s*+""")
_CALLED = re.compile(r"""(\w+)(?:\(\s*| )["']#?$""")
_EXPRESSION_PART = re.compile(
    rf"""(?P<fallback>{_OR})|(?P<keyword>(?:=>?|:) ?[a-z]?(?=["']))|\w\[["']|["'`]|[][(){{}},;\n]"""
)
_NEXT_LINE = re.compile(r"[(\\]?[ \t]*\n[ \t]{0,80}+")
_JOINED = re.compile(r"[ \t]*[+.\\]?\s{0,80}+\+? ?")
_LONE_WORD = re.compile(r"\n{1,2}(?:```\w*\n)?[ \t>*-]*+(?=[^\s:=]{1,4000}=*[ \t]*$)", re.MULTILINE)
_SPACE = re.compile(r"""(?:["'](?= ["']))?[ \t]++(?:\\\n\s*+|\d )?|\n[ \t]*- """)
_VALUE_FLAG = re.compile(r"""["']?(?: [^\s|;&]{1,60}){0,4}? --(?:value|body)[ =]""")
# A word in capitals is a manual's stand-in, and one with a stop ends a sentence.
_ONE_WORD = r"(?![A-Z_]+\b)\S{1,200}+(?<![.:,])"
_LAST_WORD = re.compile(rf"{_ONE_WORD}[ \t]*(?:$|\s#)", re.MULTILINE)
_LAST_OPTION = re.compile(rf"{_ONE_WORD}[ \t]*(?:$|\s[-#\\|&>])", re.MULTILINE)
_NO_PLAIN_WORD = re.compile(r"[A-Za-z]++(?:\d|-\w++-)")
_COLLECTION = re.compile(r"""[\[({][^\s"']{0,9}[\s"']""")
_TARGETS = re.compile(r"\s*(?:[\w.]+, )+")
_COMMENT = re.compile(r"(?:^|\s)(?:#(?!define|\[)|//|/\*)|^\s*(?:\*|--) ")


def given_to(text: str, start: int, end: int, name: Name, in_code: bool) -> Iterator[Span]:
    """Yields the secrets that the statement around the name at `start:end` gives to it."""
    before = text[max(0, start - _NEAR) : start].rpartition("\n")[2]
    identifier = text[start:end]
    if before.endswith("${"):
        if default := _SUBSTITUTION.match(text, end):
            yield from secret_in(text, *default.span(1), name, True)
        return
    # A comment or a string inside code may hold a command, a setting or a sentence.
    is_text = not in_code or _COMMENT.search(before) is not None
    in_string = not is_text and (before.count('"') % 2 or before.count("'") % 2) == 1
    if not is_text and (place := _place_in_tuple(text, end, before)):
        yield from secret_at(text, place, name, True) if quoted_at(text, place) else []
    elif sign := _SIGN.match(text, end):
        if before.rstrip("\"'").endswith("? "):  # `shown ? "password" : "text"`
            return
        # A variable or a flag of a command, or an option in a URL or a connection string.
        is_option = sign[0] == "=" and (
            identifier.isupper() or identifier[0] == "-" or before.endswith(("?", "&", ";"))
        )
        may_be_bare = is_text or (in_string and sign[0][0] not in "\"'")
        yield from _assigned(text, sign.end(), name, may_be_bare, is_text, is_option)
    elif fallback := _FALLBACK.match(text, end):
        given = not fallback[1] or _is_giving(fallback[1])
        if literal := quoted_at(text, fallback.end()):
            yield from secret_in(text, literal.start, literal.end, name, given)
    elif before.removesuffix("#").endswith(('"', "'")) and (argument := _ARGUMENT.match(text, end)):
        yield from _arguments(text, start, argument.end(), name)
    elif text.startswith("(", end):
        given = words_of(identifier.rpartition(".")[2])[:1] in (["set"], ["with"])
        for literal, _ in literals_in(text, end + 1, is_call=True):
            yield from secret_in(text, literal.start, literal.end, name, given)
    elif is_text and (flag := _VALUE_FLAG.match(text, end)):
        yield from secret_at(text, flag.end(), name, True, word=True)
    elif is_text and before.startswith("#") and (word := _LONE_WORD.match(text, end)):
        yield from secret_at(text, word.end(), name, False)  # below a heading
    elif is_text or in_string:
        yield from _directive(text, end, name, before, identifier)
        yield from _sentence(text, end, name)
    elif (space := _SPACE.match(text, end)) and text.startswith(('"', "'"), space.end()):
        yield from secret_at(text, space.end(), name, True)


def literals_in(text: str, at: int, is_call: bool) -> Iterator[tuple[Literal, bool]]:
    """Yields the strings in an expression or in a call's arguments, and if each is a default.

    A subscript, a keyword argument or an object's field belongs to another name, and is left out.
    """
    depth, braces, limit = int(is_call), 0, at + _NEAR
    previous: re.Match[str] | None = None
    while part := _EXPRESSION_PART.search(text, at, limit):
        at, last = part.end(), part[0][-1]
        if last in "\"'`":
            if not (literal := quoted_at(text, at - 1)):
                return
            follows = previous and not text[previous.end() : at - 1].strip() and previous.lastgroup
            if len(part[0]) == 1 and follows != "keyword" and not braces:
                yield literal, follows == "fallback" and depth < 2
            at, depth = literal.after, depth + (len(part[0]) > 1)
        else:
            depth += (last in "([") - (last in ")]")
            braces += (last == "{") - (last == "}")
            if braces < 0 or depth < is_call or (depth == 0 and last in "{,;\n"):
                return
        previous = part


def _place_in_tuple(text: str, end: int, before: str) -> int | None:
    """Returns where the name's value starts in `user, password = "ada", "…"`."""
    if not (before.endswith(", ") and _TARGETS.fullmatch(before) and text.startswith(" ", end)):
        return None
    skipped = re.compile(rf" :?= \(?(?:[^,\n]{{1,100}}, ){{{before.count(',')}}}").match(text, end)
    return skipped.end() if skipped else None


def _assigned(
    text: str, at: int, name: Name, may_be_bare: bool, is_text: bool, is_option: bool
) -> Iterator[Span]:
    """Yields the secrets after `=` or `:`: strings, an unquoted word, or strings in a call."""
    below = _NEXT_LINE.match(text, at)
    literal = quoted_at(text, below.end() if below else at)
    if literal and not (below and _is_key(text, literal)):
        found = list(secret_in(text, literal.start, literal.end, name, True))
        yield from found
        while found and (gap := _JOINED.match(text, literal.after)):
            literal = quoted_at(text, gap.end())
            if not literal or _is_key(text, literal) or literal.start == literal.end:
                return
            yield literal.start, literal.end
    elif may_be_bare and "=" not in text[at - 2 : at] and (word := _LONE_WORD.match(text, at)):
        yield from secret_at(text, word.end(), name, False)
    elif may_be_bare and (bare := bare_at(text, at)) and not _COLLECTION.match(text, at):
        # In a sample of code, a plain word before one of these marks is a variable.
        is_argument = text[bare.after - 1] in ",;)" and name.least is Look.WORD
        given = is_option or (is_text and not is_argument)
        yield from secret_at(text, at, name, given, word=is_option)
    elif not text.startswith("{", at):
        for literal, is_default in literals_in(text, at, is_call=False):
            yield from secret_in(text, literal.start, literal.end, name, is_default)


def _arguments(text: str, start: int, at: int, name: Name) -> Iterator[Span]:
    """Yields the string after a quoted name, and a default: `getenv("PASSWORD", "…")`."""
    if called := _CALLED.search(text[max(0, start - 60) : start]):
        given = _is_giving(called[1])
    else:
        given = text.startswith("-", start)  # a flag in a list
    if (literal := quoted_at(text, at)) and not _is_key(text, literal):
        yield from secret_in(text, literal.start, literal.end, name, given)
    for literal, is_default in literals_in(text, at, is_call=True):
        if is_default:
            yield from secret_in(text, literal.start, literal.end, name, True)


def _is_giving(function: str) -> bool:
    return not listed("giving_calls").isdisjoint(words_of(function))


def _is_key(text: str, literal: Literal) -> bool:
    return text.startswith((":", " =>"), literal.after)


def _directive(text: str, end: int, name: Name, before: str, identifier: str) -> Iterator[Span]:
    """Yields the value in `requirepass value`, `--password value` or `PASSWORD 'value'`."""
    if not (space := _SPACE.match(text, end)) or text.startswith(("-", "(", "["), space.end()):
        return
    is_flag = identifier.startswith("-")
    is_verb = identifier.lower() in listed("also_verbs") and not identifier.isupper()
    if is_verb and before.strip() and not text[space.end() : space.end() + 1].isdigit():
        return
    if "\n" in space[0] and not is_flag:
        return
    is_word = identifier.isalpha() and len(words_of(identifier)) == 1
    if quoted_at(text, space.end()):
        given = text[space.end()] in "\"'" and (not is_word or identifier.isupper())
    else:
        # In a sentence, other words come before the name or after the next word.
        is_setting = not before.strip() or before.split()[-1].lower() in listed("setting_commands")
        shapes = (_LAST_OPTION if is_flag else _LAST_WORD, _NO_PLAIN_WORD)
        is_value = any(shape.match(text, space.end()) for shape in shapes)
        given = is_value and (is_flag or (is_setting and not identifier.istitle()))
    yield from secret_at(text, space.end(), name, given, word=True)


def _sentence(text: str, end: int, name: Name) -> Iterator[Span]:
    """Yields the value in "the password for the router is …"."""
    link = _link().match(text, end)
    if link and not any(map(is_attribute, (about := words_of(link["about"] or ""))[:1])):
        is_same = not about or about[0] in listed("prepositions") or link["about"][1] == "("
        is_quoted = quoted_at(text, link.end()) is not None
        given = is_same and (is_quoted or link["sign"] is not None)
        yield from secret_at(text, link.end(), name, given)


@cache
def _link() -> re.Pattern[str]:
    verbs = "|".join(rf" {v}\b" if v.isascii() else v for v in table("secrets")["verbs"])
    return re.compile(
        rf"{_CLOSE}(?P<about>(?: \(?[^\W\d][\w'’@.-]{{0,29}}(?<!\.)\)?){{1,6}}?)??"
        rf"(?:\*\*)?(?:(?P<sign> ?(?::(?![/:])|[：=]))|(?:{verbs})+:?| [-–—→](?= ))"
        r"(?:\*\*(?=\s))?[ \t]*+",
        re.IGNORECASE,
    )
