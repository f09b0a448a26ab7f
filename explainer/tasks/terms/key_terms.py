"""Finds a project's own terms: those that it defines, and those that it uses and never defines."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from explainer.corpus.document import Corpus, Document
from explainer.runtime import workers
from explainer.runtime.context import RunContext
from explainer.tasks.terms import occurrences
from explainer.tasks.terms.definitions import definitions
from explainer.tasks.terms.entries import entries, in_glossary, names_glossary, names_in
from explainer.tasks.terms.findings import Definition, KeyTerm
from explainer.tasks.terms.occurrences import WRITTEN, Occurrence
from explainer.tasks.terms.spelling import Spelling, spellings
from explainer.tasks.terms.vocabulary import Vocabulary
from explainer.tasks.terms.wording import is_common, is_listed, stop_words, word_list, wording

_LEAST_USES = 3  # of an acronym, or of a term that is defined outside a glossary
_LEAST_PHRASES = 5  # uses as a whole noun phrase, for an undefined term
_MOST_CHECKED = 100  # acronyms, and again phrases
_NAME = r"[^\W\d_][\w.+#/'’-]{0,40}+(?: [\w.+#/'’-]{1,40}+){0,4}"
_WORD = r"[^\W\d_][\w-]{1,40}+"
# Each finds a name that the sentence around it may define. `definitions` then decides.
_STRESSED = re.compile(rf"(?:[*_]|<(?:b|strong|dfn)>|:dfn:`)({_NAME})(?: \(\w+\))?:?[*_<`]")
_ABBREVIATED = re.compile(r"\(([A-Z][A-Za-z\d]{0,6}[A-Z])s?\)|\b([A-Z]{2,8})s? \(")
_SUBJECT = re.compile(rf"\bAn? ((?:{_WORD} ){{0,2}}?{_WORD}) (?:{'|'.join(wording()['defining'])})")
_ITEM = re.compile(rf"^(?:[-*+] )?({_NAME}?)(?::| [-–—]) ", re.MULTILINE)
_NO_NOUN_PHRASE = re.compile(r"['’]|^\w+(?:[^e]ed|ly) |(?:ing|[^e]ed|ly)$")


def defined(corpus: Corpus, documents: Sequence[Document], context: RunContext) -> list[KeyTerm]:
    """Returns the terms that the documents define, the most used first."""
    places, names = defaultdict(set), dict[str, str]()
    found_in = workers.each(_candidates, documents, context, "Looking for definitions")
    for document, candidates in zip(documents, found_in, strict=True):
        for name in candidates:
            places[key := _singular_key(name)].add(document.path)
            names[key] = min(names.get(key, name), name, key=lambda n: len(Spelling.of(n).key))
    terms = []
    for name, uses in _uses(list(names.values()), documents, context):
        written = [use for use in uses if use.context in WRITTEN]
        paths = places[_singular_key(name)]
        found = definitions(corpus, [use for use in uses if use.path in paths])
        best = next((d for d in found if _is_of_key_term(d, name, written)), None)
        if best and best.cue == "expansion" and not (best.is_subject and name in best.text[:80]):
            best = replace(best, text=f"{name}: {best.paired}")  # the sentence says something else
        terms += [KeyTerm(name, written, best)] if best else []
    return sorted(terms, key=lambda term: -len(term.uses))


def undefined(
    corpus: Corpus, documents: Sequence[Document], words: Vocabulary, context: RunContext
) -> list[KeyTerm]:
    """Returns the acronyms and terms that are often used and not defined, most used first."""
    acronyms = [
        word for word, n in words.words.most_common() if n >= _LEAST_USES and is_acronym(word)
    ]
    acronyms = [word for word in acronyms if _is_unfamiliar(word, words.words)]
    terms = []
    names = [*acronyms[:_MOST_CHECKED], *frequent_phrases(words, _LEAST_PHRASES)[:_MOST_CHECKED]]
    for name, uses in _uses(names, documents, context):
        written = [use for use in uses if use.context in WRITTEN]
        written = [use for use in written if name.islower() or use.form[:2] == name[:2]]
        is_explained = any(_is_explained(use, corpus.documents[use.path]) for use in uses)
        if len(written) >= _LEAST_USES and not (is_explained or definitions(corpus, uses)):
            terms.append(KeyTerm(name, written, None))
    return sorted(terms, key=lambda term: -len(term.uses))


def frequent_phrases(words: Vocabulary, least: int) -> list[str]:
    """Returns the noun phrases that may be terms, the most used first."""
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for phrase, count in words.phrases.items():
        if _may_be_term(phrase, words):
            forms[_singular_key(phrase)][phrase] += count
    ranked = sorted(forms.values(), key=Counter.total, reverse=True)
    return [counts.most_common(1)[0][0] for counts in ranked if counts.total() >= least]


def is_acronym(word: str) -> bool:
    return re.fullmatch("[A-Z]{2,6}", word) is not None


def _may_be_term(phrase: str, words: Vocabulary) -> bool:
    parts = phrase.lower().split(" ")
    singulars = {parts[-1], parts[-1].removesuffix("s"), re.sub("ies$", "y", parts[-1])}
    if word_list("general_words") & set(parts) or word_list("general_nouns") & singulars:
        return False
    if len(parts) > 1:  # with no singular, "the client tries" ends in a verb
        is_verb = re.search("[^sui]s$", phrase) and phrase[:-1] not in words.phrases
        return not (is_verb or _NO_NOUN_PHRASE.search(phrase))
    if phrase.istitle():  # "a Workspace" is a term, but "Python" mostly stands alone
        return 2 * words.phrases[phrase] > max(words.words[phrase], words.words[phrase.lower()])
    return phrase.isalpha() and phrase.islower() and not any(map(is_listed, singulars))


def _is_unfamiliar(acronym: str, words: Counter[str]) -> bool:
    """Leaves out what every reader knows, and an ordinary word that is written in capitals."""
    lower = acronym.lower()
    is_word = words[lower] + words[acronym.title()] > words[acronym] or is_common(lower)
    return not is_word and lower not in word_list("known_acronyms")


def _is_explained(use: Occurrence, document: Document) -> bool:
    """Says whether a use has brackets that may explain it, or is a title."""
    before = document.text[max(0, use.start - 40) : use.start]
    after = document.text[use.end : use.end + 40]
    if use.context == "heading":
        title = re.findall(r"\w+", document.lines[use.line - 1][:300].partition("{")[0].lower())
        return len(set(title) - stop_words()) <= len(re.findall(r"\w+", use.form))
    if re.search(r"<abbr [^<>]*>\Z|\Atitle: [\"']?\Z", before.rpartition("\n")[2]):
        return True
    is_inside = re.search(r"\(\W{0,3}\Z", before) and re.match(r"\W{0,3}\)", after)
    return bool(
        use.form.isupper() and (is_inside or re.match(r"[*_]{0,2}\s\(\W?[^\W\d]+[ -]", after))
    )


def _candidates(document: Document) -> list[str]:
    if re.search(wording()["changelog"], document.path, re.IGNORECASE):
        return []
    text = document.text
    names = [name for entry in entries(document) for name in entry.names]
    for pattern in (_STRESSED, _ABBREVIATED, _SUBJECT):
        names += [match[match.lastindex or 0] for match in pattern.finditer(text)]
    names += [match[1] for match in _ITEM.finditer(text) if in_glossary(document, match.start())]
    if names_glossary(document.path) or names_glossary(text):
        names += [name for h in document.outline.headings for name in names_in(h.title)[:1]]
    names = [name for name in names if re.fullmatch(_NAME, name) and len(name) > 1]
    return [name for name in dict.fromkeys(names) if name.lower() not in stop_words()]


def _is_of_key_term(found: Definition, name: str, uses: Sequence[Occurrence]) -> bool:
    """Tells the definition of a term from a remark about an example, an option or a step."""
    if found.cue == "glossary":
        return True
    if len(uses) < _LEAST_USES or not word_list("general_words").isdisjoint(name.lower().split()):
        return False
    if found.cue == "expansion":
        return name.lower() not in word_list("known_acronyms")
    return found.is_subject


def _uses(
    names: Sequence[str], documents: Sequence[Document], context: RunContext
) -> Iterator[tuple[str, list[Occurrence]]]:
    for item in occurrences.find(documents, {n: spellings(n) for n in names}, context).items():
        context.check()
        yield item


def _singular_key(name: str) -> str:
    return Spelling.of(name).key.removesuffix("s")
