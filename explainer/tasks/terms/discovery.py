"""Finds words that the prose spells in more than one way."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from explainer.corpus.document import Document
from explainer.runtime import workers
from explainer.runtime.context import RunContext
from explainer.runtime.resources import table
from explainer.tasks.terms import contexts, occurrences
from explainer.tasks.terms.occurrences import Occurrence
from explainer.tasks.terms.spelling import Spelling
from explainer.tasks.terms.wording import stop_words

_LEAST = 2  # uses; a form seen once is a slip, not a convention
_LEAST_SHARE = 0.1  # of a word's uses, for its inner capitals to be a convention
_LONGEST_ACRONYM = 5
_TOKEN = re.compile(r"\w+(?:['’-]\w+)*|\n\s*\n|[^\w\s]")
_PROSE_RUN = re.compile(b"\0+")
_SENTENCE_START = re.compile(r"(?:\A|[.!?:|]\s|\n\s*\n|\n[ \t>]*(?:[-*+]|\d+\.) )[\s*_\[\"“(]*\Z")


class Group(NamedTuple):
    kind: Literal["spelling", "case"]
    forms: dict[str, list[Occurrence]]
    """Most used first."""

    @property
    def minority(self) -> int:
        return sum(map(len, list(self.forms.values())[1:]))


def discover(documents: Sequence[Document], context: RunContext) -> list[Group]:
    """Those with the most uses outside their commonest form come first."""
    documents = [document for document in documents if document.kind not in contexts.CODE_KINDS]
    texts = list(workers.each(_words, documents, context, "Listing words"))
    words: Counter[str] = Counter()
    for text in texts:
        words.update(text.split(" "))
    known = {word.lower() for word in words if word.isalpha()}
    for done, text in enumerate(texts):
        context.tick("Listing pairs of words", done, len(texts))
        words.update(f"{a} {b}" for a, b in pairwise(text.split(" ")) if (a + b).lower() in known)
    candidates = [*_spellings(words), *_cases(words)]
    # The counts that are reported come from the same search as any term's.
    wanted: dict[str, list[Spelling]] = defaultdict(list)
    for _, key, forms in candidates:
        wanted[key] += {Spelling.of(form) for form in forms}
    found = occurrences.find(documents, wanted, context, identifiers=False)
    by_path = {document.path: document.text for document in documents}
    groups = []
    for kind, key, forms in candidates:
        uses = defaultdict(list)
        for use in found[key]:
            form = use.form if kind == "case" else use.form.lower()
            if use.context == "prose" and form in forms and _counts(use, kind, by_path[use.path]):
                uses[form].append(use)
        kept = sorted((f for f in uses if len(uses[f]) >= _LEAST), key=lambda f: (-len(uses[f]), f))
        if len(kept) > 1:
            groups.append(Group(kind, {form: uses[form] for form in kept}))
    return sorted(groups, key=lambda group: (-group.minority, list(group.forms)))


def _words(document: Document) -> str:
    """Its prose words, with a mark wherever two are not next to each other."""
    runs = _PROSE_RUN.finditer(contexts.contexts(document))
    prose = " . ".join(document.text[run.start() : run.end()] for run in runs)
    return " ".join(token if token[0].isalpha() else "." for token in _TOKEN.findall(prose))


Candidate = tuple[Literal["spelling", "case"], str, set[str]]


def _spellings(words: Counter[str]) -> Iterator[Candidate]:
    """Closed, hyphenated and spaced. Hyphen against space alone is grammar: a long-term plan."""
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for word, count in words.items():
        if (key := re.sub("[- ]", "", word).lower()).isalpha():
            groups[key][word] += count
    free = stop_words() | set(table("terms")["free_words"])
    for key, written in groups.items():
        counts: Counter[str] = Counter()
        for word, count in written.items():
            counts[word.lower()] += count
        forms = {form for form, count in counts.items() if count >= _LEAST}
        for form in [form for form in forms if " " in form]:
            left, right = form.split(" ")
            is_phrase = left in free or right in free or right in table("terms")["particles"]
            # Jane Doe beside janedoe is a person and her handle.
            is_name = not written[form] and written[form.title()] and written[key] == counts[key]
            if is_phrase or is_name or min(len(left), len(right)) < 2:
                forms.remove(form)
        if key in forms and len(forms) > 1 and key not in stop_words():
            yield "spelling", key, forms


def _cases(words: Counter[str]) -> Iterator[Candidate]:
    """GitHub and Github. Without an inner capital, case is only emphasis or a title."""
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for word, count in words.items():
        if count >= _LEAST and word.isalnum() and word.lower() not in stop_words():
            groups[word.lower()][word] = count
    for key, counts in groups.items():
        most_used = max(counts, key=counts.__getitem__)
        # Capitals throughout are shouting, unless it is short and mostly written so.
        is_acronym = most_used.removesuffix("s").isupper() and len(key) <= _LONGEST_ACRONYM
        is_acronym &= counts[most_used] > counts[key]
        forms = {form for form in counts if is_acronym or not form.removesuffix("s").isupper()}
        inner = sum(counts[form] for form in forms if form[1:] != form[1:].lower())
        if len(forms) > 1 and inner >= _LEAST_SHARE * counts.total():
            yield "case", key, forms


def _counts(use: Occurrence, kind: str, text: str) -> bool:
    """Not as a piece of a longer hyphenated name, nor for a capital that only opens a sentence."""
    before, after = text[max(0, use.start - 24) : use.start], text[use.end : use.end + 2]
    if re.search(r"\w[-/]\Z", before) or re.match(r"[-/]\w", after):
        return False
    return kind != "case" or not (use.form.istitle() and _SENTENCE_START.search(before))
