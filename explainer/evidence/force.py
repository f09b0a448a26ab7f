"""Tells whether a quote is in force: not struck out, commented out, or cut from a negation."""

import re
from collections import Counter

from explainer.corpus.document import Document
from explainer.evidence.normalize import normalize_lines
from explainer.evidence.surroundings import (
    COMMENT,
    SENTENCE_END,
    is_negation,
    lines_above,
    whole_sentences,
)
from explainer.model.report import Claim, Source
from explainer.runtime.resources import table

_STRUCK = re.compile(r"(?is)(?<!~)~~(?![~\s]).+?(?<!\s)~~|<(del|s|strike)\b[^>]*>.*?</\1>")
_HIDDEN = re.compile(
    r"(?ms)(?<!`)<!--.*?-->|(?<!\S)%%.*?%%|\{/\*.*?\*/\}|^\[(?://|comment)\]: [^\n]*"
)
_PROSE_COMMENT = {".rst": r"\.\. (?![_\[|]|\S+::)", ".adoc": "//", ".tex": r"\s*%"}
_LINE_COMMENT = re.compile(
    r"(?:^|\s)(?:#(?![!:]|\s*(?:define|include|if|pragma)\b)|//(?![/!]))|^\s*(?:--\s|;)"
)
_STATEMENT = re.compile(
    r"(?:(?:const|let|var|export|return|await|\w+) )?[\w.$\[\]'\"-]+ ?(?:[-+:]?= ?\S|\(.*\)[;:]?$)"
    r"|(?:if|for|while|def|class|import|from) .*[:{;]$|[\w.-]+: \S+$"
    r"|(?:const|let|var|val) \w+: .* = |(?:return|import|raise|throw) \S+$"
    r"|from \S+ import \w|@[\w.]+(?:\(.*\))?$|\w+_\w+ :\w|[A-Z]{4,} .*\b[A-Z]{3,} .*;$"
)
_DISABLED = re.compile(r"^# ?if 0\b[^\n]*\n(?:(?!^# ?(?:endif|el)).)*\Z", re.MULTILINE | re.DOTALL)
_IN_WORDS = re.compile(r" the \w")
_NEAR_LINES = 30
_LANGUAGE_SAMPLE = 3_000  # characters


def doubt(source: Source, document: Document, claim: Claim) -> str | None:
    """Returns why the quote does not say what it seems to, unless the claim allows for that."""
    if not admits_withdrawal(claim):
        if _is_inside(_STRUCK, source, document):
            return f"the quote at {source.place} is struck out"
        if _is_commented_out(source, document):
            return f"the quote at {source.place} is commented out"
    words = _added_words(claim, source)
    if any(map(is_negation, words)) or _has_any(words, "refusals"):
        return None
    negation = _negation_before(whole_sentences(source, document), document)
    return negation and f'the quote at {source.place} is cut from "{negation}" in its sentence'


def admits_withdrawal(claim: Claim) -> bool:
    """Says whether the claim allows for text that is not in force. A done task is struck out."""
    words = _added_words(claim, claim.sources[0])
    return claim.fields.get("state") == "done" or _has_any(words, "withdrawals")


def without_withdrawn(prose: str) -> str:
    return _HIDDEN.sub(" ", _STRUCK.sub(" ", prose))


def _added_words(claim: Claim, source: Source) -> list[str]:
    """Returns the claim's words that it has not simply taken from the quote."""
    texts = f"{claim.text} {claim.fields.get('outcome') or ''}", source.quote
    said, quoted = (Counter(re.findall(r"[\w'’]+", text.lower())) for text in texts)
    return list(said - quoted)


def _has_any(words: list[str], name: str) -> bool:
    return any(map(re.compile("|".join(table("negations")[name])).fullmatch, words))


def _is_inside(marks: re.Pattern[str], source: Source, document: Document) -> bool:
    """Says whether most of the quote lies between such marks, which may be on other lines."""
    if not (document.is_prose or document.kind == "html" or document.suffix == ".xml"):
        return False
    above = "\n".join(document.lines[max(0, source.start - 1 - _NEAR_LINES) : source.start - 1])
    below = "\n".join(document.lines[source.end : source.end + _NEAR_LINES])
    if marks is _STRUCK:  # it cannot reach past a paragraph
        above, below = f"{above}\n".rpartition("\n\n")[2], f"\n{below}".partition("\n\n")[0]
    above, below = above[-2000:], below[:2000]
    spans = [match.span() for match in marks.finditer(f"{above}\n{source.lines}\n{below}")]

    def is_covered(offset: int) -> bool:
        start = len(above) + 1 + max(0, offset)
        end = start + len(source.quote)
        covered = sum(max(0, min(end, last) - max(start, first)) for first, last in spans)
        return covered > 0.8 * len(source.quote)

    # The same words may be struck out and then written again.
    return is_covered(source.lines.find(source.quote)) and is_covered(
        source.lines.rfind(source.quote)
    )


def _is_commented_out(source: Source, document: Document) -> bool:
    """In code, a comment in words is a fair source, and a statement in a comment is not."""
    if _is_inside(_HIDDEN, source, document):
        return True
    if (comment := _PROSE_COMMENT.get(document.suffix)) and re.match(comment, source.lines):
        return True
    if document.is_prose:
        regions = (region for region in document.outline.regions if region.kind == "comment")
        return any(region.start < source.start < region.end for region in regions)
    if _DISABLED.search(
        "\n".join(document.lines[max(0, source.start - _NEAR_LINES) : source.start])
    ):
        return True
    lines = [line for line in source.lines.split("\n") if source.quote.split("\n")[0] in line]
    if not lines:
        return False
    mark = _LINE_COMMENT.search(lines[0])
    if mark and not lines[0][: mark.start()].strip().count(source.quote.split()[0]):
        return _is_statement(lines[0][mark.end() :])
    above = "\n".join(document.lines[max(0, source.start - _NEAR_LINES) : source.start])
    opened = re.search(r"^\s*/\*(?![*!])(?:(?!\*/).)*\Z", above[-3000:], re.MULTILINE | re.DOTALL)
    return bool(opened) and _is_statement(lines[0].strip().removeprefix("/*"))


def _is_statement(comment: str) -> bool:
    """Tells `limit = 5` from "Limit = the most that one call takes"."""
    code = re.split(r"""["'#]|//""", comment)[0]
    return bool(_STATEMENT.match(comment.strip())) and not _IN_WORDS.search(code)


def _negation_before(source: Source, document: Document) -> str | None:
    if not (document.is_prose or COMMENT.match(source.lines)) or source.quote not in source.lines:
        return None
    lines = source.lines.partition(source.quote)[0].split("\n")
    before = normalize_lines([*_lead_in(source, document), *lines], "prose")[0]
    before = re.sub(r"\([^()]*\)| - [^-.]{1,60} -(?!\S)|(?<=\d),(?=\d)|,(?= that\b)", "", before)
    clause = re.split(rf"{SENTENCE_END.pattern}|[;:|]| -(?!\S)", before)[-1]
    clause = re.sub(r"\b(?:vot|decid)\w+ against\b", "refused", clause.lower())
    words: list[str] = re.findall(r"[\w'-]+|,", clause.replace("whether or not", "if"))
    quoted = re.findall(r"[\w'-]+", source.quote.lower())
    for at in reversed(range(len(words))):
        if words[at] in table("negations")["clause_openers"]:
            return None
        if _reaches_quote(words[:at], words[at], words[at + 1 :], quoted):
            other_language = table("negations")["false_friends"].get(words[at])
            sample = f"{document.text[:_LANGUAGE_SAMPLE]}\n{source.lines}".lower()
            if not (other_language and re.search(other_language, sample)):
                return words[at]
    return None


def _reaches_quote(before: list[str], word: str, between: list[str], quoted: list[str]) -> bool:
    """Says whether `word` is a negation that turns the `quoted` words round."""
    signs, after = table("negations"), [*between, *quoted[:2]]
    refuses = word in signs["refusing_verbs"] and {"to", "that"} & {*after[:4]}
    # Two commas enclose an aside. One ends the clause.
    if not (refuses or is_negation(word)) or between.count(",") % 2:
        return False
    is_count = "".join(after)[:1].isdigit() or (word == "no" and "".join(before[-1:]).isdigit())
    if is_count or _opens_with(after, signs["idioms"]) or _opens_with(between, signs["limits"]):
        return False
    is_of_phrase = word in signs["of_a_phrase"] or not {*before[-4:]}.isdisjoint(signs["relatives"])
    return not (is_of_phrase and not {*after[1:]}.isdisjoint(signs["of_a_main_clause"]))


def _opens_with(words: list[str], phrases: list[str]) -> bool:
    return any(words[: len(phrase)] == phrase for phrase in map(str.split, phrases))


def _lead_in(source: Source, document: Document) -> list[str]:
    """Returns the line above a list whose items finish its sentence, as in "We agreed not to:"."""
    for number in lines_above(source, document)[-1:] if document.is_prose else ():
        if opening := re.fullmatch(r"(.*\b(?:to|that|not|never)):\W*", document.lines[number - 1]):
            return [opening[1]]
    return []
