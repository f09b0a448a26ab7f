"""Tells whether a quote is in force: not struck out, commented out, or cut from a negation."""

import re

from explainer.corpus.document import Document
from explainer.evidence.normalize import normalize_lines
from explainer.evidence.surroundings import COMMENT, SENTENCE_END, is_negation, whole_sentences
from explainer.model.report import Claim, Source
from explainer.runtime.resources import table

_STRUCK = re.compile(r"(?<!~)~~(?![~\s]).+?(?<!\s)~~|<(del|s|strike)\b[^>]*>.*?</\1>", re.DOTALL)
_HIDDEN = re.compile(r"<!--.*?-->", re.DOTALL)
_LINE_COMMENT = re.compile(
    r"\s*(?:#(?![!:]|\s*(?:define|include|if|pragma)\b)|//(?![/!])|--\s|;)\s*"
)
_STATEMENT = re.compile(
    r"(?:(?:const|let|var|export|return|await|\w+) )?[\w.$\[\]'\"-]+ ?(?:[-+:]?= ?\S|\(.*\)[;:]?$)"
    r"|(?:if|for|while|def|class|import|from) .*[:{;]$|[\w.-]+: \S+$"
)
_NEAR_LINES = 30


def doubt(source: Source, document: Document, claim: Claim) -> str | None:
    """Returns why the quote does not say what it seems to, unless the claim allows for that."""
    words = re.findall(r"[\w'’]+", f"{claim.text} {claim.fields.get('outcome') or ''}".lower())
    signs = table("negations")
    if not any(word.startswith(tuple(signs["withdrawals"])) for word in words):
        if _is_inside(_STRUCK, source, document):
            return f"the quote at {source.place} is struck out"
        if _is_commented_out(source, document):
            return f"the quote at {source.place} is commented out"
    if any(is_negation(word) or word.startswith(tuple(signs["refusals"])) for word in words):
        return None
    negation = _negation_before(whole_sentences(source, document), document)
    return negation and f'the quote at {source.place} is cut from "{negation}" in its sentence'


def _is_inside(marks: re.Pattern[str], source: Source, document: Document) -> bool:
    """Says whether most of the quote lies between such marks, which may be on other lines."""
    if not (document.is_prose or document.kind == "html" or document.suffix == ".xml"):
        return False
    above = "\n".join(document.lines[max(0, source.start - 1 - _NEAR_LINES) : source.start - 1])
    below = "\n".join(document.lines[source.end : source.end + _NEAR_LINES])
    if marks is _STRUCK:  # it cannot reach past a paragraph
        above, below = f"{above}\n".rpartition("\n\n")[2], f"\n{below}".partition("\n\n")[0]
    above, below = above[-2000:], below[:2000]
    start = len(above) + 1 + max(0, source.lines.find(source.quote))
    end = start + len(source.quote)
    spans = (match.span() for match in marks.finditer(f"{above}\n{source.lines}\n{below}"))
    covered = sum(max(0, min(end, last) - max(start, first)) for first, last in spans)
    return covered > 0.8 * len(source.quote)


def _is_commented_out(source: Source, document: Document) -> bool:
    """In code, a comment in words is a fair source, and a statement in a comment is not."""
    if _is_inside(_HIDDEN, source, document):
        return True
    if document.is_prose:
        regions = (region for region in document.outline.regions if region.kind == "comment")
        return any(region.start < source.start < region.end for region in regions)
    lines = [line for line in source.lines.split("\n") if source.quote.split("\n")[0] in line]
    if not lines:
        return False
    if mark := _LINE_COMMENT.match(lines[0]):
        return bool(_STATEMENT.match(lines[0][mark.end() :].strip()))
    above = "\n".join(document.lines[max(0, source.start - _NEAR_LINES) : source.start])
    opened = re.search(r"^\s*/\*(?![*!])(?:(?!\*/).)*\Z", above[-3000:], re.MULTILINE | re.DOTALL)
    return bool(opened and _STATEMENT.match(lines[0].strip().removeprefix("/*").strip()))


def _negation_before(source: Source, document: Document) -> str | None:
    if not (document.is_prose or COMMENT.match(source.lines)):
        return None
    before = normalize_lines(source.lines.partition(source.quote)[0].split("\n"), "prose")[0]
    if source.quote not in source.lines or any(map(is_negation, source.quote.split())):
        return None
    signs = table("negations")
    clause = re.split(rf"{SENTENCE_END.pattern}|[;:|]| - ", re.sub(r"\([^()]*\)", "", before))[-1]
    words: list[str] = re.findall(r"[\w']+|,", clause.lower())
    following = [*words, *re.findall(r"\w+", source.quote.lower())[:2]]
    for at, word in reversed(list(enumerate(words))):
        if word in signs["clause_openers"]:
            return None
        rest = " ".join(following[at + 1 : at + 3])
        is_idiom = rest[:1].isdigit() or any(
            f"{rest} ".startswith(f"{x} ") for x in signs["idioms"]
        )
        # Two commas enclose an aside. One ends the clause.
        if is_negation(word) and not is_idiom and words[at:].count(",") % 2 == 0:
            return word
    return None
