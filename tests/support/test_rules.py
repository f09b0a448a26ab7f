"""The rules that need no model. Every text here is invented."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer.corpus.document import Corpus, Document
from explainer.evidence import figures
from explainer.evidence.quotes import Citation, NotFound, Verifier, make_claim
from explainer.evidence.surroundings import with_whole_sentences
from explainer.tasks.decisions.support import RULES
from tests.growth import assert_linear


def claim_on(text, file, *quotes, path="a.md", **fields):
    corpus = Corpus(Path(), {path: Document(path, file)})
    sources = [Verifier(corpus).locate(Citation(path, quote)) for quote in quotes or [file]]
    return with_whole_sentences(make_claim(text, "stated", sources, fields), corpus), corpus


def faults(*arguments, **options):
    return RULES.faults(*claim_on(*arguments, **options))


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("It costs 1,200.", "Es kostet 1.200 Euro."),
        ("It costs 1200.", "It costs twelve hundred pounds."),
        ("It costs twelve hundred.", "It costs 1 200 pounds."),
        ("It costs 325.", "Es kostet dreihundertfünfundzwanzig Euro."),
        ("It costs $1.5 million.", "It will cost 1,500,000 dollars."),
        ("It costs $50,000.", "It will cost about $50k in all."),
        ("It costs 500,000 won.", "비용은 50만 원으로 한다."),
        ("It takes 3 days.", "Perlu waktu tiga hari kerja."),
        ("It opens on 4 March.", "It opens on 03-04 for good."),
        ("It opens on 2026-03-04.", "It opens on March 4th, 2026."),
        ("It opens on 3 June.", "It opens from 3 to 5 June."),
        ("It opens at 14:00.", "It opens at 2 pm sharp."),
        ("It takes `500_000` bytes.", "The limit is 500_000 bytes."),
        ("It closes 694.", "Close issues 693,694, 695."),
        ("It needs Python 3.11.", "It needs Python 3.11.7 or later."),
        ("It stops once one fails.", "It stops at a failed job."),
        ("It stops once three fail.", "It stops after 3 failures."),
        ("There are two ways in.", "Come by the gate or by boat."),
        ("Dana and GitHub may object.", "Somebody could well object."),
    ],
)
def test_a_figure_may_be_spelt_another_way(claim, source):
    assert faults(claim, source) == []


@pytest.mark.parametrize(
    ("claim", "source", "missing"),
    [
        ("The budget is $50,000.", "The budget is $15,000.", "$50,000"),
        ("The fee is 15.", "The fee comes to 15,000.", "15"),
        ("The fee is 5%.", "The fee comes to 5.5%.", "5%"),
        ("It costs 5 million.", "It costs 5 thousand.", "5 million"),
        ("It tries five times.", "It tries 3 times in all.", "five"),
        ("It stops once five fail.", "It stops after 3 failures.", "once five"),
        ("It opens on 3 April.", "It opens on 2026-03-04.", "3 April"),
        ("It opens in October.", "It opens in November.", "October"),
        ("It calls `close_gate`.", "It calls open_gate at dawn.", "close_gate"),
        ("Pass --force to it.", "Pass --dry-run to it.", "--force"),
    ],
)
def test_what_the_sources_lack_is_named(claim, source, missing):
    assert [(fault.verdict, fault.missing) for fault in faults(claim, source)] == [
        ("partial", [missing])
    ]


def test_a_heading_a_parent_item_or_a_definition_counts():
    notes = "# Budget 2027\n\n- Berth 14\n" + "  - a remark\n" * 5 + "  - agreed to dredge it\n"
    assert faults("Dredge berth 14 in 2027.", notes, "agreed to dredge") == []
    code = (
        "class Yard:\n    def open_gate(self):\n"
        + "        pass\n" * 5
        + "        wait(30_000)\n\nclass SideGate: pass\n"
    )
    assert faults("Yard.open_gate waits 30 seconds.", code, "wait(30_000)", path="a.py") == []
    assert faults("SideGate waits.", code.replace("\n\n", "\n" * 5), "wait(30_000)", path="a.py")


@pytest.mark.parametrize(
    ("file", "path", "reason"),
    [
        ("~~We will buy the crane.~~", "a.md", "struck out"),
        ("<del>In May\nwe will buy the crane.</del>", "a.md", "struck out"),
        ("<!--\n\nWe will buy the crane.\n\n-->", "a.md", "commented out"),
        ("Done. <!-- we will buy the crane -->", "a.md", "commented out"),
        ("It was not agreed that we will buy the crane.", "a.md", '"not"'),
        ("The board has never\nsaid we will buy the crane.", "a.md", '"never"'),
        ("We did **not**, after all, say we will *buy* the crane.", "a.md", '"not"'),
        ("# We don't think\n# we will buy the crane.", "a.py", '"don\'t"'),
        ("~~Rent one.~~ We will buy the crane.", "a.md", None),
        ("Renting is not cheap, so we will buy the crane.", "a.md", None),
        ("With no objection we will buy the crane.", "a.md", None),
        ("It is not cheap. We will buy the crane.", "a.md", None),
        ("# Later we will buy the crane.", "a.py", None),
    ],
)
def test_a_quote_must_be_in_force(file, path, reason):
    found = faults("A crane is bought.", file, "will buy the crane", path=path)
    assert [reason in fault.reason for fault in found] == [True] * bool(reason)


def test_a_statement_in_a_comment_is_not_code_and_a_claim_may_say_so():
    arguments = ("# retry_limit = 5\n", "retry_limit = 5")
    assert "commented out" in faults("The limit is 5.", *arguments, path="a.py")[0].reason
    assert faults("A limit of 5 is commented out.", *arguments, path="a.py") == []
    assert faults("No crane is bought.", "We will not buy the crane.", "buy the crane") == []


def test_a_docstrings_sentence_is_shown_whole():
    code = 'def f():\n    """Opens. It waits for the guard to\n    turn the key."""\n    return a if b else c or d\n    pass\n'
    ends = [
        claim_on("", code, quote, path="a.py")[0].sources[0].end
        for quote in ("waits for the", "return a if b")
    ]
    assert ends == [3, 4]


def test_the_reader_is_shown_the_whole_sentence():
    file = (
        "A first sentence.\nUnless the bank\nobjects, we buy the crane\nin the spring. More.\nLast."
    )
    [source] = claim_on("", file, "we buy the crane")[0].sources
    assert (source.start, source.end, source.quote) == (2, 4, "we buy the crane")
    assert claim_on("", "- buy the crane\n- sell the boat", "buy the crane")[0].sources[0].end == 1


@pytest.mark.parametrize(
    ("fields", "missing"),
    [
        ({"vote": "7-0"}, ["7-0"]),
        ({"vote": "5-2"}, ["5-2"]),
        ({"vote": "unanimous"}, ["unanimous"]),
        ({"owner": "Bo Lind, Citra"}, ["Citra"]),
        ({"vote": "2-5", "owner": "Bo"}, []),
    ],
)
def test_a_vote_and_an_owner_must_be_there(fields, missing):
    found = faults("Buy a crane.", "Bo's motion for a crane failed 2-5.", **fields)
    assert [word for fault in found for word in fault.missing] == missing


def test_a_motion_and_its_result_are_from_one_meeting():
    file = "## 2026-03-04\n\nMotion: buy a crane.\n\n## 2026-04-01\n\nThe motion carried.\n"
    [fault] = faults("Buy a crane.", file, "buy a crane", "The motion carried")
    assert "different meetings" in fault.reason


@pytest.mark.parametrize(
    ("file", "quote", "holds"),
    [
        ("The crane was approved—subject to funds.", "The crane was approved", True),
        ("Result–the crane was approved", "the crane was approved", True),
        ("It was approved--at last.", "It was approved — at last", True),
        ("| Crane   | approved |5-2|", "Crane | approved | 5-2", True),
        ("It costs £250[^1] each year.", "It costs £250 each year.", True),
        ("Bo said \u2067שלום\u2069 to all.", "Bo said שלום to all.", True),
        ("- The crane\n  * is approved\n    - for May", "The crane * is approved - for May", True),
        ("It is a non–binding vote today.", "binding vote today", False),
        ("It takes 3–5 working days.", "5 working days", False),
        ("The result was –5 points today.", "5 points today", False),
        ("It costs £250[^1] each year.", "It costs £2501 each year.", False),
        ("| Crane | not approved |", "Crane | approved", False),
    ],
)
def test_layout_may_differ_in_a_quote_and_words_may_not(file, quote, holds):
    try:
        assert bool(claim_on("", file, quote)) == holds
    except NotFound:
        assert not holds


@given(st.text(alphabet="0123456789.,-/' _k٣월 tenMay", max_size=30))
def test_a_text_bears_out_its_own_figures(text):
    values = figures.values_in(text)
    assert all(any(r <= values for r in figure.readings) for figure in figures.stated_in(text))


@pytest.mark.parametrize("unit", ["1,", "1 ", "ten ", "~~a ", "<!-- ", "not ", "a_", "( ", "— "])
def test_repetitive_text_takes_linear_time(unit):
    assert_linear(lambda n: faults(unit * n, f"{unit * n} we buy the crane", "buy the crane"), 3000)
