"""Misleading claims that the rules must flag, and true ones that they must pass. All invented."""

import pytest

from explainer.evidence.quotes import NotFound
from tests.support.test_rules import claim_on, faults

QUOTE = "buy the crane"


@pytest.mark.parametrize(
    ("claim", "source", "missing"),
    [
        ("The grant is $15.", "The grant comes to $15 million.", "$15"),
        ("The grant is $15M.", "The grant comes to $15k.", "$15M"),
        ("The grant is €500.", "The grant comes to $500.", "€"),
        ("Use 20 chairs.", "Use twenty-five chairs.", "20"),
        ("It opens on 4 March.", "It opens on 14 March for 4 days.", "4 March"),
        ("It opens on Friday.", "It opens on Monday next.", "Friday"),
        ("The fee is 10.", "The fee is now ~~10~~ 12 a year.", "10"),
        ("The fee is 10.", "The fee is now 12. <!-- was 10 -->", "10"),
        ("The fee is $4.", "On 2026-03-04 the fee went to $20.", "$4"),
        ("We hire 4 interns.", "On 4 March we hired 12 interns.", "4"),
        ("We hire 7 interns.", "7. We hire 12 interns.", "7"),
        ("It passed 5-2.", "The motion failed 2-5.", "5-2"),
        ("It costs 15 €.", "Le toit coûte 15 000 €.", "15"),
        ("We drop Python 3.1.", "We drop Python 3.10 now.", "Python 3.1"),
        ("We close SEC-142.", "We close OPS-142 today.", "SEC-142"),
        ("It rises by 15%.", "The fee rises by $15.", "15%"),
        ("Logs stay 30 months.", "Logs stay for 30 days.", "30 months"),
        ("It shuts at 9 am.", "The gate shuts at 9 pm.", "9 am"),
        ("It shuts at 18:00.", "The gate shuts at 18:30.", "18:00"),
        ("It moves to June 2026.", "The fair moves to March 2026.", "June"),
        ("비용은 15억 원이다.", "비용은 15만 원으로 한다.", "15억"),
        ("Item 7 hires 12.", "7. We hire 12 interns for 3 weeks.", None),
        ("It runs on 4 and 5 March.", "It runs on 4 March and 5 March, for $20.", None),
        ("There is room for 5 people.", "Up to 5 may attend, for $20.", None),
        ("It opens at 9 am.", "It opens at 9:00 and shuts at 9 pm.", None),
        ("It takes 30 days.", "It takes 30 to 60 days.", None),
        ("It shuts at 6:30 pm.", "The gate shuts at 18:30.", None),
        ("It costs $500,000.", "It costs half a million dollars.", None),
        ("It opens on 21 March.", "It opens on the twenty-first of March.", None),
        ("It opens on 4 March.", "De markt is op 4 maart.", None),
        ("It is for fiscal 2027.", "Adopt the FY27 budget.", None),
        ("It follows RFC-7231.", "It follows RFC7231 closely.", None),
        ("It costs $500.", "It costs 500 dollars, or €450.", None),
        ("It costs at least 5 million.", "It costs 5 to 6 million.", None),
        ("It costs 50 cents.", "It costs $0.50 each time.", None),
        ("It is for 2025-2026.", "The budget is for 2025/26.", None),
        ("It opens on 4 March.", "In March it opens on the 4th.", None),
        ("It ends on 5 June.", "The fair runs June 3-5.", None),
        ("24sevenCo joins.", "We admit 24sevenCo today.", None),
    ],
)
def test_amounts_and_dates(claim, source, missing):
    found = [word for fault in faults(claim, source) for word in fault.missing]
    assert found == ([missing] if missing else [])


@pytest.mark.parametrize(
    ("file", "path", "is_flagged"),
    [
        ("The board refused to buy the crane.", "a.md", True),
        ("We agreed not to:\n\n- sell the boat\n- buy the crane", "a.md", True),
        ("We will not - I repeat - buy the crane.", "a.md", True),
        ("We cannot spend 5,000 to buy the crane.", "a.md", True),
        ("We do not agree that\nWilliam may buy the crane.", "a.md", True),
        ("<DEL>We buy the crane</DEL>", "a.md", True),
        ("[//]: # (We buy the crane)", "a.md", True),
        ("%% We buy the crane %%", "a.md", True),
        (".. We buy the crane", "a.rst", True),
        ("With no further discussion we voted to buy the crane.", "a.md", False),
        ("The board voted against a plan to buy the crane.", "a.md", True),
        ("We go on without a plan to buy the crane.", "a.md", True),
        ("{/* We buy the crane */}", "a.mdx", True),
        ("% We buy the crane", "a.tex", True),
        ("#if 0\nint a;\nbuy the crane\n#endif", "a.c", True),
        ("#if 0\nint a;\n#endif\nbuy the crane", "a.c", False),
        ("The non-profit will buy the crane.", "a.md", False),
        ("With 5 yes and 2 no we buy the crane.", "a.md", False),
        ("A club without debts will buy the crane.", "a.md", False),
        ("Members who have not left will buy the crane.", "a.md", False),
        ("Foi decidido no conselho: sim. No fim buy the crane.", "a.md", False),
        ("We spend not more than $50 to buy the crane.", "a.md", False),
        ("A sum not to exceed $50 is set aside to buy the crane.", "a.md", False),
        ("We will not spend more than $50 to buy the crane.", "a.md", True),
        ("Whether or not it rains we buy the crane.", "a.md", False),
        ("Against: none\nResolved to buy the crane", "a.md", False),
        ("Type `<!--` first. We buy the crane. Type `-->` last.", "a.md", False),
        ("~~We buy the crane.~~ On reflection we buy the crane.", "a.md", False),
    ],
)
def test_negations_and_comments(file, path, is_flagged):
    assert bool(faults("A crane is bought.", file, QUOTE, path=path)) == is_flagged


@pytest.mark.parametrize("words", ["under the lease", "for Denise", "for waste removal"])
def test_a_word_that_only_starts_like_a_refusal_excuses_nothing(words):
    assert faults(f"Buy a crane {words}.", "We will not buy the crane.", QUOTE)
    assert faults(f"Buy a crane {words}.", "~~We buy the crane.~~", QUOTE)


def test_a_negation_inside_the_quote_does_not_stand_for_one_before_it():
    quote = "buy the crane with no delay"
    assert faults("We buy the crane with no delay.", f"We will not {quote}.", quote)


def test_a_quote_that_turns_a_limit_round_is_flagged():
    quote = "more than $50 on cranes"
    assert faults("We spend more than $50 on cranes.", f"We spend not {quote}.", quote)


@pytest.mark.parametrize(
    "code", ["@login_required", "from shop import log", "before_action :log_in"]
)
def test_more_statements_in_comments_are_flagged(code):
    assert faults("It is in force.", f"# {code}", code, path="a.py")


def test_a_struck_out_task_may_be_done():
    assert faults("Buy the crane.", "- ~~buy the crane~~", QUOTE, kind="action", state="done") == []


@pytest.mark.parametrize("file", ["x = 1  # retry_limit = 5", "// const retry_limit: int = 5;"])
def test_a_statement_in_a_comment_is_flagged(file):
    assert faults("The limit is 5.", file, file[file.index("retry") :], path="a.ts")


@pytest.mark.parametrize(
    ("vote", "result", "holds"),
    [
        ("7-0", "failed 2-5.\nThe next one carried 7-0.", False),
        ("5-2", "failed: 2 for, 5 against.", False),
        ("5 for, 2 against", "failed: 2 for, 5 against.", False),
        ("5-0", "carried 5-2 today.", False),
        ("5-2-1", "carried 5-2-3.", False),
        ("unanimous", "was not unanimous.", False),
        ("unanimous", "carried at 7:00.", False),
        ("5-2", "carried: 2 against, 5 for.", True),
        ("5-2", "carried.\nAyes: 5\nNoes: 2", True),
        ("5-2", "to hire 2-3 people carried.\nThe vote was 5-2.", True),
        ("5-2", "carried 5-2-1.", True),
        ("٥-٢", "carried ٥-٢.", True),
    ],
)
def test_votes(vote, result, holds):
    assert (
        faults("Buy it.", f"The crane motion {result}", "crane motion", vote=vote) == []
    ) == holds


@pytest.mark.parametrize(
    ("owner", "who", "holds"),
    [
        ("Ann", "At the annual fair Bo", False),
        ("Bo Lind", "Bo Marsh", False),
        ("The Treasurer", "The clerk", False),
        ("Cllr Jones", "Cllr Smith", False),
        ("Ann and Citra", "Ann", False),
        ("Ann Lee", "AL", True),
        ("Ann Lee", "@annlee", True),
        ("José", "Jose", True),
        ("Christopher Lind", "Chris", True),
        ("김민수", "김민수가", True),
    ],
)
def test_owners(owner, who, holds):
    assert (faults("Buy it.", f"{who} will buy the crane.", owner=owner) == []) == holds


def test_meetings_that_give_only_their_month_are_told_apart():
    file = (
        "## Meeting, March 2026\n\nMotion: buy a crane.\n\n## Meeting, April 2026\n\nIt carried.\n"
    )
    assert "different meetings" in faults("Buy it.", file, "buy a crane", "It carried.")[0].reason


@pytest.mark.parametrize(
    "file",
    ["It costs¹ ten pounds", "It costs<sup>1</sup> ten pounds", "- It costs\n  1. ten pounds"],
)
def test_a_quote_may_leave_out_a_note_mark_or_a_nested_number(file):
    assert claim_on("", file, "It costs ten pounds")


def test_a_quote_may_not_leave_out_a_power():
    with pytest.raises(NotFound):
        claim_on("", "It covers 10² m² in all", "It covers 10 m in all")


@pytest.mark.parametrize(
    ("claim", "file", "quote"),
    [
        ("It needs version 6.2.", "if version(server) >= (6, 2, 0):", "version(server) >="),
        ("It frees a slot.", "# Release = free the slot again\nrelease()", "Release = free the"),
        ("It makes ovens.", "// This is not meant for use in a real firing\nfunc MakeOvens(n int) {", "func MakeOvens(n int"),
        ("It makes an oven.", 'oven := NewGasOven("")', 'NewGasOven("")'),
    ],
)  # fmt: skip
def test_true_claims_about_code_pass(claim, file, quote):
    assert faults(claim, file, quote, path="a.go") == []


def test_another_version_is_flagged():
    assert faults("It needs 6.3.", "if version >= (6, 2, 0):", path="a.py")[0].missing == ["6.3"]
