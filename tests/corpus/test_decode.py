import random
import unicodedata

import pytest

from explainer.corpus.decode import decode, normalise
from explainer.corpus.document import Document, Unreadable

CHINESE = "".join(f"第{n}项：会议决定下个月采用新的数据库方案。\n" for n in range(10))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CHINESE, "gbk"),
        ("决定：同意\n", "gbk"),
        ("会議で来年度の予算を承認した。\n", "shift_jis"),
        ("결정: 배포를 다음 주로 연기한다.\n", "euc_kr"),
        ("가결\n", "euc_kr"),
        ("The fee is £250 a year.\n", "cp1252"),
        ("قررت اللجنة الموافقة على الميزانية الجديدة\n", "cp1256"),
        ("คณะกรรมการมีมติอนุมัติงบประมาณ\n", "cp874"),
        ("Решение принято единогласно\n", "koi8-r"),
        ("Valdyba nusprendė patvirtinti biudžetą ir įsigyti žoliapjovę.\n", "cp1257"),
        ("会議で来年度の予算を承認した。\n", "iso-2022-jp"),
        ("Beschluss: Größe ändern, „Gruß“\n", "cp1252"),
        ("“ok” – fine €5\n", "cp1252"),
        ("Le conseil a décidé à l’unanimité de créer une commission des fêtes.\n", "cp1252"),
        ("La reunión aprobó el diseño según la señora Muñoz.\n" * 4, "cp1252"),
        ("A comissão aprovou a alteração do orçamento, não há objeções.\n" * 3, "cp1252"),
        ("Решение принято единогласно всеми членами.\n", "cp1251"),
        ("Výbor přijal řešení všemi hlasy, příští schůze bude ve čtvrtek.\n" * 2, "cp1250"),
        ("Decisión\n", "utf-8-sig"),
        ("Decisión tomada\n", "utf-16"),
        ("Decisión tomada\n", "utf-16-le"),
        (CHINESE, "utf-16-be"),
        ("Decisión\n", "utf-32"),
        ("a" * 1023 + "決定" + "b" * 7162 + "決定", "utf-8"),
        ("lost \ufffd here\n", "utf-8"),
        ("\x1b[31mred\x1b[0m\fnext\n", "utf-8"),
        ("", "utf-8"),
    ],
    ids=lambda value: ascii(value[:14]),
)
def test_text_comes_back(text, encoding):
    assert decode(text.encode(encoding))[0] == text


def test_a_guess_is_said():
    remark = decode("año".encode("cp1252"))[1]
    assert remark == "read as Windows-1252 (if letters look wrong, save as UTF-8)"


def test_a_file_in_two_encodings_is_not_read_in_silence():
    assert "if letters look wrong" in decode("reunión ".encode() + "it’s\n".encode("cp1252"))[1]


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", random.Random(0).randbytes(4000), bytes(64)], ids=len
)
def test_binary(data):
    with pytest.raises(Unreadable, match="binary"):
        decode(data)


def test_lines_end_only_at_line_ends_and_accents_are_composed():
    text = normalise("a\r\nb\rc\fd\u2028e\n" + unicodedata.normalize("NFD", "é결\n"))
    assert Document("a", text).lines == ["a", "b", "c\fd\u2028e", "é결"]
