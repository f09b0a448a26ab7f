"""Quotes what a project, folder or file says that it is for."""

import re
from collections.abc import Iterator

from explainer.corpus.document import Corpus, Document
from explainer.corpus.markup import readable
from explainer.evidence.quotes import Citation
from explainer.runtime.resources import table
from explainer.tasks.structure.cited import Cited, cite, named

_HEAD_LINES = 80
_TITLE_LINES = 20
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)\.(?=\s|$)|[!?](?=\s|$)|[。！？]")
_NOT_PROSE = re.compile(
    r"[#|=!<:]|\.\. |[-*+] |\d+\. |\[!|\[[^\]]*\]:|[-=~*^_`]{3}|\{%|\*\*?(?:note|warning)", re.I
)
_BOILERPLATE = re.compile(
    r"copyright|licen[sc]e|spdx|all rights|coding[:=]|\bgo:|\+build|eslint|@ts-|noqa|pylint"
    r"|sponsor|do not edit|^todo|^https?:",
    re.IGNORECASE,
)
_COMMENT_MARK = re.compile(
    r"""\s*(?://[/!]?|/\*[*!]?|\*(?!/)|#(?![!\[]|include|if|define|pragma)|r?(?:\"\"\"|'''))"""
)
_COMMENT_END = re.compile(r"""\*/|\"\"\"|'''""")


def of_folder(corpus: Corpus, folder: str) -> Cited | None:
    """Quotes a manifest, else a package's opening comment, else a README."""
    for rule in table("structure")["descriptions"]:
        for document in named(corpus, rule["file"], folder):
            if found := _in_manifest(document, rule):
                return found
    readme = next(filter(None, map(_in_prose, readmes(corpus, folder))), None)
    if readme and not folder:
        return readme
    names = table("structure")["package_files"]
    files = [
        d for below in ("", "src/") for name in names for d in named(corpus, below + name, folder)
    ]
    comments = (_in_comment(document) for document in (*files, *named(corpus, "*.go", folder)))
    return next(filter(None, comments), readme)


def of_file(document: Document) -> Cited | None:
    if not document.is_prose:
        return _in_comment(document)
    head = enumerate(document.lines[:_TITLE_LINES], 1)
    titles = [(n, line.removeprefix("title: ")) for n, line in head if line.startswith("title: ")]
    titles += [(h.line, h.title) for h in document.outline.headings if h.level <= 3]
    for number, title in sorted(titles):
        if number <= _TITLE_LINES and len(title) >= 3 and re.search(r"\w", title):
            return Cited(_plain(title[:200]).strip("\"'"), Citation.of(document, number))
    return _in_prose(document)


def readmes(corpus: Corpus, folder: str) -> list[Document]:
    found = named(corpus, "[Rr][Ee][Aa][Dd][Mm][Ee]*", folder)
    return sorted(
        [*found, *named(corpus, "index.md", folder)],
        key=lambda d: (d.name == "index.md", len(d.name)),
    )


def _in_manifest(document: Document, rule: dict[str, str]) -> Cited | None:
    start, end = 0, len(document.text)
    if "section" in rule:
        if not (section := re.search(rule["section"], document.text, re.MULTILINE)):
            return None
        start = section.end()
        end = at if (at := document.text.find("\n[", start)) >= 0 else end
    if not (match := re.compile(rule["line"], re.MULTILINE).search(document.text, start, end)):
        return None
    first = document.text.count("\n", 0, match.start(1)) + 1
    if '"""' in match[0] and match[0].count('"""') == 1:  # it goes on over more lines
        rest = document.text[match.start(1) :].partition('"""')[0].split("\n")
        return _first_sentence(document, list(enumerate((x.rstrip("\\") for x in rest), first)))
    return Cited(" ".join(match[1].split()), cite(document, match, 1))


def _in_prose(document: Document) -> Cited | None:
    lines: list[tuple[int, str]] = []
    headings = {heading.line for heading in document.outline.headings}
    for number, line in enumerate(document.outline.prose[:_HEAD_LINES], 1):
        text = re.sub(
            r"^> ?|</?(?:p|b|i|em|strong|h[3-6])\b[^<>]{0,200}>", "", line[:2000].strip()
        ).strip()
        indented = line.startswith("    ") and "<" not in line
        skipped = number in headings or indented or _NOT_PROSE.match(text)
        lines.append((number, "" if skipped else text))
    sentences = []
    for paragraph in _paragraphs(lines):
        text = " ".join(text for _, text in paragraph)
        unlinked = re.sub(r"\[[^\]]{0,200}\][(\[][^)\]]{0,500}[)\]]", "", text)
        mostly_links = len(re.findall(r"\w", unlinked)) < 15 and unlinked != text
        if not mostly_links and (found := _first_sentence(document, paragraph)):
            sentences.append(found)
    # A README may open with news or an advertisement, and those exclaim.
    calm = [found for found in sentences if not found.text.endswith(("!", ":"))][:3]
    defining = (found for found in calm if re.match(r"(?:\S+ ){1,2}is an? ", found.text))
    return next(defining, calm[0] if calm else None)


def _in_comment(document: Document) -> Cited | None:
    """Quotes the comment or docstring that opens a file, unless it is about the first item."""
    lines: list[tuple[int, str]] = []
    in_block, following = False, ""
    for number, line in enumerate(document.lines[:_HEAD_LINES], 1):
        mark = _COMMENT_MARK.match(line)
        if not (mark or in_block) and line.strip() and not line.startswith("#!"):
            following = line
            break
        text = line[mark.end() :] if mark else line if in_block else ""
        was_in_block = in_block
        in_block |= bool(mark) and bool(re.search(r"""/\*|["']""", mark[0] if mark else ""))
        if _COMMENT_END.search(line if was_in_block else text):
            in_block, text = False, _COMMENT_END.split(text)[0]
        text = re.sub(
            r"^@(?:module|file(?:overview)?|packageDocumentation)\b", "", text.strip()
        ).strip()
        if document.suffix == ".rs" and line.lstrip().startswith("///"):
            break
        lines.append((number, "" if text.startswith(("@", "#", "~~", "==", "--")) else text))
    if re.match(
        r"(?:export )?(?:default |async )?(?:function|class|const \w+ = [^r]|interface|type)",
        following,
    ):
        while lines and document.lines[lines[-1][0] - 1].strip():
            lines.pop()
    # A licence can run over several paragraphs, so it rules out its whole comment.
    for comment in _paragraphs([(n, document.lines[n - 1].strip() and t + " ") for n, t in lines]):
        if re.search("copyright|licensed? ", " ".join(t for _, t in comment[:3]), re.IGNORECASE):
            continue
        for paragraph in _paragraphs([(n, text.strip()) for n, text in comment]):
            found = _first_sentence(document, paragraph)
            if found and (document.suffix != ".go" or re.match("Package |Command ", found.text)):
                return found
    return None


def _paragraphs(lines: list[tuple[int, str]]) -> Iterator[list[tuple[int, str]]]:
    paragraph = []
    for number, text in [*lines, (0, "")]:
        if text:
            paragraph.append((number, text))
        elif paragraph:
            yield paragraph
            paragraph = []


def _first_sentence(document: Document, paragraph: list[tuple[int, str]]) -> Cited | None:
    text, last = "", 0
    for number, line in paragraph[:4]:
        if not line.strip():
            break
        text, last = f"{text} {_plain(line)}".strip(), number
        if end := _SENTENCE_END.search(text, 10):
            text = text[: end.end()]
            break
    enough = len(text.split()) >= 2 or (len(text) >= 6 and not text.isascii())
    if not enough or _BOILERPLATE.search(text):
        return None
    return Cited(text[:300], Citation.of(document, paragraph[0][0], last))


def _plain(text: str) -> str:
    text = re.sub(r"\{@\w+ ([^{}]{1,200})\}", r"\1", text)  # Javadoc
    return readable(text)
