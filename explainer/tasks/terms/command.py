"""The arguments of `explainer terms`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from explainer.tasks.command import Folder, Invocation, command
from explainer.tasks.terms import Terms


@command('docs/ workspace "sign in"')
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
) -> Invocation:
    """Show how terms are defined and used or, with no TERM, find mixed spellings."""
    sets = [[word.strip() for word in words.split(",")] for words in synonyms or ()]
    request = Terms(words or (), synonyms=sets, stem=stem, glossary=glossary, strict=strict)
    return Invocation(path, request)
