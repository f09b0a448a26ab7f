import threading
from collections import Counter
from pathlib import Path

import pytest

from explainer.corpus.document import Corpus, Document
from explainer.index.search import Passage, bm25, rank
from explainer.runtime.cancellation import Cancellation, Stopped
from explainer.runtime.context import RunContext
from tests.growth import assert_linear

OTHERS = {
    "garden.md": "# Garden\n\nWater the roses at dawn.\n",
    "kitchen.md": "# Kitchen\n\nThe oven is cleaned on Fridays.\n",
    "empty.txt": "",
}
RETRY = "def retry_upload(job):\n    return job.again()\n"


def search(files, question, context=None, **options):
    documents = {path: Document(path, text) for path, text in files.items()}
    return rank(Corpus(Path("."), documents), question, context or RunContext(), **options)


def paths(files, question):
    return [passage.path for passage in search(OTHERS | files, question)]


def test_a_passage_is_a_whole_function_with_its_decorator():
    code = (
        "import os\n\n\n@cached\ndef parse_invoice(text):\n    a = 1\n\n    return a\n\n\nX = 1\n"
    )
    [found] = search(OTHERS | {"bills.py": code}, "Where are invoices parsed?")
    assert found == Passage("bills.py", 4, 8, (5, 6), "parse_invoice", found.score)


def test_the_focus_is_where_the_terms_meet():
    lines = ["# Rules", "A refund is rare.", *["Nothing."] * 20, "A refund", "takes", "ten", "days"]
    [found] = search(OTHERS | {"rules.md": "\n".join(lines)}, "refund days")
    assert (found.start, found.end, found.focus, found.title) == (1, 26, (23, 26), "Rules")


@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("How are HTTP headers parsed?", "x = parseHTTPHeader(y)"),
        ("What is maxRetryCount?", "MAX_RETRY_COUNT = 3"),
        ("How is it serialised?", "The serializer."),
        ("Which proxies?", "Use a proxy."),
        ("退款的期限是多少？", "顾客申请退款期限为三十天。"),
        ("token怎么刷新", "系统每小时刷新token一次。"),
        ("パスワードの有効期限は何ですか", "パスワードには九十日の有効期限があります。"),
        ("ﾊﾟｽﾜｰﾄﾞ", "パスワードを変更する。"),
        ("นโยบายการคืนเงินคืออะไร", "ร้านมีนโยบายคืนเงินภายในสามสิบวัน"),
        ("예산은 누가 승인했나요?", "이사회가 내년 예산을 승인하였다."),
        ("회의는 언제인가요?", "다음 회의가 월요일에 열린다."),
        ("Bagaimana cara menyimpan pembayaran?", "Tagihan yang dibayar akan disimpan."),
        ("Di mana data disimpan?", "Kami menyimpan data di gudang."),
        ("¿Cómo se configuran las conexiones?", "La configuración de la conexión."),
        ("Wie lang sind die Fristen für Verträge?", "Der Vertrag hat eine Kündigungsfrist."),
        ("Où sont les journaux générés ?", "On va générer un journal."),
        ("resume cafe", "Le RÉSUMÉ du «café»."),
        ("Où est le résumé ?", "The resume."),
        ("Где хранятся пароли?", "Пароль хранится в сейфе."),
        ("किताब", "यह किताब नई है।"),
    ],
)
def test_finds_other_forms_of_the_words(question, text):
    assert paths({"a.txt": text}, question) == ["a.txt"]


@pytest.mark.parametrize(
    "question",
    ["", "?!", "What is it?", "是什么", "submarine", "ose", "Which submarine surfaced at dawn?"],
)
def test_no_answer_from_stop_words_or_chance(question):
    assert paths({}, question) == []


def test_no_answer_from_no_files():
    assert search({}, "roses") == []


def test_a_file_found_by_its_name_alone_is_cited_from_its_start():
    [found] = search(OTHERS | {"billing.md": "# One\na\n# Two\nb\n"}, "billing")
    assert (found.path, found.start, found.end, found.focus) == ("billing.md", 1, 2, (1, 2))


def test_a_short_stop_word_of_another_language_may_be_a_name():
    assert paths({"a.py": "import os\n"}, "os") == ["a.py"]


def test_a_definition_beats_its_uses():
    uses = "def main():\n    retry_upload(1)\n    retry_upload(2)\n"
    assert paths({"a.py": uses, "b.py": RETRY}, "retry_upload") == ["b.py", "a.py"]


@pytest.mark.parametrize("question", ["port configuration", "port config"])
def test_a_path_counts_even_if_abbreviated(question):
    files = {"a.txt": "port 80", "config.txt": "port 80"}
    assert paths(files, question)[0] == "config.txt"


@pytest.mark.parametrize(
    ("aside", "question"),
    [
        ("tests/a.py", "How is retry upload tested?"),
        ("vendor/a.py", "vendored retry upload"),
        ("a.po", "How is retry upload translated?"),
        ("a.lock", "retry upload in `a.lock`?"),
    ],
)
def test_asides_come_second_unless_asked_about(aside, question):
    files = {aside: RETRY * 3, "z.txt": "We retry an upload."}
    assert paths(files, "retry upload")[0] == "z.txt"
    assert paths(files, question)[0] == aside


def test_one_file_does_not_fill_the_answer():
    files = {"big.md": "# Refund\n\nRefund, refund.\n" * 30, "small.md": "Ask for a refund. " * 2}
    assert "small.md" in paths(files, "refund")[:10]
    assert len(search(files, "refund", limit=7)) == 7


def test_ties_go_by_path_whatever_the_order_of_loading():
    assert paths({"b.txt": "refund", "a.txt": "refund"}, "refund") == ["a.txt", "b.txt"]


def test_many_files():
    files = {f"{n}.txt": f"Parcel {n} left." for n in range(400)}
    assert paths(files, "parcel 321")[0] == "321.txt"


@pytest.mark.parametrize("unit", ["a", "A", "aB", "_", "= ", "é", "退", "# "])
def test_a_long_line_takes_linear_time(unit):
    def work(count):
        assert paths({"a.md": "refund " + unit * count}, "refund") == ["a.md"]

    assert_linear(work, 100_000)


def test_stops_when_asked():
    stop = threading.Event()
    stop.set()
    with pytest.raises(Stopped):
        search(OTHERS, "roses", RunContext(Cancellation(60, stop)))


def test_scores_are_those_of_the_bm25s_library():
    counts = [Counter({0: 2, 3: 1}), Counter({0: 1}), Counter(), Counter({3: 9})]
    expected = [1.0, 0.58606, 0.0, 0.971301]
    assert bm25.scores(counts, [10, 4, 7, 2]) == pytest.approx(expected, abs=1e-6)
