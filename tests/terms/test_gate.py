"""Checking against a glossary in CI: breaches, waivers, severities, baselines and annotations."""

import json

import pytest

from explainer import ExplainerError, Settings, Terms, explain, format_report
from explainer.tasks import registry
from tests.harness import write_files

RULES = "preferred,avoid\nJavaScript,JS\nallowlist,whitelist\n"


@pytest.fixture
def check(tmp_path):
    runs = iter(range(100))

    def run(files, rules=RULES, **options):
        (tmp_path / "g.csv").write_text(rules)
        folder = write_files(tmp_path / f"docs{next(runs)}", files)
        request = Terms(glossary=tmp_path / "g.csv", **options)
        report = explain(folder, request, Settings(engine="offline"))
        assert report.dropped == []
        return report

    return run


def lines(report):
    return [breach["line"] for breach in report.details["breaches"]]


def fails(report):
    return registry.view(report).fails_ci()


def test_a_name_and_a_waived_passage_are_no_breaches(check):
    text = "Install Node.js and Vue.js first.\n\nThe JS client is small.\n\n<!-- vale off -->\nThe survey is called Year of JS.\n<!-- vale on -->\n"
    report = check({"a.md": text})
    assert (lines(report), report.details["waived"]) == ([3], 1)
    assert "Breaches in all: 1, 1 waived by comments." in report.notes


@pytest.mark.parametrize(
    ("rule", "name", "text", "forms"),
    [
        ("command line,CLI\nAzure CLI,", "a.md", "The Azure\nCLI, `CLI`, a.io/CLI and CLIs", ["CLIs"]),
        ("setup,set-up", "a.md", "We set up the set-up.", ["set-up"]),
        ("GitHub,Github", "a.md", "GitHub, Github <!-- Github -->", ["Github"]),
        ("GitHub,Github", "a.py", "Github = 1  # on Github", ["Github"]),
        ("internet,Internet", "a.md", "# Internet\n\nInternet use. On the Internet", ["Internet"]),
        ("United States,US", "a.md", "Tell us of the US.", ["US"]),
        ("allowlist,white list", "a.md", "whiteList or a whitelist", ["whitelist"]),
        ("Wi-Fi,wifi", "a.md", "wifi, wifi and WiFi", ["wifi", "wifi", "WiFi"]),
    ],
)  # fmt: skip
def test_what_is_a_breach(check, rule, name, text, forms):
    report = check({name: text}, f"preferred,avoid\n{rule}")
    assert [breach["form"] for breach in report.details["breaches"]] == forms


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.md", "JS\nJS <!-- explainer ignore -->\nJS", [1, 3]),
        ("a.md", "<!-- explainer ignore: a title -->\n\nJS\nJS", [4]),
        ("a.md", "<!-- explainer ignore --> JS\nJS", [2]),
        ("a.md", "<!-- explainer off JS, a: quoted -->\nJS\nwhitelist\n<!-- explainer on -->\nJS", [3, 5]),
        ("a.md", "<!-- explainer off allowlist -->\nwhitelists\nJS", [3]),
        ("a.md", "a <!-- vale off -->JS<!-- vale on -->\nJS", [2]),
        ("a.md", '<!-- vale A.B["JS"] = NO -->\nJS\nwhitelist\n<!-- vale A.B["JS"] = YES -->\nJS', [3, 5]),
        ("a.md", "```\n<!-- vale off -->\n```\n`<!-- vale off -->` JS <!-- vale offers -->\nJS", [4, 5]),
        ("a.mdx", "{/* vale off */}\nJS\n{/* <!-- vale on --> */}\nJS\n{/* explainer ignore */}\nJS", [4]),
        ("a.rst", ".. vale off\n\nJS\n\n.. vale on\n\nJS\n\n.. explainer ignore\n\nJS", [7]),
        ("a.adoc", "pass:[<!-- vale off -->]\nJS\n// vale on\nJS", [4]),
        ("a.py", "# explainer ignore JS\n# JS\n# JS", [3]),
    ],
)  # fmt: skip
def test_waivers(check, name, text, expected):
    assert lines(check({name: text})) == expected


def test_only_an_error_fails_and_notes_are_shown(check):
    rules = "preferred,avoid,severity,note\nJavaScript,JS,,\nallowlist,whitelist,warning,It is clearer.\nuse,utilize,suggestion,"
    mild = check({"a.md": "Utilize a whitelist."}, rules, strict=True)
    assert not fails(mild)
    assert format_report(mild, "github").splitlines() == [
        '::notice file=a.md,line=1,col=1::Use "use" instead of "Utilize".',
        '::warning file=a.md,line=1,col=11::Use "allowlist" instead of "whitelist". It is clearer.',
    ]
    assert 'warning: Use "allowlist"' in format_report(mild)
    assert fails(check({"a.md": "JS"}, rules, strict=True))
    assert not fails(check({"a.md": "JS"}, rules))


def test_github_also_gets_the_count_and_the_rest(check):
    report = check({"::a, b.md": "JS\n" * 12}, strict=True)
    printed = format_report(report, "github").splitlines()
    assert printed[11:] == [
        '::error file=%3A%3Aa%2C b.md,line=12,col=1::Use "JavaScript" instead of "JS".',
        "In all: 12 errors. GitHub shows 10 of each level. The rest:",
        'error ::a, b.md:11:1 Use "JavaScript" instead of "JS".',
        'error ::a, b.md:12:1 Use "JavaScript" instead of "JS".',
    ]


BEFORE = "# Clients\n\nThe JS client is small and quick to load.\n\n- JS\n"


@pytest.mark.parametrize(
    ("files", "new"),
    [
        ({"a.md": "Some words first.\n\n" * 5 + BEFORE}, []),
        ({"a.md": "- JS\n\nIt works. The\nJS client is small\nand quick to load."}, []),
        ({"a.md": BEFORE.replace("small and", "very small, and")}, []),
        ({"b/c.md": BEFORE}, []),
        ({"b/c.md": BEFORE.replace("small and", "very small, and")}, []),
        ({"a.md": "- JS", "b.md": "The JS client is small and quick to load."}, []),
        ({"a.md": "Our JS server is new.\n\n" + BEFORE}, [1]),
        ({"a.md": BEFORE.replace("The JS", "The JavaScript") + "\nThe JS server is new."}, [7]),
        ({"a.md": BEFORE + "- JS"}, [6]),
        ({"a.md": BEFORE, "0.md": "\n\n\n\n\n\nThe JS client is small and quick to load."}, [7]),
    ],
    ids=["lower", "rewrapped", "edited", "renamed", "both", "split", "added", "swapped", "repeated", "copied"],
)  # fmt: skip
@pytest.mark.parametrize("by_release", [False, True])
def test_a_baseline_fails_only_on_new_breaches(check, tmp_path, files, new, by_release):
    saved = check({"a.md": BEFORE}).to_dict()
    for breach in saved["breaches"] if by_release else ():
        del breach["near"], breach["severity"], breach["note"]
    (tmp_path / "b.json").write_text(json.dumps(saved))
    report = check(files, baseline=tmp_path / "b.json")
    assert (lines(report), fails(report)) == (new, bool(new))
    assert len(format_report(report, "github").splitlines()) == len(new)
    (tmp_path / "next.json").write_text(format_report(report, "json"))
    assert not fails(check(files, baseline=tmp_path / "next.json"))


def test_a_baseline_must_come_from_a_glossary_check(check, tmp_path):
    other = explain(
        write_files(tmp_path / "d", {"a.md": "JS"}), Terms(["JS"]), Settings(engine="offline")
    )
    (tmp_path / "b.json").write_text(format_report(other, "json"))
    with pytest.raises(ExplainerError, match="not a finished check"):
        check({"a.md": "JS"}, baseline=tmp_path / "b.json")
    with pytest.raises(ExplainerError, match="--baseline needs rules"):
        Terms(baseline=tmp_path / "b.json")


def test_the_command_exits_1_and_skips_its_own_glossary(machine):
    machine.folder({"g.csv": RULES, "a.md": "The JS client."}, "docs")
    result = machine.run(
        "terms", "docs", "--glossary", "docs/g.csv", "--strict", "--format", "github"
    )
    assert (result.code, result.out.count("\n")) == (1, 1)
    assert "Breaches in all: 1." in result.err
