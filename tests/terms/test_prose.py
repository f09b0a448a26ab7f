"""Only what a reader sees is prose. In these texts `seen` is, and `hidden` is not."""

import pytest

from explainer.corpus.document import Document
from explainer.runtime.context import RunContext
from explainer.tasks.terms import occurrences
from explainer.tasks.terms.contexts import contexts
from explainer.tasks.terms.entries import entries
from explainer.tasks.terms.spelling import spellings
from tests.growth import assert_linear

TEXTS = [
    ("md", "---\ntitle: hidden\n---\n# seen {#hidden}\n\nseen\n{: .a hidden}\n\n(hidden)=\n## seen"),
    ("md", 'seen {{< note hidden >}} seen {{< /note >}} {{% a b="hidden" %}} {{ hidden }} seen'),
    ("md", "{% if hidden %}seen{% endif %} [seen]({{ hidden }}/hidden) {# hidden #}"),
    ("md", "{% highlight c %}\nhidden\n\n    hidden\n{% endhighlight %}\nseen"),
    ("md", "{% comment %} hidden {% endcomment %} seen"),
    ("md", "{{< code-toggle a />}}\nseen\n{{< code-toggle >}}\nhidden\n{{< /code-toggle >}} seen"),
    ("md", '!!! hidden "seen"\n\n    seen\n\n    ```\n    hidden\n    ```\n\n:::hidden[seen]\nseen\n:::'),
    ("md", "```{note} seen\nseen {ref}`hidden` {ref}`seen <hidden>` {term}`seen`\n```\nseen"),
    ("md", "```note\nhidden\n```\nseen[^hidden] :hidden: $$ hidden $$ &hidden;\n\n[hidden]: /a"),
    ("md", '![seen](hidden) <img alt="seen" class="hidden"> {seen}\n\nimport seen goods'),
    ("md", "import hidden from 'a';\nimport {\n  hidden\n} from 'b';\n\nseen"),
    ("mdx", "import {\n  hidden,\n} from 'a'\nexport const a = {\n\n hidden: 1 }\n\nseen"),
    ("mdx", "seen {hidden} {a.map(b => { hidden })} {/* hidden */} \\{seen}\nimport seen"),
    ("mdx", '<A b={() => <c>hidden</c>}\n  d="a > hidden">\n    seen\n</A>\n<div>\n\n    seen\n</div>'),
    ("mdx", "<div>\n\n    ```js\n    hidden\n\n    hidden\n    ```\n\n</div>\nseen"),
    ("rst", ".. hidden:: hidden\n   :hidden: hidden\n   :alt: seen\n\n   seen\n\n.. note:: seen\n   seen"),
    ("rst", ".. toctree::\n\n   hidden\n\n.. testcode::\n\n   hidden\n\n.. _hidden:\n\nseen\n\n..\n   hidden"),
    ("rst", ":ref:`seen <hidden>` :ref:`hidden` :term:`seen` :class:`hidden <a>` :hidden:`a` seen"),
    ("rst", "`seen\nseen <hidden>`_ `seen`_ `hidden` ``a ` hidden`` |hidden| seen [hidden]_"),
    ("rst", "- seen::\n\n    hidden\n\n  seen\n\n>>> a\nhidden\n\nseen\n\n..\n\n   seen"),
    ("rst", ".. function:: f(a,\n     hidden)\n\n   :param hidden: seen\n   :type a: hidden\n   :>json a hidden: seen\n   :Said: seen"),
    ("rst", ":hidden: ``hidden,\n  hidden``\n\nseen ``a``\n\n.. NOTE:: seen\n   seen\n\n`seen or `hidden` seen"),
    ("txt", "seen :ref:`hidden`::\n\n  hidden\n\n.. code-block:: hidden\n\n  hidden\n\nseen"),
    ("adoc", ":hidden: hidden\n\n[[hidden]]\n== seen\n\nseen {hidden} +hidden+ (((hidden))) C++ seen C++"),
    ("adoc", "ifdef::hidden[]\nseen xref:hidden[seen] <<hidden,seen>> kbd:[hidden]\ninclude::a[hidden]"),
    ("adoc", "[source,hidden]\nhidden\n\nseen\n\n hidden\n\nimage::hidden[seen]\nNOTE: seen"),
    ("html", '<p title="hidden">seen {{ hidden }}</p><svg>hidden</svg><script>hidden</script>seen'),
    ("md", "Node.hidden hidden.Js a .hidden file, --hidden, '--hidden', hidden() or hidden/ but seen. Also ...seen"),
    ("md", "hidden-yaml, css-in-hidden, seen-based, non-seen, Zero-seen, seen-only, seen/other -- seen--it is"),
]  # fmt: skip


@pytest.mark.parametrize(("suffix", "text"), TEXTS)
def test_what_is_prose(suffix, text):
    terms = {word: spellings(word) for word in ("seen", "hidden")}
    found = occurrences.find([Document(f"a.{suffix}", text)], terms, RunContext())
    shown = {
        t: [u.start for u in uses if u.context in occurrences.WRITTEN] for t, uses in found.items()
    }
    assert shown == {
        "seen": [at for at in range(len(text)) if text.startswith("seen", at)],
        "hidden": [],
    }


@pytest.mark.parametrize(
    ("suffix", "piece"),
    [
        ("mdx", "{ a <B c={ ](d {{< code >}} "),
        ("mdx", "{ {a} a "),
        ("md", "```a\n<Tab>\n |a\n: b\n"),
        ("md", "import a, "),
        ("rst", "a `b :c:`d ``e |f\n .. g::\n"),
        ("rst", ":" * 9 + " " * 9),
        ("adoc", "+a `b link:c ((( d::\n"),
        ("html", "<dt><table><tr><td><a b=\"c"),
    ],
)  # fmt: skip
def test_marks_that_never_close_take_linear_time(suffix, piece):
    def read(count):
        document = Document(f"glossary.{suffix}", piece * count)
        return contexts(document), entries(document)

    assert_linear(read, 2400)
