"""Saved reports. The samples are what release 0.1.0 wrote: add to them, and never edit them."""

import json
import random
from typing import get_args

import pytest
from markdown_it import MarkdownIt

from explainer import (
    Ask,
    Check,
    Decisions,
    ExplainerError,
    Files,
    Settings,
    Structure,
    Terms,
    explain,
    format_report,
    load_report,
)
from explainer.render import Format
from tests.harness import FIXTURES, ROOT

SAMPLES = sorted((ROOT / "tests/samples").glob("v1-*.json"))


def holds(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_a_version_1_report_opens_whole(sample):
    written, report = json.loads(sample.read_text()), load_report(sample)
    del written["generator"]
    assert holds(report.to_dict(), written)
    for format in ("terminal", "markdown", "html"):
        assert report.claims[0].sources[0].path in format_report(report, format)


@pytest.mark.parametrize(
    "request_",
    [
        Decisions(),
        Structure(),
        Terms(),
        Terms(["order"]),
        Ask("refund"),
        Files(),
        Check(SAMPLES[0]),
    ],
    ids=repr,
)
def test_every_report_fits_the_schema_and_renders_the_same_once_saved(tmp_path, request_):
    report = explain(FIXTURES, request_, Settings(engine="offline"))
    (tmp_path / "r.json").write_text(format_report(report, "json"))
    for format in get_args(Format):
        assert format_report(load_report(tmp_path / "r.json"), format) == format_report(
            report, format
        )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{", "not JSON"),
        ("[]", "not an explainer report"),
        ('{"schema_version": 2}', "Upgrade explainer"),
        ('{"schema_version": 1}', "is damaged"),
    ],
)
def test_a_damaged_or_newer_report(machine, text, message):
    (machine.base / "r.json").write_text(text)
    result = machine.run("render", "r.json")
    assert result.code == 2
    assert message in result.err


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_any_damage_is_refused_or_rendered(tmp_path, sample):
    dice, opened = random.Random(0), 0
    for _ in range(150):
        data = place = json.loads(sample.read_text())
        while True:
            key = dice.choice(list(place) if isinstance(place, dict) else range(len(place)))
            if not (isinstance(place[key], dict | list) and place[key] and dice.random() < 0.85):
                break
            place = place[key]
        place[key] = dice.choice(
            [None, "", "\ud800\0", -1, 10**30, 1.5, [], {}, [[]], True, "terms"]
        )
        if dice.random() < 0.2:
            del place[key]
        (tmp_path / "r.json").write_text(json.dumps(data))
        try:
            report = load_report(tmp_path / "r.json")
        except ExplainerError:
            continue
        opened += all(isinstance(format_report(report, format), str) for format in get_args(Format))
    assert 0 < opened < 150


HOSTILE = "![i](http://a.test/i) [l](x) <img src=x> <http://a.test> www.a.test a@b.test | ``` \n# h\n[r]: x"


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_no_text_adds_an_image_link_or_html_to_markdown(tmp_path, sample):
    kept = {
        "task",
        "engine",
        "status",
        "stop_reason",
        "basis",
        "state",
        "kind",
        "outcome",
        "context",
        "role",
        "main_role",
    }

    def poisoned(value, key=None):
        if isinstance(value, dict):
            return {k: poisoned(v, k) for k, v in value.items()}
        if isinstance(value, list):
            return [poisoned(item) for item in value]
        return f"{HOSTILE} {value}" if isinstance(value, str) and key not in kept else value

    (tmp_path / "r.json").write_text(json.dumps(poisoned(json.loads(sample.read_text()))))
    text = format_report(
        load_report(tmp_path / "r.json"), "markdown", link_base="https://host.test/c0ffee"
    )
    blocks = MarkdownIt("gfm-like").parse(text)
    tokens = [*blocks[1:], *(child for block in blocks for child in block.children or ())]
    assert not {"image", "html_inline", "html_block"} & {token.type for token in tokens}
    links = {token.attrs["href"][:25] for token in tokens if token.type == "link_open"}
    assert links == {"https://host.test/c0ffee/"}


def test_links_lead_from_the_file_to_the_source(machine):
    machine.folder({"a b.md": "Decision: buy a crane.\n"}, "notes")
    machine.folder({}, "out")
    machine.run("decisions", "notes", "-o", "r.json")
    machine.run("render", "r.json", "-o", "out/r.md")
    assert "(../notes/a%20b.md?plain=1#L1)" in (machine.base / "out/r.md").read_text()
