from explainer.render.diagram import mermaid
from tests.harness import ROOT

LIBRARY = ROOT / ".tools/node_modules/mermaid/dist/mermaid.min.js"
NAMES = [
    "x (y)",
    "end",
    'say "hi"',
    "a]-->b",
    "__init__.py",
    "<img src=x>",
    "`c`",
    "%%{init}%%",
    "회의",
    "1. a",
    "#1;",
    "- b",
]


def test_odd_names_are_drawn_by_mermaid_as_they_are(page, require):
    require(LIBRARY.exists(), "Mermaid")
    parts = [
        {
            "path": name,
            "name": name,
            "role": "source",
            "files": 1,
            "uses": dict.fromkeys(NAMES[:n], 2),
        }
        for n, name in enumerate(NAMES)
    ]
    page.add_script_tag(path=LIBRARY)
    page.evaluate(
        "async t => { document.body.innerHTML = (await mermaid.render('g', t)).svg }",
        mermaid(parts),
    )
    *labels, note = page.locator(".node .nodeLabel").all_text_contents()
    assert labels == sorted(NAMES)
    assert note == "Shown: 12 of 12 parts, 24 of 66 dependencies"
