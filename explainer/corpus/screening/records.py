"""Finds secrets whose name and value stand in separate keys or elements.

YAML, JSON, XML, TOML, HCL and objects in code are all read as records of fields, by one lenient
reader. A strict parser would refuse a template or a sample inside a document, and most give no
positions.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from explainer.corpus.screening.literals import (
    Span,
    block_at,
    quoted_at,
    rest_of_value,
    secret_at,
    secret_in,
)
from explainer.corpus.screening.names import Name, secret_name
from explainer.corpus.screening.values import is_reference
from explainer.corpus.screening.words import listed, words_of

_NEAR = 400  # characters between a name and its value
_LONGEST_TEXT = 4200  # characters of an element
_LONGEST_LIST = 20_000  # characters
_KEY_BEFORE = re.compile(r"""(?<![\w.-])([\w.-]++)\\?["']?[ \t]*+[:=>][ \t]*+\\?["']?$""")
_TAG_BEFORE = re.compile(r"<(?:\w+:)?$")
_ELEMENT_TEXT = re.compile(r'"[^<>\n]{0,100}(?<!/)>[^<\n]')
_OPENS = re.compile(r"""["']?[ \t]*+(?:[:=][ \t]*+[\n{]|\{\n)""")
_OPENS_IN_CODE = re.compile(r"""["']? ?[:=] ?\{|" \{""")
_VALUE_KEY = re.compile(r"""(?:[vV]alue?|VALUE|[dD]efault|content|<string)\\?["']?[ \t]*+[:=>]""")
_AFTER_WORD = re.compile(r"(?<=\w )")
_IN_BRACKETS = re.compile(r"[^,}\n]+")
_TO_LINE_END = re.compile(r"(?:\n +(?![^\n]*:))?(?:[^\n ]| (?!#))+")
_TOKEN = re.compile(
    r"""(?P<reset>^(?:---|```|~~~|\[\[?[\w.-]+\]\]?$))
    | \#[ ](?![ \t-]*+[\w.-]+:).*
    | (?P<item>^[ \t]*+-[ ]++)
    | (?:(?P<quote>\\?["'])(?P<quoted>[^"'\\\n]{1,100})(?P=quote)[ \t]*(?:=>|[:=]|(?=\{))
        | (?<![\w.:/-])(?P<key>(?:[\w./-]|:(?=\w)){1,100}+)[ \t]{0,40}+(?:=>?(?!=)|:(?!\S)))[ \t]*+
    | (?<!\w)(?:"(?:\\.|[^"\\\n]){0,4000}+"|'[^'\n]{0,4000}+')
    | (?P<end_tag></[\w.:-]+>|/>)
    | <(?P<tag>[A-Za-z][\w.:-]*+)
    | (?P<content>>)\s*+(?:<!\[CDATA\[(?P<data>[^\n]{1,4000}?)\]\]>|(?P<text>[^<>]{1,4000}+)(?=</))?
    | (?P<open>[{(]) | (?P<close>[})])""",
    re.MULTILINE | re.VERBOSE,
)


@dataclass
class _Field:
    key: str
    at: int
    """The value starts here."""
    end: int | None = None
    """The value ends here, if it is an element's text."""


@dataclass
class _Record:
    parent: "_Record | None" = None
    label: str = ""
    """This is the key or the tag that the record stands under."""
    closed_by: str = ""
    """This is "bracket" or "tag", or empty if a line's indentation ends the record."""
    column: int = -1
    fields: list[_Field] = field(default_factory=list)
    is_item: bool = False


def region(text: str, start: int, end: int, name: Name, in_code: bool) -> Span | None:
    """Returns the text to read as records, if the name at `start:end` may be part of one."""
    before = text[max(0, start - 30) : start]
    is_value = before.rstrip("\\\"' \t").endswith((":", "=", ">"))
    key = _KEY_BEFORE.search(before) if is_value else None
    if key and key[1] == "kind":
        return (0, len(text)) if text[start:end] == "Secret" else None
    near = max(0, start - _NEAR), end + _NEAR
    opens = (_OPENS_IN_CODE if in_code else _OPENS).match(text, end)
    if opens and name.plural:
        return near[0], end + _LONGEST_LIST
    is_field = key and _is(key[1], "name_fields")
    is_tag = "<" in before and _TAG_BEFORE.search(before)
    if is_tag or (is_field and _ELEMENT_TEXT.match(text, end)):
        return near[0], end + (_LONGEST_LIST if name.plural else _LONGEST_TEXT)
    return near if (opens or is_field) and _VALUE_KEY.search(text, *near) else None


def secrets(text: str, regions: list[Span], in_code: bool) -> Iterator[Span]:
    merged: list[Span] = []
    for start, end in sorted(regions):
        if merged and start <= merged[-1][1]:
            start, previous_end = merged.pop()
            end = max(end, previous_end)
        merged.append((start, end))
    records = [record for span in merged for record in _read(text, *span)]
    kubernetes = set()
    for record in records:
        for fields in _groups(record.fields):
            if any(f.key == "kind" and _value(text, f) == "Secret" for f in fields):
                kubernetes.add(id(record))
            for found, name in _named_fields(text, record, fields):
                if found.end is not None:
                    yield from secret_in(text, found.at, found.end, name, True)
                elif not in_code or quoted_at(text, found.at):
                    yield from secret_at(text, found.at, name, True)
    for record in records:
        if record.label in ("data", "stringData") and id(record.parent) in kubernetes:
            yield from _whole_values(text, record, in_code)


def _named_fields(
    text: str, record: _Record, fields: list[_Field]
) -> Iterator[tuple[_Field, Name]]:
    """Yields each field that belongs to a secret's name, with that name."""
    holder = record.parent if record.is_item and record.parent else record
    outer = None if "/" in holder.label else secret_name(holder.label)  # a route or a package
    named = (secret_name(_value(text, f)) for f in fields if _is(f.key, "name_fields"))
    name = next(filter(None, named), None if record.is_item else outer)
    for found in fields:
        if name and _is(found.key, "value_fields"):
            yield found, name
        elif found.end is not None and (own := secret_name(found.key)):
            yield found, own
        elif outer and outer.plural and not _is(found.key, "name_fields", "attributes"):
            yield found, outer


def _whole_values(text: str, record: _Record, in_code: bool) -> Iterator[Span]:
    done = 0
    for found in record.fields:
        if found.at < done:
            continue
        if quoted := quoted_at(text, found.at):
            span = quoted.start, quoted.end
        elif in_code:
            continue
        else:
            plain = _IN_BRACKETS if record.closed_by else _TO_LINE_END
            value = plain.match(text, found.at)
            span = block_at(text, found.at) or (value.span() if value else (0, 0))
        done = span[1]
        if "\n" in text[span[0] : done].strip() or not is_reference(text[span[0] : done].strip()):
            yield span


def _is(key: str, *lists: str) -> bool:
    """Tells whether the last word of a field's key is listed: `ParameterValue` is a value."""
    return not listed(*lists).isdisjoint(words_of(key)[-1:])


def _value(text: str, found: _Field) -> str:
    if found.end is not None:
        return text[found.at : found.end][:100]
    quoted = quoted_at(text, found.at)
    return text[quoted.start : quoted.end][:100] if quoted else rest_of_value(text, found.at)


def _groups(fields: list[_Field]) -> Iterator[list[_Field]]:
    """Starts a new group where a key repeats, as a property list's `key` and `string` do."""
    group: dict[str, _Field] = {}
    for found in fields:
        if found.key in group:
            yield list(group.values())
            group = {}
        group[found.key] = found
    yield list(group.values())


def _read(text: str, first: int, last: int) -> list[_Record]:
    records = [_Record()]
    stack = records[:]
    unclosed = Counter[str]()
    line_start = scanned = first = text.rfind("\n", max(0, first - _NEAR), first) + 1 or first

    def push(label: str, closed_by: str = "", column: int = -1, is_item: bool = False) -> None:
        stack.append(_Record(stack[-1], label, closed_by, column, is_item=is_item))
        records.append(stack[-1])
        unclosed[closed_by] += 1

    def close(closed_by: str) -> None:
        while unclosed[closed_by]:
            unclosed[(closed := stack.pop()).closed_by] -= 1
            if closed.closed_by == closed_by:
                return

    for token in _TOKEN.finditer(text, first, last):
        line_start = text.rfind("\n", scanned, token.start()) + 1 or line_start
        scanned = token.start()
        column, record = scanned - line_start, stack[-1]
        if token["reset"]:
            records.append(_Record())
            stack[:] = records[-1:]
            unclosed.clear()
        elif token["item"]:
            column = token[0].index("-")
            # A list may stand at its own key's column.
            while stack[-1].column + stack[-1].is_item > column:
                stack.pop()
            push("", column=column, is_item=True)
            stack[-1].fields.append(_Field("-", token.end()))
        elif key := token["quoted"] or token["key"]:
            if not record.closed_by and _AFTER_WORD.match(text, scanned) and token["key"]:
                continue  # a colon in a sentence
            while stack[-1].column >= column:
                stack.pop()
            stack[-1].fields.append(_Field(key, token.end()))
            if text.startswith(("\n", "#"), token.end()):
                push(key, column=column)
        elif token["open"]:
            push("".join(f.key for f in record.fields[-1:] if f.at == scanned), "bracket")
        elif token["tag"]:
            push(token["tag"], "tag")
        elif token["close"] or token["end_tag"]:
            close("bracket" if token["close"] else "tag")
        elif (content := token["data"] or token["text"]) and record.closed_by == "tag":
            start = token.start("data" if token["data"] else "text")
            # `<entry name="password">` says what `<password>` says.
            keys = (_value(text, f) for f in record.fields[:9] if f.key in ("name", "key"))
            element = _Field(next(keys, record.label), start, start + len(content.rstrip()))
            (record.parent or record).fields.append(element)
    return records
