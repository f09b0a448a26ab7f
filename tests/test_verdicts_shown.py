"""A model's claim that failed the support check is marked wherever a task lays it out."""

import pytest

import explainer
from explainer import About, Settings, Structure, Terms
from explainer.model.report import Claim
from tests.harness import write_files


@pytest.mark.parametrize(
    ("asked", "fields"),
    [
        (Structure(depth=1), {"kind": "role", "part": "kiln/"}),
        (About(target="fire"), {"kind": "purpose"}),
        (Terms(terms=["fire"]), {"kind": "meaning", "term": "fire"}),
        (Terms(terms=["fire"]), {"kind": "synonym", "term": "fire", "other": "bake"}),
    ],
)
def test_a_failed_claim_is_marked_in_every_layout(tmp_path, asked, fields):
    write_files(tmp_path, {"kiln/oven.py": "def fire():\n    pass\n"})
    report = explainer.explain(tmp_path, asked, Settings(engine="offline"))
    sources = report.claims[0].sources
    report.claims.append(
        Claim(id="c1", text="Bakes.", basis="stated", sources=sources, fields=fields)
    )
    report.details["support"] = [
        {"claim": "c1", "verdict": "unsupported", "by": "model", "missing": []}
    ]
    for form in ("terminal", "markdown", "html", "github"):
        shown = " ".join(explainer.format_report(report, form).split())
        assert "Not supported by its quotes" in shown, form
