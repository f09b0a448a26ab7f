"""Gathers what code can say about a symbol or a file, as sections and as cited claims."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from posixpath import dirname
from typing import Any, NamedTuple

from explainer.corpus.document import Document
from explainer.index.graph import Edge, cut_short
from explainer.index.languages import GRAPHED, language_of
from explainer.index.references import CodeIndex, Definition
from explainer.index.references.rules import rules_of
from explainer.index.roles import role_of
from explainer.render.text import count, some
from explainer.tasks.about import reach
from explainer.tasks.about.sections import AboutSections, DefinitionRow
from explainer.tasks.about.target import Candidate
from explainer.tasks.base import Inquiry


class Fact(NamedTuple):
    """One statement, and the lines that show it."""

    kind: str
    text: str
    path: str
    start: int
    end: int | None = None


@dataclass
class Facts:
    sections: AboutSections
    statements: list[Fact] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def define(self, definition: Definition, with_doc: bool = True, verb: str = "defines") -> None:
        symbol, signature, doc = definition.symbol, definition.signature, definition.doc
        row = DefinitionRow(
            name=definition.name,
            kind=symbol.kind,
            path=definition.path,
            start=symbol.line,
            end=symbol.end,
            signature=signature.text,
            doc=doc.text if doc else None,
        )
        self.sections["definitions"].append(row)
        text = f"{definition.path} {verb} the {symbol.kind} {definition.name}."
        self.statements.append(Fact("definition", text, definition.path, *signature[1:]))
        if doc and with_doc:
            self.statements.append(Fact("doc", doc.text, definition.path, doc.start, doc.end))


def gather(
    inquiry: Inquiry[Any], index: CodeIndex, name: str, candidates: Sequence[Candidate]
) -> Facts:
    facts = Facts({"definitions": [], "references": [], "affected": []})
    if len(candidates) > 1:
        _list_candidates(facts, name, candidates)
    elif isinstance(candidates[0], Document):
        _describe_file(facts, inquiry, index, candidates[0])
    else:
        _describe_symbol(facts, inquiry, index, candidates[0])
    names = [found[0].symbol.name for found in candidates if not isinstance(found, Document)]
    if names and (unparsed := [document.path for document in index.unparsed(names[0])]):
        facts.notes.append(
            "The name occurs in code that could not be parsed, which may be missed or misread: "
            f"{some(unparsed)}."
        )
    if cut := index.cut_short():
        facts.notes.append(f"Too large to parse whole, so uses may be missing: {some(cut)}.")
    return facts


def _list_candidates(facts: Facts, name: str, candidates: Sequence[Candidate]) -> None:
    def is_minor(candidate: Candidate) -> bool:
        document = candidate if isinstance(candidate, Document) else candidate[0].document
        return role_of(document) != "source"

    facts.sections["subject"] = {"kind": "ambiguous", "name": name}
    for candidate in sorted(candidates, key=is_minor):
        if isinstance(candidate, Document):
            end = max(len(candidate.lines), 1)
            facts.sections["definitions"].append(_row(candidate.path, "file", candidate, 1, end))
        else:
            facts.define(candidate[0], with_doc=False)
    first = facts.sections["definitions"][0]
    example = first["path"] + f":{first['start']}" * (first["kind"] != "file")
    facts.notes.append(
        f"{name} can mean {len(candidates):,} things. Give one to `explainer about`, such as "
        f"{example}."
    )


def _describe_symbol(
    facts: Facts, inquiry: Inquiry[Any], index: CodeIndex, definitions: Sequence[Definition]
) -> None:
    subject, sections, corpus = definitions[0], facts.sections, inquiry.corpus
    sections["subject"] = {"kind": "symbol", "name": subject.name}
    has_body = any(each.symbol.body for each in definitions)
    for definition in definitions:
        is_prototype = has_body and definition.binding.is_function and not definition.symbol.body
        facts.define(definition, verb="declares" if is_prototype else "defines")
    uses = index.uses(subject)
    sections["imported_by"] = [
        {"path": use.path, "line": use.line} for use in uses if use.kind == "import" and use.certain
    ]
    for use in sorted(
        uses, key=lambda u: (not u.certain, role_of(corpus.documents[u.path]) != "source")
    ):
        if use.kind != "import":
            sections["references"].append(
                {
                    "path": use.path,
                    "line": use.line,
                    "within": use.within,
                    "certain": use.certain,
                    "kind": use.kind,
                }
            )
            verb = f"{use.kind}s" if use.certain else f"may {use.kind}"
            text = f"{use.within or use.path} {verb} {subject.name}."
            facts.statements.append(
                Fact("use" if use.certain else "possible_use", text, use.path, use.line)
            )
    _add_calls(facts, index, definitions)
    _add_reach(facts, subject, reach.of_symbol(corpus, index, subject, uses))
    if not sections["references"]:
        facts.notes.append(
            "No use was found. A framework, a string that holds its name, or code outside PATH "
            "may still use it."
        )


def _add_reach(facts: Facts, subject: Definition, reached: reach.Reach) -> None:
    sections = facts.sections
    sections["affected"] = list(reached.affected.values())
    sections["tests"], sections["test_helpers"] = (
        sorted(rows.values(), key=lambda row: (not row["certain"], row["distance"]))
        for rows in (reached.tests, reached.helpers)
    )
    for test in (test for test in sections["tests"] if test["distance"] > 1):
        name = test["within"] or ""
        who = f'The test "{name}"' if " " in name else name
        text = f"{who} uses {test['via']}, which leads to {subject.name}."
        facts.statements.append(Fact("test", text, test["path"], test["line"]))
    if names := list(dict.fromkeys(reached.unfollowed)):
        facts.notes.append(
            "More tests and files may reach it: the search stopped at "
            f"{count(len(names), 'caller')} ({some(names, 3)})."
        )


def _add_calls(facts: Facts, index: CodeIndex, definitions: Sequence[Definition]) -> None:
    calls = facts.sections["calls"] = []
    seen: set[object] = set()
    for caller in definitions:
        for call in index.calls(caller):
            called = call.definition
            is_inside = (
                called
                and called.path == caller.path
                and (caller.symbol.line < called.symbol.line <= caller.symbol.end)
            )
            if (called or call.name) in seen or is_inside:
                continue
            seen.add(called or call.name)
            name = called.name if called else call.name
            calls.append(
                {
                    "name": name,
                    "path": caller.path,
                    "line": call.line,
                    "certain": called is not None,
                    "defined_at": {"path": called.path, "line": called.symbol.line}
                    if called
                    else None,
                }
            )
            text = f"{caller.name} calls {'' if called else 'something named '}{name}."
            facts.statements.append(Fact("call", text, caller.path, call.line))


def _describe_file(facts: Facts, inquiry: Inquiry[Any], index: CodeIndex, file: Document) -> None:
    sections, language = facts.sections, language_of(file)
    sections["subject"] = {"kind": "file", "name": file.path}
    defined = [d for d in index.defined_in(file) if d.outermost == d and d.symbol.kind != "field"]
    for definition in defined:
        facts.define(definition, with_doc=False)
    for heading in file.outline.headings if file.is_prose else ():
        sections["definitions"].append(
            _row(heading.title, "heading", file, heading.line, heading.line)
        )
        text = f"{file.path} has the heading {heading.title}."
        facts.statements.append(Fact("definition", text, file.path, heading.line))
    edges = inquiry.workspace.edges(inquiry.context)
    own = sorted((edge for edge in edges if edge.source == file.path), key=lambda edge: edge.line)
    sections["imports"] = [{"path": e.source, "line": e.line, "target": e.target} for e in own]
    edges = [*edges, *_within_package(inquiry, index, file, defined)]
    sections["affected"] = reach.of_file(inquiry.corpus, edges, file.path)
    for row in sections["affected"]:
        if row["distance"] == 1:
            text = f"{row['path']} depends on {file.path}."
            facts.statements.append(Fact("dependent", text, row["path"], row["line"]))
    for edge in own:
        text = f"{file.path} depends on {edge.target}."
        facts.statements.append(Fact("import", text, file.path, edge.line))
    if cut := cut_short(inquiry.corpus):
        facts.notes.append(f"Too large to parse whole, so imports may be missing: {some(cut)}.")
    if language not in GRAPHED:
        facts.notes.append(
            f"Imports are not followed for {language or 'this kind of file'}, "
            "so what depends on it is not known."
        )


def _within_package(
    inquiry: Inquiry[Any], index: CodeIndex, file: Document, defined: Sequence[Definition]
) -> Iterator[Edge]:
    """The files of a Go package use one another without an import."""
    if (rules := rules_of(file)) and rules.folder_is_package:
        documents, folder = inquiry.corpus.documents.values(), dirname(file.path)
        beside = [d for d in documents if dirname(d.path) == folder and d is not file]
        for definition in defined:
            holders = [d for d in beside if definition.symbol.name in d.text]
            for use in index.uses(definition, holders):
                if use.certain:
                    yield Edge(use.path, file.path, use.line)


def _row(name: str, kind: str, file: Document, start: int, end: int) -> DefinitionRow:
    return DefinitionRow(
        name=name, kind=kind, path=file.path, start=start, end=end, signature="", doc=None
    )
