"""Finds words that the prose spells in more than one way."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Literal, NamedTuple

from explainer.corpus.document import Document
from explainer.runtime.context import RunContext
from explainer.tasks.terms import occurrences
from explainer.tasks.terms.occurrences import Occurrence
from explainer.tasks.terms.spelling import Spelling, opens_sentence
from explainer.tasks.terms.vocabulary import Vocabulary
from explainer.tasks.terms.waivers import is_waived
from explainer.tasks.terms.wording import is_listed, is_ordinary, stop_words, word_list, wording

Kind = Literal["spelling", "case"]
Candidate = tuple[Kind, str, set[str]]

# The uses that the commonest form needs, for one use of another to be a slip.
_ESTABLISHED: dict[Kind, int] = {"spelling": 3, "case": 2}
_ESTABLISHED_NAME = 5  # the same, for a name whose only capital is its first letter
_LEAST_SHARE = 0.1  # of a word's uses, for its inner capitals to be a convention
_LONGEST_ACRONYM = 5
_HUMP = re.compile("[a-z][A-Z]|[A-Z]{2}[a-z]{2}")
_CAMEL_CASE = re.compile("[a-z]{3,}[A-Z]")
_IDENTIFIER_BEFORE, _IDENTIFIER_AFTER = (
    re.compile(wording()[name], re.IGNORECASE | re.VERBOSE)
    for name in ("before_identifier", "after_identifier")
)
# A word alone in quotes, emphasis, a link, a cell or a list item is a label or a value.
_LABEL_BEFORE = re.compile(r"""(?:["“'\[`|*]|\n[ \t]*+(?:[-*+] )*+)[ *_]*\Z""")
_LABEL_AFTER = re.compile(r"""[ *_]*(?:["”'\]<`|:*]|\n\s*[-*+\n]|\s*\Z)""")


class Group(NamedTuple):
    kind: Kind
    forms: dict[str, list[Occurrence]]
    """The most used form comes first."""

    @property
    def minority(self) -> int:
        return sum(map(len, list(self.forms.values())[1:]))


def discover(documents: Sequence[Document], words: Vocabulary, context: RunContext) -> list[Group]:
    """Returns the groups, first those with the most uses outside their commonest form."""
    candidates = [*_spellings(words), *_cases(words.words)]
    # The counts that are reported come from the same search as any term's.
    wanted: dict[str, list[Spelling]] = defaultdict(list)
    for _, key, forms in candidates:
        wanted[key] += {Spelling.of(form) for form in forms}
    found = occurrences.find(documents, wanted, context, identifiers=False)
    by_path = {document.path: document for document in documents}
    groups = {}
    for kind, key, forms in candidates:
        uses = defaultdict(list)
        for use in found[key]:
            if use.form in forms and _counts(use, kind, by_path[use.path]):
                uses[use.form if kind == "case" else use.form.lower()].append(use)
        kept = sorted(uses, key=lambda form: (-len(uses[form]), form))
        counts = {form: len(uses[form]) for form in kept}
        if kind == "case" and _is_tool(key, counts, found[key], by_path):
            continue
        if _is_mixed(kind, key, counts):
            groups[kind, key] = Group(kind, {_label(form, uses[form]): uses[form] for form in kept})
    return sorted(_with_plurals_joined(groups), key=_rank)


def _with_plurals_joined(groups: dict[tuple[Kind, str], Group]) -> Iterator[Group]:
    """Counts a mixed plural with its singular, where that is mixed too."""
    for (kind, key), plural in list(groups.items()):
        singular = groups.get((kind, key[:-1]))
        if singular and all(form.endswith("s") for form in plural.forms):
            for form, uses in groups.pop((kind, key)).forms.items():
                singular.forms.setdefault(form[:-1], []).extend(uses)
    for kind, forms in groups.values():
        yield Group(kind, dict(sorted(forms.items(), key=lambda item: -len(item[1]))))


def _label(form: str, uses: list[Occurrence]) -> str:
    """Names a spelling in lower case, unless it is mostly written with an inner capital."""
    usual = Counter(use.form for use in uses).most_common(1)[0][0]
    return usual if _HUMP.search(usual) else form


def _rank(group: Group) -> tuple[int, int, list[str]]:
    """Among single slips, the one against the best established form comes first."""
    established = len(next(iter(group.forms.values()))) if group.minority == 1 else 0
    return -group.minority, -established, list(group.forms)


def _is_mixed(kind: Kind, key: str, counts: Mapping[str, int]) -> bool:
    if len(counts) < 2 or (kind == "spelling" and key not in counts):
        return False
    if kind == "case" and key.isalpha() and counts.keys() == {key, key.title()}:
        return _is_name_with_slip(key, counts)
    most, second, *_ = counts.values()
    return second > 1 or most >= _ESTABLISHED[kind]


def _is_tool(
    key: str, counts: Mapping[str, int], uses: list[Occurrence], documents: Mapping[str, Document]
) -> bool:
    """Says whether the lower case is a name of its own, as gpg is the command of GPG.

    It is if it also stands alone as code, and is too frequent in prose to be a slip.
    """
    if len(counts) != 2 or counts.get(key, 0) < _LEAST_SHARE * sum(counts.values()):
        return False
    in_code = (use for use in uses if use.context == "code" and use.form == key)
    around = (documents[use.path].text[max(0, use.start - 2) : use.end + 1] for use in in_code)
    is_alone = re.compile(rf"(?:.?`|\$ |.?\n|  ){re.escape(key)}[` ]", re.DOTALL).fullmatch
    return key not in word_list("known_acronyms") and any(map(is_alone, around))


def _spellings(words: Vocabulary) -> Iterator[Candidate]:
    """Groups closed, hyphenated and spaced forms. Hyphen against space alone is grammar."""
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for word, count in chain(words.words.items(), words.pairs.items()):
        if (key := re.sub("[- ]", "", word).lower()).isalpha():
            groups[key][word] += count
    for key, written in groups.items():
        if len(written) > 1 and key not in stop_words():
            forms = {form for form in written if _is_spelling(form, key, written)}
            if _is_mixed("spelling", key, _by_spelling(forms, written)):
                yield "spelling", key, forms


def _by_spelling(forms: set[str], written: Counter[str]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for form in forms:
        counts[form.lower()] += written[form]
    return dict(counts.most_common())


def _is_spelling(form: str, key: str, written: Counter[str]) -> bool:
    """Tells a way to spell `key` from a phrase or an identifier that has the same letters."""
    left, *rest = parts = re.split("[- ]", form.lower())
    commonest = max(written, key=written.__getitem__)
    if not rest:  # PriceTable beside "price table" is a class
        return not _HUMP.search(form) or bool(_HUMP.search(commonest))
    if _HUMP.search(commonest) and not all(part[0].isupper() for part in re.split("[- ]", form)):
        return False  # "Git Hub" misspells GitHub, but "query set" is no name
    if " " not in form:
        return key not in word_list("changed_by_hyphen")
    free = stop_words() | word_list("free_words")
    is_phrase = left in free or rest[0] in free or rest[0] in word_list("particles")
    # Jane Doe beside janedoe is a person and her handle.
    is_name = {other for other in written if "-" not in other} == {form.title(), key}
    return not (is_phrase or (is_name and not is_ordinary(key))) and min(map(len, parts)) > 1


def _cases(words: Counter[str]) -> Iterator[Candidate]:
    """Groups GitHub and Github. Without an inner capital, case is mostly emphasis or a title."""
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for word, count in words.items():
        if word.replace(".", "").isalnum() and len(word) > 1 and word.lower() not in stop_words():
            groups[word.lower()][word] = count
    for key, counts in groups.items():
        capitals = {form for form in counts if form.removesuffix("s").isupper()}
        mixed = {form for form in counts.keys() - capitals if re.search(r"\w[A-Z]", form)}
        if _is_name_with_slip(key, counts):
            yield "case", key, set(counts)
        if len(counts) < 2 or not (capitals or mixed) or _is_field(counts):
            continue
        # MUST, reST and REST are other words than must and rest.
        if is_ordinary(key) or (is_listed(key) and 2 * counts[key] > counts.total()):
            forms = mixed
        else:  # a long word in capitals is a variable or a placeholder
            forms = counts.keys() - (capitals if len(key) > _LONGEST_ACRONYM else set())
        inner = sum(counts[form] for form in forms & (capitals | mixed))
        if len(forms) > 1 and inner >= _LEAST_SHARE * sum(counts[form] for form in forms):
            yield "case", key, forms


def _is_name_with_slip(key: str, counts: Mapping[str, int]) -> bool:
    """Finds one kubernetes among many a Kubernetes, which the dictionary does not have."""
    is_slip = len(counts) == 2 and counts.get(key) == 1
    return is_slip and counts.get(key.title(), 0) >= _ESTABLISHED_NAME and not is_ordinary(key)


def _is_field(counts: Counter[str]) -> bool:
    """Says whether a word is an identifier, as in readOnly beside ReadOnly. macOS is a name."""
    for form, count in counts.items():
        is_usual = count > counts.total() / 2
        if _CAMEL_CASE.match(form) and not (is_usual and form[-1].isupper()):
            return True
    return False


def _counts(use: Occurrence, kind: Kind, document: Document) -> bool:
    """Leaves out a piece of a path or a compound, and a capital that only opens a sentence."""
    text = document.text
    before, after = text[max(0, use.start - 2) : use.start], text[use.end : use.end + 2]
    if use.context != "prose" or re.fullmatch(r"\w[-/]", before) or re.match(r"[-/]\w", after):
        return False
    if use.form.islower() and use.form.isalnum() and _names_code(text, use, kind):
        return False
    is_forced = kind == "case" and use.form.istitle() and opens_sentence(text, use.start)
    return not (is_forced or is_waived(document, use))


def _names_code(text: str, use: Occurrence, kind: Kind) -> bool:
    """Says whether a word in lower case is a package, command or value: the cmake command."""
    before = ("\n" if use.start < 24 else "") + text[max(0, use.start - 24) : use.start]
    after = text[use.end : use.end + 24]
    is_label = _LABEL_BEFORE.search(before) and _LABEL_AFTER.match(after)
    is_named = _IDENTIFIER_BEFORE.search(before) or _IDENTIFIER_AFTER.match(after)
    return bool(is_label or (kind == "case" and is_named))
