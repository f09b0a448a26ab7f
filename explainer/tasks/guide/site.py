"""Writes a guide's files, and never one that a person wrote or has edited."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from explainer.corpus.read import is_own_output
from explainer.errors import ExplainerError
from explainer.model.origin import permalink
from explainer.model.report import Report, short_hash
from explainer.render import render
from explainer.runtime.files import write_whole
from explainer.tasks.guide import JOURNAL, Guide
from explainer.tasks.guide.view import GuideView

_INDEX = "index.html"
_MARK = "<!-- explainer report -->"
_SEAL = re.compile(r"<!-- unedited while its digest is (\w+) -->\n")


def require_usable(folder: Path, source: Path) -> None:
    """Raises `ExplainerError`, before anything is spent, if the guide cannot go there."""
    target = Path(os.path.realpath(folder))
    if source.is_relative_to(target):
        raise ExplainerError(f"{folder} holds the code itself. Name a folder such as docs/guide.")
    home = next(place for place in (target, *target.parents) if os.path.lexists(place))
    if not (os.path.isdir(home) and os.access(home, os.W_OK)):
        raise ExplainerError(
            f"{folder} cannot be written: {home} is a file or read-only. Name another."
        )
    is_guide = _is_ours(target / JOURNAL)
    for name in [JOURNAL] if is_guide else [JOURNAL, "README.md", _INDEX]:
        if os.path.lexists(target / name) and not _is_ours(target / name):
            raise ExplainerError(
                f"The guide would overwrite {folder / name}, which explainer did not write. "
                "Name another folder."
            )


def write_guide(
    report: Report, folder: str | os.PathLike[str], *, link_base: str | None = None
) -> list[str]:
    """Writes the files that differ, and removes its own pages that the guide no longer has.

    Returns a message for each file that was left alone. Raises `ExplainerError` if it cannot write.
    """
    if report.task != Guide.name or "dry_run" in report.details:
        raise ExplainerError("This report is not a guide. Make one with the Guide request.")
    if "guide" not in report.details:
        return [f"The run stopped before it had a guide, so {folder} is left as it is."]
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
        return list(_write(GuideView(report), Path(folder), link_base))
    except OSError as error:
        raise ExplainerError(
            f"{folder} cannot be written: {error.strerror}. Name another."
        ) from None


def _write(view: GuideView, folder: Path, link_base: str | None) -> Iterator[str]:
    from explainer.render import html, markdown

    pages, origin = view.pages(), view.common.get("origin")
    base = link_base or (permalink(origin) if origin else view.way_to_folder())
    base = base and base.rstrip("/") + "/"
    texts = {p.file: f"{_MARK}\n{markdown.page(p, base)}" for p in pages}
    texts[_INDEX] = html.site(pages[0].title, pages)
    sealed = {name: _sealed(text) for name, text in texts.items()}
    changed = {name: text for name, text in sealed.items() if _text_of(folder / name) != text}
    edited = [n for n in changed if is_edited(folder / n)]
    journal = folder / JOURNAL
    if os.path.lexists(journal) and not _is_ours(journal):
        raise ExplainerError(f"{journal} was not written by explainer. Name another folder.")
    # It goes first, since it holds all that was paid for. A run that changed nothing leaves it.
    is_stale = any(page["stale"] for page in view.sections.get("pages", []))
    if view.report.usage.turns or len(changed) > len(edited) or is_stale or not journal.exists():
        write_whole(journal, render(view, "json", None))
    for name in changed.keys() - edited:
        write_whole(folder / name, changed[name])
    for name in edited:
        yield f"{folder / name} is not as explainer wrote it, so it is kept. Delete it to renew it."
    for file in folder.glob("*.md"):
        if file.name not in sealed and _is_unedited(file):
            file.unlink()


def is_edited(file: Path) -> bool:
    return os.path.lexists(file) and not _is_unedited(file)


def shown_in(file: Path, sentences: Sequence[str]) -> list[str]:
    """Returns the sentences whose words the page still has, whatever their marks."""

    def words(text: str) -> str:
        return " ".join(re.findall(r"[^\W_]+", text))

    page = words(_text_of(file) or "")
    return [sentence for sentence in dict.fromkeys(sentences) if words(sentence) in page]


def _sealed(text: str) -> str:
    return text.replace(
        f"{_MARK}\n", f"{_MARK}\n<!-- unedited while its digest is {short_hash(text)} -->\n", 1
    )


def _is_unedited(file: Path) -> bool:
    text = _text_of(file) or ""
    seal = _SEAL.search(text, 0, 200)
    return bool(
        seal and not file.is_symlink() and seal[1] == short_hash(text.replace(seal[0], "", 1))
    )


def _is_ours(file: Path) -> bool:
    return not file.is_symlink() and is_own_output((_text_of(file) or "")[:200].encode())


def _text_of(file: Path) -> str | None:
    """Git may have changed the line ends, which is no edit."""
    with suppress(OSError):
        return file.read_text(encoding="utf-8", errors="replace") if file.is_file() else None
    return None
