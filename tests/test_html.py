"""What can be told of the HTML report without a browser."""

import base64
import hashlib
import re
from html.parser import HTMLParser
from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer import Ask, Decisions, Files, Structure, Terms, format_report
from explainer.api import explain
from explainer.model.report import Claim, Coverage, Dropped, FileCoverage, Report, Source, Usage
from explainer.model.settings import Settings
from explainer.render.html.layers import lay_out
from tests.harness import FIXTURES


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def values(self, name):
        return [attributes[name] for _, attributes in self.tags if name in attributes]


def offline(folder, request):
    return explain(FIXTURES / folder, request, Settings(engine="offline"))


def citing(**source):
    source = Source(**{"path": "a.md", "start": 7, "end": 8} | source)
    claim = Claim(id="c1", text="A claim.", basis="stated", sources=[source])
    return format_report(Report(task="ask", engine="offline", claims=[claim]), "html")


@pytest.mark.parametrize(
    ("folder", "asked"),
    [
        ("minutes", Decisions()),
        ("shop", Structure()),
        ("handbook", Terms(["workspace"])),
        ("minutes", Ask("When do releases go out?")),
        ("shop", Files()),
    ],
)
def test_every_kind_of_report_is_one_closed_file(folder, asked):
    report = offline(folder, asked)
    html = format_report(report, "html")
    page = Page(html)
    assert html.startswith("<!doctype html>\n<!-- explainer report -->")
    assert html == format_report(report, "html")
    names = {name for _, attributes in page.tags for name in attributes}
    assert not {name for name in names if name in ("src", "style") or name.startswith("on")}
    ids = page.values("id")
    assert len(ids) == len(set(ids))
    assert set(page.values("href")) <= {f"#{name}" for name in ids}
    assert "verified" not in page.text


def test_the_policy_allows_one_style_and_one_script():
    html = format_report(Report(task="ask", engine="offline"), "html")
    hashes = {}
    for tag in ("style", "script"):
        [content] = re.findall(f"<{tag}>(.*?)</{tag}>", html, re.DOTALL)
        hashes[tag] = base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()
    assert Page(html).values("content")[0] == (
        f"default-src 'none'; style-src 'sha256-{hashes['style']}'; "
        f"script-src 'sha256-{hashes['script']}'; base-uri 'none'; form-action 'none'"
    )


def test_a_quote_is_marked_across_lines_among_numbered_context():
    html = citing(quote="b <c>\nd", lines="a b <c>\nd e", before="five\n", after="nine")
    assert Page(html).values("data-line") == ["5", "6", "7", "8", "9"]
    assert re.findall("<mark>(.*?)</mark>", html) == ["b &lt;c&gt;", "d"]


def test_a_quote_with_unknown_ends_marks_its_lines():
    html = citing(quote="folded", lines="one\ntwo")
    assert re.findall("<mark>(.*?)</mark>", html) == ["one", "two"]


def test_control_codes_and_surrogates_are_spelled_out():
    assert b"\\u202e\\x00\\udc80" in citing(quote="a", lines="a\u202e\x00\udc80").encode()


def test_a_run_that_was_cut_short_says_so_before_its_claims():
    files = [
        FileCoverage(path="a.md", state="partial", lines_read=[[1, 40]]),
        FileCoverage(path="b.md", state="unread"),
    ]
    report = Report(
        task="ask",
        engine="agent",
        status="partial",
        stop_reason="max_turns",
        limits={"max_budget_usd": 2, "max_turns": 8},
        usage=Usage(cost_usd=0.5, turns=8),
        dropped=[Dropped(text="Invented.", reason="no such quote")],
        coverage=Coverage(files=files),
    )
    head, body = map(Page, format_report(report, "html").split("<main>"))
    for fact in (
        "partial max turns",
        "$0.50 of $2.00",
        "8 of 8",
        "Dropped1",
        "1 unread, 1 in part",
    ):
        assert fact in head.text
    assert head.values("href") == ["#dropped", "#coverage"]
    assert body.values("id") == ["dropped", "coverage"]
    assert "a.md lines 1-40" in body.text


@pytest.mark.parametrize(("kept", "words"), [(1, "Superseded on"), (3, "Supersedes the decision")])
def test_a_reversal_that_the_request_left_out_opens_in_place(kept, words):
    report = offline("minutes", Decisions())
    report.claims, report.aside = [report.claims.pop(kept)], {"filtered_out": report.claims}
    page = Page(format_report(report, "html"))
    assert words in page.text
    assert page.values("class").count("excerpt") == 2
    assert page.values("href") == ["#coverage"]


NAMES = st.sampled_from("abcdefghijklmn")


@given(st.dictionaries(st.tuples(NAMES, NAMES), st.integers(1, 99), max_size=24), st.integers(2, 5))
def test_any_graph_is_laid_out_without_overlap(weights, per_row):
    arrows = [(source, target, n) for (source, target), n in weights.items() if source != target]
    layout = lay_out({name: ord(name) for name in "abcdefghijklmn"}, arrows, per_row)
    assert [route.arrow for route in layout.routes] == arrows
    for route in layout.routes:
        assert route.slots[0] is layout.boxes[route.arrow[route.climbs]]
        assert all(lower.row == upper.row + 1 for upper, lower in pairwise(route.slots))
    slots = {*layout.boxes.values(), *(slot for route in layout.routes for slot in route.slots)}
    assert all(abs(2 * slot.x - layout.width) <= layout.width - slot.width + 1e-6 for slot in slots)
    for one, other in combinations(slots, 2):
        assert one.row != other.row or abs(one.x - other.x) > (one.width + other.width) / 2


def test_the_weakest_arrow_of_a_cycle_points_up():
    arrows = [("a", "b", 9), ("b", "c", 1), ("c", "a", 5)]
    routes = lay_out(dict.fromkeys("abc", 80), arrows, 5).routes
    assert [route.arrow for route in routes if route.climbs] == [("b", "c", 1)]
