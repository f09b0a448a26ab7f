"""A glossary file: the terms to prefer, and the forms to avoid."""

import csv
import io
import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from explainer.corpus.read import read_named_text
from explainer.errors import ExplainerError
from explainer.runtime.resources import table

_SHAPE = 'Give [[terms]] tables, each with preferred = "…" and avoid = ["…"].'
_HEADER_ROWS = 10  # a title or a note may stand above the header


class Entry(NamedTuple):
    preferred: str
    avoid: list[str]


def read_glossary(file: Path) -> list[Entry]:
    text = read_named_text(file, "--glossary")
    merged: dict[str, dict[str, None]] = {}
    for preferred, avoid in (
        _toml(text, file) if str(file).lower().endswith(".toml") else _csv(text, file)
    ):
        term = _tidy(preferred)
        forms = (form for form in map(_tidy, avoid) if form and form != term)
        merged.setdefault(term, {}).update(dict.fromkeys(forms))
    if not merged:
        raise ExplainerError(f"{file} lists no terms. Give it the columns preferred and avoid.")
    return [Entry(preferred, list(avoid)) for preferred, avoid in merged.items()]


def _toml(text: str, file: Path) -> list[Entry]:
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise ExplainerError(f"{file} is not valid TOML: {error}.") from None
    terms: Any = data.get("terms", data.get("term", data))
    if isinstance(terms, dict):  # email = ["e-mail"], or [email] with its own avoid
        terms = [
            {"preferred": k} | (v if isinstance(v, dict) else {"avoid": v})
            for k, v in terms.items()
        ]
    entries = []
    for number, term in enumerate(terms if isinstance(terms, list) else [None], 1):
        known = term if isinstance(term, dict) else {}
        preferred, avoid = known.get("preferred", known.get("term")), known.get("avoid", [])
        avoid = avoid if isinstance(avoid, list) else [avoid]
        if not all(isinstance(word, str) and word.strip() for word in (preferred, *avoid)):
            raise ExplainerError(f"{file}: entry {number} cannot be used. {_SHAPE}")
        entries.append(Entry(str(preferred), avoid))
    return entries


def _csv(text: str, file: Path) -> list[Entry]:
    words = table("terms")
    text = re.sub(r"\Asep=.\n", "\n", text)
    for delimiter in ",;\t|":
        try:
            rows = list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            raise ExplainerError(f"{file} is not valid CSV: {error}. Save it again.") from None
        for top, row in enumerate(rows[:_HEADER_ROWS], 1):
            names = [_tidy(cell).lower().replace("_", " ") for cell in row]
            preferred = [names.index(name) for name in words["preferred_columns"] if name in names]
            avoid = [
                c
                for c, name in enumerate(names)
                if re.sub(r" ?(?<!\d)\d++$", "", name) in words["avoid_columns"]
            ]
            if preferred and avoid:
                return _entries(rows, top, preferred[0], avoid, file)
    raise ExplainerError(f"{file} has no header row. Name its columns preferred and avoid.")


def _entries(
    rows: list[list[str]], top: int, preferred: int, avoid: list[int], file: Path
) -> list[Entry]:
    entries = []
    for number, row in enumerate(rows[top:], top + 1):
        if row == rows[top - 1]:
            continue
        cells = dict(enumerate(row))
        # A cell past the last column is a list of forms that was typed without quotes.
        spilled = row[len(rows[top - 1]) :] if avoid[-1] == len(rows[top - 1]) - 1 else []
        listed = "\n".join([*(cells.get(column, "") for column in avoid), *spilled])
        forms = [form for form in re.split(r"[,;|\n]", listed) if form.strip()]
        if cells.get(preferred, "").strip():
            entries.append(Entry(cells[preferred], forms))
        elif forms:
            raise ExplainerError(
                f"{file}, row {number}: no preferred term for {forms[0]!r}. Add one."
            )
    return entries


def _tidy(text: str) -> str:
    return " ".join(text.split())
