"""A terminology audit: code finds and counts, and the agent judges meaning."""

import os
import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from typing import Any

from explainer.agent.job import Job, Reading
from explainer.agent.templates import built_in
from explainer.evidence.quotes import Citation
from explainer.model.request import Terms
from explainer.tasks import prompt_context
from explainer.tasks.base import Task
from explainer.tasks.terms import breaches, discovery, occurrences, wording
from explainer.tasks.terms.definitions import definitions
from explainer.tasks.terms.glossary import read_glossary
from explainer.tasks.terms.occurrences import WRITTEN, Occurrence
from explainer.tasks.terms.spelling import Spelling, spellings

_DEFINITIONS = 3
_REPEATED = 3  # files with the same sentence, for it to be collapsed
_GROUPS_FOR_AGENT = 15


class TermsTask(Task[Terms]):
    unread_reason = "counted by code; the agent did not open it"

    @classmethod
    def reads_html_source(cls, request: Terms) -> bool:
        return True  # an audit must give the line and column to edit, and miss no link

    def prepare(self) -> None:
        self._found: dict[str, list[Occurrence]] = {}
        self._entries = read_glossary(self.request.glossary) if self.request.glossary else []
        self._documents = list(self.corpus.documents.values())

    def survey(self) -> None:
        request = self.request
        if request.glossary:
            own = os.path.relpath(os.path.realpath(request.glossary), self.corpus.root)
            if glossary := self.corpus.find(own):
                self._documents.remove(glossary)
                self.reading.skipped[glossary.path] = "the glossary itself"
            self._audit()
        if request.terms or request.synonyms:
            self._count()
        elif not request.glossary:
            self._discover()
        self.report.details["occurrences"] = [
            {
                "term": term,
                "form": o.form,
                "path": o.path,
                "line": o.line,
                "column": o.column,
                "context": o.context,
            }
            for term, uses in self._found.items()
            for o in uses
        ]

    def _at(self, use: Occurrence) -> Citation:
        return Citation.around(self.corpus.documents[use.path], use.start, use.end, use.line)

    def _count(self) -> None:
        sets = {words[0]: list(words) for words in self.request.synonyms}
        named = set(chain.from_iterable(sets.values()))
        sets = {term: [term] for term in self.request.terms if term not in named} | sets
        wanted = {
            term: [s for word in words for s in spellings(word)] for term, words in sets.items()
        }
        if language := self.request.stem:
            inflected = wording.inflections(list(chain(*sets.values())), self._documents, language)
            for term, words in sets.items():
                wanted[term] += [
                    Spelling.of(form, stemmed=True) for w in words for form in inflected[w]
                ]
        found = occurrences.find(self._documents, wanted, self.context)
        self._found |= found
        self.report.details["terms"] = [self._describe(t, sets[t][1:], found[t]) for t in sets]

    def _describe(self, term: str, synonyms: list[str], uses: list[Occurrence]) -> dict[str, Any]:
        self.context.check()
        written = [use for use in uses if use.context in WRITTEN]
        defined = definitions(self.corpus, uses)
        for found in defined[:_DEFINITIONS]:
            repeats = found.repeats if found.repeats > 1 else None
            self.add(
                "definition",
                found.text,
                "stated",
                found.citation,
                term=term,
                cue=found.cue,
                repeated=repeats,
            )
        files = Counter(use.path for use in uses)
        if uses:
            text = f'"{term}" occurs {len(uses):,} time(s) in {len(files):,} file(s).'
            self.add("count", text, "computed", self._at((written or uses)[0]), term=term)
        folders: Counter[str] = Counter()
        shared = len(
            posixpath.commonpath(["/" + posixpath.dirname(p) for p in files] or ["/"]).rstrip("/")
        )
        for path, count in files.items():
            folders[path[: path.find("/", shared) + 1 or shared] or "./"] += count
        repeated = sorted(self._by_sentence(written).items(), key=lambda item: -len(item[1]))
        return {
            "term": term,
            "synonyms": synonyms,
            "definition": defined[0].text if defined else None,
            "paired_with": next((found.paired for found in defined if found.paired), None),
            "count": len(uses),
            "files": len(files),
            "contexts": _tally(use.context for use in uses),
            "forms": _tally(use.form for use in written),
            "other_forms": _tally(use.form for use in uses if use.context not in WRITTEN),
            "stemmed": sorted({use.form for use in uses if use.stemmed}),
            "folders": dict(folders.most_common()),
            "repeated": [
                {"text": text, "files": files_with, "path": same[0].path, "line": same[0].line}
                for text, same in repeated[:10]
                if (files_with := len({use.path for use in same})) >= _REPEATED
                and text.count(" ") > 4
            ],
        }

    def _by_sentence(self, uses: Sequence[Occurrence]) -> dict[str, list[Occurrence]]:
        groups: dict[str, list[Occurrence]] = {}
        for use in uses:
            line = self.corpus.documents[use.path].lines[use.line - 1]
            groups.setdefault(line[max(0, use.column - 200) : use.column + 200].strip(), []).append(
                use
            )
        return groups

    def _discover(self) -> None:
        self.report.details["variants"] = variants = []
        for kind, forms in discovery.discover(self._documents, self.context):
            counts = {form: len(uses) for form, uses in forms.items()}
            most_used, *others = (f"{form} ({count:,})" for form, count in counts.items())
            examples = [self._at(uses[0]) for uses in list(forms.values())[::-1]]
            self.add(
                "variant",
                f"Most used: {most_used}. Also: {', '.join(others)}.",
                "computed",
                *examples,
            )
            variants.append({"forms": counts, "kind": kind, "most_used": next(iter(counts))})
            self._found.setdefault(next(iter(counts)), []).extend(chain(*forms.values()))

    def _audit(self) -> None:
        found, unused = breaches.audit(self._entries, self._documents, self.context)
        self.report.details["breaches"] = [
            {
                "form": use.form,
                "preferred": preferred,
                "path": use.path,
                "line": use.line,
                "column": use.column,
            }
            for use, preferred in found
        ]
        self.report.details["unused"] = unused
        for use, preferred in found:
            self.context.check()
            self.add(
                "breach", f'Use "{preferred}" instead of "{use.form}".', "computed", self._at(use)
            )
            if not (self.request.terms or self.request.synonyms):
                self._found.setdefault(preferred, []).append(use)

    def offline(self) -> None:
        self.reading.whole.update(document.path for document in self._documents)
        self.report.notes.append(
            "No model was used. The counts are complete, but nothing has judged whether a word "
            "has two meanings or a use goes against its definition."
        )

    def jobs(self) -> list[Job]:
        terms = [term for term, uses in self._found.items() if uses]
        terms = terms if "terms" in self.report.details else terms[:_GROUPS_FOR_AGENT]
        if not terms:
            self.reading.whole.update(document.path for document in self._documents)
            self.report.notes.append("Nothing was found to judge, so no model was called.")
            return []
        shown, template, tokens = Reading(), built_in("terms"), self.survey_tokens
        findings = (
            f"{prompt_context.quoted(c.text)} {c.sources[0].place}" for c in self.report.claims
        )
        survey = prompt_context.section("findings", prompt_context.fitted(findings, tokens // 5))
        text = prompt_context.whole(self.corpus, tokens, shown) or "\n".join(
            prompt_context.fitted_excerpts(self._samples(terms), tokens * 3 // 4, shown)
        )
        goal = template.fill(terms=", ".join(map(prompt_context.quoted, terms)))
        prompt = self.prompt(f"{survey}\n{text}", goal)
        return [Job(prompt=prompt, label="Reading the uses", fields=template.fields, shown=shown)]

    def _samples(self, terms: list[str]) -> Iterator[prompt_context.Excerpt]:
        """Definitions first. Then each sentence once, taking turns over terms and folders."""
        documents = self.corpus.documents
        for claim in self.report.claims:
            if claim.fields["kind"] == "definition":
                source = claim.sources[0]
                yield documents[source.path], range(source.start, source.end + 1)
        for use in _in_turns([self._spread(self._found[term]) for term in terms]):
            lines = documents[use.path].lines
            near = range(max(1, use.line - 1), min(len(lines), use.line + 1) + 1)
            if len(lines[use.line - 1]) < 1000:
                yield (
                    documents[use.path],
                    [n for n in near if n == use.line or len(lines[n - 1]) < 120],
                )

    def _spread(self, uses: list[Occurrence]) -> list[Occurrence]:
        telling = [use for use in uses if use.context in ("prose", "comment")] or uses
        by_folder: dict[str, list[Occurrence]] = {}
        for _, same in sorted(
            self._by_sentence(telling).items(), key=lambda item: len(item[0]) < 60
        ):
            by_folder.setdefault(same[0].path.partition("/")[0], []).append(same[0])
        return list(_in_turns(list(by_folder.values())))


def _in_turns(lists: list[list[Occurrence]]) -> Iterator[Occurrence]:
    return filter(None, chain.from_iterable(zip_longest(*lists)))


def _tally(values: Iterator[str]) -> dict[str, int]:
    return dict(Counter(values).most_common())
