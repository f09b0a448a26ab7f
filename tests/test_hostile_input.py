"""Input that could hang or crash a parser. Sizes are such that quadratic work would not finish."""

from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest

from explainer import Decisions, ExplainerError, Settings, explain
from explainer.agent import templates
from explainer.corpus.document import Corpus, Document
from explainer.corpus.ignore import Rules
from explainer.corpus.secrets import mask
from explainer.evidence.normalize import normalize_line
from explainer.evidence.quotes import Citation, Verifier, source_at
from explainer.evidence.relocate import relocate
from explainer.tasks.decisions.batches import Part, pack
from explainer.tasks.decisions.meetings import Meetings
from explainer.tasks.decisions.offline.blocks import read_blocks
from explainer.tasks.decisions.offline.languages import Wording
from explainer.tasks.terms.glossary import read_glossary

MILLION = 1_000_000
KEY = "Zm9vYmFy" * 5


def corpus_of(files):
    return Corpus(Path(), {path: Document(path, text) for path, text in files.items()})


def decisions(folder, text):
    (folder / "minutes.md").write_text(text, encoding="utf-8")
    report = explain(folder, Decisions(), Settings(engine="offline"))
    assert report.dropped == []
    return report.claims


@pytest.mark.parametrize(
    ("pattern", "path"),
    [
        ("*a" * 20 + "*b", "a" * 200),
        ("x/" + "*a" * 20 + "*b/**/*b", "x/" + "a" * 200 + "b/" + "a" * 200),
        ("**/a/" * 20 + "**/b", "a/" * 200),
    ],
    ids=["stars", "stars in a folder", "double stars"],
)
def test_ignore_pattern_with_many_wildcards(pattern, path):
    rules = Rules([pattern], ".gitignore")
    assert rules.verdict(path + "b", False) is True
    assert rules.verdict(path + "c", False) is None


def test_lines_of_nothing_but_key_openings():
    text = ("-----BEGIN PRIVATE KEY-----" * 20_000 + "\n") * 3
    assert mask(text) == (text, 0)


def test_key_that_opens_on_every_line():
    masked, count = mask(f"Private-Lines: 1 {KEY}\n" * 20_000)
    assert count == 20_000
    assert KEY not in masked


def test_marks_that_pile_up_once_invisible_characters_are_gone():
    folded = normalize_line("x" + "\u0301\u200b\u0316\u200b" * (MILLION // 2), "exact")
    assert folded == "x" + "\u0316" * 15 + "\u0301" * 15


def test_quote_among_many_near_matches():
    corpus = corpus_of({"a.md": "we agreed to ships " * 30_000 + "\nwe agreed to ship\n"})
    assert Verifier(corpus).locate(Citation("a.md", "we agreed to ship")).start == 2


def test_cut_source_with_a_very_long_word():
    corpus = corpus_of({"a.md": "before " + "a" * MILLION + " after it\n"})
    document = corpus.documents["a.md"]
    source = replace(source_at(document, 1, 1, "after it"), lines=f"…ore {'a' * MILLION} after it")
    assert relocate(source, document).start == 1


def test_long_line_that_is_almost_a_fence():
    blocks = read_blocks(
        Document("a.md", "```" + "a" * MILLION + "`\n\nDecision: ship it."), Wording(("en",))
    )
    assert blocks[-1].text == "Decision: ship it."


def test_many_items_below_one_long_word():
    blocks = read_blocks(Document("a.md", "a" * 4 * MILLION + "\n- b" * 30_000), Wording(("en",)))
    assert len(blocks[0].children) == 30_000


def test_character_number_too_long_for_an_integer(tmp_path):
    [claim] = decisions(tmp_path, f"&#{'9' * 5000};\n\nDecision: use the blue logo.\n")
    assert claim.sources[0].start == 3


def test_many_meetings_in_many_batches():
    days = [date(1990, 1, 1) + timedelta(n % 9000) for n in range(30_000)]
    document = Document("a.md", "".join(f"# {day}\n" for day in days))
    batches = pack([Part(document, range(1, 30_001))], {"a.md": Meetings(document)}, 60)
    lines = [line for batch in batches for part in batch for line in part.lines]
    assert sorted(lines) == list(range(1, 30_001))
    assert days[lines[0] - 1] == max(days)


def test_path_longer_than_a_batch():
    document = Document("a/" * 200 + "a.md", "# One\n\n# Two\n")
    batches = pack([Part(document, range(1, 4))], {document.path: Meetings(document)}, 360)
    assert [list(part.lines) for [part] in batches] == [[1], [2], [3]]


def test_glossary_of_many_forms_and_a_long_header(tmp_path):
    forms = [f"form{n}" for n in range(100_000)]
    header = "preferred,avoid" + f",{'1' * 100_000}x" * 5
    (file := tmp_path / "g.csv").write_text("\n".join([header, *(f"term,{f}" for f in forms)]))
    assert read_glossary(file) == [("term", forms, None, None)]


@pytest.mark.parametrize("value", ["[" * 5000, "9" * 5000], ids=["deep", "long"])
def test_toml_that_python_cannot_hold(tmp_path, value):
    (file := tmp_path / "g.toml").write_text(f"a = {value}")
    with pytest.raises(ExplainerError, match="not valid TOML"):
        read_glossary(file)
    with pytest.raises(ExplainerError, match="not valid TOML"):
        templates.parse(f"+++\na = {value}\n+++\nFind it.", "goal.md")
