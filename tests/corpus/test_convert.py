"""PDF, transcripts, notebooks, and what holds for every format."""

import subprocess
import sys

import pytest

from explainer.corpus.convert import convert, limits
from explainer.corpus.document import Unreadable
from explainer.runtime.cancellation import Stopped
from tests.corpus.invented_documents import docx, notebook, odt, paragraph, pdf
from tests.growth import assert_linear


def test_pdf_pages_are_locators_and_gaps_are_remarked():
    converted = convert(".pdf", pdf("One\nTwo", "", "Three", "", "", ""))
    assert converted.text == "One\nTwo\n\nThree\n"
    assert converted.locators == [(1, "page 1"), (4, "page 3")]
    assert converted.remark == "pages 2, 4-6 have no text (scanned?)"


def test_pdf_with_only_an_owner_password_is_read():
    assert convert(".pdf", pdf("Open", password=b"")).text == "Open\n"


@pytest.mark.parametrize(
    ("data", "reason"),
    [(pdf("Shut", password=b"pw"), "encrypted"), (pdf(""), "OCR"), (pdf("Cut")[:60], "damaged")],
    ids=["encrypted", "scanned", "damaged"],
)
def test_pdf_refusals_are_silent(data, reason, capfd):
    with pytest.raises(Unreadable, match=reason):
        convert(".pdf", data)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("limit", ["MAX_TEXT_CHARS", "MAX_PDF_PAGES"])
def test_pdf_limits(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(Unreadable, match="split it"):
        convert(".pdf", pdf("One", "Two"))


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
    ".odt": odt("<text:p>a</text:p>"),
    ".pdf": pdf("a"),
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
        "assert not {'lxml', 'pypdfium2', 'webencodings'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, env={})


def test_a_pile_of_accents_is_thinned_before_it_is_normalised():
    page = "<p>x" + "\u0301\u0316" * 40_000 + "─" * 80
    assert len(convert(".html", page.encode()).text) == 1 + 30 + 80 + 1


def test_pdf_words_split_by_a_line_end_are_whole_again():
    text = convert(".pdf", pdf("an exam-\nple, well-\nknown", "known well")).text
    assert text.startswith("an example, well-known\n")
