"""Finds the sentences that define a term, best first."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence

from explainer.corpus.document import Corpus, Document
from explainer.corpus.markup import readable
from explainer.evidence.quotes import Citation
from explainer.tasks.terms.contexts import CODE_KINDS
from explainer.tasks.terms.entries import entries, in_glossary, names_glossary, shown
from explainer.tasks.terms.findings import Definition
from explainer.tasks.terms.occurrences import WRITTEN, Occurrence
from explainer.tasks.terms.spelling import Spelling
from explainer.tasks.terms.wording import stop_words, word_list, wording

# How surely each cue marks a definition.
_CUES = {
    "glossary": 6,
    "expansion": 5,
    "bold": 4,
    "definition list": 3.5,
    "heading": 3,
    "acronym": 3,
    "is a": 3,
    "named": 2,
}
_SUBJECT = 2.5
_REACH = 400  # characters on either side, in which its sentence is looked for
_MOST_TRIED = 3_000  # occurrences; past this, only those at a line's start or by a bracket are

_WORDS = wording()
_CLOSING = (  # of markup, and then an aside in brackets
    r"[*_`]{0,3}(?:</\w{1,6}>)?(?:\]\([^()\s]{0,300}\)|\](?:\[[^\]]{0,80}\])?)?[\"”]?"
    r"(?:\s\([^()]{1,60}\))?[*_]{0,2}"
)
_DEFINING = re.compile(rf"\)?{_CLOSING}\s{{0,40}}(?:{'|'.join(_WORDS['defining'])})", re.IGNORECASE)
_ENTRY = re.compile(rf"\)?{_CLOSING} ?(?::|：| [-–—] )[*_]{{0,2}}\s*(?=\S+ \S+ \S|[^\x00-\u2fff])")
_OPENS_LINE = re.compile(r"(?:^|\n)[ \t>]{0,12}(?:[-*+] )?[*_`\[]{0,3}\Z")
_OPENS_SENTENCE = re.compile(
    rf"(?:^|\n\s*\n|(?<!e\.g)(?<!i\.e)[.!?。]\s|\n[ \t]*[-*] |<p>)\s*"
    rf"(?:(?:{_WORDS['articles']})\s)?"
    r"(?::\w{2,12}:)?(?:[*_`\[\"“]|<\w{1,6}>){0,3}\Z",
    re.IGNORECASE,
)
_NAMES = "|".join(_WORDS["naming"]).replace(" ", r"\s+")
_NAMING = re.compile(
    rf"(?:{_NAMES})\s*(?:(?:{_WORDS['articles']})\s+)?[*_`\"“]{{0,3}}\Z", re.IGNORECASE
)
_BOLD = re.compile(r"(?:\*\*|__|<(?:b|strong|dfn)>|:dfn:`|(?<![*\w])[*_])\Z")
_TITLE = re.compile(
    rf"\W*(?:[\d.]+ )?(?:(?:{_WORDS['asking']}) )?(?:(?:{_WORDS['articles']}) )?", re.IGNORECASE
)
_ARTICLE = re.compile(rf"(?:{_WORDS['articles']})\s|[^\x00-\u2fff]", re.IGNORECASE)
_CLAUSE = re.compile(r"[,;(]|\.\s|\n\s*[\n*-]|\b(?:that|which|who|where|when|you|we|it)\b")
_FINITE_VERB = re.compile(rf"\b(?:{_WORDS['finite_verbs']})(?:n.t)?\b")
_COPULA = re.compile(r"\w{0,3} (?:is|are) (?!not |\w+(?:ed|ing|ly)\b)")
_BODY = re.compile(r"[^\n]*\n(?:[-=~^]{3,}\n)?\s*(?:<p>)?(?=[*_]{0,2}[^\W\d])")
_BREAK = re.compile(
    r"[.!?](?<!e\.g\.)(?<!i\.e\.)(?=\s|$)|[。！？]"
    r"|\n(?=[ \t]{0,80}(?:\n|[-*+|] |#|\d+\. |[-=~^]{3}|<[hdl]|\Z))"
)


def definitions(corpus: Corpus, occurrences: Sequence[Occurrence]) -> list[Definition]:
    """Returns the definitions in prose. One that many files repeat comes once, with its count."""
    by_text: dict[str, Definition] = {}
    last = "", 0
    for number, occurrence in enumerate(occurrences):
        document = corpus.documents[occurrence.path]
        if occurrence.stemmed or document.kind in CODE_KINDS:
            continue
        near = document.text[max(0, occurrence.start - 1) : occurrence.end + 2]
        if number > _MOST_TRIED and occurrence.column > 8 and not set(near) & set("(*"):
            continue
        in_ticks = re.match(r"``?\s", document.text[occurrence.end : occurrence.end + 3])
        is_shown = occurrence.context in WRITTEN or bool(occurrence.context == "code" and in_ticks)
        found = _entry(document, occurrence, is_shown)
        found = found or (_sentence(document, occurrence) if is_shown else None)
        # Two uses in one passage give one definition.
        if found and not (document.path == last[0] and occurrence.line <= last[1]):
            by_text.setdefault(found.text, found).repeats += found is not by_text[found.text]
            last = document.path, (found.citation.line or 0) + found.citation.quote.count("\n")
    pairs = Counter(found.paired.lower() for found in by_text.values() if found.paired)

    def strength(found: Definition) -> tuple[float, ...]:
        agreed = pairs[found.paired.lower()] if found.paired else 0
        return (
            -_CUES[found.cue] - _SUBJECT * found.is_subject,
            -agreed,
            not names_glossary(found.citation.path),
            found.citation.path.count("/"),
            -found.repeats,
        )

    return sorted(by_text.values(), key=strength)


def _entry(document: Document, occurrence: Occurrence, is_shown: bool) -> Definition | None:
    """Quotes the entry of a glossary or definition list of which the occurrence is the term."""
    listed, text = entries(document), document.text
    if not (count := bisect_right(listed, occurrence.start, key=lambda entry: entry.start)):
        return None
    entry, key = listed[count - 1], Spelling.of(occurrence.form).key
    if occurrence.start >= entry.term_end or not (is_shown or entry.is_title):
        return None
    name = next((name for name in entry.names if Spelling.of(name).key == key), None)
    if name is None:
        return None
    stop = _BREAK.search(entry.body, 1)
    sentence = entry.body[: stop.end() if stop else None].rstrip()[: 2 * _REACH]
    at = text.find(sentence, entry.start, entry.end)
    last = occurrence.line + text.count(
        "\n", occurrence.start, at + len(sentence) if at >= 0 else entry.end
    )
    words = shown(sentence)
    others = (other for other in (*entry.names, words.rstrip(".")) if other != name)
    paired = next((o for o in others if _abbreviates(o, name) or _abbreviates(name, o)), None)
    # An option or a parameter has its name set as code, and its entry says what it does.
    is_noun = occurrence.context in WRITTEN and _is_noun_phrase(words)
    return Definition(
        words if _says_what(words, name) else f"{name}: {words}",
        "glossary" if entry.in_glossary else "definition list",
        Citation.of(document, occurrence.line, last),
        paired,
        is_subject=entry.in_glossary or is_noun,
    )


def _is_noun_phrase(text: str) -> bool:
    """Tells "The set of projects that we share" from "The worker is now faster"."""
    head = _CLAUSE.split(text, maxsplit=1)[0]
    return bool(_ARTICLE.match(text)) and not _FINITE_VERB.search(head)


def _after_subject(sentence: str, name: str) -> str | None:
    """Returns the rest of a sentence that opens with `name`, but for the name's last letter."""
    at = sentence.lower().find(name.lower()[:-1])
    return sentence[at + len(name) - 1 :] if at >= 0 and _TITLE.fullmatch(sentence[:at]) else None


def _says_what(sentence: str, name: str) -> bool:
    rest = _after_subject(sentence, name)
    return bool(rest and (_COPULA.match(rest) or _DEFINING.match(rest.partition(" ")[2])))


def _sentence(document: Document, occurrence: Occurrence) -> Definition | None:
    text, start, end = document.text, occurrence.start, occurrence.end
    before = ("" if start <= 120 else "…") + text[max(0, start - 120) : start]
    opens_line = _OPENS_LINE.search(before[-24:] if occurrence.column < 20 else "…")
    paired, cue = _pairing(occurrence.form, before, text[end : end + 120])
    if occurrence.context == "heading":
        return _under_heading(document, occurrence)
    bold, defining = _BOLD.search(before[-10:]), _DEFINING.match(text, end)
    is_plural = occurrence.form.lower() == occurrence.term.lower() + "s"
    if defining and is_plural and re.search(r"\bis ", defining[0]):
        return None  # "Requests is a library" says nothing of a request
    entry = (opens_line or cue == "expansion") and _ENTRY.match(text, end)
    is_subject = bool(defining and _OPENS_SENTENCE.search(before[-40:]))
    if (entry or (opens_line and defining)) and in_glossary(document, start):
        cue, is_subject = "glossary", True
    elif bold and (entry or defining):
        cue, is_subject = (
            "bold",
            is_subject or bool(entry and _is_noun_phrase(text[entry.end() : entry.end() + _REACH])),
        )
    elif cue:
        is_subject = bool(defining)
    elif is_subject:
        cue = "is a"
    elif _NAMING.search(before[-50:]) and not re.match(r"[- ]\w", text[end : end + 2]):
        cue = "named"
    if not cue or (entry and occurrence.form.lower() in word_list("labels")):
        return None
    found = _quoted(document, start, entry.end() if entry else end, cue, paired)
    found.is_subject = is_subject
    return found


def _under_heading(document: Document, occurrence: Occurrence) -> Definition | None:
    """Quotes the first sentence under a heading that is just the term."""
    title = re.sub(r"\([^()]{0,80}\)", "", shown(document.lines[occurrence.line - 1][:300]))
    lead, form, tail = title.partition(occurrence.form)
    if not (form and _TITLE.fullmatch(lead)) or names_glossary(title) or re.search(r"\w", tail):
        return None
    body = _BODY.match(document.text, occurrence.end)
    if not body:
        return None
    cue = "glossary" if in_glossary(document, occurrence.start) else "heading"
    found = _quoted(document, body.end(), body.end() + 1, cue, None, from_start=True)
    found.is_subject = cue == "glossary" or _says_what(found.text, occurrence.form)
    is_about = _after_subject(found.text, occurrence.form)
    stressed = re.search(rf"[*_]{re.escape(occurrence.form[:-1])}", found.citation.quote, re.I)
    is_sentence = len(found.text) > 20 and not found.text.endswith(":")
    return found if is_sentence and (found.is_subject or is_about or stressed) else None


def _pairing(form: str, before: str, after: str) -> tuple[str | None, str | None]:
    """Reads "Single sign-on (SSO)", "SSO (single sign-on)" or "single sign-on, or SSO"."""
    short = re.sub("(?<=[A-Z])s$", "", form)
    opener = re.search(r"(?:\(|,[*_]{0,2}\s+or\s+)[*_\"“]{0,2}\Z", before)
    if opener and (opener[0][0] == "," or after.lstrip('*_"”').startswith(")")):
        words = readable(before[: opener.start()]).split()
        tails = (" ".join(words[-n:]) for n in range(1, min(len(words), 2 * len(short)) + 1))
        long = next((tail for tail in tails if _abbreviates(short, tail)), None)
        return long, long and "expansion"
    if bracket := re.match(r"[*_]{0,2}\s\(([^()]{2,80})\)", after):
        inner = readable(" ".join(bracket[1].split()))
        if _abbreviates(short, inner):
            return inner, "expansion"
        if _abbreviates(re.sub("(?<=[A-Z])s$", "", inner), form):
            return inner, "acronym"
    return None, None


def _abbreviates(short: str, long: str) -> bool:
    words = re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", long).lower())
    initials = ("".join(w[0] for w in words if w not in skipped) for skipped in ((), stop_words()))
    return len(short) > 1 and short.isalnum() and not short.islower() and short.lower() in initials


def _quoted(
    document: Document, start: int, end: int, cue: str, paired: str | None, from_start: bool = False
) -> Definition:
    """Quotes the sentence around text[start:end]."""
    text, low = document.text, max(0, start - _REACH)
    breaks = [
        match.end() for match in _BREAK.finditer(text, low, start + 4) if match.end() <= start
    ]
    first = start if from_start else breaks[-1] if breaks else low
    if cue == "glossary":
        first = max(first, text.rfind("\n", low, start) + 1)
    stop = _BREAK.search(text, end, end + _REACH)
    sentence = re.sub(
        r"\A\s*(?:#.*\n|[-=~^]{3,}\n)*\s*", "", text[first : stop.end() if stop else end + _REACH]
    )
    first = text.index(sentence, first)
    line = text.count("\n", 0, first) + 1
    return Definition(
        shown(sentence),
        cue,
        Citation.of(document, line, line + sentence.rstrip().count("\n")),
        paired,
    )
