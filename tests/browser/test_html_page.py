"""The HTML report in Chromium. Every page is held to no request, no error and no violation."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from explainer import Decisions, Structure, Terms, format_report
from explainer.api import explain
from explainer.model.report import Claim, Coverage, Dropped, FileCoverage, Report, Source
from explainer.model.settings import Settings
from tests.harness import FIXTURES

HOSTILE = "\"'></title></style></script></svg><img src=x.png onerror=alert(1)><!--" + "W" * 90
SHOWN = "#timeline li:visible .claim"
PHONE = {"width": 360, "height": 740}
OVERFLOW = "document.documentElement.scrollWidth - innerWidth"


def offline(folder, request):
    return explain(FIXTURES / folder, request, Settings(engine="offline"))


@pytest.fixture
def show(page, tmp_path):
    file, problems = tmp_path / "report.html", []

    def load(report, on=page):
        file.write_text(format_report(report, "html"), encoding="utf-8")
        on.goto(file.as_uri())

    page.on("request", lambda asked: asked.url == file.as_uri() or problems.append(asked.url))
    page.on("console", lambda message: problems.append(message.text))  # violations are logged
    page.on("pageerror", lambda error: problems.append(error))
    yield load
    assert problems == []


def test_each_filter_narrows_the_timeline(page, show):
    show(offline("minutes", Decisions()))
    for name, value, texts in [
        ("Search", "TUESDAYS releases", ["Tuesdays"]),
        ("Search", "rapat-produk", ["QRIS", "poin"]),
        ("From", "2026-04-15", ["Tuesdays", "QRIS", "poin"]),
        ("To", "2026-03-04", ["Billing", "Thursdays", "Flutter"]),
    ]:
        page.get_by_label(name, exact=True).fill(value)
        expect(page.locator("#shown")).to_have_text(f"{len(texts)} of 6 decisions")
        expect(page.locator(SHOWN)).to_contain_text(texts)
        page.get_by_role("button", name="Clear").click()
        expect(page.locator(SHOWN)).to_have_count(6)
    page.get_by_label("Outcome").select_option("adopted")
    page.get_by_label("Still standing").check()
    expect(page.locator(SHOWN)).to_have_count(3)
    expect(page.locator(SHOWN)).to_contain_text(["Billing", "Tuesdays", "QRIS"])


def test_the_keyboard_follows_a_reversal_both_ways_through_a_filter(page, show):
    show(offline("minutes", Decisions()))
    page.get_by_label("Still standing").press("Space")
    page.get_by_label("Search").fill("releases")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Clear").press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("mark:visible")).to_contain_text(["Tuesdays"])
    for text in ("out on Thursdays", "out on Tuesdays", "out on Thursdays"):
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(page.locator("[open] > summary:focus")).to_contain_text(text)
        expect(page.locator("summary:focus")).to_be_in_viewport()
    expect(page.locator("#shown")).to_have_text("1 of 6 decisions, and 1 shown by a link")


def test_sources_open_without_a_script_and_all_are_printed(page, show):
    plain = page.context.browser.new_page(java_script_enabled=False, offline=True)
    for report in (offline("minutes", Decisions()), offline("shop", Structure())):
        show(report, plain)
        expect(plain.locator("#filters:visible, .excerpt:visible")).to_have_count(0)
        plain.locator("summary").first.click()
        expect(plain.locator(".excerpt:visible")).to_have_count(1)
        plain.emulate_media(media="print")
        assert plain.evaluate(
            "[...document.querySelectorAll('.excerpt')].every((one) => one.checkVisibility())"
        )
        plain.emulate_media(media="screen")


def hostile_reports():
    source = Source(path=HOSTILE, start=3, end=3, quote=HOSTILE, locator=HOSTILE, lines=HOSTILE)
    source = replace(source, before=HOSTILE, after=HOSTILE)
    values = (HOSTILE, [HOSTILE], {HOSTILE: None}, 1.5, True)
    claims = [
        Claim(
            id=HOSTILE if value == HOSTILE else "filters",
            text=HOSTILE,
            basis="stated",
            sources=[source],
            fields=dict.fromkeys((HOSTILE, "date", "outcome", "repeats"), value)
            | {"superseded_by": HOSTILE},
        )
        for value in values
    ]
    for task in ("decisions", HOSTILE):
        yield Report(
            task=task,
            engine="agent",
            root=HOSTILE,
            model=HOSTILE,
            request={"question": HOSTILE},
            claims=claims,
            dropped=[Dropped(text=HOSTILE, reason=HOSTILE)],
            notes=[HOSTILE],
            coverage=Coverage(files=[FileCoverage(path=HOSTILE, state="skipped", reason=HOSTILE)]),
        )
    structure = offline("shop", Structure())
    for part in structure.details["parts"]:
        part |= {"name": HOSTILE, "says": HOSTILE, "path": HOSTILE + part["path"]}
        part["uses"] = {HOSTILE + path: number for path, number in part["uses"].items()}
    for claim in structure.claims:
        claim.text, claim.sources = HOSTILE, [source]
    yield structure
    terms = offline("handbook", Terms(["workspace"]))
    terms.details["terms"][0] |= {"term": HOSTILE, "folders": {HOSTILE: 3}}
    yield terms


def test_hostile_text_stays_text_and_fits_a_phone(page, show):
    page.set_viewport_size(PHONE)
    for report in hostile_reports():
        show(report)
        page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
        assert page.locator("img, [onerror]").count() == 0
        assert page.locator("script, style").count() == 2
        assert HOSTILE in page.locator("main").text_content()
        assert page.evaluate(OVERFLOW) <= 0


def test_long_names_stay_in_their_boxes_and_right_to_left_text_runs_so(page, show):
    report = offline("shop", Structure())
    names = [
        "a_very_long/path/to/some/deeply/nested/package",
        "決済サービスの共通ライブラリ",
        "W" * 99,
    ]
    parts = [part for part in report.details["parts"] if part["role"] == "source"]
    for part, name in zip(parts, names, strict=False):
        part["name"] = name
    report.notes = ["تقرر تأجيل الإصدار."]
    show(report)
    for size in ({"width": 1200, "height": 800}, PHONE):
        page.set_viewport_size(size)
        spare = page.locator(".part:visible").evaluate_all(
            "(all) => all.map((g) => g.querySelector('rect').getBBox().width - g.getBBox().width)"
        )
        assert spare == pytest.approx([0] * len(parts), abs=0.01)
    expect(page.get_by_text(report.notes[0])).to_have_css("direction", "rtl")


def test_five_thousand_decisions_filter_and_link(page, show):
    report = offline("minutes", Decisions())
    model = report.claims[0]
    report.claims = [
        replace(
            model,
            id=f"c{n:010}",
            text=f"Motion m{n}x passes.",
            fields={"outcome": "adopted", "date": f"{1800 + n // 25}-01-01"},
        )
        for n in range(5000)
    ]
    report.claims[1].fields["superseded_by"] = report.claims[4321].id
    show(report)
    page.locator("[name=words]").fill("m1x")
    expect(page.locator("#shown")).to_have_text("1 of 5,000 decisions")
    page.locator("#c0000000001 a").click()
    expect(page.locator("#c0000004321 mark")).to_be_in_viewport()
    page.locator("[name=words]").fill("")
    page.locator("#c0000004321 a").click()
    expect(page.locator("#c0000000001 mark")).to_be_in_viewport()
