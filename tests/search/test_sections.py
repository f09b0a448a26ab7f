from hypothesis import given, settings
from hypothesis import strategies as st

from explainer.corpus.document import Document
from explainer.index.search.sections import MOST_LINES, sections


def cut(path, text):
    return [(each.start, each.end, each.title) for each in sections(Document(path, text))]


def test_a_short_class_stays_whole():
    assert cut("a.py", "class A:\n    def f(self):\n        pass\n") == [(1, 3, "A")]


def test_a_long_class_is_cut_at_its_methods():
    body = "        step()\n" * 40
    code = f"class A:\n    def f(self):\n{body}\n    # Why.\n    def g(self):\n{body}"
    assert cut("a.py", code) == [(1, 1, "A"), (2, 42, "A.f"), (44, 85, "A.g")]


def test_headings_but_not_comments_in_a_fence():
    text = "Intro\n\n# One\n```\n# no\n```\n\nTwo\n---\ntext\n"
    assert cut("a.md", text) == [(1, 1, None), (3, 6, "One"), (8, 10, "Two")]


def test_long_text_is_cut_at_a_blank_line():
    assert cut("a.txt", "x\n" * 45 + "\n" + "y\n" * 45) == [(1, 45, None), (47, 91, None)]


def test_long_paragraphs_are_passages_of_their_own():
    assert cut("a.txt", ("word " * 600 + "\n") * 2) == [(1, 1, None), (2, 2, None)]


LINES = ["", " ", "# a", "===", "```", "text", "class A:", "  def f():", "    x = 1", "@b"]


@settings(max_examples=60, deadline=None, database=None)
@given(st.sampled_from(["a.py", "a.md"]), st.lists(st.sampled_from(LINES), max_size=150))
def test_every_line_with_text_is_in_one_section(path, lines):
    covered = []
    for start, end, _ in cut(path, "\n".join(lines)):
        assert lines[start - 1].strip() and lines[end - 1].strip()
        assert end - start < MOST_LINES
        covered += [n for n in range(start, end + 1) if lines[n - 1].strip()]
    assert covered == [n for n, line in enumerate(lines, 1) if line.strip()]
