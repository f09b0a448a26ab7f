import random

import pytest

from explainer import Terms
from explainer.api import explain
from explainer.corpus.document import Document
from explainer.model.settings import Settings
from explainer.runtime.context import RunContext
from explainer.tasks.terms import occurrences
from explainer.tasks.terms.spelling import spellings
from tests.harness import FIXTURES, write_files
from tests.scripted import answer, claim


def find(text, term, path="a.md"):
    return occurrences.find([Document(path, text)], {term: spellings(term)}, RunContext())[term]


def audit(folder, files, *terms, **more):
    report = explain(write_files(folder, files), Terms(terms, **more), Settings(engine="offline"))
    assert report.dropped == []
    return report


@pytest.mark.parametrize(
    ("term", "text", "forms"),
    [
        ("sig", "design signal SIG, SIGs, the SIG’s sig-node", ["SIG", "SIGs", "SIG’s", "sig"]),
        ("policy", "policies Policy police", ["policies", "Policy"]),
        ("sandboxes", "a sandbox, two sandboxes", ["sandbox", "sandboxes"]),
        ("email", "e-mail, E-Mails, e mail, emailed", ["e-mail", "E-Mails"]),
        ("notable", "not able, notable", ["notable"]),
        (
            "app context",
            "app\n> context, **app** context, [app](u) context, appcontext",
            ["app context"] * 3 + ["appcontext"],
        ),
        ("app context", "app\n\ncontext, app - context, app\n* context\n# app\ncontext", []),
        ("C++", "C, C++, C++11 and ObjC++x", ["C++", "C++", "C++"]),
        (".NET", ".NET, net, .network", [".NET"]),
        ("a.b", "a.b axb a.bc", ["a.b"]),
        ("PR", "PRs and prs, PR", ["PRs", "PR"]),
        ("저장소", "저장소를 원격저장소에", ["저장소"] * 2),
        ("仓库", "这个仓库是远程仓\n库", ["仓库"] * 2),
        ("API", "API를 调用API接口", ["API"] * 2),
        ("caf", "café", []),
        ("straße", "İ Straße", ["Straße"]),
    ],
)
def test_forms(term, text, forms):
    assert [use.form for use in find(text, term)] == forms


@pytest.mark.parametrize(
    ("path", "text", "contexts"),
    [
        (
            "a.md",
            "# Sig\nsig `sig` [sig](/sig) <!-- sig -->\n```\n# sig\n```\n\n    sig\n",
            "heading prose code prose url comment code code",
        ),
        (
            "a.md",
            "Sig\n===\n- a\n\n    sig\n\nhttps://a.io/sig sig@a.io @org/sig-x #sig sig/wg",
            "heading prose url url url url prose",
        ),
        ("a.md", "sig_name, getSig, _sig_", "code code prose"),
        (
            "a.rst",
            "Sig\n~~~\n``sig`` `sig <sig>`_ x::\n\n  sig\n\n.. sig\n\n.. note:: sig\n\n.. code-block:: c\n\n  sig\n\nsig",
            "heading code prose url code comment prose code prose",
        ),
        (
            "a.adoc",
            "== Sig\n// sig\n----\nsig\n----\nlink:sig[sig] `sig`",
            "heading comment code url prose code",
        ),
        (
            "a.html",
            '<h2>Sig</h2><a href="sig" class="sig">sig</a><!-- sig --><code>sig</code>',
            "heading url code prose comment code",
        ),
        ("a.txt", "sig www.a.test/sig\n\n    sig", "prose url prose"),
        ("a.py", 'sig = "# sig"  # sig\n"""sig"""', "code code comment comment"),
        ("a.go", "sig /* sig */ // sig", "code comment comment"),
    ],
)
def test_contexts(path, text, contexts):
    assert [use.context for use in find(text, "sig", path)] == contexts.split()


def test_camel_case_is_code_but_a_name_is_not():
    assert [u.context for u in find("subproject sub_project SubProject", "subproject")] == [
        "prose",
        "code",
        "code",
    ]
    assert [u.context for u in find("Github, Github and GitHub", "github")] == ["prose"] * 3


PLANTS = {
    "subproject": "prose",
    "Sub-Projects": "prose",
    "sub\nproject": "prose",
    "sub-\nproject's": "prose",
    "**sub** project": "prose",
    "`subproject`": "code",
    "sub_project": "code",
    "https://a.test/subproject": "url",
    "<!-- subproject -->": "comment",
}
DECOYS = [
    "subprojection",
    "project",
    "sub",
    "resubproject",
    "señal",
    "決定",
    "\n",
    "\n\nNew",
    "a\fb",
]


@pytest.mark.parametrize("seed", range(100))
def test_planted_terms_are_found_exactly(seed):
    dice, text, expected = random.Random(seed), "", []
    for piece in dice.choices([*PLANTS, *DECOYS], k=60):
        if piece in PLANTS:
            before = text + piece[: piece.lower().index("sub")]
            expected.append(
                (before.count("\n") + 1, len(before) - before.rfind("\n"), PLANTS[piece])
            )
        text += piece + dice.choice([" and ", ", so ", ". Then "])
    assert [(use.line, use.column, use.context) for use in find(text, "subproject")] == expected


@pytest.mark.parametrize(
    ("text", "cue"),
    [
        ("# Glossary\n\n- Berth: a place where one ship lies.", "glossary"),
        ("## Berths\n\nA berth holds one ship at a time.", "heading"),
        ("A **berth** is a place\nwhere one ship lies.", "bold"),
        ("We met. A berth is a place for one ship.", "is a"),
        ("Each place is referred to as\na berth.", "named"),
    ],
)
def test_definition_cues(tmp_path, text, cue):
    report = audit(tmp_path, {"a.md": "The berth was painted.", "b.md": text}, "berth")
    assert (report.claims[0].fields["cue"], report.claims[0].sources[0].path) == (cue, "b.md")


def test_acronyms_synonyms_stems_and_repeats(tmp_path):
    files = {f"t{n}.md": "Please ask your HWG about the whitelisted ships." for n in range(4)}
    files["a/b.md"] = (
        "A Harbour Working\nGroup (HWG) is a standing team.\nThe app context, or application context."
    )
    terms = ["HWG", "harbour working group", "whitelist", "crane"]
    report = audit(
        tmp_path, files, *terms, synonyms=[["application context", "app context"]], stem="english"
    )
    short, long, stemmed, absent, synonyms = report.details["terms"]
    assert short["definition"] == "A Harbour Working Group (HWG) is a standing team."
    assert (short["paired_with"], long["paired_with"]) == ("Harbour Working Group", "HWG")
    assert (short["folders"], short["repeated"][0]["files"]) == ({"./": 4, "a/": 1}, 4)
    assert (stemmed["stemmed"], stemmed["definition"], absent["count"]) == (
        ["whitelisted"],
        None,
        0,
    )
    assert synonyms["forms"] == {"app context": 1, "application context": 1}


def test_indonesian_affixes(tmp_path):
    report = audit(
        tmp_path, {"a.md": "Kami membayar, lalu pembayaran dibayarkan."}, "bayar", stem="indonesian"
    )
    assert report.details["terms"][0]["stemmed"] == ["dibayarkan", "membayar", "pembayaran"]


def test_discovery(tmp_path):
    noise = "The setup is how we set up the tool. We're sure they were here, a part apart. `check-list` Once. once NOTE note. "
    text = (
        noise * 3
        + "our checklist, " * 4
        + "a check-list, " * 2
        + "on GitHub, " * 3
        + "on Github, " * 2
        + "a website, a website, a web-site"
    )
    assert audit(tmp_path, {"a.md": text}).details["variants"] == [
        {"forms": {"GitHub": 3, "Github": 2}, "kind": "case", "most_used": "GitHub"},
        {"forms": {"checklist": 4, "check-list": 2}, "kind": "spelling", "most_used": "checklist"},
    ]


def test_the_agent_gets_the_findings_and_supplies_no_count(machine):
    said = claim(
        "Also a window layout.",
        "guides/desktop.md",
        "the arrangement of panels",
        kind="meaning",
        term="workspace",
        count=99,
    )
    result = machine.agent([[answer(said)]], "terms", FIXTURES / "handbook", "workspace")
    assert "occurs 7 time(s) in 3 file(s)" in result.model.requests[0].prompt
    assert (result.report["terms"][0]["count"], len(result.report["occurrences"])) == (7, 7)
    assert "count" not in result.report["claims"][-1]
