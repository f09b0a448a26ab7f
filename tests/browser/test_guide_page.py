import pytest
from playwright.sync_api import expect

from explainer.model.report import Claim, Source
from explainer.render.blocks import Calls, Links, Page, Prose
from explainer.render.diagram import mermaid_sequence
from explainer.render.html import site
from tests.browser.test_mermaid import LIBRARY

HOSTILE = "<img src=x onerror=alert(1)> end;%%"
STEPS = [
    {"caller": "main.py", "callee": HOSTILE, "label": "main → fire", "confirmed": True},
    {"caller": HOSTILE, "callee": HOSTILE, "label": HOSTILE, "confirmed": False},
]


def sentences(*texts):
    source = Source(
        path="oven.py", start=3, end=3, quote="min(degrees", lines="return min(degrees, 9)"
    )
    claims = [
        Claim(id=t, text=t, basis="stated", sources=[source], fields={"paragraph": None})
        for t in texts
    ]
    return Prose("Rules", claims, lists_sources=False)


@pytest.mark.parametrize("width", [360, 1280])
def test_pages_search_and_sources(page, tmp_path, width):
    pages = [
        Page(
            "README.md",
            "Kiln",
            [sentences("It fires.", "Pots glow."), Links("", [("On", "öfen.md")])],
        ),
        Page("öfen.md", "Ovens", [sentences(f"`fire` caps the heat. {HOSTILE}"), Calls("", STEPS)]),
    ]
    (file := tmp_path / "index.html").write_text(site("Kiln", pages), encoding="utf-8")
    problems = []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error))
    page.set_viewport_size({"width": width, "height": 700})
    page.goto(file.as_uri())
    shown = page.locator("article:visible h1")
    expect(shown).to_have_text(["Kiln"])
    assert page.locator(".paragraph:visible").bounding_box()["height"] < 40  # both on one line

    page.get_by_role("link", name="On", exact=True).click()
    expect(shown).to_have_text(["Ovens"])
    page.locator(".reference:visible summary").click()
    expect(page.locator("mark:visible")).to_have_text("min(degrees")
    expect(page.locator(".call path[stroke-dasharray]")).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollWidth") == width

    page.get_by_label("Search the guide").fill("GLOW")
    expect(shown).to_have_text(["Kiln"])
    expect(page.locator("output")).to_have_text("1 found")
    assert (problems, page.locator("img").count()) == ([], 0)


def test_mermaid_draws_a_walk_through_with_odd_names(page, require):
    require(LIBRARY.exists(), "Mermaid")
    page.add_script_tag(path=LIBRARY)
    draw = "async t => { document.body.innerHTML = (await mermaid.render('g', t)).svg }"
    page.evaluate(draw, mermaid_sequence(STEPS))
    assert page.locator(".messageText").all_text_contents() == ["main → fire", HOSTILE]
