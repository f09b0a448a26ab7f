"""What code itself puts on a page: definitions, commands, and the arrows of a walk-through."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from explainer.corpus.markup import readable
from explainer.evidence.quotes import Citation
from explainer.index.references import Definition
from explainer.index.symbols import CLASS_KINDS
from explainer.model.report import Claim
from explainer.render.diagram import Step
from explainer.tasks.base import Draft
from explainer.tasks.guide.outline import Topic
from explainer.tasks.guide.sections import Style
from explainer.tasks.guide.survey import Survey
from explainer.tasks.structure import ranking

_DEFINITIONS, _FILES = 12, 40
_LONGEST_SUMMARY = 240


def sections(
    survey: Survey, topic: Topic, draft: Draft
) -> Iterator[tuple[str, Style, list[Claim]]]:
    def of_kind(*kinds: str) -> list[Claim]:
        return [claim for claim in survey.facts.claims if claim.fields["kind"] in kinds]

    if topic.kind == "overview":
        yield "", "description", of_kind("project")
        yield "Run and test it", "commands", of_kind("run", "build", "test")
        yield "Where to start reading", "reading", of_kind("read")
    elif topic.kind == "part":
        own = (claim for claim in of_kind("part") if claim.fields["path"] in topic.parts)
        yield "", "description", [claim for claim in own if claim.basis == "stated"]
        found = (_described(definition, draft) for definition in _key_definitions(survey, topic))
        yield "Key definitions", "definitions", list(islice(filter(None, found), _DEFINITIONS))


def _key_definitions(survey: Survey, topic: Topic) -> list[Definition]:
    """Puts first what the most other files name, and among equals the longest."""
    project, scored = survey.structure.project, []
    for document in survey.files_of(topic)[:_FILES]:
        users = (
            p for p in project.importers.get(document.path, ()) if project.roles[p] == "source"
        )
        texts = (project.corpus.documents[path].text for path in islice(users, _FILES))
        named = Counter(word for text in texts for word in set(re.findall(r"\w+", text)))
        public = {s.line for s in ranking.definitions(document) if s.top_level and s.name[0] != "_"}
        for found in survey.index.defined_in(document):
            symbol = found.symbol
            is_key = symbol.kind in (*CLASS_KINDS, "function") and symbol.end > symbol.line
            if is_key and symbol.top_level and symbol.line in public:
                scored.append((-named[symbol.name], symbol.line - symbol.end, found))
    best = (found for *_, found in sorted(scored, key=lambda entry: entry[:2]))
    return list({found.name: found for found in reversed(list(best))}.values())[::-1]


def _described(definition: Definition, draft: Draft) -> Claim | None:
    document, doc, about = definition.document, definition.doc, ""
    places = [Citation.of(document, definition.symbol.line)]
    if doc:
        opening = readable(doc.text.partition("\n\n")[0])
        about = re.split(r"(?<=[a-z)`]{2}[.!?])\s+(?=[A-Z])", opening)[0]
        about = about if len(about) <= _LONGEST_SUMMARY else ""
        places += [Citation.of(document, doc.start, min(doc.end, doc.start + 4))] if about else []
    name, kind = definition.name, definition.symbol.kind
    text = f"{name}: {about}" if about else f"{document.path} defines the {kind} {name}."
    claim = draft.checked(text, "stated" if about else "computed", *places, kind="definition")
    return claim and replace(claim, fields=claim.fields | {"name": name, "about": about})


def steps(survey: Survey, claims: Sequence[Claim]) -> Iterator[Step]:
    """A model names what each step calls. Code finds the caller, and tries to confirm the call."""
    index, seen = survey.index, set()
    for claim in claims:
        name = re.sub(r"\(.*|`", "", claim.fields.get("calls") or "").replace("::", ".").strip()
        bare = name.rpartition(".")[2]
        source = next((s for s in claim.sources if bare in s.lines), claim.sources[0])
        known = index.defined_in(survey.inquiry.corpus.documents[source.path]) if name else []
        around = [d for d in known if d.symbol.line <= source.start <= d.symbol.end]
        if not (callers := [d for d in around if d.symbol.kind in ("function", "method")]):
            continue
        caller, callees = callers[-1], index.definitions(name) or index.definitions(bare)
        sure = [d for d in callees if any(use.certain for use in index.uses_within(caller, d))]
        if (sure or len(index.grouped(callees)) == 1) and (caller.name, bare) not in seen:
            seen.add((caller.name, bare))
            ends = _participant(caller), _participant((sure or callees)[0])
            yield Step(
                caller=ends[0],
                callee=ends[1],
                label=f"{caller.symbol.name} → {bare}",
                confirmed=bool(sure),
            )


def _participant(definition: Definition) -> str:
    symbol = definition.symbol
    owner = symbol.name if symbol.kind in CLASS_KINDS else symbol.owner.partition(".")[0]
    return owner or definition.document.name
