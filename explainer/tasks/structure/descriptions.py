"""Quotes the sentence in which a project, folder or file says what it is."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import PurePosixPath

from explainer.corpus.document import Corpus, Document
from explainer.corpus.markup import readable, unescape
from explainer.evidence.quotes import Citation
from explainer.runtime.resources import table
from explainer.tasks.structure.cited import (
    Cited,
    cite,
    in_section,
    line_at,
    named,
    pattern,
    plain_name,
)
from explainer.tasks.structure.project import Project

_HEAD_LINES = 80
_README_LINES = 200
_TITLE_LINES = 20
_SENTENCE_LINES = 5
_LONGEST = 400
_PARAGRAPHS_COMPARED = 4
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)\.(?=\s|$)|[!?](?=\s|$)|[。！？]")
_NOT_PROSE = re.compile(r"[#|=!<:]|\.\. |[-*+] |\d+\. |\[!|\[[^\]]*\]:|[-=~*^_`]{3}|\{%")
_ITEM_OR_NOTICE = re.compile(r"\[![A-Za-z]+\]$|\.\. |[-*+] |\d+\. ")
_WRAPPING = re.compile(r"^(?:> ?)+(?:#+ )?|</?(?:p|b|i|em|strong|div|br|h[2-6])\b[^<>]{0,200}>")
_LINK = re.compile(r"\[[^\]]{0,200}\][(\[][^)\]]{0,500}[)\]]|<a .{0,500}?</a>|https?://\S+")
_COMMENT_MARK = re.compile(
    r"""\s*(?://[/!]?|/\*[*!]?|\*(?!/)|#(?![!\[]|include|if|define|pragma)|r?(?:\"\"\"|'''))"""
)
_COMMENT_END = re.compile(r"""\*/|\"\"\"|'''""")
# A comment directly above such a line is about that line, and not about the file.
_ITEM = re.compile(r"(?!package |import |from |use |['\"]use |#|namespace )\S")


def of_project(project: Project) -> Cited | None:
    """Passes over the manifest of a language that the project has little of, as for its tools."""
    stacks = table("structure/descriptions")["stacks"]
    tooling = [name for name, stack in stacks.items() if project.is_minor(stack)]
    return of_folder(project.corpus, "", tooling)


def of_folder(corpus: Corpus, folder: str, ignored: Collection[str] = ()) -> Cited | None:
    """Quotes a manifest, else a package's opening comment, else a README."""
    for rule in table("structure/descriptions")["manifests"]:
        for document in named(corpus, rule["file"], folder):
            if document.name not in ignored and (found := _in_manifest(document, rule)):
                return found
    readme = next(filter(None, map(_in_readme, readmes(corpus, folder))), None)
    if readme and not folder:
        return readme
    names = table("structure/layout")["package_files"]
    globs = " ".join([*names, *(f"src/{name}" for name in names), "*.go"])
    return next(filter(None, map(_in_comment, named(corpus, globs, folder))), readme)


def of_file(document: Document) -> Cited | None:
    if not document.is_prose:
        return _in_comment(document)
    head = enumerate(document.lines[:_TITLE_LINES], 1)
    titles = [(n, line.removeprefix("title: ")) for n, line in head if line.startswith("title: ")]
    titles += [(h.line, h.title) for h in document.outline.headings if h.level <= 3]
    for number, title in sorted(titles):
        if number <= _TITLE_LINES and len(title) >= 3 and re.search(r"\w", title):
            return Cited(_plain(title[:200]).strip("\"'"), Citation.of(document, number))
    return _in_readme(document)


def fits_part(project: Project, path: str, text: str) -> bool:
    """Accepts a phrase, or a sentence about the part. Only the main part may quote the project."""
    rules, name = table("structure/descriptions"), plain_name(PurePosixPath(path).stem)
    size = project.code_in.get(path, Counter()).total()
    is_main = name in project.names or 2 * size > project.code_in[""].total()
    if pattern(rules["itself"]).match(text):
        return True
    if clause := pattern(rules["clause"]).match(text):
        subject = plain_name(clause["subject"])
        if subject in project.names:
            return is_main
        return bool(clause["defines"]) and (name in subject or subject in name)
    return is_main or not (whole := of_project(project)) or whole.text != text


def readmes(corpus: Corpus, folder: str) -> list[Document]:
    found = named(corpus, "[Rr][Ee][Aa][Dd][Mm][Ee]* index.md _index.md", folder)
    own = sorted(found, key=lambda d: ("index" in d.name, d.name.count("."), len(d.name)))
    return own if own or folder else readmes(corpus, ".github/")  # GitHub shows that one too


def _in_manifest(document: Document, rule: dict[str, str]) -> Cited | None:
    if not (match := next(in_section(document, rule), None)):
        return None
    if '"""' in match[0] and match[0].count('"""') == 1:  # it goes on over more lines
        rest = document.text[match.start(1) :].partition('"""')[0].split("\n")
        numbered = enumerate((x.rstrip("\\") for x in rest), line_at(document, match.start(1)))
        return _first_sentence(document, list(numbered))
    text = " ".join(match[1].split())
    return Cited(text, cite(document, match, 1)) if _describes(text) else None


def _in_readme(document: Document) -> Cited | None:
    """Prefers "X is a", and looks outside the introduction only for that, where X is the title."""
    rules = table("structure/descriptions")
    title = "".join(plain_name(_plain(h.title[:200])) for h in document.outline.headings[:1])
    about, elsewhere = list[Cited](), list[Cited]()
    is_opening = True
    for is_about, paragraph in _prose(document):
        text = " ".join(text for _, text in paragraph)
        mostly_links = len(re.findall(r"\w", _LINK.sub("", text))) < 15 and _LINK.search(text)
        # A folder's README says what the folder is at once, or not at all.
        is_about &= is_opening or "/" not in document.path.removeprefix(".github/")
        is_opening &= bool(mostly_links)
        if mostly_links or not (found := _first_sentence(document, paragraph)):
            continue
        defining = pattern(rules["defining"]).match(found.text)
        subject = plain_name(defining["subject"] if defining else found.text.split()[0])
        is_titular = len(subject) > 1 and subject in title
        if defining and is_about and len(about) < _PARAGRAPHS_COMPARED:
            return found
        if defining and is_titular:
            elsewhere.append(found)
        # A README may open with news or an advertisement, and those exclaim.
        elif is_about and not found.text.endswith(("!", "?", ":")):
            about += [found] if is_titular or not pattern(rules["remark"]).match(found.text) else []
    return next(iter(about + elsewhere), None)


def _prose(document: Document) -> Iterator[tuple[bool, list[tuple[int, str]]]]:
    """Yields each paragraph, and whether it is in the introduction or a section such as About."""
    rules = table("structure/descriptions")
    headings = {heading.line: heading.title for heading in document.outline.headings}
    lines: list[tuple[int, str]] = []
    about_lines = set()
    is_about, is_titled, in_item = True, False, False
    for number, line in enumerate(document.outline.prose[:_README_LINES], 1):
        if number in headings:
            title = _plain(headings[number][:200])
            is_title = not (is_titled or pattern(rules["steps"]).match(title))
            is_about, is_titled = is_title or bool(pattern(rules["headings"]).match(title)), True
        text = _WRAPPING.sub("", line[:2000].strip().replace("<br", " <br")).strip()
        in_item = bool(line.strip()) and (in_item or bool(_ITEM_OR_NOTICE.match(text)))
        indented = line.startswith("    ") and "<" not in line + document.lines[number - 2][:200]
        skipped = number in headings or indented or in_item or _NOT_PROSE.match(text)
        lines.append((number, "" if skipped else text))
        lines += [(number, "")] if re.search(r"</(?:h\d|p)>\s*$", line) else []
        about_lines |= {number} if is_about else set()
    return ((paragraph[0][0] in about_lines, paragraph) for paragraph in _paragraphs(lines))


def _in_comment(document: Document) -> Cited | None:
    """Quotes the comment or docstring that opens a file, unless it is about the first item."""
    lines: list[tuple[int, str]] = []
    in_block, following = False, ""
    for number, line in enumerate(document.lines[:_HEAD_LINES], 1):
        mark = _COMMENT_MARK.match(line)
        if not (mark or in_block) and line.strip() and not line.startswith(("#!", "<?php")):
            following = line
            break
        if mark and document.name.startswith("index.") and not (in_block or "/*" in mark[0]):
            continue  # a line comment here is a remark to maintainers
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
    if _ITEM.match(following) and document.suffix not in (".py", ".rb"):
        while lines and document.lines[lines[-1][0] - 1].strip():
            lines.pop()
    # A licence can run over several paragraphs, so it rules out its whole comment.
    for comment in _paragraphs([(n, document.lines[n - 1].strip() and t + " ") for n, t in lines]):
        if re.search("copyright|licensed? ", " ".join(t for _, t in comment[:3]), re.IGNORECASE):
            continue
        for paragraph in _paragraphs([(n, text.strip()) for n, text in comment]):
            found = _first_sentence(document, paragraph)
            if found and _is_written_as_prose(document, found.text):
                return found
            if len(paragraph) > 1:  # what follows a rejected paragraph only goes on from it
                return None
    return None


def _is_written_as_prose(document: Document, text: str) -> bool:
    """Code that was commented out has neither a capital nor a full stop. Go has a convention."""
    if document.suffix == ".go":
        return text.startswith(("Package ", "Command "))
    return not text[0].islower() or text.endswith(".")


def _paragraphs(lines: list[tuple[int, str]]) -> Iterator[list[tuple[int, str]]]:
    paragraph = []
    for number, text in [*lines, (0, "")]:
        if text:
            paragraph.append((number, text))
        elif paragraph:
            yield paragraph
            paragraph = []


def _first_sentence(document: Document, paragraph: list[tuple[int, str]]) -> Cited | None:
    text, last, raw = "", 0, ""
    for number, line in paragraph[:_SENTENCE_LINES]:
        if not line.strip():
            break
        raw, last = f"{raw} {line}", number  # a link may run over two lines
        text = _plain(raw)
        if end := _SENTENCE_END.search(text, 10):
            text = text[: end.end()]
            break
    is_title = pattern(table("structure/descriptions")["title"]).fullmatch(text)
    if len(text) > _LONGEST or is_title or not _describes(text):
        return None
    return Cited(text, Citation.of(document, paragraph[0][0], last))


def _describes(text: str) -> bool:
    """Tells a description from a step, a notice, a pragma or a generator's placeholder."""
    enough = (
        len(re.findall(r"\S*\w\S*", text)) >= 2 or len(re.findall(r"[^\W\x00-\x7f]", text)) >= 4
    )
    words = re.sub(r"^[^\x00-\x7f\w]+ ?", "", text)  # without a leading emoji
    rejected = table("structure/descriptions")["not_descriptions"]
    return enough and not any(re.search(source, words, re.IGNORECASE) for source in rejected)


def _plain(text: str) -> str:
    text = re.sub(r"\{@\w+ ([^{}]{1,200})\}", r"\1", text)  # Javadoc
    return unescape(readable(text))
