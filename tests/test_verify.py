import textwrap
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from explainer.corpus.document import Corpus, Document
from explainer.evidence.quotes import Citation, NotFound, Verifier


def verifier(text, path="a.md"):
    return Verifier(Corpus(Path(), {path: Document(path, text)}))


def locate(text, quote, line=None, path="a.md"):
    return verifier(text, path).locate(Citation(path, quote, line))


@pytest.mark.parametrize(
    ("text", "quote", "lines"),
    [
        ("x\nWe  agreed to\n   ship it.\n", "We agreed to ship it.", (2, 3)),
        ("> We agreed to\n> ship it.", "We agreed to ship it", (1, 2)),
        ("**Decision:** use `make` _now_", "Decision: use make now", (1, 1)),
        ("Adopt [the\nplan](http://x/y_(z)) today", "Adopt the plan today", (1, 2)),
        ("We “won’t” ship – ever…", 'We "won\'t" ship - ever...', (1, 1)),
        ("La decisión quedó firme", "La decisio\u0301n quedo\u0301 firme", (1, 1)),
        ("le vote d’une nouvelle grue", "une nouvelle grue", (1, 1)),
        ("the ﬁnal oﬀer stands", "the final offer stands", (1, 1)),
        ("a new sub-\nproject starts", "a new sub-project starts", (1, 2)),
        ("Tom &amp; Ann own snake\\_case", "Tom & Ann own snake_case", (1, 1)),
        ("会议决定采用新的\n数据库方案。", "采用新的数据库", (1, 2)),
        ("ที่ประชุมอนุมัติงบประมาณแล้ว", "อนุมัติงบประมาณ", (1, 1)),
        ("one\ftwo\u2028three\nthe budget passed", "the budget passed", (2, 2)),
    ],
)
def test_found(text, quote, lines):
    source = locate(text, quote)
    assert (source.start, source.end) == lines
    assert source.quote in text


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        ("It was disapproved by the board", "approved by the board"),
        ("It is non-binding for members", "binding for members"),
        ("Le projet n’est jamais adopté", "est jamais adopté"),
        ("The board can’t agree", "The board can"),
        ("The board can't agree", "The board can"),
        ("The budget was not approved", "The budget was approved"),
        ("The budget rises by 5.5 percent", "The budget rises by 5"),
        ("The budget rises by 1,500 euros", "500 euros is the rise"),
        ("It fell to -5 degrees today", "5 degrees today"),
        ("The area is 10² metres", "The area is 102 metres"),
        ("The result is 2*3 units", "The result is 23 units"),
        ("We ~~approve~~ reject the plan", "We approve reject the plan"),
        ("委员会不批准这个方案", "批准这个方案"),
        ("예산안을 승인하지 않았다", "예산안을 승인"),
        ("We agreed after a while to ship", "We agreed ... to ship"),
        ("We agreed to ship it", "We agreed to ship it on Monday"),
        ("We approved the plan", "approved"),
        ("We approved the plan", ""),
        ("We approved the plan\n***", "***"),
    ],
)
def test_not_found(text, quote):
    for hint in (None, 1):
        with pytest.raises(NotFound):
            locate(text, quote, hint)


def test_code_keeps_its_operators_and_folds_its_comment_marks():
    text = "// frees the whole\n// list at once\nreturn *next_item;"
    assert locate(text, "frees the whole list at once", path="a.c").end == 2
    with pytest.raises(NotFound):
        locate(text, "return next_item;", path="a.c")


def test_a_repeated_quote_needs_a_hint():
    text = "Vote passed today\n\n\n\n\n**Vote** passed today"
    assert [locate(text, "Vote passed today", hint).start for hint in (1, 2, 5, 9)] == [1, 1, 6, 6]
    with pytest.raises(NotFound, match="lines 1, 6"):
        locate(text, "Vote passed today")


def test_a_short_line_supports_but_never_stands_alone():
    check = verifier("Move to buy a crane\nCarried.").check
    motion, result = Citation("a.md", "Move to buy a crane"), Citation("a.md", "Carried.")
    assert [source.start for source in check([motion, result])[0]] == [1, 2]
    assert check([result])[0] == []


def test_whole_lines_are_kept_so_that_a_not_cannot_hide():
    assert (
        locate("It was not approved by all.", "approved by all").lines
        == "It was not approved by all."
    )


def test_a_very_long_line_is_cut_far_from_the_quote():
    source = locate("x " * 50_000 + "not approved by all " + "y " * 50_000, "approved by all")
    assert "not approved by all" in source.lines
    assert len(source.lines) < 2000


WORDS = st.sampled_from(
    [
        "board",
        "not",
        "never",
        "agreed",
        "12",
        "3.5",
        "plan",
        "café",
        "can't",
        "re-open",
        "승인",
        "no",
    ]
)


@given(
    st.lists(WORDS, min_size=3, max_size=30),
    st.integers(12, 70),
    st.integers(12, 70),
    st.integers(0, 9),
)
def test_a_true_quote_is_found_however_it_is_wrapped(words, file_width, quote_width, above):
    sentence = " ".join(["Minuted", *words, "finally"])
    lines = textwrap.wrap(sentence, file_width, break_long_words=False)
    quote = textwrap.fill(sentence, quote_width, break_long_words=False)
    source = locate("\n".join(["other text"] * above + lines + ["more"]), quote)
    assert (source.start, source.end) == (above + 1, above + len(lines))


@given(st.lists(WORDS, min_size=3, max_size=20), st.integers(0, 19), st.lists(WORDS, max_size=2))
def test_a_quote_with_a_word_changed_is_never_found(words, index, replacement):
    changed = words.copy()
    changed[index % len(words) : index % len(words) + 1] = replacement
    assume(changed != words)
    text, quote = (" ".join(["Minuted", *middle, "finally"]) for middle in (words, changed))
    with pytest.raises(NotFound):
        locate(textwrap.fill(text, 30), quote, 1)
