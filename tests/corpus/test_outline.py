"""Every command reads the same kind and the same outline of a document."""

import subprocess
import sys
from dataclasses import FrozenInstanceError
from pathlib import Path

import pytest

from explainer.corpus.document import Corpus, Document
from explainer.evidence.quotes import Verifier
from explainer.index.roles import role_of
from explainer.index.search.sections import sections
from explainer.tasks.decisions import offline
from explainer.tasks.decisions.meetings import Meetings
from explainer.tasks.structure.descriptions import of_file
from explainer.tasks.structure.stale import stale_paths
from explainer.tasks.terms import contexts

FENCES = {
    "backticks": "```sh\n{}\n```",
    "tildes": "~~~sh\n{}\n~~~",
    "no language": "~~~\n{}\n~~~",
    "a shorter fence inside": "````sh\n```\n{}\n```\n````",
    "the other fence inside": "~~~sh\n```\n{}\n~~~",
    "R Markdown": "```{{r setup}}\n{}\n```",
    "below a tag": "<details>\n```sh\n\n{}\n```\n</details>",
}
COMMENT = "# Decision: meeting 2020-01-01, see [it](gone.md)"


@pytest.fixture(params=["md", "qmd", "Rmd", "txt"])
def suffix(request):
    return request.param


@pytest.fixture(params=FENCES.values(), ids=FENCES)
def fence(request):
    return request.param.format(COMMENT)


@pytest.fixture
def minutes(fence, suffix):
    return Document(f"README.{suffix}", f"# Meeting 2026-03-14\n\n{fence}\n\nDecision: buy a kiln.")


def corpus_of(document):
    return Corpus(Path(), {document.path: document})


def headings(text, path="a.md"):
    return Document(path, text).outline.headings


def context_of(document, words):
    return contexts.NAMES[contexts.contexts(document)[document.text.index(words)]]


def test_a_fenced_comment_starts_no_meeting(minutes):
    assert [meeting.date for meeting in Meetings(minutes).all] == ["2026-03-14"]


def test_a_fenced_comment_is_no_decision(minutes):
    assert [finding.spans[0][0] for finding in offline.find(minutes)] == [len(minutes.lines)]


def test_a_fenced_comment_starts_no_passage(minutes):
    assert [section.title for section in sections(minutes)] == ["Meeting 2026-03-14"]


def test_a_fenced_comment_is_code_for_terms(minutes):
    assert (context_of(minutes, "see"), context_of(minutes, "kiln")) == ("code", "prose")


def test_a_fenced_comment_is_no_title(fence, suffix):
    document = Document(f"a.{suffix}", f"{fence}\n\nKiln fires pots on a schedule.")
    assert of_file(document).text == "Kiln fires pots on a schedule."


def test_a_fenced_link_is_not_stale(fence, suffix):
    guide = Document(f"README.{suffix}", f"{fence}\n\nSee [this](lost.md).")
    found = stale_paths(corpus_of(guide), {guide.path: role_of(guide)})
    assert [path.text for path in found] == ["lost.md"]


def test_a_quote_from_prose_may_omit_its_markup(suffix):
    document = Document(f"a.{suffix}", "We **buy** the [kiln](kiln.md) today.")
    assert Verifier(corpus_of(document)).spans(document, "We buy the kiln today.") == [(1, 1)]


@pytest.mark.parametrize(
    ("path", "text", "kind"),
    [
        ("a.RMD", "", "markdown"),
        ("a.rst", "", "rst"),
        ("NOTES", "", "text"),
        ("minutes.2026-03-14", "", "log"),
        ("deploy", "#!/bin/sh", "code"),
        ("CMakeLists.txt", "", "code"),
        (".gitignore", "", "code"),
        ("a.py", "", "code"),
    ],
)
def test_kind(path, text, kind):
    assert Document(path, text).kind == kind


def test_a_document_is_frozen_and_keeps_its_outline():
    document = Document("a.md", "# A")
    assert document.outline is document.outline
    with pytest.raises(FrozenInstanceError):
        document.text = ""


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("a.md", "# A #\n##B\n== C ==", [(1, 1, "A"), (2, 2, "B"), (3, 2, "C")]),
        ("a.md", "Votes\n~~~~~\nAll for.\n\n# Next", [(1, 3, "Votes"), (5, 1, "Next")]),
        ("a.md", " Votes\n===", [(1, 1, "Votes")]),
        ("a.md", "~~~gone~~~\n\n# Next", [(3, 1, "Next")]),
        ("a.md", "We left.\n---\n\n- item\n---\n\n#agreed go", []),
        ("a.md", "---\ntitle: A\n---\n<!--\n# Old\n-->\n\n    # code", []),
        ("a.txt", "FAQ\n~~~\n\nUse\n===", [(1, 3, "FAQ"), (4, 1, "Use")]),
        ("a.rst", "~~~\nTop\n~~~\n\nSub\n```\n\n::\n\n  # code", [(2, 1, "Top"), (5, 2, "Sub")]),
        ("a.adoc", "= A\n\n[source]\n----\n# code\n----\n== B", [(1, 1, "A"), (7, 2, "B")]),
    ],
)
def test_headings(path, text, expected):
    assert headings(text, path) == expected


def test_regions():
    text = "+++\na = 1\n+++\n<!-- a\nb --> c\n\n    d\n\n- e\n  > ```Py\n  > f\n  > ```\n"
    outline = Document("a.md", text).outline
    assert outline.regions == [
        ("front_matter", 1, 3, ""),
        ("comment", 4, 5, ""),
        ("indented", 7, 7, ""),
        ("fence", 10, 12, "py"),
    ]
    assert list(filter(None, outline.prose)) == [" c", "    d", "- e"]


@pytest.mark.parametrize("opening", ["<Tab>", '!!! note "Kilns"', '=== "Linux"', ": A kiln."])
def test_what_is_indented_in_a_container_is_its_body(opening):
    text = f"{opening}\n\n    Fire it.\n    ```sh\n    a\n\n    b\n    ```\n\nEnd.\n\n    code"
    assert Document("a.md", text).outline.regions == [
        ("fence", 4, 8, "sh"),
        ("indented", 12, 12, ""),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Notes\n\n    Decision: buy a kiln.",
        "```\n12:00 <ana> #agreed buy a kiln\n```",
        "~~~\n## Decisions\n- Buy a kiln\n~~~",
        "> ## Decisions\n> - Buy a kiln",
    ],
)
def test_indented_fenced_and_quoted_minutes_are_read(text, suffix):
    [finding] = offline.find(Document(f"a.{suffix}", text))
    assert "a kiln" in finding.text


def test_a_meeting_knows_the_line_of_its_date():
    titled = Meetings(Document("a.md", "# Board\n\nDate: 2026-03-14\n\n# 2026-04-01"))
    assert [(meeting.line, meeting.dated_on) for meeting in titled.all] == [(1, 3), (5, 5)]
    assert Meetings(Document("a.md", "---\ndate: 2026-03-14\n---")).at(1).dated_on == 1


@pytest.mark.parametrize("piece", ["> ```\nb\n```\n", "> # a\nb\n", ">", "- ", "[a]: <\n", "~ "])
def test_deep_or_repeated_markup_does_not_hang(piece):
    assert headings(f"<!-- -->\n{piece * 20_000}x\n\n# End")[-1].title == "End"


def test_the_parser_is_not_loaded_for_a_text_without_regions():
    program = (
        "import sys; from explainer.corpus.document import Document;"
        "print(len(Document('a.md', '# A').outline.headings), 'markdown_it' in sys.modules)"
    )
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", program], cwd=root).split() == [
        b"1",
        b"False",
    ]


def test_asc_is_asciidoc_only_with_a_heading():
    texts = ("[[kiln]]\n=== Firing\n", "-----BEGIN PGP SIGNATURE-----\n\nAAAA\n=abcd\n")
    assert [Document("a.asc", text).kind for text in texts] == ["asciidoc", "code"]
