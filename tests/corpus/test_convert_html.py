import pytest

from explainer.corpus.convert import convert
from explainer.corpus.document import Unreadable


def text(markup):
    return convert(".html", markup.encode()).text


def test_structure():
    page = b"""<!doctype html><title>Tab</title><h1>Guide<a class=headerlink>#</a></h1>
    <p>Call <code>go( )</code>
    tw<b>ice</b> &amp; wait.<ul><li>one<ul><li><p>two</ul><li>three</ul>
    <h2>Data</h2><table><tr><th colspan=2>a<th>b<tr><td>1<td><td>2<br>3</table>
    <pre><code>if x:\r\n    y()</code></pre>"""
    converted = convert(".html", page)
    assert converted.text == (
        "# Guide\n\nCall `go( )` twice & wait.\n\n- one\n  - two\n- three\n\n## Data\n\n"
        "| a | a | b |\n| --- | --- | --- |\n| 1 |  | 2 3 |\n\n```\nif x:\n    y()\n```\n"
    )
    assert converted.locators == [(1, "Guide"), (9, "Data")]


@pytest.mark.parametrize(
    "unseen",
    [
        "<script>if (a<b) document.write('</p>{{ no }}{% no %}')</script>",
        "<style>/* no */ a{b:c}</style>",
        "<!-- <p>no</p> -->",
        "<del>no</del><s><b>no</b></s><strike>no</strike>",
        "<span style='text-decoration: line-through'>no</span>",
        "<style>.c1{text-decoration:line-through}</style><span class='c0 c1'>no</span>",
        "<span hidden>no</span><template><p>no</p></template>",
        "<svg><style>no</style><script>no</script></svg>",
    ],
)
def test_unseen_and_struck_text_is_left_out(unseen):
    assert text(f"<div>a {unseen} b</div>") == "a b\n"


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<html><body>a</body></html><p>b", "a\n\nb\n"),
        ("<p>a<embed hidden>b", "ab\n"),
        ("<table><tr><td><h1>a</h1><p>b<td>c</table>", "# a\n\nb\n\nc\n"),
        ("<?xml version='1.0'?><html><head><script src='a'/></head><body>a</body></html>", "a\n"),
        ("<pre>```\na</pre>", "````\n```\na\n````\n"),
        ("<div>" * 1500 + "a", "a\n"),
        ("<p>a<script>never closed", "a\n"),
    ],
    ids=lambda value: value[:20],
)
def test_untidy_pages(markup, expected):
    assert text(markup) == expected


@pytest.mark.parametrize(
    "source",
    [
        '{% extends "base.html" %}\n<script>x()</script><p>Hello</p>',
        "<p>Hello {{ name }}</p>",
        "<script>x()</script><h1>{{ title }}</h1>",
        '<ul><li v-for="a in b">Item</li></ul>',
        '<textarea name="{{ field }}">\n{{ value }}</textarea>',
        '<title>App</title><div id="root"></div><script src="app.js"></script>',
    ],
)
def test_source_code_is_left_to_be_read_as_text(source):
    assert convert(".html", source.encode()) is None


@pytest.mark.parametrize(
    "body", ["<pre>\n{% if a %}\n</pre>", "<code>{{ a }}</code>", "<p>Write {{ a }} there."]
)
def test_a_page_about_templates_is_a_page(body):
    assert "secret" not in text(f"<script>secret()</script>{body}")


@pytest.mark.parametrize(
    ("label", "codec", "words"),
    [
        ("iso-8859-1", "cp1252", "“café”"),
        ("KOI8-R", "koi8-r", "привет"),
        ("Shift_JIS", "cp932", "会議"),
        ("iso-2022-jp", "iso-2022-jp", "会議"),
        ("iso-8859-1", "utf-8", "café"),
    ],
)
def test_meta_charset(label, codec, words):
    page = f'<meta http-equiv="Content-Type" content="text/html; charset={label}"><p>{words}'
    assert convert(".htm", page.encode(codec)).text == f"{words}\n"


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<style>.c{vertical-align:super}</style><p>20<span class=c>1</span>", "20^1"),
        ('<p>20<span style="position:relative;top:-4.0pt">1</span>', "20^1"),
        ('<p>20<a role="doc-noteref">1</a>', "20^1"),
        ("<p>1<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "1 1/2"),
        ("<ol start=7 type=i><li>a<li value=9><p>b</ol>", "- vii. a\n- ix. b"),
        ("<ol><li>a<ul><li>b</ul><li>c</ol>", "1. a\n  - b\n2. c"),
        ("<input type=checkbox checked>Yes <input type=radio>No <input value=5>", "☑ Yes ☐ No 5"),
        ("<p>a <input type=password value=b><input type=hidden value=c>", "a"),
        ("<p>5 <font face=Symbol>m</font>g", "5 µg"),
        ("<table><tr><td rowspan=2>a<td>b<tr><td>c</table>", "| a | b |\n| --- | --- |\n| a | c |"),
    ],
)
def test_meaning_in_formatting(markup, expected):
    assert text(markup) == expected + "\n"


def test_a_wholly_struck_page_is_not_handed_back_as_source():
    with pytest.raises(Unreadable, match="struck"):
        text("<del>All of it</del>")
