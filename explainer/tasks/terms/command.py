"""The arguments of `explainer terms`."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from explainer.errors import ExplainerError
from explainer.tasks.command import Extra, Folder, Invocation, command
from explainer.tasks.terms import Terms


@command('docs/ workspace "sign in"', group="Notes and documentation")
def terms(
    path: Folder,
    words: Annotated[list[str] | None, Argument(metavar="[TERM]...", help="Literal text.")] = None,
    synonyms: Annotated[
        list[str] | None, Option(metavar="A,B", help="Terms to count as one; repeatable.")
    ] = None,
    stem: Annotated[str | None, Option(metavar="LANGUAGE", help="Match inflections too.")] = None,
    glossary: Annotated[
        Path | None, Option(metavar="FILE", help="Preferred and banned terms, as CSV or TOML.")
    ] = None,
    strict: Annotated[bool, Option("--strict", help="Exit 1 on a breach of the glossary.")] = False,
    baseline: Annotated[
        Path | None,
        Option(metavar="REPORT.json", help="Exit 1 only on a breach that this report lacks."),
    ] = None,
    draft_glossary: Annotated[
        Path | None,
        Option(metavar="FILE", help="Write a first glossary to a new CSV or TOML file."),
    ] = None,
) -> Invocation:
    """Show how terms are defined and used or, with no TERM, find mixed spellings."""
    request = Terms(
        words or (),
        synonyms=[[word.strip() for word in words.split(",")] for words in synonyms or ()],
        stem=stem,
        glossary=glossary,
        strict=strict,
        baseline=baseline,
        draft_glossary=draft_glossary is not None,
    )
    if draft_glossary is None:
        return Invocation(path, request)
    if draft_glossary.suffix.lower() not in (".csv", ".toml"):
        raise ExplainerError(
            f"--draft-glossary {draft_glossary} names no format. End it in .csv or .toml."
        )
    from explainer.tasks.terms.drafting import draft_files

    extra = Extra("--draft-glossary", draft_glossary, partial(draft_files, draft_glossary))
    return Invocation(path, request, extras=[extra])
