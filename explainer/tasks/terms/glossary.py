"""Reads a glossary file: the terms to prefer, and the forms to avoid."""

import csv
import io
import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple, cast, get_args

from explainer.corpus.read import read_named_text
from explainer.errors import ExplainerError
from explainer.tasks.terms.sections import Severity
from explainer.tasks.terms.wording import wording

_SHAPE = 'Give [[terms]] tables, each with preferred = "…" and avoid = ["…"].'
_HEADER_ROWS = 10  # a title or a note may stand above the header


class Rule(NamedTuple):
    preferred: str
    avoid: list[str]
    severity: Severity | None = None
    note: str | None = None


def read_glossary(file: Path) -> list[Rule]:
    """Returns the rules. Rows that differ only in their forms to avoid become one rule."""
    text = read_named_text(file, "--glossary")
    merged: dict[tuple[str, Severity | None, str | None], dict[str, None]] = {}
    for rule in _toml(text, file) if is_toml(file) else _csv(text, file):
        term = _tidy(rule.preferred)
        forms = (form for form in map(_tidy, rule.avoid) if form and form != term)
        merged.setdefault((term, rule.severity, rule.note), {}).update(dict.fromkeys(forms))
    if not merged:
        raise ExplainerError(f"{file} lists no terms. Give it the columns preferred and avoid.")
    return [Rule(term, list(avoid), level, note) for (term, level, note), avoid in merged.items()]


def is_toml(file: Path) -> bool:
    return str(file).lower().endswith(".toml")


def _toml(text: str, file: Path) -> list[Rule]:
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
    rules = []
    for number, term in enumerate(terms if isinstance(terms, list) else [None], 1):
        known = term if isinstance(term, dict) else {}
        preferred, avoid = known.get("preferred", known.get("term")), known.get("avoid", [])
        avoid = avoid if isinstance(avoid, list) else [avoid]
        if not all(isinstance(word, str) and word.strip() for word in (preferred, *avoid)):
            raise ExplainerError(f"{file}: entry {number} cannot be used. {_SHAPE}")
        severity = _severity(str(known.get("severity", "")), f"{file}, entry {number}")
        rules.append(
            Rule(str(preferred), avoid, severity, _tidy(str(known.get("note", ""))) or None)
        )
    return rules


def _csv(text: str, file: Path) -> list[Rule]:
    text = re.sub(r"\Asep=.\n", "\n", text)
    for delimiter in ",;\t|":
        try:
            rows = list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            raise ExplainerError(f"{file} is not valid CSV: {error}. Save it again.") from None
        for top, row in enumerate(rows[:_HEADER_ROWS], 1):
            names = (_tidy(cell).lower().replace("_", " ") for cell in row)
            header = [re.sub(r" ?(?<!\d)\d++$", "", name) for name in names]
            if all(_columns(header, kind) for kind in ("preferred", "avoid")):
                return _rules(rows, top, header, file)
    raise ExplainerError(f"{file} has no header row. Name its columns preferred and avoid.")


def _columns(header: list[str], kind: str) -> list[int]:
    """Returns the columns of one kind, those with its most usual name first."""
    names = wording()[f"{kind}_columns"]
    return [column for name in names for column, cell in enumerate(header) if cell == name]


def _rules(rows: list[list[str]], top: int, header: list[str], file: Path) -> list[Rule]:
    rules, avoid = [], sorted(_columns(header, "avoid"))
    others = [[*_columns(header, kind), -1][0] for kind in ("preferred", "severity", "note")]
    for number, row in enumerate(rows[top:], top + 1):
        if row == rows[top - 1]:
            continue
        cells, place = dict(enumerate(row)), f"{file}, row {number}"
        # A cell past the last column is a list of forms that was typed without quotes.
        spilled = row[len(header) :] if avoid[-1] == len(header) - 1 else []
        listed = "\n".join([*(cells.get(column, "") for column in avoid), *spilled])
        forms = [form for form in re.split(r"[,;|\n]", listed) if form.strip()]
        preferred, severity, note = (_tidy(cells.get(column, "")) for column in others)
        if preferred:
            rules.append(Rule(preferred, forms, _severity(severity, place), note or None))
        elif forms:
            raise ExplainerError(f"{place}: no preferred term for {forms[0]!r}. Add one.")
    return rules


def _severity(written: str, place: str) -> Severity | None:
    for severity in get_args(Severity):
        if written.strip().lower() in wording()["severities"][severity]:
            return cast(Severity, severity)
    if written.strip():
        raise ExplainerError(
            f"{place}: {written!r} is no severity. Write error, warning or suggestion, and put "
            "a list of forms to avoid in quotes."
        )
    return None


def _tidy(text: str) -> str:
    return " ".join(text.split())
