"""Captions, notebooks, and what holds for every format."""

import subprocess
import sys

import pytest

from explainer.corpus.convert import convert, limits
from explainer.corpus.convert.isolation import end_idle_children
from explainer.corpus.document import Unreadable
from explainer.runtime.cancellation import Stopped
from tests.corpus.invented_documents import docx, notebook, paragraph, pdf
from tests.growth import assert_linear
from tests.harness import ROOT


def test_vtt_names_a_speaker_once_a_sentence():
    converted = convert(
        ".vtt",
        b"WEBVTT\n\nid-1\n00:01.000 --> 00:02.000 align:left\n<v.loud Ines>We ship\n"
        b"on <00:01.500><c>Friday</c></v>\n\nNOTE not said\nat all\n\n"
        b"id-2\n00:02.000 --> 00:03.000\n<v Ines>if R&amp;D agrees.\n\n"
        b"01:12:31.000 --> 01:12:32.000\n<v Ines>Well?</v> <v Olu>Yes.</v>\n",
    )
    assert converted.text == "Ines: We ship on Friday\nif R&D agrees.\nInes: Well?\nOlu: Yes.\n"
    assert converted.locators == [(1, "00:00:01"), (2, "00:00:02"), (3, "01:12:31")]


def test_srt():
    data = (
        b"1\r\n00:00:01,000 --> 00:00:02,000\r\n{\\an8}Olu: <i>We need</i>\r\n\r\n"
        b"2\r\n00:00:02,000 --> 00:00:03,000\r\nOlu: a < b and\r\n42\r\n\r\n"
    )
    assert convert(".srt", data).text == "Olu: We need\na < b and 42\n"


def test_meets_captions_and_chat():
    captions = b"1\n00:00:01,000 --> 00:00:02,000\n(Ines Varga)\nWe ship.\n\n2\n00:00:03,000 --> 00:00:04,000\n(applause)\nThanks.\n"
    assert convert(".srt", captions).text == "Ines Varga: We ship.\n(applause) Thanks.\n"
    chat = convert(
        ".sbv", b"0:01:02.000,0:01:05.000\nOlu: Yes.\n\n0:02:00.000,0:02:03.000\nBo: No.\n"
    )
    assert (chat.text, chat.locators) == (
        "Olu: Yes.\nBo: No.\n",
        [(1, "00:01:02"), (2, "00:02:00")],
    )


def test_scrolling_captions_are_not_doubled():
    data = (
        b"WEBVTT\n\n00:01.000 --> 00:02.000\n \none<00:01.500><c> two</c>\n\n"
        b"00:02.000 --> 00:02.010\none two\n \n\n00:02.010 --> 00:04.000\none two\nthree\n"
    )
    assert convert(".vtt", data).text == "one two\nthree\n"


def test_notebook():
    outputs = [
        {"data": {"image/png": "QUJD" * 99, "text/plain": ["<Figure size 1x1>"]}},
        {"text": ["10%\r100%\n", "\x1b[31mdone\x1b[0m \ud800\n"]},
        {"ename": "KeyError", "evalue": "'a'", "traceback": ["long"]},
    ]
    data = notebook(
        {"cell_type": "markdown", "source": ["# Fit\r\n", f"data:image/png;base64,{'A' * 99}"]},
        {"cell_type": "code", "source": []},
        {"cell_type": "code", "source": "fit()", "outputs": outputs},
    )
    converted = convert(".ipynb", data)
    assert converted.text == (
        "# Fit\ndata:image/png;base64,…\n\n```python\nfit()\n```\n\n"
        "```output\n100%\ndone \ufffd\nKeyError: 'a'\n```\n"
    )
    assert converted.locators == [(1, "cell 1"), (4, "cell 3")]


def test_long_notebook_output_keeps_both_ends():
    output = {"text": [f"epoch {n}\n" for n in range(9999)]}
    converted = convert(".ipynb", notebook({"cell_type": "code", "outputs": [output]}))
    assert len(converted.text) < limits.MAX_OUTPUT_CHARS + 100
    assert "epoch 0\n" in converted.text and "epoch 9998\n" in converted.text
    assert converted.remark == "long cell outputs are shortened"


@pytest.mark.parametrize("data", [b"{", b"[]", b'{"cells": [1]}', b"[" * 99_999], ids=len)
def test_damaged_notebook(data):
    with pytest.raises(Unreadable, match="damaged"):
        convert(".ipynb", data)


SAMPLES = {
    ".docx": docx(paragraph("a")),
    ".pdf": pdf("a"),
    ".eml": b"To: a\n\nb",
    ".html": b"<p>a",
    ".srt": b"00:01,0 --> 00:02,0\na",
    ".ipynb": notebook({"source": "a"}),
}


@pytest.mark.parametrize("suffix", SAMPLES)
def test_a_stop_during_conversion_gets_through(suffix):
    ticks = []

    def tick():
        if ticks:
            raise Stopped
        ticks.append(1)

    with pytest.raises(Stopped):
        convert(suffix, SAMPLES[suffix], tick)


@pytest.mark.parametrize("unit", ["<", "<a ", "<!--", "{{", "{% a", "<v ", "{\\", " ", "<pre "])
def test_repetitive_input_takes_linear_time(unit):
    def work(count):
        convert(".html", ("<p>{{ a }}" + unit * count).encode())
        convert(".vtt", ("00:01.0 --> 00:02.0\na" + unit * count).encode())

    assert_linear(work, 60_000)


def test_a_template_loads_no_parser():
    script = (
        "import sys; from explainer.corpus.convert import convert;"
        "assert convert('.html', b'{% load a %}') is None;"
        "assert not {'lxml', 'pypdfium2', 'anydoc'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, env={})


def test_a_pile_of_accents_is_thinned_before_it_is_normalised():
    page = "<p>x" + "\u0301\u0316" * 40_000 + "─" * 80
    assert len(convert(".html", page.encode()).text) == 1 + 30 + 80 + 1


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("superscript/minutes.docx", ["at £250^1.", "is 10^3 litres", "is 2/3 of"]),
        ("superscript/print.pdf", ["at $400^3 a year"]),
        ("superscript/web.html", ["is £20^2."]),
        ("docx-symbols/minutes.docx", ["☑ Carried ☐ Defeated", "50 µg", "≥ 40"]),
        ("docx-vmerge/minutes.docx", ["| 2 | Sell the old mower | Approved |"]),
        ("docx-numbering/minutes.docx", ["Motion 7: Replace", "Motion 8: Sell"]),
        ("docx-header-date/minutes.docx", ["Page header: DRAFT minutes, 4 March 2026\n"]),
        ("pdf-footer/minutes.pdf", ["the old mower\nnot be sold this year."]),
        ("pdf-columns-rowwise/minutes.pdf", ["agreed to\nreplace the", "sell the\nold mower"]),
        ("pdf-sparse-table/minutes.pdf", ["gate | X |  |\n| Sell the old mower |  | X |"]),
        ("vtt-blank-line/2026-03-04.vtt", ["north gate.\nWe agreed to paint the shed green.\nWe"]),
    ],
)
def test_samples(case, expected):
    file = ROOT / "tests/samples/documents" / case
    text = convert(file.suffix, file.read_bytes()).text
    assert [phrase for phrase in expected if phrase not in text] == []


def test_a_slow_document_is_ended_and_the_next_is_read(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(limits, "MAX_SECONDS", 0)
        with pytest.raises(Unreadable, match="takes over 0 s"):
            convert(".mbox", b"From a\nTo: b\n\nc\n" * 50_000)
    assert convert(".eml", b"Subject: Next\n\nbody").text.endswith("body\n")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_document_that_needs_too_much_memory_is_refused(monkeypatch):
    end_idle_children()
    monkeypatch.setattr(limits, "MAX_MEMORY_BYTES", 200 << 20)
    try:
        with pytest.raises(Unreadable, match=r"memory|needs over 200 MB"):
            convert(".docx", docx("<w:p/>" * 3_000_000))
    finally:
        end_idle_children()
